import { interpolateInPlace } from '../../dsp/interpolate.ts';
import { RunningMax } from '../../dsp/running-max.ts';
import { RunningQuantile } from '../../dsp/running-quantile.ts';
import type { Frame } from '../../implant/frame.ts';
import { frameRateHzOf, hopSamplesOf } from '../../implant/bands.ts';
import type { Enhancer, EnhancerContext, EnhancerReadings } from '../../implant/enhancer.ts';
import { SparseFactoriser } from '../../nmf/sparse-factoriser.ts';
import { factorsOf, type Factors } from './factors.ts';
import { SnrEstimator } from './snr-estimator.ts';

declare module '../../implant/enhancer.ts' {
  interface EnhancerReadings {
    readonly factors?: Factors;
    readonly lambda?: number;
    readonly estimatedSnrDb?: number | undefined;
  }
}

// The sparse-NMF paper gives λ no scale, so doubling the input would halve it. Ours is a multiple of a high
// quantile of recent frame norms, which ignores input gain and shrugs off a door slam.
const SCALE_SECONDS = 4;
const SCALE_QUANTILE = 0.95;
/**
 * Chosen: about two syllables. The largest norm of this span caps the scale, or a longer loud
 * sound would mute the speech after it for as long as it is remembered.
 */
const CAP_SECONDS = 0.4;
/** Fitted by scripts/fit/lambda-scale.ts, so that the sparse-NMF paper's values of λ score best in babble. */
export const SCALE_FIT = { factor: 1.5 };
/** Chosen: make-up gain keeps speech peaks level as λ moves, up to this. */
const MOST_MAKE_UP_GAIN = 2;
/** Chosen: on speech, at the sparse-NMF paper’s values of λ, this comes within 2.5 % of the converged cost. */
export const BLOCK_SWEEPS = 8;
/** Chosen: with two, the envelopes at λ = 0 are about as close to the input’s as a block’s are. */
const SLIDING_SWEEPS = 2;

/**
 * The sparse NMF stage of Hu et al.: replaces the buffered envelopes Z by WH, minimising
 * ½‖Z/R − WH/R‖² + λΣH/R, where R is the running scale.
 *
 * `block` solves each full buffer afresh and plays it out while the next fills. `sliding` refines
 * one solution as each frame replaces the oldest, and emits that frame at once.
 */
export class SparseNmf implements Enhancer {
  readonly latencyFrames: number;
  readonly factoriser: SparseFactoriser;
  /** Present when λ follows the schedule. */
  readonly snrEstimator: SnrEstimator | undefined;
  private readonly liveLambda: Float32Array;
  private readonly scheduleSnrsDb: Float64Array;
  private readonly scheduleLambdas: Float64Array;
  private readonly lookUp = new Float64Array(1);
  /** 0 where the scale follows the signal. */
  private readonly fixedScale: number;
  private readonly peakNorm: RunningQuantile;
  private readonly recentPeak: RunningMax;
  private slot = 0;
  private silentFrames = 0;

  constructor({ heap, settings, live, presentationGain }: EnhancerContext) {
    const { channels, blockFrames, rank, rate, lambda, schedule, nmfScale } = settings;
    this.scheduleSnrsDb = Float64Array.from(schedule, (point) => point.snrDb);
    this.scheduleLambdas = Float64Array.from(schedule, (point) => point.lambda);
    this.fixedScale = nmfScale === 'auto' ? 0 : nmfScale / presentationGain;
    this.latencyFrames = settings.nmfMode === 'block' ? blockFrames - 1 : 0;
    this.factoriser = new SparseFactoriser(heap, channels, blockFrames, rank);
    this.peakNorm = new RunningQuantile(
      Math.round(SCALE_SECONDS * frameRateHzOf(rate)),
      SCALE_QUANTILE,
    );
    this.recentPeak = new RunningMax(Math.round(CAP_SECONDS * frameRateHzOf(rate)));
    this.snrEstimator = lambda === 'auto' ? new SnrEstimator(hopSamplesOf(rate)) : undefined;
    this.liveLambda = live.lambda;
  }

  /** The λ in use. It may be set between frames, unless it follows the schedule. */
  get lambda(): number {
    return this.liveLambda[0];
  }

  set lambda(value: number) {
    this.liveLambda[0] = value;
  }

  /** R, in the envelopes' units. */
  get scale(): number {
    if (this.fixedScale > 0) return this.fixedScale;
    return SCALE_FIT.factor * Math.min(this.peakNorm.value, this.recentPeak.value);
  }

  process(frame: Frame): void {
    const { factoriser, slot } = this;
    const envelopes = frame.envelopesPointer;
    factoriser.storeFrame(slot, envelopes);
    this.updateScale();
    this.snrEstimator?.process(frame);
    this.slot = slot + 1 === factoriser.frames ? 0 : slot + 1;

    if (this.latencyFrames === 0) {
      this.solve(SLIDING_SWEEPS, slot, 1);
      factoriser.rebuildFrame(slot, envelopes);
    } else {
      if (this.slot === 0) this.solve(BLOCK_SWEEPS, 0, factoriser.frames);
      factoriser.rebuildFrame(this.slot, envelopes);
    }
  }

  reset(): void {
    this.factoriser.reset();
    this.peakNorm.reset();
    this.recentPeak.reset();
    this.snrEstimator?.reset();
    this.slot = this.silentFrames = 0;
  }

  read(): EnhancerReadings {
    return {
      factors: factorsOf(this.factoriser, this.scale, this.latencyFrames === 0 ? this.slot : 0),
      lambda: this.lambda,
      estimatedSnrDb: this.snrEstimator?.snrDb,
    };
  }

  /** Digital silence says nothing about the level, but it ages what came before it. */
  private updateScale(): void {
    const { peakNorm, recentPeak } = this;
    peakNorm.next[0] = recentPeak.next[0] = this.factoriser.frameNorm;
    recentPeak.addNext();
    if (peakNorm.next[0] > 0) {
      peakNorm.addNext();
      this.silentFrames = 0;
    } else if (this.silentFrames < peakNorm.capacity) {
      this.silentFrames++;
    } else {
      peakNorm.reset();
    }
  }

  private solve(sweeps: number, firstNew: number, newFrames: number): void {
    const { snrEstimator, lookUp } = this;
    if (snrEstimator) {
      lookUp[0] = snrEstimator.snrDb;
      interpolateInPlace(this.scheduleSnrsDb, this.scheduleLambdas, lookUp);
      this.liveLambda[0] = lookUp[0];
    }
    const lambda = this.liveLambda[0];
    this.factoriser.penalty = lambda * this.scale;
    this.factoriser.solve(sweeps, firstNew, newFrames);
    // The penalty takes λR off a frame whose norm is R over the scale's factor.
    this.factoriser.gain = 1 / Math.max(1 - SCALE_FIT.factor * lambda, 1 / MOST_MAKE_UP_GAIN);
  }
}
