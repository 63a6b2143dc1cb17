import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { BeforeAndAfter } from '../../src/browser/dictionaries/dictionaries.worker.ts';
import { download } from '../../src/browser/download.ts';
import { play, type Playback } from '../../src/browser/play.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { MEASURES } from '../../src/measures/table.ts';
import { DICTIONARY_RATE_HZ as RATE_HZ } from '../../src/nmf/analysis.ts';
import { fixed } from '../../src/reports/number-text.ts';
import { Component } from '../shared/component.ts';
import '../shared/figure-plot.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { baseStyles } from '../shared/styles.ts';

/** A noisy sound and its enhancement, to see, and to switch between while they play. */
@customElement('before-after')
export class BeforeAfter extends Component {
  static override styles = [
    baseStyles,
    css`
      figure-plot {
        --plot-height: 14rem;
      }
    `,
  ];

  @property({ attribute: false }) result!: BeforeAndAfter;
  @state() private heard: number | undefined;
  @state() private problem: string | undefined;
  private playback: Playback | undefined;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.playback?.stop();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('result')) this.playback?.stop();
  }

  override render(): TemplateResult {
    const { figures, sounds } = this.result;
    const save = (): void =>
      download('enhanced.wav', encodeWav({ channels: [sounds[1]], rateHz: RATE_HZ }), 'audio/wav');
    return html`<div class="stack">
      <div class="row">
        ${['Hear before', 'Hear after'].map(
          (label, index) =>
            html`<button aria-pressed=${index === this.heard} @click=${() => this.toggle(index)}>
              ${index === this.heard ? ICONS.stop : ICONS.play}${label}
            </button>`,
        )}
        <button @click=${save}>${ICONS.download}Save WAV</button>
      </div>
      <message-box .text=${this.problem}></message-box>
      <message-box kind="warning" .text=${this.result.notice}></message-box>
      <div class="columns" style="--column: 19rem">
        ${figures.map(
          (figure, index) =>
            html`<div class="field">
              <figure-plot .figure=${figure}></figure-plot>${this.scores(index)}
            </div>`,
        )}
      </div>
    </div>`;
  }

  private scores(index: number): TemplateResult | typeof nothing {
    const scores = this.result.scores?.[index];
    if (!scores) return nothing;
    const texts = (['segSnr', 'stoi'] as const).map((name) => {
      const { label, decimals, unit = '' } = MEASURES[name];
      return `${label} ${scores[name] === null ? '–' : fixed(scores[name], decimals)} ${unit}`.trim();
    });
    return html`<p class="help number">${texts.join(', ')}</p>`;
  }

  private async toggle(index: number): Promise<void> {
    if (this.playback && this.heard === index) return this.playback.stop();
    this.heard = index;
    if (this.playback) return this.playback.select(index);
    this.problem = undefined;
    try {
      const playback = await play(
        this.result.sounds.map((samples) => [samples]),
        RATE_HZ,
        { selected: index },
      );
      this.playback = playback;
      this.heard = index;
      await playback.ended;
      if (this.playback !== playback) return;
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.playback = this.heard = undefined;
  }
}
