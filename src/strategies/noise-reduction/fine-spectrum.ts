import { Spectrum } from '../../dsp/spectrum.ts';
import type { Frame } from '../../implant/frame.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { ANALYSES, BIN_COUNT, windowOf } from '../../nmf/analysis.ts';

/** −300 dB, far below any sample that the chain lets in. It keeps every ratio of powers finite. */
export const LEAST_POWER = 1e-30;
const WINDOW = windowOf(ANALYSES.causal);

/** The spectrum of the sound up to a frame's end, under the dictionaries' causal analysis. Its arrays lie in the heap. */
export class FineSpectrum extends Spectrum {
  readonly powers: Float32Array;
  readonly magnitudes: Float32Array;
  private readonly least: number;

  constructor(heap: ChainHeap) {
    super(heap, WINDOW);
    this.powers = heap.floats(BIN_COUNT);
    this.magnitudes = heap.floats(BIN_COUNT);
    this.least = heap.copy([LEAST_POWER]).byteOffset;
  }

  measure({ samples, end }: Pick<Frame, 'samples' | 'end'>): void {
    const { realPointer, imaginaryPointer, least, powers, magnitudes } = this;
    this.process(samples.byteOffset + 4 * end);
    // prettier-ignore
    this.heap.kernels.finePowers(realPointer, imaginaryPointer, least, powers.byteOffset, magnitudes.byteOffset);
  }
}
