import wasm from './generated/measures.ts';
import { Heap, type Pointer } from './heap.ts';

/** The objective measures' SIMD loops. Each is described where it is written, in `assembly/measures/`. */
// prettier-ignore
interface MeasureKernels {
  powerSpectra(samples: Pointer, hop: number, window: Pointer, windowSamples: number, size: number, turns: Pointer, work: Pointer, bins: number, powers: Pointer): void;
  weighBins(powers: Pointer, spans: Pointer, weights: Pointer, bands: number, sums: Pointer): void;
  quadrature(source: Pointer, sink: Pointer, count: number, taps: Pointer, tapCount: number): void;
  bandEnvelopes(real: Pointer, imaginary: Pointer, count: number, pooled: number, poles: Pointer, state: Pointer, sink: Pointer): void;
}

/** How many frames or bands a kernel takes at once. */
export const LANES = 4;

/** Room for the largest transform, of 30 ms at 192 kHz. */
const CAPACITY_BYTES = 2 ** 20;

export function createMeasureHeap(): Heap<MeasureKernels> {
  return new Heap(wasm, CAPACITY_BYTES);
}
