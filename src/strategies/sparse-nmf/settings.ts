// The settings of sparse NMF, which may follow any strategy.
import { listed, plain } from '../../base/phrases.ts';
import { ELECTRODE_COUNT } from '../../implant/bands.ts';
import { PAPER_SCHEDULE, type Schedule } from '../../implant/schedule.ts';
import {
  choice,
  whole,
  type Need,
  type NumberRange,
  type SettingRows,
} from '../../implant/setting-spec.ts';
import { SettingError, type Settings } from '../../implant/settings.ts';
import { LAMBDA_NAMES } from './lambda-names.ts';

export interface SparseSettings {
  readonly lambda: number | 'auto';
  readonly schedule: Schedule;
  readonly nmfMode: 'block' | 'sliding';
  readonly rank: number;
  readonly blockFrames: number;
  readonly nmfScale: number | 'auto';
}

declare module '../../implant/settings.ts' {
  interface Settings extends SparseSettings {}
}

export const LAMBDA_RANGE: NumberRange = { min: 0, max: 0.5, step: 0.01 };
export const NMF_SCALE_RANGE: NumberRange = { min: 0.0001, max: 10, step: 0.0001 };

const need: Need = { isMet: (ear) => ear.sparse, words: 'the strategy sparse-nmf, or sparse on' };

// prettier-ignore
export const SPARSE_SETTINGS: SettingRows<SparseSettings> = {
  lambda: {
    label: 'Sparsity λ', group: 'Strategy', form: { kind: 'number', ...LAMBDA_RANGE, word: 'auto', typical: 0.13 }, default: 0.13, need, isLive: true,
    help: 'Higher values remove more of the weak components. With auto, λ follows the schedule.',
  },
  schedule: {
    label: 'Schedule', group: 'Sparse NMF', unit: 'dB:λ', form: { kind: 'schedule' }, default: PAPER_SCHEDULE,
    need: { isMet: (ear) => ear.sparse && ear.lambda === 'auto', words: 'sparse NMF with lambda auto' },
    help: 'The λ that auto uses at each SNR. It is interpolated linearly between the points.',
  },
  nmfMode: {
    label: 'NMF mode', group: 'Sparse NMF', form: choice('block', 'sliding'), default: 'block', need,
    help: 'Block mode waits for a full block of frames, as in Hu et al. (2012). Sliding mode adds no delay.',
  },
  rank: {
    label: 'Rank', group: 'Sparse NMF', unit: 'atoms', form: { kind: 'number', ...whole(1, ELECTRODE_COUNT) }, default: 5, need,
    help: 'How many spectral shapes describe each block.',
  },
  blockFrames: {
    label: 'Block length', group: 'Sparse NMF', unit: 'frames', form: { kind: 'number', ...whole(2, 48) }, default: 10, need,
    help: 'How many frames are factorised together.',
  },
  nmfScale: {
    label: 'Scale of λ', group: 'Sparse NMF', unit: 'full scale', form: { kind: 'number', ...NMF_SCALE_RANGE, word: 'auto', typical: 0.07 }, default: 'auto', need,
    help: 'λ is relative to this envelope norm, at the presentation level. With auto, the scale follows the recent peaks of the envelopes.',
  },
};

/** The default rank shrinks to fit. A chosen one must fit. */
export function rankOf({ channels, blockFrames, rank }: Settings, isChosen: boolean): number {
  const most = Math.min(channels, blockFrames);
  if (rank <= most || !isChosen) return Math.min(rank, most);
  throw new SettingError(
    'rank',
    `${rank} is too high for a block of ${channels} channels and ${blockFrames} frames. Use at most ${most}.`,
  );
}

export interface LambdaUse {
  readonly lambdaFrom: keyof typeof LAMBDA_NAMES;
  /** A sweep's values, in place of a fixed λ. */
  readonly sweptLambdas?: readonly number[];
}

function lambdaText({ lambda, schedule }: Settings, use: LambdaUse): string {
  if (lambda !== 'auto')
    return `λ = ${listed((use.sweptLambdas ?? [lambda]).map((value) => plain(value)))}`;
  const snr =
    use.lambdaFrom === 'true-snr'
      ? 'the SNR of the mixture'
      : 'a running blind estimate of the SNR';
  const points = listed(schedule.map((at) => `${plain(at.lambda)} at ${plain(at.snrDb)} dB`));
  const joins = schedule.length > 1 ? ', with linear interpolation' : '';
  return `λ taken from a schedule (${points}${joins}) according to ${snr} (“${LAMBDA_NAMES[use.lambdaFrom]}”)`;
}

/** Its sentences of methods text. */
export function describeSparse(ear: Settings, use: LambdaUse): string {
  const { rank, nmfMode, blockFrames, nmfScale } = ear;
  const span = nmfMode === 'block' ? 'blocks' : 'a sliding window';
  const scale =
    nmfScale === 'auto'
      ? 'followed the recent peaks of the envelopes'
      : `was fixed at an envelope norm of ${plain(nmfScale)} relative to full scale`;
  return `Sparse NMF had rank ${rank} and was applied to ${span} of ${blockFrames} frames, with ${lambdaText(ear, use)}. The scale of λ ${scale}.`;
}
