import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import type { BeforeAndAfter } from '../../src/browser/dictionaries/dictionaries.worker.ts';
import type { Example } from '../../src/browser/dictionaries/example.ts';
import type { JobResult } from '../../src/browser/state/job.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { outputStems } from '../../src/formats/output-names.ts';
import { MEASURES } from '../../src/measures/table.ts';
import { DICTIONARY_RATE_HZ as RATE_HZ } from '../../src/nmf/analysis.ts';
import { Component } from '../shared/component.ts';
import '../shared/figure-plot.ts';
import { hearButtons, playerOf } from '../shared/hear-buttons.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';

function stemOf({ file, sentence, noise, snrDb }: Example): string {
  return file
    ? outputStems([file.name])[0]
    : `${sentence.replace('sentence-', '')}_${noise}_${snrDb}dB`;
}

/** A noisy sound and its enhancement, to see, and to switch between while they play. Make it `inert` once it is out of date. */
@customElement('before-after')
export class BeforeAfter extends Component {
  @property({ attribute: false }) result!: JobResult<Example, BeforeAndAfter>;
  private readonly player = playerOf(this);

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('result')) this.player.stop();
  }

  override render(): TemplateResult {
    const { figures, sounds, notice } = this.result.value;
    const stem = stemOf(this.result.inputs);
    const save = (): void =>
      download(
        `${stem}-enhanced.wav`,
        encodeWav({ channels: [sounds[1]], rateHz: RATE_HZ }, { mark: 'enhanced' }),
        'audio/wav',
      );
    return html`<div class="stack">
      <div class="row">
        ${hearButtons(this.player, ['Hear before', 'Hear after'], () => ({
          sounds: sounds.map((samples) => [samples]),
          rateHz: RATE_HZ,
        }))}
        <button @click=${save}>${ICONS.download}Save WAV</button>
      </div>
      <message-box .text=${this.player.problem}></message-box>
      <message-box kind="warning" .text=${notice}></message-box>
      <div class="columns" style="--column: 19rem; --plot-height: 14rem">
        ${figures.map(
          (figure, index) =>
            html`<div class="field">
              <figure-plot
                .figure=${figure}
                .fileName=${`${stem}-${['noisy', 'enhanced'][index]}`}
              ></figure-plot>
              ${this.scores(index)}
            </div>`,
        )}
      </div>
    </div>`;
  }

  private scores(index: number): TemplateResult | typeof nothing {
    const scores = this.result.value.scores?.[index];
    if (!scores) return nothing;
    const texts = (['segSnr', 'stoi'] as const).map((name) => {
      const { label, decimals, unit = '' } = MEASURES[name];
      return `${label} ${scores[name] === null ? '–' : fixed(scores[name], decimals)} ${unit}`.trim();
    });
    return html`<p class="help number">${texts.join(', ')}</p>`;
  }
}
