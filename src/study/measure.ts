// What is compared among conditions: one number from each track.
import type { Scale } from './procedures/scale.ts';
import type { TrackResult } from './procedures/track.ts';
import { SNR, type Variable } from './procedures/variable.ts';
import type { Trial } from './trial.ts';

export interface ScoredTrack extends TrackResult {
  /** Null where each trial compares several. */
  readonly condition: number | null;
  readonly trials: readonly Trial[];
}

export interface MeasureWords {
  /** Its key in summary.json. */
  readonly measure: string;
  readonly name: string;
  readonly unit: string;
  readonly differenceUnit: string;
  readonly better?: 'lower' | 'higher' | undefined;
  /** On a log scale, means and SDs are geometric, differences are ratios, and tests take logarithms. */
  readonly scale?: Scale;
  /** Whether one condition gains only what others lose. Such values are not tested against each other. */
  readonly isRelative?: boolean;
  /** What random answers give. */
  readonly chance?: number;
  /** Where its scale has ends. */
  readonly range?: { readonly min: number; readonly max: number };
}

export interface Measure extends MeasureWords {
  /** It is given only finished tracks that hold the condition. Undefined leaves the track out. */
  valueIn(track: ScoredTrack, condition: number): number | undefined;
}

export const SRT: Measure = {
  measure: 'srtDb',
  name: 'SRT',
  unit: 'dB',
  differenceUnit: 'dB',
  better: 'lower',
  valueIn: ({ threshold }) => threshold,
};

export const SCORE: Measure = {
  measure: 'percentCorrect',
  name: 'Score',
  unit: '%',
  differenceUnit: 'points',
  better: 'higher',
  range: { min: 0, max: 100 },
  valueIn: ({ percentCorrect }) => percentCorrect,
};

/** The score again, from a listener's counts over all repeats. */
export const RAU: MeasureWords = {
  measure: 'rau',
  name: 'Arcsine score',
  unit: 'RAU',
  differenceUnit: 'RAU',
  better: 'higher',
};

const THRESHOLD = 'threshold';

/** The listener who reaches harder levels is better. */
export function thresholdOf(
  variable: Variable,
  { scale, harder }: { readonly scale?: Scale; readonly harder?: Variable['harder'] } = {},
): Measure {
  if (variable === SNR) return SRT;
  const unit = variable.unit || variable.label;
  const words = scale === 'log' ? { scale, differenceUnit: '' } : { differenceUnit: unit };
  return { ...SRT, measure: THRESHOLD, name: 'Threshold', unit, better: harder, ...words };
}

export function isScore({ measure }: MeasureWords): boolean {
  return measure === SCORE.measure || measure === RAU.measure;
}

export function isThreshold({ measure }: MeasureWords): boolean {
  return measure === SRT.measure || measure === THRESHOLD;
}

/** What a condition's value is to the baseline's. */
export function contrastNameOf({ scale }: MeasureWords): string {
  return scale === 'log' ? 'Ratio' : 'Difference';
}

/** A measure's name within a sentence. An abbreviation keeps its capitals. */
export function inSentence(name: string): string {
  return name.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());
}
