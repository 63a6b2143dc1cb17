// The rules of the headphone check. Its sounds are in headphone-check.ts.

/** After Milne et al. (2021): an example, then six trials that must all be right, in at most two attempts. */
export const HEADPHONE_TRIALS = 6;
export const HEADPHONE_ATTEMPTS = 2;

export interface HeadphoneProgress {
  /** The attempt and the round that come next, from 1. */
  readonly attempt: number;
  readonly round: number;
  /** The last whole attempt. */
  readonly last: { right: number; total: number; passed: boolean } | undefined;
  readonly isOver: boolean;
}

export function headphoneProgressOf(
  attempts: readonly { readonly marks: readonly boolean[] }[],
): HeadphoneProgress {
  const whole = attempts.filter(({ marks }) => marks.length === HEADPHONE_TRIALS);
  const right = whole.at(-1)?.marks.filter(Boolean).length;
  const passed = right === HEADPHONE_TRIALS;
  return {
    attempt: whole.length + 1,
    round: (attempts[whole.length]?.marks.length ?? 0) + 1,
    last: right === undefined ? undefined : { right, total: HEADPHONE_TRIALS, passed },
    isOver: passed || whole.length === HEADPHONE_ATTEMPTS,
  };
}
