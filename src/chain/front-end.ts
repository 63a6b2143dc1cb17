import { Resampler } from '../dsp/resampler.ts';
import { PIECE_SAMPLES } from '../dsp/sample-queue.ts';
import { Analyser } from '../implant/analyser.ts';
import { hopSamplesOf, PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import type { Frame } from '../implant/frame.ts';
import type { Settings } from '../implant/settings.ts';
import { returnPooledHeap, takePooledHeap, type ChainHeap } from '../kernels/chain.ts';

/** The most samples at 16 kHz that one piece of input becomes. */
export function processorPieceOf(rateHz: number): number {
  return Math.ceil((PIECE_SAMPLES * PROCESSOR_RATE_HZ) / rateHz) + 1;
}

/** From sound at any rate to frames. */
export class FrontEnd {
  readonly analyser: Analyser;
  /** At the input's rate. */
  readonly lookaheadSamples: number;
  private readonly downsampler: Resampler | undefined;
  private readonly hopSamples: number;

  constructor(heap: ChainHeap, rateHz: number, settings: Settings, presentationGain: number) {
    this.hopSamples = hopSamplesOf(settings.rate);
    const mostSamples = PIECE_SAMPLES + Math.ceil((this.hopSamples * rateHz) / PROCESSOR_RATE_HZ);
    if (rateHz !== PROCESSOR_RATE_HZ)
      this.downsampler = new Resampler(heap, rateHz, PROCESSOR_RATE_HZ, mostSamples);
    this.analyser = new Analyser(heap, settings, presentationGain, processorPieceOf(rateHz));
    this.lookaheadSamples = this.downsampler?.lookaheadSamples ?? 0;
  }

  /** Takes at most one piece. Take the analyser's frames before the next. */
  admit(input: Float32Array, from: number, count: number): void {
    const { downsampler, analyser } = this;
    (downsampler ?? analyser).source.admit(input, from, count);
    // The analyser can use only whole hops, and those suit the kernels best.
    downsampler?.process(analyser.source, this.hopSamples);
  }

  reset(): void {
    this.downsampler?.reset();
    this.analyser.reset();
  }
}

/** Analyses the speech and the noise of a mixture apart, in step with the mixture's frames. */
export class PartsFrontEnd {
  private readonly heap = takePooledHeap();
  private readonly speech: FrontEnd;
  private readonly noise: FrontEnd;
  private readonly difference = new Float32Array(PIECE_SAMPLES);

  /** The envelopes appear in `frame`. An AGC would give each part a gain of its own, so they have none. */
  constructor(rateHz: number, settings: Settings, frame: Frame) {
    this.speech = new FrontEnd(this.heap, rateHz, { ...settings, agc: false }, 1);
    this.noise = new FrontEnd(this.heap, rateHz, { ...settings, agc: false }, 1);
    frame.speech = this.speech.analyser.frame.envelopes;
    frame.noise = this.noise.analyser.frame.envelopes;
  }

  admit(mixture: Float32Array, clean: Float32Array, from: number, count: number): void {
    const { difference } = this;
    for (let n = 0; n < count; n++) difference[n] = mixture[from + n] - clean[from + n];
    this.speech.admit(clean, from, count);
    this.noise.admit(difference, 0, count);
  }

  nextFrame(): void {
    this.speech.analyser.nextFrame();
    this.noise.analyser.nextFrame();
  }

  reset(): void {
    this.speech.reset();
    this.noise.reset();
  }

  release(): void {
    returnPooledHeap(this.heap);
  }
}
