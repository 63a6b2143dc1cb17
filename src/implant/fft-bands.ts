import { Pooling } from '../dsp/pooling.ts';
import { Spectrum } from '../dsp/spectrum.ts';
import type { ChainHeap, ChainKernels } from '../kernels/chain.ts';
import { bandsOf, WINDOW, WINDOW_SAMPLES } from './bands.ts';
import { envelopeDivisor } from './envelope-scale.ts';
import type { Settings } from './settings.ts';

/** ACE's analysis: a 128-point spectrum, whose bins add up to one envelope a band. */
export class FftBands {
  private readonly spectrum: Spectrum;
  private readonly sumBands: ChainKernels['powerSum'];
  private readonly channels: number;
  private readonly plan: number;
  private readonly work: number;
  private readonly envelopes: number;

  /** `envelopes` lies in the heap. */
  constructor(heap: ChainHeap, { channels, envelope }: Settings, envelopes: Float32Array) {
    const isVectorSum = envelope === 'vector-sum';
    const responses = bandsOf(channels).map(({ firstBin, width }) => {
      const scale = 1 / envelopeDivisor(envelope, width);
      const weightOf = (_: unknown, bin: number): number =>
        isVectorSum ? (-1) ** bin * Math.sqrt(scale) : scale;
      return { first: firstBin, weights: Array.from({ length: width }, weightOf) };
    });
    this.spectrum = new Spectrum(heap, WINDOW);
    this.sumBands = isVectorSum ? heap.kernels.vectorSum : heap.kernels.powerSum;
    this.channels = channels;
    this.plan = new Pooling(heap, responses).plan;
    this.work = heap.floats(WINDOW_SAMPLES / 2).byteOffset;
    this.envelopes = envelopes.byteOffset;
  }

  /** `end` points just past the frame's last sample. */
  process(end: number): void {
    const { spectrum, plan, channels, work, envelopes } = this;
    spectrum.process(end);
    this.sumBands(spectrum.realPointer, spectrum.imaginaryPointer, plan, channels, work, envelopes);
  }

  reset(): void {}
}
