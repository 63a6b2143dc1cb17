import { atOnce, mapInSteps, type Steps } from '../base/steps.ts';
import { DelayLine } from '../dsp/delay-line.ts';
import { checkRate } from '../dsp/rates.ts';
import { AcousticEar } from '../implant/acoustic-ear.ts';
import { SettingError, type Settings } from '../implant/settings.ts';
import { assemble } from './assembly.ts';
import type { Resources } from './resources.ts';
import { linksOf, type Links } from './settings/links.ts';
import { resolveEars, type SettingsInput } from './settings/resolve.ts';
import { Simulator } from './simulator.ts';

type Ear = Simulator | AcousticEar;

export function* buildEars(
  rateHz: number,
  settings: SettingsInput,
  resources: Resources,
): Steps<Ear[]> {
  checkRate(rateHz);
  const ears = resolveEars(settings);
  yield;
  return yield* mapInSteps(ears, function* (ear): Steps<Ear> {
    if (ear.hearing !== 'implant') return new AcousticEar(rateHz, ear, resources.limiter);
    return new Simulator(rateHz, ear, resources, yield* assemble(rateHz, ear, resources));
  });
}

/** One ear, or the left and the right, each with its own hearing. The quicker is delayed to match. */
export class Ears {
  readonly settings: readonly Settings[];
  readonly latencySamples: number;
  /** Each ear's simulator, where it has an implant. */
  readonly implants: readonly (Simulator | undefined)[];
  private readonly links: Links;
  private readonly delays: readonly DelayLine[];

  constructor(
    readonly rateHz: number,
    settings: SettingsInput = {},
    resources: Resources = {},
    /** For the audio thread, which has built them in steps. */
    private readonly ears: Ear[] = atOnce(buildEars(rateHz, settings, resources)),
  ) {
    this.settings = resolveEars(settings);
    this.implants = this.ears.map((ear) => (ear instanceof Simulator ? ear : undefined));
    this.links = linksOf(this.settings);
    const [left, right] = this.implants;
    if (this.links.maxima && left!.latencyFrames !== right!.latencyFrames) {
      this.release();
      throw new SettingError(
        'linkMaxima',
        'the two ears’ strategies have different delays, so they cannot be linked. Give both the same strategy and settings.',
      );
    }
    this.latencySamples = Math.max(...this.ears.map((ear) => ear.latencySamples));
    this.delays = this.ears.map((ear) => new DelayLine(this.latencySamples - ear.latencySamples));
  }

  /** Fills one output an ear. A single input goes to both ears. Under `hasParts`, `clean` is each input's speech. */
  process(
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    clean?: readonly Float32Array[],
  ): void {
    if (this.ears.length === 0) throw new Error('These Ears have been released. Create new ones.');
    const { links, implants } = this;
    const isLinked = links.agc || links.maxima;
    if (isLinked) implants[0]!.processWith(implants[1]!, links, inputs, outputs, clean);
    for (let ear = 0; ear < this.ears.length; ear++) {
      const side = Math.min(ear, inputs.length - 1);
      if (!isLinked) this.ears[ear].process(inputs[side], outputs[ear], clean?.[side]);
      this.delays[ear].process(outputs[ear]);
    }
  }

  reset(): void {
    for (const block of [...this.ears, ...this.delays]) block.reset();
  }

  /** See `Simulator.release`. */
  release(): void {
    for (const ear of this.ears.splice(0)) ear.release();
  }
}
