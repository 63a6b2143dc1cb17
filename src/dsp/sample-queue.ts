import type { ChainHeap } from '../kernels/chain.ts';

/** Streaming blocks cut longer input into pieces of this size, which bounds every queue. */
export const PIECE_SAMPLES = 512;
/** Kernels work in runs of up to 16 floats, and may write that far past the end. */
const SPILL_SAMPLES = 16;

/**
 * The link between two blocks: a first-in, first-out run of samples that is contiguous in the
 * heap, so that kernels can read and write it in place. It holds `samples[start … end − 1]`.
 *
 * A writer calls `reserve`, fills from `end` and advances `end`. A reader advances `start`, and
 * keeps history simply by not advancing that far.
 */
export class SampleQueue {
  readonly samples: Float32Array;
  start = 0;
  end = 0;
  private readonly address: number;
  private readonly limit: number;

  /** `capacity` is the most that the queue ever holds, counting what is reserved. */
  constructor(
    private readonly heap: ChainHeap,
    capacity: number,
  ) {
    // Twice the room makes moving the contents back to the front rare.
    this.limit = 2 * capacity;
    this.samples = heap.floats(this.limit + SPILL_SAMPLES);
    this.address = this.samples.byteOffset;
  }

  get length(): number {
    return this.end - this.start;
  }

  pointerAt(index: number): number {
    return this.address + 4 * index;
  }

  /** Makes room for `count` more samples. This may move `start` and `end`. */
  reserve(count: number): void {
    if (this.end + count <= this.limit) return;
    this.samples.copyWithin(0, this.start, this.end);
    this.end -= this.start;
    this.start = 0;
  }

  /** Appends sound from outside, with zeros in place of NaN, infinity and anything absurdly small or large. */
  admit(input: Float32Array, from: number, count: number): void {
    this.reserve(count);
    const { samples, end } = this;
    // One copy is ten times as fast as the loop, but of a part it would need a new view.
    if (count === input.length) samples.set(input, end);
    else for (let n = 0; n < count; n++) samples[end + n] = input[from + n];
    this.heap.kernels.sanitise(this.pointerAt(end), count);
    this.end += count;
  }

  /** Replaces the contents by `count` zeros. */
  restart(count: number): void {
    this.samples.fill(0, 0, count);
    this.start = 0;
    this.end = count;
  }
}
