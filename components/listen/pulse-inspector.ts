import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { resourcesFor } from '../../src/browser/dictionaries/store.ts';
import type { LiveClip } from '../../src/scene/live.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import { hasTwoEars, SIDES, type ChosenSettings } from '../../src/implant/settings/resolve.ts';
import type { Stages } from '../../src/implant/stage-recorder.ts';
import { NOMINAL_LEVEL_DB_FS } from '../../src/implant/stimulation/presentation.ts';
import '../shared/message-box.ts';
import { baseStyles } from '../shared/styles.ts';

const SECONDS = 4;
/** Lets a dragged slider come to rest first. */
const SETTLE_MS = 150;

/** A still electrodogram of the start of a clip, which zooms down to single pulses. It works only while open. */
@customElement('pulse-inspector')
export class PulseInspector extends LitElement {
  static override styles = baseStyles;

  @property({ attribute: false }) settings: ChosenSettings = {};
  @property({ attribute: false }) loadClip: (() => Promise<LiveClip>) | undefined;
  @state() private isOpen = false;
  @state() private stages: readonly (Stages | undefined)[] = [];
  @state() private problem: string | undefined;
  private clip: Promise<LiveClip> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  override willUpdate(changes: PropertyValues): void {
    if (changes.has('loadClip')) this.clip = undefined;
    if (!this.isOpen || !['isOpen', 'settings', 'loadClip'].some((name) => changes.has(name)))
      return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.inspect(), SETTLE_MS);
  }

  override render(): TemplateResult {
    const headingOf = (ear: number): string =>
      this.stages.length === 2 ? `The ${SIDES[ear]} ear` : 'The current settings';
    return html`<details
      @toggle=${(event: ToggleEvent) => (this.isOpen = event.newState === 'open')}
    >
      <summary style="padding: 0">Zoom in to single pulses</summary>
      <div class="stack" style="margin-top: 0.5rem">
        <p class="help">The first ${SECONDS} s of the file or the example, without added noise.</p>
        <message-box .text=${this.problem}></message-box>
        ${this.stages.map((stages, ear) => (stages ? html`<electrodogram-plot .stages=${stages} heading=${headingOf(ear)}></electrodogram-plot>` : nothing))}
      </div>
    </details>`;
  }

  private async inspect(): Promise<void> {
    try {
      this.clip ??= this.loadClip!();
      const [{ mono, stereo, rateHz }, { render }] = await Promise.all([
        this.clip,
        import('../../src/implant/render.ts'),
        import('../shared/electrodogram-plot.ts'),
      ]);
      const sound = ((hasTwoEars(this.settings) && stereo) || [mono]).map((samples) =>
        samples.subarray(0, SECONDS * rateHz),
      );
      this.stages = (
        await render(sound, rateHz, this.settings, {
          ...(await resourcesFor(this.settings)),
          stages: true,
          inputLevelDbFs: NOMINAL_LEVEL_DB_FS,
        })
      ).stages;
      this.problem = undefined;
    } catch (error) {
      this.clip = undefined;
      this.problem = messageOf(error);
    }
  }
}
