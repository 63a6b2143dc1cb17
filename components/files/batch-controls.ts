import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { batch } from '../../src/browser/files/batch.ts';
import { conditions } from '../../src/browser/files/conditions.ts';
import { fixed } from '../../src/reports/number-text.ts';
import { Component } from '../shared/component.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import '../shared/progress-bar.ts';
import { watch } from '../shared/watch.ts';

/** Process and download, with the batch's progress and messages. */
@customElement('batch-controls')
export class BatchControls extends Component {
  constructor() {
    super();
    watch(this, batch, conditions);
  }

  override render(): TemplateResult {
    const { chosen } = conditions;
    const { progress } = batch;
    const usable = batch.sources.filter(({ problem }) => !problem);
    const outcomes = chosen.flatMap((condition) => usable.map(batch.outcomesOf(condition)));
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
          ?disabled=${progress !== undefined || outputs.length === outcomes.length}
          @click=${() => batch.process(chosen)}
        >
          Process
        </button>
        <button
          class=${isComplete ? 'primary' : ''}
          ?disabled=${progress !== undefined || outputs.length === 0}
          @click=${() => batch.downloadZip(chosen)}
        >
          ${ICONS.download} Download zip
        </button>
        <span class="muted number" role="status">${progress ? '' : summary}</span>
      </div>
      <progress-bar
        ?hidden=${!progress}
        .label=${progress?.label ?? ''}
        .fraction=${progress?.fraction}
        @cancel=${() => batch.cancel()}
      ></progress-bar>
      <message-box .text=${batch.problem}></message-box>
      <message-box kind="info" .text=${batch.notice}></message-box>
    </div>`;
  }
}
