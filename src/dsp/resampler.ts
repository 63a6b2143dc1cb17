import { memoise } from '../base/memoise.ts';
import { createChainHeap, type ChainHeap } from '../kernels/chain.ts';
import { roundUp } from '../kernels/heap.ts';
import { SampleQueue } from './sample-queue.ts';

/** A Kaiser-windowed sinc that is 6 dB down at half the lower rate. */
export interface FilterDesign {
  /** How far the filter reaches each way, in samples of the lower rate. */
  readonly halfWidth: number;
  readonly beta: number;
}

/** Chosen: at 16 kHz it looks 2 ms ahead, is flat to 7.6 kHz and is 60 dB down from 8.5 kHz. */
const LIVE_DESIGN: FilterDesign = { halfWidth: 31.6, beta: 5.9 };
/** Every common pair of rates has fewer phases. Others blend between this many. */
const MOST_ROWS = 640;
/** The kernels' stride. */
const TAP_MULTIPLE = 16;

interface PolyphaseFilter {
  readonly up: number;
  readonly down: number;
  readonly taps: number;
  /** How many of the taps lie after the input sample at or just before the output's time. */
  readonly ahead: number;
  readonly rowCount: number;
  readonly rows: Float32Array;
}

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > 1e-12 * sum; k++) {
    term *= (x * x) / (4 * k * k);
    sum += term;
  }
  return sum;
}

/** One weight of a windowed sinc, not normalised. `place` runs from −1 to 1 across the window. */
export function kaiserSinc(angle: number, place: number, beta: number): number {
  return (angle === 0 ? 1 : Math.sin(angle) / angle) * besselI0(beta * Math.sqrt(1 - place ** 2));
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

const designFilter = memoise(
  8,
  (fromHz: number, toHz: number, { halfWidth, beta }: FilterDesign): PolyphaseFilter => {
    const divisor = greatestCommonDivisor(fromHz, toHz);
    const up = toHz / divisor;
    const down = fromHz / divisor;
    // Time runs in ticks of the least common multiple of the two rates.
    const zeroTicks = Math.max(up, down);
    const reachTicks = Math.ceil(halfWidth * zeroTicks);
    const ahead = Math.floor((up - 1 + reachTicks) / up);
    const strands = up === 1 ? down : 1;
    const taps = roundUp(ahead + 1 + Math.floor(reachTicks / up), strands * TAP_MULTIPLE);
    const rowCount = Math.min(up, MOST_ROWS);
    const rows = new Float32Array((rowCount + 1) * taps);
    let total = 0;
    for (let row = 0; row <= rowCount; row++) {
      const phase = rowCount === up ? (row * down) % up : (row * up) / rowCount;
      for (let tap = 0; tap < taps; tap++) {
        const ticks = phase + (taps - 1 - ahead - tap) * up;
        if (Math.abs(ticks) > reachTicks) continue;
        const angle = (Math.PI * ticks) / zeroTicks;
        const weight = kaiserSinc(angle, ticks / reachTicks, beta);
        rows[row * taps + tap] = weight;
        if (row < rowCount) total += weight;
      }
    }
    return {
      up,
      down,
      taps,
      ahead,
      rowCount,
      rows: rows.map((weight) => (weight * rowCount) / total),
    };
  },
);

/** The floats in which the kernels for whole ratios hold the faster signal. */
function strandsRoomOf({ up, down, taps }: PolyphaseFilter, blockSamples: number): number {
  if (up > 1 && down > 1) return 0;
  return taps + up * (blockSamples + 1) + TAP_MULTIPLE * up * down;
}

/** Does now the slow part of making a `Resampler` between these rates on this thread. */
export function prepareResampler(fromHz: number, toHz: number): void {
  designFilter(fromHz, toHz, LIVE_DESIGN);
}

/**
 * A streaming polyphase resampler between two whole-number rates, with unit gain at 0 Hz.
 *
 * It shifts nothing in time: output m is the input at m / toHz seconds. It waits instead, writing
 * each output once `lookaheadSamples` further inputs are in `source`.
 */
export class Resampler {
  readonly source: SampleQueue;
  readonly lookaheadSamples: number;
  private readonly filter: PolyphaseFilter;
  private readonly rows: number;
  private readonly strands: number;
  /** How far the next output lies after an input, in ticks, and its place in the round of `up` outputs. */
  private phase = 0;
  private turn = 0;

  /** At most `blockSamples` may wait in `source` at a call of `process`. */
  constructor(
    private readonly heap: ChainHeap,
    fromHz: number,
    toHz: number,
    blockSamples: number,
    design: FilterDesign = LIVE_DESIGN,
  ) {
    this.filter = designFilter(fromHz, toHz, design);
    this.rows = heap.copy(this.filter.rows).byteOffset;
    this.lookaheadSamples = this.filter.ahead;
    this.source = new SampleQueue(heap, this.filter.taps + blockSamples);
    this.strands = heap.floats(strandsRoomOf(this.filter, blockSamples)).byteOffset;
    this.reset();
  }

  /** Appends to `sink` the outputs that `source` allows. It may keep back a last, unfinished run of them. */
  process(sink: SampleQueue, runSamples = 1): void {
    const { source, rows, strands, phase, turn } = this;
    const { kernels } = this.heap;
    const { up, down, taps, ahead, rowCount } = this.filter;
    const ready = Math.ceil(((source.length - taps + 1) * up - phase) / down) | 0;
    // `interpolate` makes all of an input's outputs at once, so a run must not cut them short.
    const count = down === 1 ? ready : ready - (ready % runSamples);
    if (count <= 0) return;
    sink.reserve(down === 1 ? count + 3 * up : count);
    const from = source.pointerAt(source.start);
    const to = sink.pointerAt(sink.end);
    const centre = taps - 1 - ahead;
    if (up === 1) kernels.decimate(from, to, count, rows, taps, centre, down, strands);
    else if (down === 1) kernels.interpolate(from, to, count, rows, taps, centre, up, strands);
    else if (rowCount === up) kernels.polyphase(from, to, count, rows, taps, up, down, turn);
    else kernels.blendPhases(from, to, count, rows, rowCount, taps, up, down, phase);
    sink.end += count;
    const ticks = phase + count * down;
    source.start += (ticks / up) | 0;
    this.phase = ticks % up;
    this.turn = (turn + count) % up;
  }

  reset(): void {
    this.source.restart(this.filter.taps - 1 - this.filter.ahead);
    this.phase = this.turn = 0;
  }
}

const BLOCK_SAMPLES = 4096;

/** Resamples a signal that comes in chunks of any size. It allocates, so it is not for live sound. */
export class ChunkResampler {
  private readonly resampler: Resampler;
  private readonly sink: SampleQueue;
  private samplesIn = 0;
  private samplesOut = 0;

  constructor(
    private readonly fromHz: number,
    private readonly toHz: number,
    design: FilterDesign = LIVE_DESIGN,
  ) {
    const filter = designFilter(fromHz, toHz, design);
    const sinkCapacity = Math.ceil((BLOCK_SAMPLES * toHz) / fromHz) + 1;
    const heap = createChainHeap(
      4 *
        (filter.rows.length +
          strandsRoomOf(filter, BLOCK_SAMPLES) +
          2 * (filter.taps + BLOCK_SAMPLES + sinkCapacity) +
          64),
    );
    this.resampler = new Resampler(heap, fromHz, toHz, BLOCK_SAMPLES, design);
    this.sink = new SampleQueue(heap, sinkCapacity);
  }

  /** The output that is ready. The last chunk brings the total to ⌈length·toHz / fromHz⌉ and starts afresh. */
  push(chunk: Float32Array, isLast: boolean): Float32Array {
    const { resampler, sink } = this;
    const { source } = resampler;
    this.samplesIn += chunk.length;
    const output = new Float32Array(
      Math.ceil((this.samplesIn * this.toHz) / this.fromHz) - this.samplesOut,
    );
    const inputCount = chunk.length + (isLast ? resampler.lookaheadSamples : 0);
    let written = 0;
    for (let read = 0; read < inputCount; read += BLOCK_SAMPLES) {
      const count = Math.min(BLOCK_SAMPLES, inputCount - read);
      const block = chunk.subarray(read, read + count);
      source.reserve(count);
      source.samples.set(block, source.end);
      source.samples.fill(0, source.end + block.length, source.end + count);
      source.end += count;
      sink.restart(0);
      resampler.process(sink);
      output.set(sink.samples.subarray(0, sink.end), written);
      written += sink.end;
    }
    this.samplesOut += written;
    if (isLast) {
      resampler.reset();
      this.samplesIn = this.samplesOut = 0;
    }
    return output.subarray(0, written);
  }
}

const sharedResampler = memoise(
  8,
  (fromHz: number, toHz: number, design: FilterDesign) => new ChunkResampler(fromHz, toHz, design),
);

/** The signal at another rate, not delayed. Equal rates return it itself, not a copy. */
export function resample(
  samples: Float32Array,
  fromHz: number,
  toHz: number,
  design: FilterDesign = LIVE_DESIGN,
): Float32Array {
  return fromHz === toHz ? samples : sharedResampler(fromHz, toHz, design).push(samples, true);
}
