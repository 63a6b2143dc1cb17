import { css, html, type TemplateResult } from 'lit';

export const intervalRowStyles = css`
  .intervals {
    display: grid;
    grid-auto-columns: 1fr;
    grid-auto-flow: column;
    gap: 0.6rem;
    outline: none;
  }
  .intervals button {
    min-height: 6rem;
    font-size: 1.75rem;
    touch-action: manipulation;
  }
  .intervals button.lit {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
    opacity: 1;
    transition: none;
  }
`;

interface IntervalRow {
  /** What one interval is called, such as “Sound”. */
  readonly noun: string;
  readonly count: number;
  /** The one that is playing, from 0. */
  readonly sounding: number | undefined;
  readonly onClick: (event: MouseEvent, at: number) => void;
  readonly onKey?: (event: KeyboardEvent) => void;
}

/** One numbered button for each interval, which is lit while it plays. Its digit's key presses it too. */
export function intervalRow({
  noun,
  count,
  sounding,
  onClick,
  onKey,
}: IntervalRow): TemplateResult {
  const press = (event: KeyboardEvent): void => {
    const isPlain = !event.repeat && !event.ctrlKey && !event.altKey && !event.metaKey;
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
    if (isPlain) buttons.find(({ value }) => value === event.key)?.click();
    onKey?.(event);
  };
  return html`<div
    class="intervals"
    role="group"
    aria-label="${noun}s"
    tabindex="-1"
    @keydown=${press}
  >
    ${Array.from(
      { length: count },
      (_, at) =>
        html`<button
          class=${at === sounding ? 'lit' : ''}
          value=${at + 1}
          aria-label="${noun} ${at + 1}"
          aria-keyshortcuts=${at + 1}
          @click=${(event: MouseEvent) => onClick(event, at)}
        >
          ${at + 1}
        </button>`,
    )}
  </div>`;
}
