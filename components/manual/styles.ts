import { css } from 'lit';

export const manualStyles = css`
  nav ul {
    margin: 0.25rem 0 0;
    padding: 0;
    list-style: none;
  }
  nav a {
    display: block;
    padding-block: 0.2rem;
    text-decoration: none;
  }
  nav a:hover {
    text-decoration: underline;
  }
  nav a[aria-current='page'] {
    color: var(--text);
    font-weight: 650;
  }
  .reading {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.85rem 1.5rem;
  }
  .reading nav {
    display: none;
  }
  @media (min-width: 60rem) {
    .reading {
      grid-template-columns: minmax(0, 58rem) 14rem;
      justify-content: center;
      align-items: start;
    }
    .reading nav {
      display: grid;
      position: sticky;
      top: 7rem;
      max-height: calc(100dvh - 8rem);
      padding-inline: 0.25rem;
      overflow-y: auto;
    }
    .to-contents {
      display: none;
    }
    article.card {
      padding: 1.5rem 2rem;
    }
  }

  article {
    font-size: 1rem;
    line-height: 1.55;
    overflow-wrap: break-word;
  }
  article > * + * {
    margin-block: 0.85rem 0;
  }
  article h1 {
    font-size: 1.625rem;
    line-height: 1.25;
  }
  article h2 {
    margin-top: 2rem;
    font-size: 1.25rem;
  }
  article h3 {
    margin-top: 1.5rem;
    font-size: 1.0625rem;
  }
  article :is(ul, ol) {
    max-width: 78ch;
    padding-inline-start: 1.5rem;
  }
  article li + li {
    margin-top: 0.35rem;
  }
  img {
    max-width: 100%;
  }
  code {
    padding: 0.1em 0.25em;
    border-radius: 4px;
    background: var(--sunken);
    font:
      0.875em ui-monospace,
      monospace;
  }
  pre {
    padding: 0.75rem;
    overflow-x: auto;
    border-radius: 6px;
    background: var(--sunken);
    line-height: 1.4;
  }
  pre code {
    padding: 0;
  }
  table {
    font-size: 0.9375rem;
  }
  td {
    vertical-align: top;
  }
  [align='right'] {
    text-align: end;
  }
  /* A table scrolls sideways before its sentences are squeezed to one word a line. */
  td.prose {
    min-width: 13rem;
  }
  td:first-child:not(.prose) code {
    white-space: nowrap;
  }
`;
