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
  @media (min-width: 63rem) {
    .reading {
      grid-template-columns: minmax(0, 58rem) 14rem;
      justify-content: center;
      align-items: start;
    }
    .reading nav {
      display: grid;
      position: sticky;
      top: 4.3rem;
      max-height: calc(100dvh - 5rem);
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
  .column {
    display: none;
  }
  @media (min-width: 40rem) {
    td:first-child code {
      white-space: nowrap;
    }
  }
  @media (width < 40rem) {
    .prose :is(table, tbody, tr, td) {
      display: block;
    }
    .prose thead {
      display: none;
    }
    .prose tr {
      padding-block: 0.5rem;
      border-top: 1px solid var(--line);
    }
    .prose td {
      padding: 0.1rem 0;
      border: 0;
      text-align: start;
    }
    .prose td:first-child {
      font-weight: 600;
    }
    .prose .column:not(:empty) {
      display: block;
      color: var(--muted);
      font-size: 0.75rem;
      font-weight: 400;
    }
  }
`;
