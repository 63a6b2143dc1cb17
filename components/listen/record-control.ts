import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { LiveSound } from '../../src/browser/live/live-sound.ts';
import type { Recorder } from '../../src/browser/sound/recorder.ts';
import { Job, type JobContext } from '../../src/browser/state/job.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { clock } from '../shared/clock.ts';
import { Component } from '../shared/component.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';

/** 0.7 GB for two ears at 48 kHz, held in memory until it is saved. */
const MOST_SECONDS = 30 * 60;

/** Plays the clip once from its start, and awaits `beforeSound` just before that. */
export type Replay = (beforeSound: () => Promise<unknown>) => Promise<void>;

/** Records the live output, and saves it as a WAV file however the recording ends. */
@customElement('record-control')
export class RecordControl extends Component {
  @property({ attribute: false }) sound!: LiveSound;
  /** Absent for the microphone. */
  @property({ attribute: false }) replay: Replay | undefined;
  @state() private recorder: Recorder | undefined;
  private readonly job = new Job('Recording', (replay: Replay | undefined, context) =>
    this.record(replay, context),
  );

  override render(): TemplateResult {
    const { recorder, job, replay } = this;
    // The second click of a double click would end the recording that the first began.
    const onClick = ({ detail: clicks }: MouseEvent): void => {
      if (clicks > 1) return;
      if (job.isBusy) recorder?.stop();
      else void job.run(undefined);
    };
    return html`<div class="stack">
      <div class="row even">
        <button ?disabled=${!this.sound.confirmed && !recorder} @click=${onClick}>
          ${recorder ? html`${ICONS.download}Save recording` : html`${ICONS.record}Record to WAV`}
        </button>
        ${recorder ? html`<span class="help number">${clock(recorder.seconds)} of at most ${clock(MOST_SECONDS)}</span>` : nothing}
        ${replay && !job.isBusy ? html`<button @click=${() => job.run(replay)}>Record from the start</button>` : nothing}
      </div>
      <message-box .text=${job.problem}></message-box>
    </div>`;
  }

  private async record(replay: Replay | undefined, { signal }: JobContext): Promise<void> {
    signal.addEventListener('abort', () => (this.recorder = undefined));
    addEventListener('beforeunload', (event) => event.preventDefault(), { signal });
    // The encoder loads first, so that a recording is never made that cannot be saved.
    const { encodeWav } = await import('../../src/formats/audio/encode-wav.ts');
    const begin = async (): Promise<unknown> =>
      (this.recorder = await this.sound.record(MOST_SECONDS));
    await (replay ? replay(begin) : begin());
    if (!this.recorder) return;
    const { channels, rateHz } = await this.recorder.result;
    // The ears may change as it runs, so only the end shows whether one channel holds it all.
    const [left, right] = channels;
    const isMono = left.every((sample, n) => sample === right[n]);
    const audio = { channels: isMono ? [left] : channels, rateHz };
    download('basilar-recording.wav', encodeWav(audio, { mark: 'simulation' }), 'audio/wav');
  }
}
