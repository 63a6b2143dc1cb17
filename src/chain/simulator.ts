import { InputError } from '../base/errors.ts';
import { Limiter } from '../dsp/limiter.ts';
import { checkRate } from '../dsp/rates.ts';
import { Resampler } from '../dsp/resampler.ts';
import { PIECE_SAMPLES, type SampleQueue } from '../dsp/sample-queue.ts';
import { Analyser } from '../implant/analyser.ts';
import { hopSamplesOf, PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import { DeadElectrodes } from '../implant/dead-electrodes.ts';
import type { Enhancer } from '../implant/enhancer.ts';
import { MaximaSelector } from '../implant/maxima-selector.ts';
import { SettingError, type Settings } from '../implant/settings.ts';
import { LoudnessMap } from '../implant/stimulation/loudness-map.ts';
import { presentationGainOf } from '../implant/stimulation/presentation.ts';
import { Vocoder } from '../implant/vocoder/vocoder.ts';
import { returnPooledHeap, takePooledHeap, type ChainHeap } from '../kernels/chain.ts';
import { SparseNmf } from '../strategies/sparse-nmf/sparse-nmf.ts';
import { STRATEGIES } from '../strategies/table.ts';
import type { Resources } from './resources.ts';
import { resolveSettings, type EarInput } from './settings/resolve.ts';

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
  readonly enhancers: readonly Enhancer[];
  /** The last enhancer, where sparse NMF is on. Set its `lambda` to change λ while running. */
  readonly sparseNmf: SparseNmf | undefined;
  readonly loudnessMap: LoudnessMap;
  observer: FrameObserver | undefined;

  private heap: ChainHeap | undefined;
  private readonly downsampler: Resampler | undefined;
  private readonly analyser: Analyser;
  private readonly deadElectrodes: DeadElectrodes;
  private readonly selector: MaximaSelector;
  private readonly vocoder: Vocoder;
  private readonly upsampler: Resampler | undefined;
  private readonly limiter: Limiter;
  private readonly latencyFrames: number;
  private framesToSkip = 0;

  constructor(
    readonly rateHz: number,
    given: EarInput = {},
    resources: Resources = {},
  ) {
    checkRate(rateHz);
    const settings = resolveSettings(given);
    if (settings.hearing !== 'implant')
      throw new SettingError(
        'hearing',
        `a Simulator is an implant. For ${settings.hearing}, use Ears or render.`,
      );
    this.settings = settings;

    const heap = (this.heap = takePooledHeap());
    const hopSamples = hopSamplesOf(settings.rate);
    const processorPiece = Math.ceil((PIECE_SAMPLES * PROCESSOR_RATE_HZ) / rateHz) + 1;
    if (rateHz !== PROCESSOR_RATE_HZ) {
      this.downsampler = new Resampler(heap, rateHz, PROCESSOR_RATE_HZ, PIECE_SAMPLES);
      this.upsampler = new Resampler(
        heap,
        PROCESSOR_RATE_HZ,
        rateHz,
        processorPiece + 2 * hopSamples,
      );
    }
    const presentationGain = presentationGainOf(settings, resources);
    this.analyser = new Analyser(heap, settings, presentationGain, processorPiece);

    const context = { heap, settings, resources, presentationGain };
    this.sparseNmf = settings.sparse ? new SparseNmf(context) : undefined;
    this.enhancers = [
      STRATEGIES[settings.strategy].createEnhancer?.(context),
      this.sparseNmf,
    ].filter((enhancer) => enhancer !== undefined);
    this.deadElectrodes = new DeadElectrodes(settings);
    this.selector = new MaximaSelector(heap, this.analyser.frame.envelopes, settings.maxima);
    this.loudnessMap = new LoudnessMap(settings, presentationGain);
    this.vocoder = new Vocoder(heap, settings, resources.carriers, this.loudnessMap);

    this.latencyFrames = this.enhancers.reduce((sum, enhancer) => sum + enhancer.latencyFrames, 0);
    const processorWait =
      this.latencyFrames * hopSamples +
      this.vocoder.latencySamples +
      (this.upsampler?.lookaheadSamples ?? 0);
    this.latencySamples =
      (this.downsampler?.lookaheadSamples ?? 0) +
      Math.floor((processorWait * rateHz) / PROCESSOR_RATE_HZ);
    this.limiter = new Limiter(
      heap,
      rateHz,
      this.latencySamples + PIECE_SAMPLES + hopSamples,
      resources.limiter,
    );
    this.reset();
  }

  /** Takes blocks of any equal length, which may be one array. A NaN or infinite sample counts as 0. */
  process(input: Float32Array, output: Float32Array): void {
    if (!this.heap) throw new Error('This Simulator has been released. Make a new one.');
    if (input.length !== output.length) {
      throw new InputError(
        `The input block has ${input.length} samples and the output block ${output.length}. They must be equal.`,
      );
    }
    const { downsampler, analyser, upsampler, limiter } = this;
    for (let at = 0; at < input.length; at += PIECE_SAMPLES) {
      const count = Math.min(PIECE_SAMPLES, input.length - at);
      (downsampler ?? analyser).source.admit(input, at, count);
      downsampler?.process(analyser.source);
      while (analyser.nextFrame()) this.processFrame((upsampler ?? limiter).source);
      upsampler?.process(limiter.source);
      limiter.process(output, at, count);
    }
  }

  /** Forgets all sound so far. */
  reset(): void {
    if (!this.heap) return;
    this.downsampler?.reset();
    this.analyser.reset();
    for (const enhancer of this.enhancers) enhancer.reset();
    this.vocoder.reset();
    this.upsampler?.reset();
    this.limiter.reset(this.latencySamples);
    this.framesToSkip = this.latencyFrames;
  }

  /** Hands its memory on, so that the next simulator starts sooner. This is optional, and final. */
  release(): void {
    if (this.heap) returnPooledHeap(this.heap);
    this.heap = undefined;
  }

  private processFrame(sink: SampleQueue): void {
    const { enhancers, selector, observer } = this;
    const { frame } = this.analyser;
    observer?.analysed?.(frame.envelopes);

    for (let i = 0; i < enhancers.length; i++) enhancers[i].process(frame);
    if (this.framesToSkip > 0) {
      this.framesToSkip--;
      return;
    }
    observer?.enhanced?.(frame.envelopes);

    this.deadElectrodes.process(frame.envelopes);
    selector.process();
    observer?.selected?.(selector.selected, selector.chosen);

    this.vocoder.process(selector.selected, sink);
  }
}
