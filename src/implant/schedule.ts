import { interpolate } from '../dsp/interpolate.ts';

/** λ against SNR: points in rising order of SNR, joined by straight lines and level beyond the ends. */
export type Schedule = readonly { readonly snrDb: number; readonly lambda: number }[];

/** The sparse-NMF paper's three steps (its Table 2), and a chosen fall to no sparsity in quiet. */
export const PAPER_SCHEDULE: Schedule = [
  { snrDb: 2, lambda: 0.18 },
  { snrDb: 3, lambda: 0.13 },
  { snrDb: 6, lambda: 0.13 },
  { snrDb: 7, lambda: 0.08 },
  { snrDb: 10, lambda: 0.08 },
  { snrDb: 25, lambda: 0 },
];

export function lambdaAt(schedule: Schedule, snrDb: number): number {
  return interpolate(
    schedule.map((point) => point.snrDb),
    schedule.map((point) => point.lambda),
    snrDb,
  );
}
