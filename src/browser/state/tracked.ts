import { signal, type Signal } from '@preact/signals-core';

/** Keeps a field in a signal, so that components and effects that read it follow it. Replace its value; never mutate it. */
export function tracked(prototype: object, field: string): void {
  const signals = new WeakMap<object, Signal<unknown>>();
  const signalOf = (owner: object): Signal<unknown> =>
    signals.get(owner) ?? signals.set(owner, signal()).get(owner)!;
  Object.defineProperty(prototype, field, {
    get(this: object): unknown {
      return signalOf(this).value;
    },
    set(this: object, value: unknown): void {
      signalOf(this).value = value;
    },
  });
}
