import type { SparseNmf } from '../../strategies/sparse-nmf/sparse-nmf.ts';
import { Ears } from '../ears.ts';
import { SIDES } from '../settings/resolve.ts';
import type { Configuration, LiveChain } from './live-chain.ts';

/** One or two ears whose λ follows a control. */
export class LiveEars implements LiveChain {
  readonly ears: Ears;
  readonly latencySamples: number;
  private readonly controlled: readonly SparseNmf[];

  constructor(rateHz: number, { settings, resources }: Configuration) {
    this.ears = new Ears(rateHz, settings, resources);
    this.latencySamples = this.ears.latencySamples;
    this.controlled = this.ears.implants
      .filter((_, ear) => settings[SIDES[ear]]?.lambda === undefined && settings.lambda !== 'auto')
      .flatMap((simulator) => simulator?.sparseNmf ?? []);
  }

  process(
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    lambda: Float32Array,
  ): void {
    for (let i = 0; i < this.controlled.length; i++) this.controlled[i].lambda = lambda[0];
    this.ears.process(inputs, outputs);
  }

  release(): void {
    this.ears.release();
  }
}
