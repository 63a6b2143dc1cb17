// One run of a procedure: what it plays next, and what it found. People and simulations share it.
import type { Random } from '../../base/random.ts';
import { mean, sum } from '../../stats/statistics.ts';
import { trialsPerTrack, type AdaptiveProcedure, type Procedure } from './procedure.ts';
import { fitPsychometric, tallyByLevel, type Tally } from './psychometric.ts';
import { Staircase } from './staircase.ts';

/** What speaks against a track. Any flag withholds its threshold. */
export const FLAGS = {
  limit: 'a limit held the track back twice or more within the averaging window',
  reversals: 'the track turned at fewer than one in five of the trials in the averaging window',
  quiet: 'the score in quiet was under 70 %',
  fit: 'the answers do not fix a 50 % point within the levels played',
  incomplete: 'the track was not finished',
} as const;
export type Flag = keyof typeof FLAGS;

const MOST_LIMIT_HITS = 1;
/** Chosen: a track at its threshold turns at about every second trial. */
const LEAST_REVERSAL_SHARE = 0.2;
const LEAST_QUIET_SHARE = 0.7;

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
  /** The mean of the window or the fitted 50 % point, even if flagged. */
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

class AdaptiveTrack implements Track {
  readonly tallies = [];
  private readonly staircase: Staircase;

  constructor(procedure: AdaptiveProcedure) {
    this.staircase = new Staircase(procedure);
  }

  get next(): Step | undefined {
    const { isFinished, trial, attempt, level } = this.staircase;
    return isFinished ? undefined : { trial, attempt, level };
  }

  get levels(): readonly number[] {
    return this.staircase.levels;
  }

  answer({ isRight }: Outcome): void {
    this.staircase.answer(isRight);
  }

  result(quietShare = 1): TrackResult {
    if (this.next) return resultOf({}, { incomplete: true });
    const { windowLevels, reversals, limitHits } = this.staircase;
    return resultOf(
      { estimate: mean(windowLevels), reversals, limitHits },
      {
        limit: limitHits > MOST_LIMIT_HITS,
        reversals: reversals < LEAST_REVERSAL_SHARE * (windowLevels.length - 1),
        quiet: quietShare < LEAST_QUIET_SHARE,
      },
    );
  }
}

/** A track whose levels are settled beforehand, or that has none. */
class PlannedTrack implements Track {
  private readonly outcomes: Outcome[] = [];

  constructor(
    private readonly trials: number,
    readonly levels: readonly number[],
  ) {}

  get next(): Step | undefined {
    const done = this.outcomes.length;
    if (done === this.trials) return undefined;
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
    const { outcomes, tallies } = this;
    const scored = sum(outcomes.map(({ total }) => total));
    if (scored === 0) return resultOf({}, {});
    const percentCorrect = (100 * sum(outcomes.map(({ right }) => right))) / scored;
    const quiet = quietShare < LEAST_QUIET_SHARE;
    if (tallies.length < 2) return resultOf({ percentCorrect }, { quiet });
    const fit = fitPsychometric(tallies);
    return resultOf(
      { percentCorrect, estimate: fit?.threshold, slope: fit?.slope },
      {
        fit: !fit || fit.threshold < tallies[0].level || fit.threshold > tallies.at(-1)!.level,
        quiet,
      },
    );
  }
}

/** Fixed levels come in shuffled rounds that hold each once, so that learning reaches all alike. */
export function startTrack(procedure: Procedure, order: Random): Track {
  if (procedure.kind === 'adaptive') return new AdaptiveTrack(procedure);
  const rounds =
    procedure.kind === 'fixed' ? Array(procedure.trialsPerLevel).fill(procedure.levels) : [];
  return new PlannedTrack(
    trialsPerTrack(procedure),
    rounds.flatMap((levels: number[]) => order.shuffled(levels)),
  );
}
