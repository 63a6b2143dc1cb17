import { effect, untracked } from '@preact/signals-core';
import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { LiveSound } from '../../src/browser/live/live-sound.ts';
import { audioOutput } from '../../src/browser/sound/audio-output.ts';
import type { EarReadings, Readings } from '../../src/chain/live/readings.ts';
import type { AutoReading } from './lambda-control.ts';
import type { Status } from './live-status.ts';

/** About 30 pictures a second scroll smoothly, and figures that change faster than 8 cannot be read. */
const PICTURE_MS = 30;
const FIGURE_MS = 125;
/** Building the first chain may cost a drop-out before there is sound, and the browser reports it up to a second late. */
const STARTING_MS = 1500;
/** The saturated share is over about the last 3 s. */
const SATURATION_KEEP = Math.exp(-FIGURE_MS / 3000);

/** Asks the worklet for readings while there is sound and the host can be seen, and keeps the latest figures. */
export class ReadingLoop implements ReactiveController {
  status: Status | undefined;
  auto: AutoReading | undefined;
  private frameRequest: number | undefined;
  private pictureTime = 0;
  private figureTime = 0;
  private startTime = 0;
  private dropOutsBefore = 0;
  private counted = { pulses: 0, saturatedPulses: 0 };
  private recent = { pulses: 0, saturatedPulses: 0 };

  constructor(
    private readonly host: ReactiveControllerHost & Element,
    private readonly sound: LiveSound,
    draw: (readings: Readings) => void,
  ) {
    host.addController(this);
    effect(() => {
      const { readings } = sound;
      if (!readings || document.hidden || !host.checkVisibility()) return;
      untracked(() => {
        draw(readings);
        if (performance.now() - this.figureTime >= FIGURE_MS) this.takeFigures(readings);
      });
    });
  }

  hostUpdate(): void {
    if (!this.sound.confirmed) {
      this.hostDisconnected();
    } else if (this.frameRequest === undefined) {
      this.startTime = performance.now();
      this.frameRequest = requestAnimationFrame(this.tick);
    }
  }

  hostDisconnected(): void {
    if (this.frameRequest !== undefined) cancelAnimationFrame(this.frameRequest);
    this.frameRequest = this.status = this.auto = undefined;
  }

  private readonly tick = (time: number): void => {
    this.frameRequest = requestAnimationFrame(this.tick);
    if (time - this.pictureTime < PICTURE_MS || !this.host.checkVisibility()) return;
    this.pictureTime = time;
    this.sound.read();
  };

  private takeFigures({ ears, inputDbFs, outputDbFs }: Readings): void {
    const implants = ears.filter((ear) => ear !== undefined);
    const following = implants.find((ear) => ear.estimatedSnrDb !== undefined);
    const { dropOuts, deviceDelaySeconds } = audioOutput;
    this.figureTime = performance.now();
    if (this.figureTime - this.startTime < STARTING_MS) this.dropOutsBefore = dropOuts ?? 0;
    this.auto = following && { lambda: following.lambda!, snrDb: following.estimatedSnrDb! };
    this.status = {
      inputDbFs,
      outputDbFs,
      simulatorSeconds: this.sound.latencySeconds ?? 0,
      deviceSeconds: deviceDelaySeconds,
      dropOuts: dropOuts === undefined ? undefined : dropOuts - this.dropOutsBefore,
      saturatedShare: this.saturatedShareOf(implants),
      noiseDictionary: implants.find((ear) => ear.noiseDictionary)?.noiseDictionary,
    };
    this.host.requestUpdate();
  }

  private saturatedShareOf(implants: readonly EarReadings[]): number | undefined {
    const { counted, recent } = this;
    for (const count of ['pulses', 'saturatedPulses'] as const) {
      const total = implants.reduce((sum, ear) => sum + ear[count], 0);
      // The totals start again with each change of settings.
      recent[count] = SATURATION_KEEP * recent[count] + Math.max(0, total - counted[count]);
      counted[count] = total;
    }
    return recent.pulses < 1 ? undefined : recent.saturatedPulses / recent.pulses;
  }
}
