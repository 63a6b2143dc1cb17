import type { SampleQueue } from '../dsp/sample-queue.ts';
import { Spectrum } from '../dsp/spectrum.ts';
import type { ChainHeap } from '../kernels/chain.ts';
import { WINDOW, WINDOW_SAMPLES } from './bands.ts';

/** How many of the latest 16 kHz samples a frame carries. */
export const HISTORY_SAMPLES = 1024;

/** Bins 0 to 63, which lie 125 Hz apart. */
export interface SpectrumBins {
  readonly real: Float32Array;
  readonly imaginary: Float32Array;
}

/** One analysis frame. The same object is filled anew for each. */
export class Frame {
  /** One a channel, lowest band first, in the input's units. */
  readonly envelopes: Float32Array;
  /** Their `byteOffset`, which is slow to ask for. */
  readonly envelopesPointer: number;
  /** The input at 16 kHz, before pre-emphasis: valid from `end − 1024` to `end − 1`. */
  readonly samples: Float32Array;
  end = 0;
  /** The envelopes that the speech alone gives, without AGC, where the parts of the sound are known. */
  speech: Float32Array | undefined;
  /** The same for the noise. */
  noise: Float32Array | undefined;
  private readonly transform: Spectrum;
  private readonly bins: SpectrumBins;
  private areBinsStale = true;

  /** The envelopes lie in the heap. `source` is the analyser's input. */
  constructor(
    heap: ChainHeap,
    channels: number,
    private readonly source: SampleQueue,
  ) {
    this.envelopes = heap.floats(channels);
    this.envelopesPointer = this.envelopes.byteOffset;
    this.samples = source.samples;
    const { real, imaginary } = (this.transform = new Spectrum(heap, WINDOW));
    const count = WINDOW_SAMPLES / 2;
    this.bins = { real: real.subarray(0, count), imaginary: imaginary.subarray(0, count) };
  }

  /** The unscaled DFT of the last 128 of `samples`, under a Hann window. It is computed when it is first read. */
  get spectrum(): SpectrumBins {
    if (this.areBinsStale) this.transform.process(this.source.pointerAt(this.end));
    this.areBinsStale = false;
    return this.bins;
  }

  /** The analyser calls this for each new frame. */
  moveTo(end: number): void {
    this.end = end;
    this.areBinsStale = true;
  }
}
