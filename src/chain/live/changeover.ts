import type { Steps } from '../../base/steps.ts';
import { Ramp } from '../../dsp/ramp.ts';
import { blocksOf, silence, type LiveChain } from './live-chain.ts';

/** Chosen: a new chain first hears this much unheard, so that it has a level to work from. */
const WARM_UP_SECONDS = 0.08;
const FADE_SECONDS = 0.02;

/** Runs one chain, and replaces it with another without a click or a gap. */
export class Changeover<Chain extends LiveChain> {
  private building: Steps<Chain> | undefined;
  private next:
    | { readonly chain: Chain; readonly fadeIn: Ramp; readonly fadeOut: Ramp; waitSamples: number }
    | undefined;
  private readonly scratch: readonly Float32Array[];

  constructor(
    private readonly rateHz: number,
    public chain: Chain,
    outputChannels: number,
    blockSamples: number,
  ) {
    this.scratch = blocksOf(outputChannels, blockSamples);
  }

  /** Whether the latest chain is the only one heard. */
  get isSettled(): boolean {
    return this.building === undefined && this.next === undefined;
  }

  /** Starts a change, of which each block then takes one step. The one before it must have settled. */
  changeTo(steps: Steps<Chain>): void {
    this.building = steps;
  }

  process(
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    controls: Float32Array,
    clean?: readonly Float32Array[],
  ): void {
    const { next, scratch } = this;
    if (this.building) this.takeStep(this.building);
    if (!next) {
      this.chain.process(inputs, outputs, controls, clean);
      return;
    }
    next.waitSamples -= scratch[0].length;
    if (next.waitSamples < 0) {
      next.fadeIn.moveTo(1);
      next.fadeOut.moveTo(0);
    }
    silence(outputs);
    this.chain.process(inputs, scratch, controls, clean);
    next.fadeOut.addTo(scratch, outputs);
    next.chain.process(inputs, scratch, controls, clean);
    next.fadeIn.addTo(scratch, outputs);
    if (next.waitSamples < 0 && next.fadeIn.isSettled) {
      this.chain.release();
      this.chain = next.chain;
      this.next = undefined;
    }
  }

  private takeStep(steps: Steps<Chain>): void {
    const { done, value: chain } = steps.next();
    if (!done) return;
    const fadeSamples = Math.round(FADE_SECONDS * this.rateHz);
    this.building = undefined;
    this.next = {
      chain,
      fadeIn: new Ramp(0, fadeSamples),
      fadeOut: new Ramp(1, fadeSamples),
      waitSamples: chain.latencySamples + Math.round(WARM_UP_SECONDS * this.rateHz),
    };
  }
}
