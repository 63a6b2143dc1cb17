import { Limiter } from '../dsp/limiter.ts';
import { LowPass } from '../dsp/low-pass.ts';
import { PIECE_SAMPLES } from '../dsp/sample-queue.ts';
import { returnPooledHeap, takePooledHeap } from '../kernels/chain.ts';
import type { Settings } from './settings.ts';

/** Chosen: 36 dB an octave, the steep loss that studies of bimodal hearing simulate. */
const RESIDUAL_ORDER = 6;

/** An ear without an implant: it gets the sound itself, its low frequencies, or nothing. */
export class AcousticEar {
  readonly latencySamples: number;
  private readonly heap = takePooledHeap();
  private readonly lowPass: LowPass | undefined;
  private readonly limiter: Limiter;

  constructor(
    rateHz: number,
    private readonly settings: Settings,
    hasLimiter?: boolean,
  ) {
    this.lowPass =
      settings.hearing === 'residual'
        ? new LowPass(RESIDUAL_ORDER, settings.residualCutoffHz, rateHz)
        : undefined;
    this.latencySamples = Math.round(this.lowPass?.delaySamples ?? 0);
    this.limiter = new Limiter(this.heap, rateHz, PIECE_SAMPLES, hasLimiter);
  }

  process(input: Float32Array, output: Float32Array): void {
    if (this.settings.hearing === 'off') {
      output.fill(0);
      return;
    }
    const { source } = this.limiter;
    for (let at = 0; at < input.length; at += PIECE_SAMPLES) {
      const count = Math.min(PIECE_SAMPLES, input.length - at);
      source.admit(input, at, count);
      this.lowPass?.process(source.samples, source.start, source.end);
      this.limiter.process(output, at, count);
    }
  }

  reset(): void {
    this.lowPass?.reset();
    this.limiter.reset();
  }

  release(): void {
    returnPooledHeap(this.heap);
  }
}
