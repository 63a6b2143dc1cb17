import { clamp } from '../../dsp/levels.ts';
import type { AdaptiveProcedure } from './procedure.ts';

/** A 1-up 1-down track, which closes in on 50 % of trials right. Trials count from 1. */
export class Staircase {
  /** The level of each trial so far, and last the next one's. A repeated trial keeps only its latest. */
  readonly levels: number[];
  /** Which playing of its item the next trial is. */
  attempt = 1;
  /** How often a limit shortened the step to a trial in the averaging window. */
  limitHits = 0;
  /** How often the track turned at a trial in the averaging window. */
  reversals = 0;
  private wasRight: boolean | undefined;

  constructor(private readonly procedure: AdaptiveProcedure) {
    this.levels = [procedure.start];
  }

  get trial(): number {
    return this.levels.length;
  }

  get level(): number {
    return this.levels[this.trial - 1];
  }

  get isFinished(): boolean {
    return this.trial > this.procedure.trials;
  }

  get windowLevels(): number[] {
    return this.levels.slice(this.procedure.averageFrom - 1, this.procedure.averageTo);
  }

  answer(isRight: boolean): void {
    const { min, max, step, coarseStep, coarseTrials, repeatFirst } = this.procedure;
    const { trial, level } = this;
    if (repeatFirst && trial === 1 && !isRight && level < max) {
      this.levels[0] = Math.min(max, stepped(level, coarseStep));
      this.attempt++;
      return;
    }

    const size = trial <= coarseTrials ? coarseStep : step;
    const wanted = stepped(level, isRight ? -size : size);
    const next = clamp(wanted, min, max);
    if (next !== wanted && this.isInWindow(trial + 1)) this.limitHits++;
    if (this.wasRight === !isRight && this.isInWindow(trial)) this.reversals++;
    this.levels.push(next);
    this.wasRight = isRight;
    this.attempt = 1;
  }

  private isInWindow(trial: number): boolean {
    return trial >= this.procedure.averageFrom && trial <= this.procedure.averageTo;
  }
}

/** Rounded to a millionth, so that steps of 0.1 land on a limit and not a hair beyond it. */
export function stepped(level: number, step: number): number {
  return Number((level + step).toFixed(6));
}
