import { batch } from '@preact/signals-core';
import { tracked } from './tracked.ts';

const MOST_STEPS = 200;
/** Changes by one control that come closer together than this, as a dragged slider's do, are one step. */
const SAME_STEP_MS = 1000;

/** A JSON value whose every change can be undone and redone. */
export class Undoable<Value> {
  @tracked private present: Value;
  @tracked private past: readonly Value[] = [];
  @tracked private future: readonly Value[] = [];
  private last: { readonly control: string; readonly time: number } | undefined;

  constructor(first: Value) {
    this.present = first;
  }

  get value(): Value {
    return this.present;
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Name the `control` where it makes runs of changes. An equal value changes nothing. */
  set(value: Value, control?: string): void {
    if (JSON.stringify(value) === JSON.stringify(this.present)) return;
    const { last, past, present } = this;
    const time = performance.now();
    const isSameStep = last && last.control === control && time - last.time < SAME_STEP_MS;
    this.move(isSameStep ? past : [...past, present].slice(-MOST_STEPS), value, []);
    this.last = control === undefined ? undefined : { control, time };
  }

  /** Starts again from `value`, with nothing to undo. */
  reset(value: Value): void {
    this.move([], value, []);
  }

  undo(): void {
    const { past, present, future } = this;
    if (this.canUndo) this.move(past.slice(0, -1), past.at(-1)!, [present, ...future]);
  }

  redo(): void {
    const { past, present, future } = this;
    if (this.canRedo) this.move([...past, present], future[0], future.slice(1));
  }

  private move(past: readonly Value[], present: Value, future: readonly Value[]): void {
    this.last = undefined;
    batch(() => Object.assign(this, { past, present, future }));
  }
}
