import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { directionOf } from '../../../src/scene/space/room.ts';
import { directionText, type Localisation } from '../../../src/study/tasks/localisation.ts';
import { AnswerView } from './answer-view.ts';
import { OnePressView } from './one-press-view.ts';

// In hundredths of the picture's width.
const RADIUS = 42;
const MOST_BUTTON = 16;
const BELOW_HEAD = 14;

/** The listener from above, facing up, so that the screen's left is their left. */
@customElement('direction-ring')
export class DirectionRing extends OnePressView<Localisation> {
  static override styles = [
    AnswerView.styles,
    css`
      .ring {
        position: relative;
        width: min(100%, 24rem);
        margin-inline: auto;
        outline: none;
        container-type: inline-size;
      }
      svg {
        display: block;
        width: 100%;
        color: var(--muted);
      }
      .ring button {
        position: absolute;
        width: var(--size);
        min-width: 0;
        height: var(--size);
        min-height: 0;
        padding: 0;
        border-radius: 50%;
        font-size: calc(0.3 * var(--size));
        translate: -50% -50%;
        touch-action: manipulation;
      }
    `,
  ];

  protected readonly question = 'Where did it come from?';

  protected controls(): TemplateResult {
    const { azimuthsDeg } = this.protocol.task;
    const places = azimuthsDeg.map((deg) => {
      const [right, ahead] = directionOf(deg);
      return { deg, x: 50 + RADIUS * right, y: 50 - RADIUS * ahead };
    });
    const gaps = places.map(({ x, y }, at) =>
      Math.hypot(x - places.at(at - 1)!.x, y - places.at(at - 1)!.y),
    );
    const size = Math.min(MOST_BUTTON, ...gaps.map((gap) => gap - 0.5));
    const height = Math.max(50 + BELOW_HEAD, ...places.map(({ y }) => y + size / 2));
    const offsets = azimuthsDeg.map(Math.abs);
    const front = offsets.indexOf(Math.min(...offsets));
    return html`<div
      class="ring"
      role="group"
      aria-label="Directions"
      tabindex="-1"
      @keydown=${(event: KeyboardEvent) => this.moveFocus(event, front)}
    >
      <svg viewBox="0 0 100 ${height}" aria-hidden="true" fill="currentColor">
        <path d="M47.5 44 50 39.5 52.5 44Z" />
        <ellipse cx="50" cy="50" rx="6.5" ry="7.5" />
        <rect x="41.5" y="47.5" width="17" height="5" rx="2" />
        <g font-size="4.5" text-anchor="middle">
          <text x="31" y="51.5">Left</text>
          <text x="69" y="51.5">Right</text>
          <text x="50" y="33">Ahead</text>
        </g>
      </svg>
      ${places.map(
        ({ deg, x, y }) =>
          html`<button
            value=${deg}
            aria-label=${directionText(deg)}
            style=${styleMap({ left: `${x}cqw`, top: `${y}cqw`, '--size': `${size}cqw` })}
            @click=${this.press}
          >
            <span aria-hidden="true">${Math.round(Math.abs(deg))}°</span>
          </button>`,
      )}
    </div>`;
  }
}
