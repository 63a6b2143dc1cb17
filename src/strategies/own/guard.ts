import { InputError, messageOf } from '../../base/errors.ts';
import type { Enhancer } from '../../implant/enhancer.ts';
import type { Frame } from '../../implant/frame.ts';
import type { OwnValue } from '../../implant/settings.ts';
import type { AnyDefinition, StrategyContext, StrategyStage } from './definition.ts';

/** What a strategy's file is called in stack traces. */
export const SOURCE_NAME = 'basilar-own-strategy';
/** Chosen: 40 dB above full scale, or above the loudest envelope so far if that is higher. */
const MOST_GAIN = 100;
/** Chosen: the queues hold this at any sample rate. */
const MOST_LATENCY_SECONDS = 0.5;

/** A fault of a strategy's code, as against one of the sound that it was given. */
export class StrategyFault extends InputError {
  constructor(fileName: string, cause: unknown) {
    const stack = (cause instanceof Error && cause.stack) || '';
    const line = new RegExp(`${SOURCE_NAME}:(\\d+)`).exec(stack)?.[1];
    super(`The strategy ${fileName} failed${line ? ` at line ${line}` : ''}: ${messageOf(cause)}`);
  }
}

function checkStage(stage: StrategyStage | undefined, frameRateHz: number): StrategyStage {
  if (typeof (stage?.process ?? stage?.select) !== 'function')
    throw new Error('create must return an object with a function process or select.');
  const { latencyFrames = 0 } = stage!;
  const most = Math.floor(MOST_LATENCY_SECONDS * frameRateHz);
  if (Number.isInteger(latencyFrames) && latencyFrames >= 0 && latencyFrames <= most) return stage!;
  throw new Error(`latencyFrames is ${latencyFrames}. Give a whole number from 0 to ${most}.`);
}

/** A result that is returned, now or later, would be ignored. A short arrow function may return a view of `written`. */
function isLost(result: unknown, written: ArrayBufferView): boolean {
  if (ArrayBuffer.isView(result)) return result.buffer !== written.buffer;
  return Array.isArray(result) || result instanceof Promise;
}

/** Runs a user's code, and throws a `StrategyFault` before anything bad from it can reach the vocoder. */
export class Guard implements Enhancer {
  readonly latencyFrames: number;
  readonly select?: Enhancer['select'];
  private readonly stage: StrategyStage;
  private readonly maxima: number;
  /** The envelopes as `select` got them. */
  private readonly offered: Float32Array;
  private loudest = 1;

  constructor(
    private readonly fileName: string,
    definition: AnyDefinition,
    context: StrategyContext<Record<string, OwnValue>>,
  ) {
    this.maxima = context.maxima;
    this.offered = new Float32Array(context.bandEdgesHz.length - 1);
    try {
      this.stage = checkStage(definition.create(context), context.frameRateHz);
    } catch (error) {
      throw new StrategyFault(fileName, error);
    }
    this.latencyFrames = this.stage.latencyFrames ?? 0;
    if (this.stage.select) this.select = this.selectByStage;
  }

  process(frame: Frame): void {
    const { envelopes } = frame;
    for (let channel = 0; channel < envelopes.length; channel++)
      if (envelopes[channel] > this.loudest) this.loudest = envelopes[channel];
    try {
      const result: unknown = this.stage.process?.(frame);
      if (frame.envelopes !== envelopes || isLost(result, envelopes))
        throw new Error(
          'process must change the values of frame.envelopes in place, synchronously, and return nothing.',
        );
      for (let channel = 0; channel < envelopes.length; channel++) {
        if (envelopes[channel] >= 0 && envelopes[channel] <= MOST_GAIN * this.loudest) continue;
        throw new Error(
          `it set envelopes[${channel}] to ${envelopes[channel]}. Keep each value from 0 to ${MOST_GAIN}, where 1 is full scale, even when the input is silent.`,
        );
      }
    } catch (error) {
      throw new StrategyFault(this.fileName, error);
    }
  }

  reset(): void {
    this.loudest = 1;
    try {
      this.stage.reset?.();
    } catch (error) {
      throw new StrategyFault(this.fileName, error);
    }
  }

  private selectByStage(frame: Frame, chosen: Uint8Array): void {
    const { offered, maxima } = this;
    const { envelopes } = frame;
    offered.set(envelopes);
    try {
      if (isLost(this.stage.select!(frame, chosen), chosen))
        throw new Error(
          'select must set entries of chosen to 1, synchronously, and return nothing.',
        );
      let count = 0;
      for (let channel = 0; channel < chosen.length; channel++) {
        if (frame.envelopes !== envelopes || envelopes[channel] !== offered[channel])
          throw new Error('select changed frame.envelopes. Change them in process, or use a copy.');
        if (chosen[channel] !== 0 && envelopes[channel] >= 0) count++;
      }
      if (count > maxima)
        throw new Error(`it chose ${count} channels, and maxima is ${maxima}. Raise maxima.`);
    } catch (error) {
      throw new StrategyFault(this.fileName, error);
    }
  }
}
