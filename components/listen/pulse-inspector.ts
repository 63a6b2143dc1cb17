import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { delay } from '../../src/browser/state/delay.ts';
import { Job } from '../../src/browser/state/job.ts';
import { strategyLabelOf } from '../../src/chain/condition.ts';
import { SIDES, type ChosenSettings } from '../../src/chain/settings/resolve.ts';
import type { Stages } from '../../src/implant/stages.ts';
import type { LiveClip } from '../../src/scene/live.ts';
import { Component } from '../shared/component.ts';
import '../shared/message-box.ts';

const SECONDS = 4;
/** Lets a dragged slider come to rest first. */
const SETTLE_MS = 150;

interface Inputs {
  readonly clip: Promise<LiveClip>;
  readonly settings: ChosenSettings;
}

async function stagesOf({ clip, settings }: Inputs): Promise<readonly (Stages | undefined)[]> {
  const [{ stagesOfClip }] = await Promise.all([
    import('../../src/browser/listen/clip-stages.ts'),
    import('../shared/electrodogram-plot.ts'),
  ]);
  return stagesOfClip(await clip, settings, SECONDS);
}

/** A still electrodogram of the start of a clip, which zooms down to single pulses. It works only while open. */
@customElement('pulse-inspector')
export class PulseInspector extends Component {
  @property({ attribute: false }) settings: ChosenSettings = {};
  @property({ attribute: false }) loadClip: (() => Promise<LiveClip>) | undefined;
  @state() private isOpen = false;
  private readonly job = new Job('Drawing the pulses', async (inputs: Inputs, { signal }) => {
    await Promise.all([inputs.clip, delay(SETTLE_MS)]);
    signal.throwIfAborted();
    return stagesOf(inputs);
  });
  private clip: Promise<LiveClip> | undefined;

  override willUpdate(changes: PropertyValues): void {
    if (changes.has('loadClip') || this.job.problem) this.clip = undefined;
    if (this.isOpen && ['isOpen', 'settings', 'loadClip'].some((name) => changes.has(name)))
      void this.job.run({ clip: (this.clip ??= this.loadClip!()), settings: this.settings });
  }

  override render(): TemplateResult {
    const ears = this.job.result?.value ?? [];
    const headingOf = ({ settings }: Stages, ear: number): string =>
      (ears.length === 2 ? `The ${SIDES[ear]} ear: ` : '') + strategyLabelOf(settings);
    return html`<details
      @toggle=${(event: ToggleEvent) => (this.isOpen = event.newState === 'open')}
    >
      <summary style="padding: 0">Zoom in to single pulses</summary>
      <div class="stack" style="margin-top: 0.5rem">
        <p class="help">The first ${SECONDS} s of the file or the example, without added noise.</p>
        <message-box .text=${this.job.problem}></message-box>
        ${ears.map((stages, ear) => (stages ? html`<electrodogram-plot .stages=${stages} heading=${headingOf(stages, ear)}></electrodogram-plot>` : nothing))}
      </div>
    </details>`;
  }
}
