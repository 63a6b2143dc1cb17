import { css, html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Stored } from '../../../src/browser/state/stored.ts';
import { GRADES, soundNamesOf, type Mushra } from '../../../src/study/tasks/ratings/mushra.ts';
import { valueOf } from '../../shared/events.ts';
import { SwitchingView } from './switching-view.ts';

type Ratings = Readonly<Record<number, number>>;

/** The ratings that are not yet submitted, so that a reload or a second tab finds them. */
const kept = new Stored<{ trial: string; ratings: Ratings }>('basilar-ratings', 'your ratings', {
  read: (text) => JSON.parse(text),
  write: (value) => JSON.stringify(value),
});

/** MUSHRA's trial. The open reference is sound 0, so the scales count from 1. */
@customElement('rating-scales')
export class RatingScales extends SwitchingView<Mushra> {
  static override styles = [
    SwitchingView.styles,
    css`
      .scales {
        display: grid;
        grid-template-columns: auto minmax(0, 1fr);
        gap: 0.4rem 0.5rem;
        align-items: center;
      }
      button {
        min-height: 2.75rem;
      }
      .scales button {
        width: 3.25rem;
        padding-inline: 0;
        gap: 0.2rem;
      }
      .grades {
        grid-column: 2;
        display: grid;
        grid-template-columns: repeat(5, minmax(0, 1fr));
        justify-items: center;
        font-size: clamp(0.625rem, 2.9vw, 0.8125rem);
      }
      .scale {
        position: relative;
        border-inline-end: 1px solid var(--line);
        background: linear-gradient(to right, var(--line) 1px, transparent 0) 0 0 / 20%;
      }
      .scale input {
        display: block;
        height: 2.75rem;
      }
      .scale input:disabled {
        opacity: 1;
      }
      .scale span {
        position: absolute;
        top: -0.15rem;
        right: 0.25rem;
        pointer-events: none;
      }
    `,
  ];

  protected readonly question = 'How good is each sound, compared with the reference?';

  constructor() {
    super();
    this.addEventListener('answer', () => (kept.value = undefined));
  }

  private get trialKey(): string {
    return `${this.sessionId} ${this.trial.seed}`;
  }

  private get ratings(): Ratings {
    return kept.value?.trial === this.trialKey ? kept.value.ratings : {};
  }

  private get places(): number[] {
    return soundNamesOf(this.protocol).map((_, at) => at + 1);
  }

  protected get answer(): string {
    return this.places.map((place) => this.ratings[place]).join(' ');
  }

  protected controls(): TemplateResult {
    const unrated = this.places.filter((place) => !(place in this.ratings));
    const hint = !this.heard.has(0)
      ? 'Play the reference first.'
      : unrated.length > 0
        ? `Still to rate: ${unrated.map(letterOf).join(', ')}.`
        : '';
    return html`<div class="stack">
      ${this.soundButton(0, 'Reference')}
      <div class="scales">
        <div class="grades muted" aria-hidden="true">
          ${GRADES.map((grade) => html`<span>${grade}</span>`)}
        </div>
        ${this.places.map((place) => [this.soundButton(place, letterOf(place)), this.scale(place)])}
      </div>
      <div class="row apart">
        <span class="help">${hint}</span>
        <button class="primary" ?disabled=${hint !== ''}>Submit</button>
      </div>
    </div>`;
  }

  private scale(place: number): TemplateResult {
    const rating = this.ratings[place] as number | undefined;
    const grade = GRADES[Math.min(Math.floor((rating ?? 0) / 20), GRADES.length - 1)];
    // A click rates too, since a listener who means 0 has nowhere to move the slider.
    const rate = (event: Event): void => {
      const ratings = { ...this.ratings, [place]: Number(valueOf(event)) };
      kept.value = { trial: this.trialKey, ratings };
    };
    return html`<div class="scale">
      <input
        type="range"
        .value=${String(rating ?? 0)}
        aria-label="Rating of ${letterOf(place)}"
        aria-valuetext=${rating === undefined ? 'not rated' : `${rating}, ${grade}`}
        ?disabled=${place !== this.player.heard || !this.heard.has(place)}
        @input=${rate}
        @click=${rate}
      />
      <span class="help number" aria-hidden="true">${rating}</span>
    </div>`;
  }
}

function letterOf(place: number): string {
  return String.fromCharCode('A'.charCodeAt(0) + place - 1);
}
