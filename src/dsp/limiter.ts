import { returnPooledHeap, takePooledHeap, type ChainHeap } from '../kernels/chain.ts';
import { PIECE_SAMPLES, SampleQueue } from './sample-queue.ts';

/** Chosen: −1 dBFS, which leaves room for peaks between samples. */
const LIMITER_CEILING = 0.891;
/** Chosen: slow enough not to distort a low tone, quick enough to recover within a syllable. */
const RELEASE_SECONDS = 0.03;
/** A run of this length leaves the heap in one copy, which is ten times as fast as a loop. */
const RUN_SAMPLES = 128;

/** A peak limiter with instant attack and no delay. It leaves a signal below the ceiling untouched. */
export class Limiter {
  readonly source: SampleQueue;
  private readonly run: Float32Array;
  private readonly state: Float64Array;

  /** `source` can hold `capacity` samples. A limiter that is not on passes them all as they are. */
  constructor(
    private readonly heap: ChainHeap,
    rateHz: number,
    capacity: number,
    isOn = true,
  ) {
    this.source = new SampleQueue(heap, capacity);
    this.run = heap.floats(RUN_SAMPLES);
    this.state = heap.doubles(3);
    this.state.set([isOn ? LIMITER_CEILING : Infinity, Math.exp(-1 / (RELEASE_SECONDS * rateHz))]);
  }

  /** Takes `count` samples from `source`, and writes them from `output[to]` on. */
  process(output: Float32Array, to: number, count: number): void {
    const { source, run } = this;
    for (const end = to + count; to < end; to += RUN_SAMPLES) {
      const length = Math.min(RUN_SAMPLES, end - to);
      this.heap.kernels.limit(
        source.pointerAt(source.start),
        run.byteOffset,
        length,
        this.state.byteOffset,
      );
      source.start += length;
      if (length === RUN_SAMPLES) output.set(run, to);
      else for (let n = 0; n < length; n++) output[to + n] = run[n];
    }
  }

  /** Starts again, with `delaySamples` zeros waiting in `source`. */
  reset(delaySamples = 0): void {
    this.source.restart(delaySamples);
    this.state[2] = 0;
  }
}

/** A whole signal, limited. */
export function limited(samples: Float32Array, rateHz: number): Float32Array<ArrayBuffer> {
  const heap = takePooledHeap();
  const limiter = new Limiter(heap, rateHz, PIECE_SAMPLES);
  const result = new Float32Array(samples.length);
  for (let at = 0; at < samples.length; at += PIECE_SAMPLES) {
    const count = Math.min(PIECE_SAMPLES, samples.length - at);
    limiter.source.admit(samples, at, count);
    limiter.process(result, at, count);
  }
  returnPooledHeap(heap);
  return result;
}
