import type { SampleQueue } from '../../dsp/sample-queue.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { hopSamplesOf, MOST_CHANNELS, PROCESSOR_RATE_HZ, WINDOW_SAMPLES } from '../bands.ts';
import { filterBankDelaySamples } from '../filter-bank.ts';
import type { Settings } from '../settings.ts';
import type { LoudnessMap } from '../stimulation/loudness-map.ts';
import { CarrierPlayer, RUN_SAMPLES } from './carrier-player.ts';
import { carrierBankOf, type CarrierBank } from './carriers.ts';
import { EnvelopeShaper } from './envelope-shaper.ts';
import { carrierOrderOf, carrierPlanOf } from './places.ts';
import { PostFilter } from './post-filter.ts';

/** An FFT frame ends this long after its centre. */
const FFT_DELAY_SAMPLES = WINDOW_SAMPLES / 2 - 1;

/**
 * Turns frames of selected envelopes into sound at `rateHz`: each channel's level, joined by
 * straight lines between the moments that the frames stand for, modulates that channel's carrier.
 *
 * Its output is indexed by input time: the first sample that it writes belongs to input sample 0,
 * and each sample is written `latencySamples` after its input sample, at the latest.
 */
export class Vocoder {
  /** 16 kHz, or a multiple where the output can hold carriers that need it. Its samples are at this rate. */
  readonly rateHz: number;
  readonly latencySamples: number;
  readonly hopSamples: number;
  private readonly shaper: EnvelopeShaper;
  private readonly player: CarrierPlayer;
  private readonly postFilter: PostFilter | undefined;
  private readonly carrierCount: number;
  private readonly voices: Float32Array;
  private readonly pointers: Readonly<
    Record<'levels' | 'voices' | 'ramp' | 'fadeIn' | 'fadeOut' | 'fadingOut', number>
  >;
  private readonly firstOffset: number;
  /** The next sample's place in the segment. It is negative until input time reaches 0. */
  private offset = 0;

  /** `selected` lies in the heap, and is read at each call of `process`. */
  constructor(
    private readonly heap: ChainHeap,
    settings: Settings,
    selected: Float32Array,
    outputRateHz: number,
    preparedCarriers: readonly CarrierBank[] | undefined,
    loudnessMap: LoudnessMap,
  ) {
    const plan = carrierPlanOf(settings, outputRateHz);
    const { carriers } = carrierBankOf(settings, outputRateHz, preparedCarriers);
    const multiple = plan.rateHz / PROCESSOR_RATE_HZ;
    const hopSamples = multiple * hopSamplesOf(settings.rate);
    this.rateHz = plan.rateHz;
    this.hopSamples = hopSamples;
    this.shaper = new EnvelopeShaper(heap, settings, selected, loudnessMap);
    const seed = settings.carrier === 'sine' ? undefined : settings.seed | 0;
    this.player = new CarrierPlayer(heap, carriers, plan.rateHz, seed);
    this.postFilter =
      settings.postFilter && carriers.length > 0
        ? new PostFilter(heap, plan, carrierOrderOf(settings)!, hopSamples)
        : undefined;
    this.carrierCount = carriers.length;
    this.voices = heap.floats(4 + 3 * MOST_CHANNELS);
    const { fadeSamples } = this.player;
    const fade = Array.from({ length: fadeSamples }, (_, n) =>
      Math.sin((Math.PI / 2) * ((n + 0.5) / fadeSamples)),
    );
    this.pointers = {
      levels: this.shaper.levels.byteOffset,
      voices: this.voices.byteOffset,
      ramp: heap.copy(
        Array.from({ length: hopSamples + RUN_SAMPLES }, (_, n) => (n + 1) / hopSamples),
      ).byteOffset,
      // Equal-power, since two stretches of a carrier are uncorrelated.
      fadeIn: heap.copy(fade).byteOffset,
      fadeOut: heap.copy(fade.reverse()).byteOffset,
      fadingOut: heap.floats(hopSamples + RUN_SAMPLES).byteOffset,
    };
    const analysisDelay =
      settings.analysis === 'fft' ? FFT_DELAY_SAMPLES : filterBankDelaySamples(settings);
    // A frame's ramp begins hop − 1 samples before the moment that the frame stands for.
    this.latencySamples =
      multiple * (analysisDelay + this.shaper.latencySamples) +
      (this.postFilter?.delaySamples ?? 0) +
      (hopSamples - 1);
    this.firstOffset = hopSamples - multiple - this.latencySamples;
    this.reset();
  }

  /** Appends to `sink` the hop that leads up to this frame. */
  process(sink: SampleQueue): void {
    const { hopSamples, player, pointers, postFilter } = this;
    this.shaper.process();
    this.heap.kernels.moveVoices(pointers.levels, this.carrierCount, pointers.voices);

    let done = Math.min(hopSamples, Math.max(0, -this.offset));
    this.offset += done;
    sink.reserve(hopSamples);
    while (done < hopSamples) {
      const { offset } = this;
      const isFading = offset < player.fadeSamples;
      const end = isFading ? player.fadeSamples : player.segmentSamples;
      const count = Math.min(hopSamples - done, end - offset);
      const ramp = pointers.ramp + 4 * done;
      if (postFilter) this.modulateAndFilter(postFilter, ramp, sink, count, isFading);
      else this.modulate(ramp, sink, count, isFading);
      sink.end += count;
      done += count;
      this.offset += count;
      if (this.offset === player.segmentSamples) {
        this.offset = 0;
        player.nextSegment();
      }
    }
  }

  reset(): void {
    this.shaper.reset();
    this.postFilter?.reset();
    this.voices.fill(0);
    this.offset = this.firstOffset;
    this.player.reset();
  }

  /** Without filters to keep running, only the channels that sound cost anything. */
  private modulate(ramp: number, sink: SampleQueue, count: number, isFading: boolean): void {
    const { player, offset } = this;
    const { kernels } = this.heap;
    const { voices, fadeIn, fadeOut, fadingOut } = this.pointers;
    const samples = sink.pointerAt(sink.end);
    kernels.modulate(voices, player.current, offset, ramp, samples, count);
    if (!isFading) return;
    kernels.modulate(voices, player.previous, offset, ramp, fadingOut, count);
    kernels.crossFade(samples, fadeIn + 4 * offset, fadingOut, fadeOut + 4 * offset, count);
  }

  private modulateAndFilter(
    postFilter: PostFilter,
    ramp: number,
    sink: SampleQueue,
    count: number,
    isFading: boolean,
  ): void {
    const { voices, fadeIn, fadeOut } = this.pointers;
    const { current, previous } = this.player;
    const { pointer, lanes } = postFilter.rows;
    // prettier-ignore
    this.heap.kernels.modulateRows(voices, this.carrierCount, current, previous, this.offset, isFading ? fadeIn : 0, fadeOut, ramp, pointer, lanes, count);
    postFilter.process(sink.pointerAt(sink.end), count);
  }
}
