import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import { batch } from '../../src/browser/files/batch.ts';
import { conditions } from '../../src/browser/files/conditions.ts';
import { Component } from '../shared/component.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { progressOf } from '../shared/progress-bar.ts';

/** Process and download, with the batch's progress and messages. */
@customElement('batch-controls')
export class BatchControls extends Component {
  override render(): TemplateResult {
    const { chosen } = conditions;
    const { reading, working, isBusy } = batch;
    const usable = batch.sources.filter(({ problem }) => !problem);
    const columns = chosen.map((condition) => batch.resultsOf(condition));
    const outcomes = columns.flatMap(({ outcomes }) => usable.map((each) => outcomes.get(each)));
    const leftOut = columns.map(
      ({ problem }, index) => problem && `“${chosen[index].name}” was left out. ${problem}`,
    );
    const outputs = outcomes.filter((outcome) => typeof outcome === 'object');
    const bytes = outputs
      .flatMap(({ files }) => files)
      .reduce((sum, { blob }) => sum + blob.size, 0);
    const isComplete = outputs.length > 0 && outputs.length === outcomes.length;
    const hasFailed =
      batch.sources.length > usable.length ||
      outcomes.some((outcome) => typeof outcome === 'string');
    const summary = [
      batch.sources.length === 0 && 'Add recordings to begin.',
      chosen.length === 0 && 'Tick at least one condition.',
      outcomes.length > 0 &&
        `${fixed(outputs.length)} of ${fixed(outcomes.length)} results ready${bytes > 0 ? ` (${fixed(bytes / 1e6, 1)} MB)` : ''}.`,
      hasFailed && 'The list says why some files failed.',
    ]
      .filter(Boolean)
      .join(' ');
    return html`<div class="stack">
      <div class="row">
        <button
          class=${isComplete ? '' : 'primary'}
          ?disabled=${isBusy || outputs.length === outcomes.length}
          @click=${() => batch.process(chosen)}
        >
          Process
        </button>
        <button
          class=${isComplete ? 'primary' : ''}
          ?disabled=${isBusy || outputs.length === 0}
          @click=${() => batch.downloadZip(chosen)}
        >
          ${ICONS.download} Download zip
        </button>
        <span class="muted number" role="status">${isBusy ? '' : summary}</span>
      </div>
      ${progressOf(reading)} ${progressOf(working)}
      <message-box .text=${[working.problem, reading.problem, ...leftOut]}></message-box>
      <message-box kind="info" .text=${reading.result?.value}></message-box>
    </div>`;
  }
}
