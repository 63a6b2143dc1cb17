import { css } from 'lit';

/** The look of plain HTML in every component, and a few layout classes. Colours come from theme.css. */
export const baseStyles = css`
  :host {
    display: block;
    min-width: 0;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  *::before,
  *::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  [tabindex='-1']:focus {
    outline: none;
  }
  /* What is out of date fades, unless its successor comes at once. */
  [inert] {
    opacity: 0.4;
    transition: opacity 0s 0.2s;
  }

  h1,
  h2,
  h3,
  p,
  dd {
    margin: 0;
    overflow-wrap: anywhere;
  }
  figure,
  dl {
    margin: 0;
  }
  h1 {
    font-size: 1.375rem;
    font-weight: 650;
    letter-spacing: -0.01em;
  }
  h2 {
    font-size: 1rem;
    font-weight: 650;
  }
  h3 {
    font-size: 0.9375rem;
    font-weight: 600;
  }
  p {
    max-width: 78ch;
  }
  h1 + .muted {
    max-width: none;
  }
  a {
    color: var(--accent);
  }
  kbd {
    padding: 0 0.35em;
    border: 1px solid;
    border-radius: 4px;
    font: inherit;
    font-size: 0.75em;
  }
  table,
  .number {
    font-variant-numeric: tabular-nums;
  }

  button,
  select,
  input,
  textarea,
  progress {
    max-width: 100%;
    font: inherit;
    color: inherit;
    accent-color: var(--accent);
  }
  select {
    text-overflow: ellipsis;
  }
  button,
  select,
  textarea,
  input:not([type='range'], [type='checkbox'], [type='radio']) {
    min-height: 2.25rem;
    padding: 0.3rem 0.6rem;
    border: 1px solid var(--control-line);
    border-radius: 6px;
    background: var(--surface);
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 0.45rem;
    padding-inline: 0.85rem;
    font-weight: 550;
    cursor: pointer;
  }
  button:hover:enabled {
    background: var(--sunken);
  }
  button.primary,
  button.primary:hover:enabled {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
  button.primary:hover:enabled {
    filter: brightness(1.1);
  }
  button[aria-pressed='true'],
  button[aria-pressed='true']:hover:enabled {
    border-color: var(--accent);
    background: var(--accent-wash);
    color: var(--accent);
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  button.quiet {
    border-color: transparent;
    background: none;
  }
  button.danger {
    color: var(--danger);
  }
  .small :is(button, select) {
    min-height: 1.75rem;
    padding: 0 0.5rem;
    font-size: 0.8125rem;
  }
  .small.row,
  .small .row {
    gap: 0.3rem;
  }
  button svg {
    width: 1.1em;
    height: 1.1em;
    flex: none;
  }
  :disabled {
    opacity: 0.5;
    cursor: not-allowed;
  }
  fieldset:disabled {
    opacity: 1;
  }
  [aria-invalid='true'] {
    border-color: var(--danger) !important;
  }
  input[type='range'] {
    width: 100%;
    min-width: 0;
    height: 1.5rem;
    margin: 0;
  }
  input[type='checkbox'],
  input[type='radio'] {
    width: 1.1rem;
    height: 1.1rem;
    margin: 0;
    flex: none;
  }
  fieldset {
    min-width: 0;
    margin: 0;
    padding: 0;
    border: 0;
  }
  legend {
    padding: 0;
    font-weight: 550;
  }
  summary {
    padding-block: 0.5rem;
    font-weight: 600;
    overflow-wrap: anywhere;
    cursor: pointer;
  }
  summary .help {
    display: inline-block;
    margin-inline-start: 0.5rem;
  }
  /* One of a form's folding sections. */
  .fold {
    border-top: 1px solid var(--line);
  }
  .fold > div {
    padding-bottom: 0.85rem;
  }
  .progress {
    flex: 9;
  }
  progress {
    width: 100%;
  }
  dialog {
    width: min(32rem, 100% - 2rem);
    padding: 1.25rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(0 0 0 / 0.5);
  }

  table {
    width: 100%;
    border-collapse: collapse;
  }
  caption {
    padding-bottom: 0.4rem;
    text-align: start;
    font-weight: 600;
  }
  th,
  td {
    padding: 0.4rem 0.6rem;
    border-bottom: 1px solid var(--line);
    text-align: start;
  }
  thead th {
    color: var(--muted);
    font-size: 0.8125rem;
    font-weight: 600;
  }
  th.number,
  td.number {
    text-align: end;
  }
  td.number {
    white-space: nowrap;
  }
  tr > .number + :not(.number) {
    padding-inline-start: 1.5rem;
  }

  .card {
    min-width: 0;
    padding: 1rem;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--surface);
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.85rem;
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem;
  }
  /* Its buttons share each line, so that none is left ragged when they wrap. */
  .row.even > button {
    flex: 1 0 auto;
  }
  @media (max-width: 30rem) {
    .row:not(.apart, .small) > button:not(.quiet) {
      flex: 1 0 auto;
    }
  }
  .row.apart {
    justify-content: space-between;
  }
  /* As many equal columns as fit, each at least --column wide. */
  .columns {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(var(--column, 13rem), 100%), 1fr));
    gap: 0.85rem 1rem;
  }
  /* Controls beside results; one above the other on a narrow screen. */
  .with-sidebar {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: 0.85rem;
  }
  @media (min-width: 60rem) {
    .with-sidebar {
      grid-template-columns: 22rem minmax(0, 1fr);
    }
  }
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 0.2rem;
  }
  .field > label,
  .field > span:first-child,
  .label {
    font-weight: 550;
  }
  .check {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    min-height: 1.5rem;
  }
  .checks {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(8.5rem, 1fr));
    gap: 0.25rem 0.5rem;
  }
  .help,
  .unit {
    color: var(--muted);
    font-size: 0.8125rem;
    font-weight: 400;
  }
  .muted {
    color: var(--muted);
  }
  .error {
    color: var(--danger);
  }
  /* For a wide table. A shadow marks the edge that cuts it, so that no figure is read in part. */
  .scroll {
    overflow-x: auto;
    background:
      linear-gradient(var(--surface) 0 0) right / 1rem 100% no-repeat local,
      linear-gradient(to left, var(--control-line), transparent) right / 1rem 100% no-repeat;
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;
