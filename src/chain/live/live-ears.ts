import type { Steps } from '../../base/steps.ts';
import { buildEars, Ears } from '../ears.ts';
import { SIDES, type ChosenSettings } from '../settings/resolve.ts';
import { LIVE_SETTINGS } from '../settings/table.ts';
import type { Configuration, LiveChain } from './live-chain.ts';

/** One or two ears whose live settings follow controls. */
export class LiveEars implements LiveChain {
  readonly latencySamples: number;
  private readonly followers: readonly { readonly control: number; readonly value: Float32Array }[];

  private constructor(
    readonly ears: Ears,
    settings: ChosenSettings,
  ) {
    this.latencySamples = this.ears.latencySamples;
    this.followers = this.ears.implants.flatMap((simulator, ear) =>
      LIVE_SETTINGS.flatMap((name, control) =>
        typeof simulator?.settings[name] === 'number' && settings[SIDES[ear]]?.[name] === undefined
          ? { control, value: simulator.live[name] }
          : [],
      ),
    );
  }

  static *build(rateHz: number, { settings, resources }: Configuration): Steps<LiveEars> {
    const built = yield* buildEars(rateHz, settings, resources);
    return new LiveEars(new Ears(rateHz, settings, resources, built), settings);
  }

  process(
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    controls: Float32Array,
    clean?: readonly Float32Array[],
  ): void {
    const { followers } = this;
    for (let i = 0; i < followers.length; i++)
      followers[i].value[0] = controls[followers[i].control];
    this.ears.process(inputs, outputs, clean);
  }

  release(): void {
    this.ears.release();
  }
}
