import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import { batch } from '../../src/browser/files/batch.ts';
import { conditions } from '../../src/browser/files/conditions.ts';
import { AS_SAVED, STAGE_ENDINGS, vocoding } from '../../src/browser/files/vocoding.ts';
import { download } from '../../src/browser/transfer/download.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import type { Condition } from '../../src/chain/condition.ts';
import type { StageName } from '../../src/chain/given-stages.ts';
import { wordsOf } from '../../src/chain/settings/words.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { outputStems } from '../../src/formats/output-names.ts';
import { Component } from '../shared/component.ts';
import { menu, type Choices } from '../shared/fields.ts';
import '../shared/file-drop.ts';
import { hearButtons } from '../shared/hear-buttons.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { progressOf } from '../shared/progress-bar.ts';

function downloadSound(): void {
  const { inputs, value } = vocoding.job.result!;
  const sound = { channels: [value.samples], rateHz: value.rateHz };
  const wav = encodeWav(sound, { bits: batch.options.bits, mark: 'simulation' });
  download(`${outputStems([inputs.file.name])[0]}-${value.from}.wav`, new Blob([wav]));
}

/** Turns a file of stages or pulses into sound, under its own settings or a ticked condition. */
@customElement('stage-vocoder')
export class StageVocoder extends Component {
  @state() private conditionName: string | undefined;

  private get condition(): Condition {
    return conditions.chosen.find(({ name }) => name === this.conditionName) ?? AS_SAVED;
  }

  protected override willUpdate(): void {
    vocoding.show(this.condition);
  }

  override render(): TemplateResult {
    const { opening, job, player } = vocoding;
    return html`<section class="stack" aria-labelledby="heading">
      <h2 id="heading">Vocode an electrodogram</h2>
      <file-drop
        label="Choose an electrodogram"
        hint="or drop it here: stages as .npz, .mat, JSON or CSV, or pulses as CSV"
        accept=${STAGE_ENDINGS.join()}
        @files=${({ detail }: CustomEvent<PickedFile[]>) => vocoding.open(detail[0].file)}
      ></file-drop>
      ${opening.result ? this.renderFile(opening.result.inputs, opening.result.value) : nothing}
      ${progressOf(opening)}
      <message-box .text=${[opening.problem, job.problem, player.problem]}></message-box>
      <message-box kind="warning" .text=${job.result?.value.notices.map(wordsOf)}></message-box>
    </section>`;
  }

  private renderFile(file: File, held: readonly StageName[]): TemplateResult {
    const { job, player, sounds } = vocoding;
    const from = held.length === 1 ? held[0] : vocoding.from;
    const stages: Choices<StageName | ''> = [
      ...(from ? [] : [['', 'Choose the stage…'] as const]),
      ...held.map((name) => [name, name] as const),
    ];
    const names = [AS_SAVED, ...conditions.chosen].map(({ name }) => [name, name] as const);
    const sound = job.isBusy ? undefined : job.result?.value;
    return html`<h3 style="overflow-wrap: anywhere">${file.name}</h3>
      <div class="row" ?hidden=${held.length === 0}>
        ${menu({ label: 'Stage to vocode' }, stages, from ?? '', (name) => (vocoding.from = name || undefined))}
        ${menu({ label: 'Settings to vocode with' }, names, this.condition.name, (name) => (this.conditionName = name))}
        ${sound ? hearButtons(player, ['Play vocoded'], sounds) : nothing}
        <button ?hidden=${!sound} @click=${downloadSound}>
          ${ICONS.download} Download vocoded
        </button>
        <span class="muted number" role="status"
          >${job.isBusy ? 'Vocoding…' : sound && `${fixed(sound.samples.length / sound.rateHz, 2)} s`}</span
        >
      </div>`;
  }
}
