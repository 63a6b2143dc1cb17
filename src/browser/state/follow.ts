import { computed, effect, untracked } from '@preact/signals-core';

/** Calls `act` now, and whenever `read` gives another value. What `act` reads is not followed, and what it returns undoes it. */
export function follow<Value>(read: () => Value, act: (value: Value) => void | (() => void)): void {
  const value = computed(read);
  effect(() => {
    const now = value.value;
    return untracked(() => act(now));
  });
}
