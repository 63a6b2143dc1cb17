// One run of a procedure: what it plays next, and what it found. People and simulations share it.
import type { Random } from '../../base/random.ts';
import { sum } from '../../stats/statistics.ts';
import { trialsPerTrack } from './procedure.ts';
import { fitPsychometric, tallyByLevel, type Tally } from './psychometric.ts';
import type { Rules, StaircaseRules } from './rules.ts';
import { meanOn } from './scale.ts';
import { Staircase } from './staircase.ts';

/** What speaks against a track. Any flag withholds its threshold. */
export const FLAGS = {
  limit: 'the track was restricted by a limit two or more times within the averaging window',
  reversals: 'fewer than one in five steps in the averaging window was a reversal',
  short: 'the track reached its maximum number of trials before it had enough reversals',
  chance: 'the score was not above chance (one-sided z test, at 5 %)',
  quiet: 'the score in quiet was below 70 %',
  fit: 'the responses did not determine a threshold within the levels presented',
  incomplete: 'the track was not finished',
} as const;
export type Flag = keyof typeof FLAGS;

const MOST_LIMIT_HITS = 1;
/** Chosen: a track at its threshold turns at about every second step. */
const LEAST_REVERSAL_SHARE = 0.2;
const LEAST_QUIET_SHARE = 0.7;
/** The normal quantile of 0.95. */
const LEAST_Z = 1.645;

/** Those that a finished track of this kind can get from its own answers. */
export function flagsOf(rules: Rules): Flag[] {
  const guessing: Flag[] = rules.guessRate ? ['chance'] : [];
  if (rules.kind === 'adaptive')
    return ['limit', rules.averageReversals ? 'short' : 'reversals', ...guessing];
  return rules.kind === 'fixed' && rules.levels.length > 1 ? ['fit', ...guessing] : [];
}

export interface Step {
  readonly trial: number;
  readonly attempt: number;
  /** Null where nothing is varied. */
  readonly level: number | null;
}

/** A trial's result. `right` of `total` is what percent correct counts: 0 of 0 where no answer is right or wrong. */
export interface Outcome {
  readonly isRight: boolean;
  readonly right: number;
  readonly total: number;
}

export interface TrackResult {
  /** The estimate, where nothing speaks against it. */
  readonly threshold: number | undefined;
  /** The staircase's mean or the fitted midpoint, even if flagged. */
  readonly estimate: number | undefined;
  readonly slope: number | undefined;
  /** For finished tracks that do not adapt. */
  readonly percentCorrect: number | undefined;
  readonly reversals: number | undefined;
  readonly limitHits: number | undefined;
  readonly flags: readonly Flag[];
}

export interface Track {
  /** Undefined once the track is finished. */
  readonly next: Step | undefined;
  /** Each trial's level, for the plot of an adaptive track. */
  readonly levels: readonly number[];
  /** The trials, from 1, whose levels a staircase averages. */
  readonly averagedTrials: readonly number[];
  /** The score at each fixed level. */
  readonly tallies: readonly Tally[];
  answer(outcome: Outcome): void;
  /** `quietShare` is the listener's score without noise, where that was measured. */
  result(quietShare?: number): TrackResult;
}

type Findings = Partial<Omit<TrackResult, 'threshold' | 'flags'>>;

function resultOf(findings: Findings, faults: Partial<Record<Flag, boolean>>): TrackResult {
  const flags = (Object.keys(FLAGS) as Flag[]).filter((flag) => faults[flag]);
  const { estimate, slope, percentCorrect, reversals, limitHits } = findings;
  const threshold = flags.length === 0 ? estimate : undefined;
  return { threshold, estimate, slope, percentCorrect, reversals, limitHits, flags };
}

function couldBeGuesses(right: number, total: number, guessRate = 0): boolean {
  const spread = Math.sqrt(total * guessRate * (1 - guessRate));
  return guessRate > 0 && right < total * guessRate + LEAST_Z * spread;
}

class AdaptiveTrack implements Track {
  readonly tallies = [];
  private readonly staircase: Staircase;
  private readonly answers: boolean[] = [];

  constructor(private readonly rules: StaircaseRules) {
    this.staircase = new Staircase(rules);
  }

  get next(): Step | undefined {
    const { isFinished, trial, attempt, level } = this.staircase;
    return isFinished ? undefined : { trial, attempt, level };
  }

  get levels(): readonly number[] {
    return this.staircase.levels;
  }

  get averagedTrials(): number[] {
    return this.staircase.averagedTrials;
  }

  answer({ isRight }: Outcome): void {
    this.staircase.answer(isRight);
    this.answers.push(isRight);
  }

  result(quietShare = 1): TrackResult {
    if (this.next) return resultOf({}, { incomplete: true });
    const { rules, answers, staircase } = this;
    const { windowLevels, reversals, limitHits, stepsInWindow, isShort } = staircase;
    const estimate = windowLevels.length > 0 ? meanOn(rules.scale, windowLevels) : undefined;
    return resultOf(
      { estimate, reversals, limitHits },
      {
        limit: limitHits > MOST_LIMIT_HITS,
        reversals: !rules.averageReversals && reversals < LEAST_REVERSAL_SHARE * stepsInWindow,
        short: isShort,
        chance: couldBeGuesses(answers.filter(Boolean).length, answers.length, rules.guessRate),
        quiet: quietShare < LEAST_QUIET_SHARE,
      },
    );
  }
}

/** A track whose levels are settled beforehand, or that has none. */
class PlannedTrack implements Track {
  readonly averagedTrials = [];
  private readonly outcomes: Outcome[] = [];

  constructor(
    private readonly rules: Rules,
    readonly levels: readonly number[],
  ) {}

  get next(): Step | undefined {
    const done = this.outcomes.length;
    if (done === trialsPerTrack(this.rules)) return undefined;
    return { trial: done + 1, attempt: 1, level: this.levels[done] ?? null };
  }

  get tallies(): Tally[] {
    const played = this.levels.slice(0, this.outcomes.length);
    return tallyByLevel(played.map((level, index) => ({ ...this.outcomes[index], level })));
  }

  answer(outcome: Outcome): void {
    this.outcomes.push(outcome);
  }

  result(quietShare = 1): TrackResult {
    if (this.next) return resultOf({}, { incomplete: true });
    const { outcomes, tallies, rules } = this;
    const scored = sum(outcomes.map(({ total }) => total));
    if (scored === 0) return resultOf({}, {});
    const right = sum(outcomes.map((outcome) => outcome.right));
    const percentCorrect = (100 * right) / scored;
    const quiet = quietShare < LEAST_QUIET_SHARE;
    if (tallies.length < 2) return resultOf({ percentCorrect }, { quiet });
    const fit = fitPsychometric(tallies, rules);
    return resultOf(
      { percentCorrect, estimate: fit?.threshold, slope: fit?.slope },
      {
        fit: !fit || fit.threshold < tallies[0].level || fit.threshold > tallies.at(-1)!.level,
        chance: couldBeGuesses(right, scored, rules.guessRate),
        quiet,
      },
    );
  }
}

/** Fixed levels come in shuffled rounds that hold each once, so that learning reaches all alike. */
export function startTrack(rules: Rules, order: Random): Track {
  if (rules.kind === 'adaptive') return new AdaptiveTrack(rules);
  const rounds = rules.kind === 'fixed' ? Array(rules.trialsPerLevel).fill(rules.levels) : [];
  return new PlannedTrack(
    rules,
    rounds.flatMap((levels: number[]) => order.shuffled(levels)),
  );
}
