import { hashPair } from '../../base/random.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { TABLE_SAMPLES, type Carrier } from './carriers.ts';

/** Chosen: every 128 ms each carrier jumps to a new place in its table, so that it never repeats. */
const SEGMENT_SECONDS = 0.128;
/** Chosen: long enough to keep a carrier in a 125 Hz band, short enough to keep a flat one flat. */
const FADE_SECONDS = 0.016;
/** The kernels read whole runs of this many samples. */
export const RUN_SAMPLES = 16;

/**
 * Says where each channel's carrier is read in each segment of input time. That depends only on
 * the seed, so two strategies with the same bands share their carriers.
 */
export class CarrierPlayer {
  readonly segmentSamples: number;
  /** A segment begins with a cross-fade of this length, or of none where the tables loop. */
  readonly fadeSamples: number;
  /** One heap pointer a channel, to the start of this segment and to the end of the one before. */
  readonly current: number;
  readonly previous: number;
  private readonly pointers: Int32Array;
  private readonly tables: Int32Array;
  private readonly grids: Float64Array;
  private segment = 0;

  /** Without a seed the tables simply loop, as sines must. */
  constructor(
    heap: ChainHeap,
    carriers: readonly Carrier[],
    rateHz: number,
    private readonly seed: number | undefined,
  ) {
    this.segmentSamples = Math.round(SEGMENT_SECONDS * rateHz);
    this.fadeSamples = seed === undefined ? 0 : Math.round(FADE_SECONDS * rateHz);
    // A table is followed by its own start, so that a segment and its fade never wrap.
    const overrunSamples = this.segmentSamples + this.fadeSamples + RUN_SAMPLES;
    this.grids = Float64Array.from(carriers, (carrier) => carrier.gridSamples);
    this.tables = Int32Array.from(carriers, ({ table }) => {
      const copy = heap.floats(TABLE_SAMPLES + overrunSamples);
      copy.set(table);
      copy.copyWithin(TABLE_SAMPLES, 0, overrunSamples);
      return copy.byteOffset;
    });
    this.pointers = heap.ints(2 * carriers.length);
    this.current = this.pointers.byteOffset;
    this.previous = this.current + 4 * carriers.length;
  }

  nextSegment(): void {
    const { tables, pointers } = this;
    const segment = ++this.segment;
    for (let channel = 0; channel < tables.length; channel++) {
      pointers[tables.length + channel] = pointers[channel] + 4 * this.segmentSamples;
      pointers[channel] = tables[channel] + 4 * this.startOf(channel, segment);
    }
  }

  /** Goes to segment 0, by way of the one that fades out under it. */
  reset(): void {
    this.segment = -2;
    this.nextSegment();
    this.nextSegment();
  }

  private startOf(channel: number, segment: number): number {
    const mask = TABLE_SAMPLES - 1;
    const looped = Math.imul(segment, this.segmentSamples);
    if (this.seed === undefined) return looped & mask;
    const jump = hashPair(hashPair(this.seed, channel), segment) & mask;
    const grid = this.grids[channel];
    return (looped + Math.round(Math.round(jump / grid) * grid)) & mask;
  }
}
