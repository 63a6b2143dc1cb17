import { css } from 'lit';

/** From a tablet up, the page fills the screen, and the drawing takes the room that the controls leave. */
export const exploreStyles = css`
  :host {
    display: grid;
    grid-template: 1fr auto / minmax(0, 1fr);
    gap: 0.85rem;
    font-size: 1rem;
  }
  button {
    min-height: 2.75rem;
    border-radius: 10px;
    touch-action: manipulation;
  }
  .stage {
    display: flex;
    flex-direction: column;
    gap: 0.6rem;
  }
  .stage :is(h1, p) {
    max-width: none;
    text-align: center;
    text-wrap: balance;
  }
  .cochleae {
    position: relative;
    display: grid;
    flex: 1;
    grid-template-columns: 1fr 1fr;
    min-height: 12rem;
  }
  /* It lies over the drawing, so that it moves nothing. */
  .over {
    position: absolute;
    inset: 0;
    display: grid;
    place-content: center;
    justify-items: center;
  }
  .pending {
    padding: 0.6rem 1.25rem;
    border-radius: 2rem;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 650;
    animation: appear 0.2s step-end;
  }
  /* A short wait is not shown, since it would only flicker. */
  @keyframes appear {
    from {
      opacity: 0;
    }
  }
  /* It has room for the longest caption, so that nothing moves under a finger. */
  .caption {
    display: grid;
    align-content: center;
    min-height: 5.5rem;
    padding: 0.4rem 1rem;
    border-radius: 10px;
    background: var(--sunken);
    font-size: 1.0625rem;
  }
  .count,
  .sentence {
    color: var(--accent);
    font-weight: 650;
  }
  .count {
    margin-inline-end: 0.4rem;
  }
  .transport {
    justify-content: center;
  }
  .transport button {
    min-height: 3rem;
  }
  .transport .primary {
    min-width: 8rem;
  }
  .caveat {
    font-size: 0.875rem;
  }

  .controls {
    display: grid;
    grid-template-columns: 4fr 3fr;
    gap: 0.7rem 1rem;
  }
  .group {
    display: grid;
    grid-column: span 2;
    grid-template-rows: auto 1fr;
    gap: 0.25rem;
  }
  .ears,
  .reduction {
    grid-column: auto;
  }
  .group h2 {
    color: var(--muted);
    font-size: 0.875rem;
    white-space: nowrap;
  }
  .group .row {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    align-items: stretch;
    gap: 0.4rem;
  }
  .group button {
    flex-direction: column;
    gap: 0.15rem;
    padding-inline: 0.3rem;
    font-size: 0.9375rem;
    line-height: 1.2;
    white-space: nowrap;
  }
  .group svg {
    width: 1.6rem;
    height: 1.6rem;
    stroke-width: 1.1;
  }
  .group.channels button {
    font-size: 1.25rem;
  }
  .resting {
    --accent: var(--muted);
    --accent-wash: var(--sunken);
  }

  @media (max-width: 40rem) {
    :host {
      font-size: 0.9375rem;
    }
    .card {
      padding: 0.75rem;
    }
    h1 {
      font-size: 1.125rem;
    }
    /* The drawing is out of view while the lower controls are used. */
    .over {
      position: fixed;
      inset: 7rem 1.5rem auto;
      z-index: 1;
    }
    .caption {
      min-height: 7.75rem;
      padding-inline: 0.6rem;
      font-size: inherit;
    }
    .transport :is(button, .primary) {
      min-width: 0;
      padding-inline: 0.5rem;
    }
    .group button {
      font-size: min(1em, 3.6vw);
    }
  }
  @media (40rem < width < 60rem) {
    .controls {
      grid-template-columns: repeat(4, 1fr);
    }
    .group button {
      min-height: 3.25rem;
    }
    .ears,
    .reduction {
      grid-column: span 2;
    }
  }
  @media (min-width: 60rem) {
    :host {
      grid-template: 1fr / minmax(0, 1fr) clamp(25rem, 34%, 30rem);
    }
  }
`;
