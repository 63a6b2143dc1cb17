import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RunningMax } from '../../src/dsp/running-max.ts';

test('it is the largest of the latest values', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 9 }),
      fc.array(fc.nat(100), { minLength: 30, maxLength: 60 }),
      (capacity, values) => {
        const running = new RunningMax(capacity);
        for (const [at, value] of values.entries()) {
          running.next[0] = value;
          running.addNext();
          expect(running.value).toBe(Math.max(...values.slice(0, at + 1).slice(-capacity)));
        }
      },
    ),
  );
});
