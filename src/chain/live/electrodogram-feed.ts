import { hopSamplesOf, PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { SaturationMeter } from '../../implant/stimulation/saturation-meter.ts';
import type { FrameObserver, Simulator } from '../simulator.ts';

/** A column is the longest hop, 8 ms, so that each has at least one frame. */
const COLUMN_SAMPLES = 128;
export const COLUMNS_PER_SECOND = PROCESSOR_RATE_HZ / COLUMN_SAMPLES;
/** Half a second. A page that looks less often than this skips what it missed. */
export const RING_COLUMNS = 64;

/** One implant's recent stimulation. */
export interface FeedView {
  /** The largest selected envelope of each channel in each column; column i is at i mod RING_COLUMNS. */
  readonly ring: Float32Array;
  /** How many columns are complete. */
  columns: number;
  /** The latest frame, before selection, and its maxima. */
  readonly levels: Float32Array;
  readonly chosen: Int32Array;
}

/** Gathers a running simulator's frames for the page, without allocating. */
export class ElectrodogramFeed implements FrameObserver {
  readonly view: FeedView;
  readonly saturation: SaturationMeter;
  private readonly hopSamples: number;
  private columnSamples = 0;

  constructor(simulator: Simulator) {
    const { channels, rate } = simulator.settings;
    this.hopSamples = hopSamplesOf(rate);
    this.saturation = new SaturationMeter(simulator.loudnessMap);
    this.view = {
      ring: new Float32Array(RING_COLUMNS * channels),
      columns: 0,
      levels: new Float32Array(channels),
      chosen: new Int32Array(channels),
    };
    simulator.observer = this;
  }

  enhanced(envelopes: Float32Array): void {
    this.view.levels.set(envelopes);
  }

  selected(envelopes: Float32Array, chosen: Int32Array): void {
    const { view } = this;
    const start = (view.columns % RING_COLUMNS) * envelopes.length;
    const isFirst = this.columnSamples < this.hopSamples;
    for (let channel = 0; channel < envelopes.length; channel++) {
      view.ring[start + channel] = Math.max(
        envelopes[channel],
        isFirst ? 0 : view.ring[start + channel],
      );
    }
    view.chosen.set(chosen);
    this.saturation.add(envelopes);
    this.columnSamples += this.hopSamples;
    if (this.columnSamples >= COLUMN_SAMPLES) {
      this.columnSamples -= COLUMN_SAMPLES;
      view.columns++;
    }
  }
}
