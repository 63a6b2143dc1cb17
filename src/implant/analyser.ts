import { SampleQueue } from '../dsp/sample-queue.ts';
import type { ChainHeap } from '../kernels/chain.ts';
import { Agc } from './agc.ts';
import { hopSamplesOf, WINDOW_SAMPLES } from './bands.ts';
import { FftBands } from './fft-bands.ts';
import { FilterBank, lookaheadSamplesOf } from './filter-bank.ts';
import { Frame, HISTORY_SAMPLES } from './frame.ts';
import { PRE_EMPHASIS_TAPS } from './pre-emphasis.ts';
import type { Settings } from './settings.ts';

/**
 * The processor's front end: pre-emphasis, optional AGC, and one envelope a band, from the FFT or
 * the filter bank. Frame f ends with sample (f + 1)·hop − 1, and there are zeros before the start.
 */
export class Analyser {
  readonly source: SampleQueue;
  readonly frame: Frame;
  /** A frame waits for this many samples past its end. */
  readonly lookaheadSamples: number;
  private readonly hopSamples: number;
  private readonly taps: number;
  private readonly agc: Agc | undefined;
  private readonly emphasised: SampleQueue;
  private readonly bands: FftBands | FilterBank;
  /** The samples that are still to be taken in before frame 0 begins. */
  private samplesToLead = 0;

  /** At most `blockSamples` may be added to `source` before the frames are taken. */
  constructor(
    private readonly heap: ChainHeap,
    settings: Settings,
    presentationGain: number,
    blockSamples: number,
  ) {
    const Bands = settings.analysis === 'fft' ? FftBands : FilterBank;
    this.hopSamples = hopSamplesOf(settings.rate);
    this.lookaheadSamples = lookaheadSamplesOf(settings);
    const capacity = HISTORY_SAMPLES + this.lookaheadSamples + this.hopSamples;
    this.source = new SampleQueue(heap, capacity + blockSamples);
    this.taps = heap.copy(settings.preEmphasis ? PRE_EMPHASIS_TAPS : [1, 0]).byteOffset;
    this.agc = settings.agc ? new Agc(presentationGain) : undefined;
    this.emphasised = new SampleQueue(heap, capacity);
    this.frame = new Frame(heap, settings.channels, this.source);
    this.bands = new Bands(heap, settings, this.frame.envelopes);
    this.reset();
  }

  /**
   * Fills `frame` from the next hop of `source`, or returns false if that has not all come. A
   * `partner` with the same timing fills its frame too, and the two share one AGC.
   */
  nextFrame(partner?: Analyser): boolean {
    for (; this.samplesToLead > 0; this.samplesToLead -= this.hopSamples)
      if (!this.nextHop(partner)) return false;
    return this.nextHop(partner);
  }

  reset(): void {
    this.source.restart(HISTORY_SAMPLES + this.lookaheadSamples);
    this.emphasised.restart(WINDOW_SAMPLES + 2 * this.lookaheadSamples);
    this.agc?.reset();
    this.bands.reset();
    this.samplesToLead = this.lookaheadSamples;
  }

  private nextHop(partner: Analyser | undefined): boolean {
    const { source, emphasised, hopSamples, agc } = this;
    if (source.length < HISTORY_SAMPLES + this.lookaheadSamples + hopSamples) return false;

    this.emphasiseHop();
    const { samples, end } = emphasised;
    if (partner) {
      partner.emphasiseHop();
      agc!.processWith(partner.agc!, samples, partner.emphasised.samples, end, end + hopSamples);
      partner.analyseHop();
    } else agc?.process(samples, end, end + hopSamples);
    this.analyseHop();
    return true;
  }

  private emphasiseHop(): void {
    const { source, emphasised, hopSamples } = this;
    emphasised.reserve(hopSamples);
    const fresh = source.pointerAt(source.start + HISTORY_SAMPLES + this.lookaheadSamples);
    this.heap.kernels.emphasise(fresh, emphasised.pointerAt(emphasised.end), hopSamples, this.taps);
  }

  private analyseHop(): void {
    const { source, emphasised, hopSamples } = this;
    emphasised.start += hopSamples;
    emphasised.end += hopSamples;
    source.start += hopSamples;

    this.bands.process(emphasised.pointerAt(emphasised.end - this.lookaheadSamples));
    this.frame.moveTo(source.start + HISTORY_SAMPLES);
  }
}
