import { clamp } from '../../dsp/levels.ts';
import { hasCoarseSteps } from './procedure.ts';
import type { StaircaseRules } from './rules.ts';

/** Rounded to a millionth, so that steps of 0.1 land on a limit and not a hair beyond it. */
function levelAt(position: number): number {
  return Number(position.toFixed(6));
}

/** Where a step leads, before the limits. A product is not rounded, so that the step back ends where this began. */
function stepped(
  { scale, grain }: StaircaseRules,
  from: number,
  size: number,
  isUp: boolean,
): number {
  const sign = isUp ? 1 : -1;
  const product = isUp ? from * size : from / size;
  const to = scale === 'log' ? product : levelAt(from + sign * size);
  // At least one grain, so that a small step never sticks.
  return grain ? from + sign * grain * Math.max(1, Math.round(Math.abs(to - from) / grain)) : to;
}

/** Every level that steps can lead to, in rising order. Undefined if there are more than `most`. */
export function reachableLevels(rules: StaircaseRules, most: number): number[] | undefined {
  const { start, min, max, step, coarseStep } = rules;
  const positions = new Map([[levelAt(start), start]]);
  for (const size of hasCoarseSteps(rules) ? [coarseStep!, step] : [step]) {
    // A map's iterator also visits what is added on the way.
    for (const from of positions.values()) {
      for (const isUp of [false, true]) {
        const to = clamp(stepped(rules, from, size, isUp), min, max);
        if (!positions.has(levelAt(to))) positions.set(levelAt(to), to);
      }
      if (positions.size > most) return undefined;
    }
  }
  return [...positions.keys()].sort((a, b) => a - b);
}

/** An n-down 1-up track (Levitt, 1971), in which “down” is harder. Trials count from 1. */
export class Staircase {
  /** The level of each trial so far, and last the next one's. A repeated trial keeps only its latest. */
  readonly levels: number[];
  /** Which playing of its item the next trial is. */
  attempt = 1;
  /** The trials that a step followed. Of those, the ones at which the track turned, and at which a limit shortened the step. */
  private readonly steps: number[] = [];
  private readonly turns: number[] = [];
  private readonly holds: number[] = [];
  private position: number;
  private rightInRow = 0;
  private wasRight: boolean | undefined;

  constructor(private readonly rules: StaircaseRules) {
    this.position = rules.start;
    this.levels = [rules.start];
  }

  get trial(): number {
    return this.levels.length;
  }

  get level(): number {
    return this.levels[this.trial - 1];
  }

  get isFinished(): boolean {
    return this.trial > this.rules.trials || this.turns.length === this.rules.reversals;
  }

  /** Whether it has fewer reversals than its end or its mean needs. */
  get isShort(): boolean {
    const { averageReversals, coarseReversals, reversals } = this.rules;
    if (!averageReversals) return false;
    return this.turns.length < (reversals ?? coarseReversals + averageReversals);
  }

  /** The last reversals, or every trial of the window. */
  get averagedTrials(): number[] {
    const { averageReversals, averageFrom, averageTo } = this.rules;
    if (averageReversals) return this.turns.slice(-averageReversals);
    return this.levels.map((_, index) => index + 1).slice(averageFrom! - 1, averageTo);
  }

  get windowLevels(): number[] {
    return this.averagedTrials.map((trial) => this.levels[trial - 1]);
  }

  /** How often the track turned at a trial in the averaging window. */
  get reversals(): number {
    return this.countInWindow(this.turns, 0, 0);
  }

  /** How often a limit shortened the step to a trial in the averaging window. */
  get limitHits(): number {
    return this.countInWindow(this.holds, 1, 1);
  }

  /** The steps that begin and end in the averaging window. */
  get stepsInWindow(): number {
    return this.countInWindow(this.steps, 0, 1);
  }

  answer(isRight: boolean): void {
    const { down, step, coarseStep, coarseTrials, coarseReversals, repeatFirst } = this.rules;
    const { trial, level } = this;
    const easiest = this.rules.harder === 'higher' ? this.rules.min : this.rules.max;
    if (repeatFirst && trial === 1 && !isRight && level !== easiest) {
      this.move(coarseStep!, false);
      this.levels[0] = levelAt(this.position);
      this.attempt++;
      return;
    }

    this.attempt = 1;
    if (!isRight || ++this.rightInRow === down) {
      if (this.wasRight === !isRight) this.turns.push(trial);
      const isCoarse = trial <= coarseTrials || this.turns.length < coarseReversals;
      if (!this.move(isCoarse ? coarseStep! : step, isRight)) this.holds.push(trial);
      this.steps.push(trial);
      this.wasRight = isRight;
      this.rightInRow = 0;
    }
    this.levels.push(levelAt(this.position));
  }

  /** False if a limit shortened the step. */
  private move(size: number, isHarder: boolean): boolean {
    const { min, max, harder } = this.rules;
    const wanted = stepped(this.rules, this.position, size, isHarder === (harder === 'higher'));
    this.position = clamp(wanted, min, max);
    return levelAt(this.position) === levelAt(wanted);
  }

  /** Those of `trials` for which the trials `first` to `last` places later lie in the window. One of reversals runs to the end. */
  private countInWindow(trials: readonly number[], first: number, last: number): number {
    const [from] = this.averagedTrials;
    const { averageTo: to = Infinity } = this.rules;
    return trials.filter((trial) => trial + first >= from && trial + last <= to).length;
  }
}
