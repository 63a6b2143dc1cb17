import { InputError } from '../base/errors.ts';
import { atOnce } from '../base/steps.ts';
import { Limiter } from '../dsp/limiter.ts';
import type { Resampler } from '../dsp/resampler.ts';
import { PIECE_SAMPLES } from '../dsp/sample-queue.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import { DeadElectrodes } from '../implant/dead-electrodes.ts';
import type { Enhancer, LiveValues } from '../implant/enhancer.ts';
import type { Frame } from '../implant/frame.ts';
import type { MaximaSelector } from '../implant/maxima-selector.ts';
import type { Settings } from '../implant/settings.ts';
import type { LoudnessMap } from '../implant/stimulation/loudness-map.ts';
import type { Vocoder } from '../implant/vocoder/vocoder.ts';
import { returnPooledHeap, type ChainHeap } from '../kernels/chain.ts';
import type { SparseNmf } from '../strategies/sparse-nmf/sparse-nmf.ts';
import { assemble, type Assembly } from './assembly.ts';
import type { FrontEnd, PartsFrontEnd } from './front-end.ts';
import type { Resources } from './resources.ts';
import type { Links } from './settings/links.ts';
import type { EarInput } from './settings/resolve.ts';

/**
 * Sees every frame at each stage, in order from frame 0. The arrays are reused, and the calls come
 * from `process`, so a live observer must copy what it needs without allocating.
 */
export interface FrameObserver {
  analysed?(envelopes: Float32Array): void;
  enhanced?(envelopes: Float32Array): void;
  /** `chosen` is not 0 for the frame's maxima. */
  selected?(envelopes: Float32Array, chosen: Int32Array): void;
}

/**
 * One implanted ear, streaming: resample to 16 kHz, analyse, enhance, select, vocode, resample
 * back and limit. The output depends on the input and the settings, not on how it is cut into blocks.
 *
 * Every stage keeps input time and simply waits for what it needs. The only delay is the run of
 * `latencySamples` zeros that starts the limiter's queue, which covers the longest such wait.
 */
export class Simulator {
  readonly settings: Settings;
  readonly latencySamples: number;
  /** How far the enhancers' frames lag. */
  readonly latencyFrames: number;
  readonly enhancers: readonly Enhancer[];
  /** The last enhancer, where sparse NMF is on. Set its `lambda` to change λ while running. */
  readonly sparseNmf: SparseNmf | undefined;
  /** Write to these to change the live settings while running. */
  readonly live: LiveValues;
  readonly loudnessMap: LoudnessMap;
  /** What the enhancers are given. */
  readonly frame: Frame;
  observer: FrameObserver | undefined;

  private heap: ChainHeap | undefined;
  private readonly frontEnd: FrontEnd;
  private readonly parts: PartsFrontEnd | undefined;
  private readonly deadElectrodes: DeadElectrodes;
  private readonly selector: MaximaSelector;
  private readonly vocoder: Vocoder;
  private readonly upsampler: Resampler | undefined;
  private readonly limiter: Limiter;
  private framesToSkip = 0;

  constructor(
    readonly rateHz: number,
    given: EarInput = {},
    resources: Resources = {},
    /** For the audio thread, which has assembled it in steps. */
    assembly: Assembly = atOnce(assemble(rateHz, given, resources)),
  ) {
    const { heap, vocoder } = assembly;
    this.settings = assembly.settings;
    this.heap = heap;
    this.frontEnd = assembly.frontEnd;
    this.frame = this.frontEnd.analyser.frame;
    this.parts = assembly.parts;
    this.live = assembly.live;
    this.sparseNmf = assembly.sparseNmf;
    this.enhancers = assembly.enhancers;
    this.deadElectrodes = new DeadElectrodes(this.settings);
    this.selector = assembly.selector;
    this.loudnessMap = assembly.loudnessMap;
    this.vocoder = vocoder;
    this.upsampler = assembly.upsampler;

    const multiple = vocoder.rateHz / PROCESSOR_RATE_HZ;
    this.latencyFrames = this.enhancers.reduce((sum, enhancer) => sum + enhancer.latencyFrames, 0);
    const vocoderWait =
      multiple * this.frontEnd.analyser.lookaheadSamples +
      this.latencyFrames * vocoder.hopSamples +
      vocoder.latencySamples +
      (this.upsampler?.lookaheadSamples ?? 0);
    this.latencySamples =
      this.frontEnd.lookaheadSamples + Math.floor((vocoderWait * rateHz) / vocoder.rateHz);
    this.limiter = new Limiter(
      heap,
      rateHz,
      this.latencySamples + PIECE_SAMPLES + vocoder.hopSamples,
      resources.limiter,
    );
    this.reset();
  }

  /**
   * Takes blocks of any equal length, which may be one array. A NaN or infinite sample counts as 0.
   * Under `hasParts`, `clean` is the speech in the input, and the rest is noise.
   */
  process(input: Float32Array, output: Float32Array, clean?: Float32Array): void {
    this.checkBlocks(input, output, clean);
    for (let at = 0; at < input.length; at += PIECE_SAMPLES) {
      const count = Math.min(PIECE_SAMPLES, input.length - at);
      this.admit(input, clean, at, count);
      while (this.frontEnd.analyser.nextFrame()) {
        if (!this.enhanceFrame()) continue;
        this.selector.process();
        this.vocodeFrame();
      }
      this.emit(output, at, count);
    }
  }

  /** `process` for this left ear and the `right` one in step. `Ears` checks that they can be linked. */
  processWith(
    right: Simulator,
    links: Links,
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    clean?: readonly Float32Array[],
  ): void {
    const side = Math.min(1, inputs.length - 1);
    this.checkBlocks(inputs[0], outputs[0], clean?.[0]);
    right.checkBlocks(inputs[side], outputs[1], clean?.[side]);
    const own = this.frontEnd.analyser;
    const other = right.frontEnd.analyser;
    for (let at = 0; at < inputs[0].length; at += PIECE_SAMPLES) {
      const count = Math.min(PIECE_SAMPLES, inputs[0].length - at);
      this.admit(inputs[0], clean?.[0], at, count);
      right.admit(inputs[side], clean?.[side], at, count);
      while (own.nextFrame(links.agc ? other : undefined)) {
        if (!links.agc) other.nextFrame();
        const isLeftReady = this.enhanceFrame();
        const isRightReady = right.enhanceFrame();
        if (links.maxima && isLeftReady) this.selector.processWith(right.selector);
        if (!links.maxima && isLeftReady) this.selector.process();
        if (!links.maxima && isRightReady) right.selector.process();
        if (isLeftReady) this.vocodeFrame();
        if (isRightReady) right.vocodeFrame();
      }
      this.emit(outputs[0], at, count);
      right.emit(outputs[1], at, count);
    }
  }

  /** Forgets all sound so far. */
  reset(): void {
    if (!this.heap) return;
    this.frontEnd.reset();
    this.parts?.reset();
    for (const enhancer of this.enhancers) enhancer.reset();
    this.vocoder.reset();
    this.upsampler?.reset();
    this.limiter.reset(this.latencySamples);
    this.framesToSkip = this.latencyFrames;
  }

  /** Hands its memory on, so that the next simulator starts sooner. This is optional, and final. */
  release(): void {
    if (!this.heap) return;
    returnPooledHeap(this.heap);
    this.parts?.release();
    this.heap = undefined;
  }

  private checkBlocks(input: Float32Array, output: Float32Array, clean?: Float32Array): void {
    if (!this.heap) throw new Error('This Simulator has been released. Create a new one.');
    if (input.length !== output.length) {
      throw new InputError(
        `The input block has ${input.length} samples and the output block ${output.length}. They must be equal.`,
      );
    }
    if (this.parts && clean?.length !== input.length)
      throw new InputError(
        'With hasParts, each input block needs a block of clean speech of the same length.',
      );
  }

  private admit(
    input: Float32Array,
    clean: Float32Array | undefined,
    at: number,
    count: number,
  ): void {
    this.frontEnd.admit(input, at, count);
    this.parts?.admit(input, clean!, at, count);
  }

  /** Returns false while the enhancers have not yet given their first frame. */
  private enhanceFrame(): boolean {
    const { enhancers, observer, frame } = this;
    this.parts?.nextFrame();
    observer?.analysed?.(frame.envelopes);

    for (let i = 0; i < enhancers.length; i++) enhancers[i].process(frame);
    if (this.framesToSkip > 0) {
      this.framesToSkip--;
      return false;
    }
    observer?.enhanced?.(frame.envelopes);
    this.deadElectrodes.process(frame.envelopes);
    return true;
  }

  private vocodeFrame(): void {
    const { selected, chosen } = this.selector;
    this.observer?.selected?.(selected, chosen);
    this.vocoder.process((this.upsampler ?? this.limiter).source);
  }

  private emit(output: Float32Array, at: number, count: number): void {
    this.upsampler?.process(this.limiter.source);
    this.limiter.process(output, at, count);
  }
}
