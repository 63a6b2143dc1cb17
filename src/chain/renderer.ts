import { InputError } from '../base/errors.ts';
import { checkFinite } from '../dsp/levels.ts';
import { cancellationNotice, meanOfChannels } from '../dsp/mono.ts';
import { PIECE_SAMPLES } from '../dsp/sample-queue.ts';
import type { Stages } from '../implant/stages.ts';
import { SaturationMeter } from '../implant/stimulation/saturation-meter.ts';
import { carrierNotices } from '../implant/vocoder/places.ts';
import { Ears } from './ears.ts';
import type { Resources } from './resources.ts';
import type { SettingsInput } from './settings/resolve.ts';
import { StageRecorder } from './stage-recorder.ts';

/** What a render found out, beside its sound. */
export interface RenderReport {
  /** The share of the pulses that reached their C level. */
  readonly saturatedShare: number;
  /** Things that the user should be told. */
  readonly notices: readonly string[];
  /** One entry an ear, present where it has an implant and stages were asked for. */
  readonly stages: readonly (Stages | undefined)[];
}

/** Chosen: an active level above this is no overshoot, but another scale, such as that of 16-bit integers. */
const IMPLAUSIBLE_LEVEL_DB_FS = 6;

function levelNotices({ inputLevelDbFs = 0 }: Resources): string[] {
  if (inputLevelDbFs < IMPLAUSIBLE_LEVEL_DB_FS) return [];
  return [
    `The input’s level is ${Math.round(inputLevelDbFs)} dB above full scale, which is 1. Scale it down, or the limiter distorts the sound.`,
  ];
}

/**
 * Runs a recording through one or two ears, chunk by chunk and with the delay removed: the chunks
 * that come out join up to the input's length, aligned with it. Memory does not grow with length,
 * unless stages are kept.
 */
export class Renderer {
  readonly ears: Ears;
  private readonly meters: SaturationMeter[] = [];
  private readonly stages: readonly (Stages | undefined)[];
  private readonly inputChannel: number | undefined;
  private readonly levelNotices: readonly string[];
  private samplesIn = 0;

  /** To keep the stages, give the input's whole length as `stageSamples`. */
  constructor(
    rateHz: number,
    settings: SettingsInput = {},
    resources: Resources = {},
    stageSamples?: number,
  ) {
    this.ears = new Ears(rateHz, settings, resources);
    this.inputChannel = this.ears.settings.length === 1 ? resources.inputChannel : undefined;
    this.levelNotices = levelNotices(resources);
    this.stages = this.ears.implants.map((simulator) => {
      if (!simulator) return undefined;
      const meter = new SaturationMeter(simulator.loudnessMap);
      const recorder =
        stageSamples === undefined
          ? undefined
          : new StageRecorder(simulator, stageSamples, resources);
      this.meters.push(meter);
      simulator.observer = {
        analysed: (envelopes) => recorder?.analysed(envelopes),
        enhanced: (envelopes) => recorder?.enhanced(envelopes),
        selected: (envelopes, chosen) => {
          meter.add(envelopes);
          recorder?.selected(envelopes, chosen);
        },
      };
      return recorder?.stages;
    });
  }

  /** Complete after the last chunk. */
  get report(): RenderReport {
    const total = (count: 'pulses' | 'saturated'): number =>
      this.meters.reduce((sum, meter) => sum + meter[count], 0);
    return {
      saturatedShare: total('saturated') / Math.max(1, total('pulses')),
      notices: [
        ...(this.inputChannel === undefined ? [] : [cancellationNotice(this.inputChannel)]),
        ...this.levelNotices,
        ...new Set(this.ears.settings.flatMap((ear) => carrierNotices(ear, this.ears.rateHz))),
      ],
      stages: this.stages,
    };
  }

  /**
   * Takes the input's channels, and returns one array an ear. The last chunk flushes the delay.
   * Under `hasParts`, `clean` is the speech in those channels.
   */
  push(
    channels: readonly Float32Array[],
    isLast: boolean,
    clean?: readonly Float32Array[],
  ): Float32Array[] {
    const { ears } = this;
    if (clean && (clean.length !== channels.length || clean[0].length !== channels[0].length))
      throw new InputError(
        'The clean speech must have the same number of channels and the same length as the input.',
      );
    const inputs = this.routed(channels, 'The input');
    const speech = clean && this.routed(clean, 'The clean speech');
    const { length } = inputs[0];
    const flushSamples = isLast ? ears.latencySamples : 0;
    const outputs = ears.settings.map(() => new Float32Array(length + flushSamples));
    // Whole pieces enter the chain fastest.
    for (let at = 0; at < length; at += PIECE_SAMPLES) {
      const pieceOf = (samples: Float32Array): Float32Array =>
        samples.subarray(at, Math.min(at + PIECE_SAMPLES, length));
      ears.process(inputs.map(pieceOf), outputs.map(pieceOf), speech?.map(pieceOf));
    }
    const silence = [new Float32Array(flushSamples)];
    ears.process(
      silence,
      outputs.map((output) => output.subarray(length)),
      silence,
    );

    if (isLast) ears.release();

    const earlySamples = Math.max(0, ears.latencySamples - this.samplesIn);
    this.samplesIn += length;
    // Copied rather than viewed, so that the samples start where their buffer does.
    return earlySamples === 0 ? outputs : outputs.map((output) => output.slice(earlySamples));
  }

  /** Two ears keep stereo; one ear hears the mean of any channels, or the one that was chosen. */
  private routed(channels: readonly Float32Array[], name: string): readonly Float32Array[] {
    if (
      channels.length === 0 ||
      channels.some((channel) => channel.length !== channels[0].length)
    ) {
      throw new InputError(`${name} needs one or more channels of equal length.`);
    }
    if (this.inputChannel !== undefined && !channels[this.inputChannel]) {
      throw new InputError(
        `The input has no channel ${this.inputChannel}. Give inputChannel 0 to ${channels.length - 1}.`,
      );
    }
    for (const channel of channels) checkFinite(channel, name, this.samplesIn);
    if (this.ears.settings.length === 1)
      return [
        this.inputChannel === undefined ? meanOfChannels(channels) : channels[this.inputChannel],
      ];
    if (channels.length <= 2) return channels;
    throw new InputError(
      `The input has ${channels.length} channels, and two ears take mono or stereo. Mix it down to one or two channels first.`,
    );
  }
}
