import { gainToDb } from '../dsp/levels.ts';
import { Downmix } from '../dsp/mono.ts';
import { ActiveLevelMeter } from '../dsp/speech-level.ts';
import type { Resources } from './resources.ts';
import { resolveEars, type SettingsInput } from './settings/resolve.ts';

export type InputFacts = Pick<Resources, 'inputLevelDbFs' | 'inputChannel'>;

/**
 * Finds out, chunk by chunk, what a render must know of a whole recording before it starts: its
 * active level, and whether one ear can hear the mean of its channels. What is `given` is kept.
 */
export class InputSurvey {
  private readonly downmix: Downmix | undefined;
  /** One for each channel and then, with a downmix, one for their mean. None if the level is known or unused. */
  private readonly meters: readonly ActiveLevelMeter[];

  constructor(
    rateHz: number,
    channelCount: number,
    settings: SettingsInput,
    private readonly given: InputFacts = {},
  ) {
    const ears = resolveEars(settings);
    const isAveraged = ears.length === 1 && channelCount > 1 && given.inputChannel === undefined;
    const needsLevel =
      given.inputLevelDbFs === undefined &&
      ears.some(({ hearing, levelDbSpl }) => hearing === 'implant' && levelDbSpl !== 'as-is');
    this.downmix = isAveraged ? new Downmix() : undefined;
    this.meters = Array.from(
      { length: needsLevel ? channelCount + Number(isAveraged) : 0 },
      () => new ActiveLevelMeter(rateHz),
    );
  }

  get isNeeded(): boolean {
    return this.downmix !== undefined || this.meters.length > 0;
  }

  add(chunk: readonly Float32Array[]): void {
    const signals = this.downmix ? [...chunk, this.downmix.add(chunk)] : chunk;
    this.meters.forEach((meter, at) => meter.add(signals[at]));
  }

  /** Two ears share the level of the louder channel, so the difference between them is kept. */
  finish(): InputFacts {
    const { given, downmix } = this;
    const inputChannel = given.inputChannel ?? downmix?.onlyChannel;
    const levels = this.meters.map((meter) => meter.finish());
    const heard = inputChannel ?? (downmix && -1);
    const level = heard === undefined ? Math.max(...levels) : (levels.at(heard) ?? 0);
    return { inputLevelDbFs: level > 0 ? gainToDb(level) : given.inputLevelDbFs, inputChannel };
  }
}
