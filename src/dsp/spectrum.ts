import { memoise } from '../base/memoise.ts';
import type { ChainHeap } from '../kernels/chain.ts';

const LANES = [0, 1, 2, 3];

/** Four cosines and four sines of −2π·turns(lane). */
function twiddle(turns: (lane: number) => number): number[] {
  const angles = LANES.map((lane) => -2 * Math.PI * turns(lane));
  return [...angles.map(Math.cos), ...angles.map(Math.sin)];
}

/** In the order that the kernel reads them. */
const twiddlesOf = memoise(2, (size: number): Float32Array => {
  const points = size / 2;
  const twiddles: number[] = [];
  for (let stride = 1; stride < points / 4; stride *= 4) {
    for (let at = 0; at < points / 4; at += 4) {
      const turns = (lane: number): number => (at + lane - ((at + lane) % stride)) / points;
      for (const k of [1, 2, 3]) twiddles.push(...twiddle((lane) => k * turns(lane)));
    }
  }
  for (let bin = 0; bin < points / 2; bin += 4)
    twiddles.push(...twiddle((lane) => (bin + lane) / size));
  return Float32Array.from(twiddles);
});

/** The unscaled DFT of samples under a window of 128 or 512 weights, from 0 Hz to half their rate. */
export class Spectrum {
  readonly real: Float32Array;
  readonly imaginary: Float32Array;
  readonly realPointer: number;
  readonly imaginaryPointer: number;
  private readonly size: number;
  private readonly tables: number;
  private readonly work: number;

  constructor(
    protected readonly heap: ChainHeap,
    window: ArrayLike<number>,
  ) {
    const size = (this.size = window.length);
    const twiddles = twiddlesOf(size);
    const tables = heap.floats(size + twiddles.length);
    for (let n = 0; n < size; n++) tables[n] = window[n] / 2;
    tables.set(twiddles, size);
    this.tables = tables.byteOffset;
    this.work = heap.floats(2 * (size + 8)).byteOffset;
    this.real = heap.floats(size / 2 + 1);
    this.imaginary = heap.floats(size / 2 + 1);
    this.realPointer = this.real.byteOffset;
    this.imaginaryPointer = this.imaginary.byteOffset;
  }

  /** `end` points just past the last sample. */
  process(end: number): void {
    const { size, tables, work, realPointer, imaginaryPointer } = this;
    this.heap.kernels.spectrum(end - 4 * size, size, tables, work, realPointer, imaginaryPointer);
  }
}
