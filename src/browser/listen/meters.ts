import type { EarReadings, Readings } from '../../chain/live/readings.ts';
import type { LiveSound } from '../live/live-sound.ts';
import { audioOutput } from '../sound/audio-output.ts';
import { follow } from '../state/follow.ts';
import { tracked } from '../state/tracked.ts';

/** Figures that change faster than 8 times a second cannot be read. */
const FIGURE_MS = 125;
/** Building the first chain may cost a drop-out before there is sound, and the browser reports it up to a second late. */
const STARTING_MS = 1500;
/** The saturated share is over about the last 3 s. */
const SATURATION_KEEP = Math.exp(-FIGURE_MS / 3000);

export interface Status {
  readonly inputDbFs: number;
  readonly outputDbFs: number;
  readonly simulatorSeconds: number;
  readonly deviceSeconds: number | undefined;
  readonly dropOuts: number | undefined;
  readonly saturatedShare: number | undefined;
  readonly noiseDictionary: string | undefined;
}

export interface AutoReading {
  readonly lambda: number;
  readonly snrDb: number;
}

/** The figures that Listen shows of its sound, while there is any. */
export class Meters {
  @tracked status: Status | undefined;
  /** What the schedule is doing, while λ is auto. */
  @tracked auto: AutoReading | undefined;
  private figureTime = 0;
  private startTime = 0;
  private dropOutsBefore = 0;
  private readonly counted = { pulses: 0, saturatedPulses: 0 };
  private readonly recent = { pulses: 0, saturatedPulses: 0 };

  constructor(private readonly sound: LiveSound) {
    follow(
      () => sound.confirmed !== undefined,
      () => {
        this.startTime = performance.now();
        this.status = this.auto = undefined;
      },
    );
  }

  take({ ears, inputDbFs, outputDbFs }: Readings): void {
    if (performance.now() - this.figureTime < FIGURE_MS) return;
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
