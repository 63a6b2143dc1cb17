import type { SampleQueue } from '../../dsp/sample-queue.ts';
import { WINDOW_SAMPLES } from '../../dsp/spectrum-128.ts';
import type { ChainHeap } from '../../kernels/chain.ts';
import { hopSamplesOf } from '../bands.ts';
import type { Settings } from '../settings.ts';
import type { LoudnessMap } from '../stimulation/loudness-map.ts';
import { CarrierPlayer, FADE_SAMPLES, SEGMENT_SAMPLES } from './carrier-player.ts';
import { carrierBankOf, type CarrierBank } from './carriers.ts';
import { EnvelopeShaper } from './envelope-shaper.ts';

/** The kernel works in runs of this many samples, and reads and writes whole runs. */
const RUN_SAMPLES = 16;
/** Equal-power, since two stretches of a carrier are uncorrelated. Read backwards, it fades out. */
const FADE_IN = Float32Array.from({ length: FADE_SAMPLES }, (_, n) =>
  Math.sin((Math.PI / 2) * ((n + 0.5) / FADE_SAMPLES)),
);

/**
 * Turns frames of selected envelopes into sound at 16 kHz: each channel's level, joined by
 * straight lines between the centres of the frames, modulates that channel's carrier.
 *
 * Its output is indexed by input time: the first sample that it writes belongs to input sample 0,
 * and each sample is written `latencySamples` after its input sample, at the latest.
 */
export class Vocoder {
  readonly latencySamples: number;
  private readonly hopSamples: number;
  private readonly shaper: EnvelopeShaper;
  private readonly player: CarrierPlayer;
  private readonly carrierCount: number;
  private readonly lastLevels: Float32Array;
  private readonly fadingOut: Float32Array;
  private readonly pointers: Readonly<
    Record<'levels' | 'lastLevels' | 'voices' | 'ramp' | 'fadingOut', number>
  >;
  private segment = 0;
  /** The next sample's place in the segment. It is negative until input time reaches 0. */
  private offset = 0;

  constructor(
    private readonly heap: ChainHeap,
    settings: Settings,
    preparedCarriers: readonly CarrierBank[] | undefined,
    loudnessMap: LoudnessMap,
  ) {
    const hopSamples = hopSamplesOf(settings.rate);
    const { carriers } = carrierBankOf(settings, preparedCarriers);
    this.hopSamples = hopSamples;
    this.shaper = new EnvelopeShaper(heap, settings, loudnessMap);
    this.player = new CarrierPlayer(
      heap,
      carriers,
      settings.carrier === 'sine' ? undefined : settings.seed | 0,
    );
    this.carrierCount = carriers.length;
    this.lastLevels = heap.floats(carriers.length);
    this.fadingOut = heap.floats(hopSamples + RUN_SAMPLES);
    this.pointers = {
      levels: this.shaper.levels.byteOffset,
      lastLevels: this.lastLevels.byteOffset,
      voices: heap.ints(3 * carriers.length).byteOffset,
      ramp: heap.copy(
        Array.from({ length: hopSamples + RUN_SAMPLES }, (_, n) => (n + 1) / hopSamples),
      ).byteOffset,
      fadingOut: this.fadingOut.byteOffset,
    };
    // A frame ends 63 samples after its centre, and its ramp began hop − 1 samples before that.
    this.latencySamples = WINDOW_SAMPLES / 2 + hopSamples - 2 + this.shaper.latencySamples;
    this.reset();
  }

  /** Appends to `sink` the hop that leads up to this frame's centre. */
  process(selected: Float32Array, sink: SampleQueue): void {
    const { hopSamples, player, pointers } = this;
    const { kernels } = this.heap;
    this.shaper.process(selected);
    const voiceCount = kernels.listVoices(
      pointers.levels,
      pointers.lastLevels,
      this.carrierCount,
      pointers.voices,
    );

    let done = Math.min(hopSamples, Math.max(0, -this.offset));
    this.offset += done;
    sink.reserve(hopSamples);
    while (done < hopSamples) {
      const { offset } = this;
      const isFading = offset < FADE_SAMPLES && player.jumps;
      const count = Math.min(
        hopSamples - done,
        (isFading ? FADE_SAMPLES : SEGMENT_SAMPLES) - offset,
      );
      const ramp = pointers.ramp + 4 * done;
      kernels.modulate(
        pointers.voices,
        voiceCount,
        player.current,
        offset,
        ramp,
        sink.pointerAt(sink.end),
        count,
      );
      if (isFading) {
        kernels.modulate(
          pointers.voices,
          voiceCount,
          player.previous,
          offset,
          ramp,
          pointers.fadingOut,
          count,
        );
        this.crossfade(sink.samples, sink.end, count);
      }
      sink.end += count;
      done += count;
      this.offset += count;
      if (this.offset === SEGMENT_SAMPLES) {
        this.offset = 0;
        player.moveTo(++this.segment);
      }
    }
  }

  reset(): void {
    this.shaper.reset();
    this.lastLevels.fill(0);
    this.segment = 0;
    this.offset = this.hopSamples - 1 - this.latencySamples;
    this.player.moveTo(0);
  }

  private crossfade(samples: Float32Array, start: number, count: number): void {
    const { fadingOut, offset } = this;
    for (let n = 0; n < count; n++) {
      samples[start + n] =
        samples[start + n] * FADE_IN[offset + n] +
        fadingOut[n] * FADE_IN[FADE_SAMPLES - 1 - offset - n];
    }
  }
}
