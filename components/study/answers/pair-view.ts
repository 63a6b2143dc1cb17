import { css, html, type CSSResultGroup, type TemplateResult } from 'lit';
import { SwitchingView } from './switching-view.ts';

const PAIR = [0, 1];

/** A forced choice between two sounds, once both have been heard. Its answer is 1 or 2. */
export abstract class PairView<Fields> extends SwitchingView<Fields> {
  static override styles: CSSResultGroup = [
    SwitchingView.styles,
    css`
      .pair {
        display: grid;
        grid-template-columns: 1fr 1fr;
        gap: 0.6rem;
      }
      button {
        min-height: 3.25rem;
      }
      .help {
        min-height: 1lh;
        text-align: center;
      }
    `,
  ];

  /** From 0. */
  protected chosen = 0;

  protected get answer(): string {
    return String(this.chosen + 1);
  }

  protected controls(): TemplateResult {
    const unheard = PAIR.filter((place) => !this.heard.has(place));
    const canAnswer = unheard.length === 0;
    return html`<div class="stack">
      <div class="pair">
        ${PAIR.map((place) => this.soundButton(place, `Sound ${place + 1}`))}
        ${PAIR.map(
          (place) =>
            html`<button
              class="primary"
              ?disabled=${!canAnswer}
              @click=${() => (this.chosen = place)}
            >
              Choose ${place + 1}
            </button>`,
        )}
      </div>
      <p class="help">
        ${canAnswer ? '' : `Hear ${unheard.length > 1 ? 'both' : `sound ${unheard[0] + 1}`} first.`}
      </p>
    </div>`;
  }
}
