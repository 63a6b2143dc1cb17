// One run of a procedure: what it plays next, and what it found. People and simulations share it.
import type { Random } from '../base/random.ts';
import { mean, sum } from '../stats/statistics.ts';
import { trialsPerTrack, type AdaptiveProcedure, type Procedure } from './procedure.ts';
import { fitPsychometric, tallyBySnr, type Tally } from './psychometric.ts';
import { Staircase } from './staircase.ts';

/** What speaks against a track. Any flag withholds its SRT. */
export const FLAGS = {
  limit: 'an SNR limit held the track back twice or more within the averaging window',
  reversals: 'the track turned at fewer than one in five of the trials in the averaging window',
  quiet: 'the score in quiet was under 70 %',
  fit: 'the answers do not fix a 50 % point within the SNRs played',
  incomplete: 'the track was not finished',
} as const;
export type Flag = keyof typeof FLAGS;

const MOST_LIMIT_HITS = 1;
/** Chosen: a track at its SRT turns at about every second trial. */
const LEAST_REVERSAL_SHARE = 0.2;
const LEAST_QUIET_SHARE = 0.7;

export interface Step {
  readonly trial: number;
  readonly attempt: number;
  /** Null where no noise is added. */
  readonly snrDb: number | null;
}

/** A trial's result. `right` of `total` is what percent correct counts. */
export interface Outcome {
  readonly isRight: boolean;
  readonly right: number;
  readonly total: number;
}

export interface TrackResult {
  /** The estimate, where nothing speaks against it. */
  readonly srtDb: number | undefined;
  /** The mean of the window or the fitted 50 % point, even if flagged. */
  readonly estimateDb: number | undefined;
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
  /** Each trial's SNR, for the plot of an adaptive track. */
  readonly snrsDb: readonly number[];
  /** The score at each fixed SNR. */
  readonly tallies: readonly Tally[];
  answer(outcome: Outcome): void;
  /** `quietShare` is the listener's score without noise, where that was measured. */
  result(quietShare?: number): TrackResult;
}

type Findings = Partial<Omit<TrackResult, 'srtDb' | 'flags'>>;

function resultOf(findings: Findings, faults: Partial<Record<Flag, boolean>>): TrackResult {
  const flags = (Object.keys(FLAGS) as Flag[]).filter((flag) => faults[flag]);
  const { estimateDb, slope, percentCorrect, reversals, limitHits } = findings;
  const srtDb = flags.length === 0 ? estimateDb : undefined;
  return { srtDb, estimateDb, slope, percentCorrect, reversals, limitHits, flags };
}

class AdaptiveTrack implements Track {
  readonly tallies = [];
  private readonly staircase: Staircase;

  constructor(procedure: AdaptiveProcedure) {
    this.staircase = new Staircase(procedure);
  }

  get next(): Step | undefined {
    const { isFinished, trial, attempt, snrDb } = this.staircase;
    return isFinished ? undefined : { trial, attempt, snrDb };
  }

  get snrsDb(): readonly number[] {
    return this.staircase.snrsDb;
  }

  answer({ isRight }: Outcome): void {
    this.staircase.answer(isRight);
  }

  result(quietShare = 1): TrackResult {
    if (this.next) return resultOf({}, { incomplete: true });
    const { windowSnrsDb, reversals, limitHits } = this.staircase;
    return resultOf(
      { estimateDb: mean(windowSnrsDb), reversals, limitHits },
      {
        limit: limitHits > MOST_LIMIT_HITS,
        reversals: reversals < LEAST_REVERSAL_SHARE * (windowSnrsDb.length - 1),
        quiet: quietShare < LEAST_QUIET_SHARE,
      },
    );
  }
}

/** A track whose SNRs are settled beforehand. A live one has none. */
class PlannedTrack implements Track {
  private readonly outcomes: Outcome[] = [];

  constructor(
    private readonly trials: number,
    readonly snrsDb: readonly number[],
  ) {}

  get next(): Step | undefined {
    const done = this.outcomes.length;
    if (done === this.trials) return undefined;
    return { trial: done + 1, attempt: 1, snrDb: this.snrsDb[done] ?? null };
  }

  get tallies(): Tally[] {
    const played = this.snrsDb.slice(0, this.outcomes.length);
    return tallyBySnr(played.map((snrDb, index) => ({ ...this.outcomes[index], snrDb })));
  }

  answer(outcome: Outcome): void {
    this.outcomes.push(outcome);
  }

  result(quietShare = 1): TrackResult {
    if (this.next) return resultOf({}, { incomplete: true });
    const { outcomes, tallies } = this;
    const percentCorrect =
      (100 * sum(outcomes.map(({ right }) => right))) / sum(outcomes.map(({ total }) => total));
    const quiet = quietShare < LEAST_QUIET_SHARE;
    if (tallies.length < 2) return resultOf({ percentCorrect }, { quiet });
    const fit = fitPsychometric(tallies);
    return resultOf(
      { percentCorrect, estimateDb: fit?.srtDb, slope: fit?.slope },
      {
        fit: !fit || fit.srtDb < tallies[0].snrDb || fit.srtDb > tallies.at(-1)!.snrDb,
        quiet,
      },
    );
  }
}

/** Fixed SNRs come in shuffled rounds that hold each once, so that learning reaches all alike. */
export function startTrack(procedure: Procedure, order: Random): Track {
  if (procedure.kind === 'adaptive') return new AdaptiveTrack(procedure);
  const rounds =
    procedure.kind === 'fixed' ? Array(procedure.trialsPerSnr).fill(procedure.snrsDb) : [];
  return new PlannedTrack(
    trialsPerTrack(procedure),
    rounds.flatMap((snrsDb: number[]) => order.shuffled(snrsDb)),
  );
}
