import type { ChainHeap } from '../kernels/chain.ts';
import { roundUp } from '../kernels/heap.ts';

/** The kernel's rows are whole tiles of this many floats. */
const TILE = 12;

/**
 * Sparse NMF of a small matrix Z (channels × frames): minimises ½‖Z − WH‖² + penalty·ΣH over
 * W, H ≥ 0. The columns of W, the atoms, have unit norm, or W would grow to escape the penalty.
 *
 * It uses coordinate descent, which reaches the cost of the sparse-NMF paper's multiplicative updates in far
 * fewer sweeps and gives exact zeros. Envelopes are passed as pointers into the heap.
 */
export class SparseFactoriser {
  private readonly problem: number;
  /** The penalty, the gain and the latest frame's norm, which follow the problem's integers. */
  private readonly scalars: Float32Array;
  private readonly byFrame: Float32Array;
  private readonly byChannel: Float32Array;
  private readonly channelStride: number;
  private readonly frameStride: number;

  constructor(
    private readonly heap: ChainHeap,
    readonly channels: number,
    readonly frames: number,
    readonly rank: number,
  ) {
    this.channelStride = roundUp(channels, TILE);
    this.frameStride = roundUp(frames, TILE);
    this.byFrame = heap.floats((frames + rank) * this.channelStride);
    this.byChannel = heap.floats((channels + rank) * this.frameStride);
    const work = heap.floats(this.channelStride + rank * rank);
    const problem = heap.ints(8);
    this.scalars = heap.copy([0, 1, 0]);
    problem.set([channels, frames, rank, 4 * this.channelStride, 4 * this.frameStride]);
    problem.set([this.byFrame.byteOffset, this.byChannel.byteOffset, work.byteOffset], 5);
    this.problem = problem.byteOffset;
  }

  set penalty(penalty: number) {
    this.scalars[0] = penalty;
  }

  /** What rebuilt frames are multiplied by. */
  set gain(gain: number) {
    this.scalars[1] = gain;
  }

  /** The L2 norm of the frame that was stored last. */
  get frameNorm(): number {
    return this.scalars[2];
  }

  /** Sets one column of Z. */
  storeFrame(frame: number, envelopesPointer: number): void {
    this.heap.kernels.storeFrame(this.problem, frame, envelopesPointer);
  }

  /** Gives columns `first … first + count − 1` a fresh start, then sweeps over the whole problem. */
  solve(sweeps: number, first = 0, count: number = this.frames): void {
    this.heap.kernels.factorise(this.problem, first, count, sweeps);
  }

  /** Writes one column of WH. */
  rebuildFrame(frame: number, envelopesPointer: number): void {
    this.heap.kernels.rebuildFrame(this.problem, frame, envelopesPointer);
  }

  /** W[channel][atom]. */
  weight(channel: number, atom: number): number {
    return this.byFrame[(this.frames + atom) * this.channelStride + channel];
  }

  /** H[atom][frame]. */
  activation(atom: number, frame: number): number {
    return this.byChannel[(this.channels + atom) * this.frameStride + frame];
  }

  reset(): void {
    this.byFrame.fill(0);
    this.byChannel.fill(0);
  }
}
