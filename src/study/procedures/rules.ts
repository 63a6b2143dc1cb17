// A procedure as a track runs it: with what its variable and its task add.
import type { AdaptiveProcedure, Procedure } from './procedure.ts';
import type { Variable } from './variable.ts';

interface Additions {
  /** Levels are whole multiples of this. */
  readonly grain?: number;
  /** The share that guesses get right. */
  readonly guessRate?: number;
}

export type Rules = Procedure & Additions;
export type StaircaseRules = AdaptiveProcedure & Additions;

export function rulesOf(
  procedure: Procedure,
  variable: Variable | undefined,
  guessRate = 0,
): Rules {
  if (!variable || !('variable' in procedure)) return procedure;
  const grain = variable.grain ?? (procedure.kind === 'adaptive' && procedure.whole && 1);
  return {
    ...procedure,
    harder: procedure.harder ?? variable.harder,
    ...(grain && { grain }),
    ...(guessRate > 0 && { guessRate }),
  };
}

/** The share right at the threshold: where a staircase is as likely to go down as up, or else the midpoint. */
export function shareAtThreshold(rules: Rules): number {
  return rules.kind === 'adaptive' ? 0.5 ** (1 / rules.down) : (1 + (rules.guessRate ?? 0)) / 2;
}
