import type { ChainHeap } from '../kernels/chain.ts';

/** How much each value from `first` on counts in one band's sum. */
export interface Response {
  readonly first: number;
  readonly weights: ArrayLike<number>;
}

const NO_BAND: Response = { first: 0, weights: [] };

/** Lays the responses out for the kernels, which then read no vector past the last weight's. */
function planOf(heap: ChainHeap, responses: readonly Response[]): number {
  const groupCount = Math.ceil(responses.length / 4);
  const endVectorOf = ({ first, weights }: Response): number =>
    Math.ceil((first + weights.length) / 4);
  // The heap gives out its buffers end to end.
  const plan = heap.ints(4).fill(groupCount);
  for (let group = 0; group < groupCount; group++) {
    const bands = [0, 1, 2, 3].map((lane) => responses[4 * group + lane] ?? NO_BAND);
    const vectors = Math.max(...bands.map((band) => endVectorOf(band) - (band.first >> 2)));
    const head = heap.ints(8).fill(vectors);
    const cells = heap.floats(16 * vectors);
    for (const [lane, band] of bands.entries()) {
      const start = 4 * Math.max(0, endVectorOf(band) - vectors);
      head[4 + lane] = 4 * start;
      for (let n = 0, at = band.first - start; n < band.weights.length; n++, at++)
        cells[16 * (at >> 2) + 4 * lane + (at & 3)] = band.weights[n];
    }
  }
  return plan.byteOffset;
}

/** Pools values into bands, each a weighted sum of its own run of them. */
export class Pooling {
  /** For kernels that pool on their way. */
  readonly plan: number;

  constructor(
    private readonly heap: ChainHeap,
    responses: readonly Response[],
  ) {
    this.plan = planOf(heap, responses);
  }

  /** Both arrays lie in the heap. */
  process(values: Float32Array, sums: Float32Array): void {
    this.heap.kernels.pool(values.byteOffset, this.plan, sums.byteOffset);
  }
}
