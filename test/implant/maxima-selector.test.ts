import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SampleQueue } from '../../src/dsp/sample-queue.ts';
import { Frame } from '../../src/implant/frame.ts';
import { MaximaSelector } from '../../src/implant/maxima-selector.ts';
import { createChainHeap } from '../../src/kernels/chain.ts';

test('it keeps the largest, the higher of equals, and takes −0 as 0 and above a dead electrode', () => {
  const heap = createChainHeap(2 ** 16);
  const envelopes = fc.array(fc.constantFrom(-1, -0, 0, 0.1, 2), { minLength: 1, maxLength: 64 });
  fc.assert(
    fc.property(envelopes, fc.nat(63), (values, draw) => {
      const live = values.filter((value) => value >= 0).length;
      fc.pre(live > 0);
      const maxima = 1 + (draw % live);
      heap.clear();
      const frame = new Frame(heap, values.length, new SampleQueue(heap, 1));
      const selector = new MaximaSelector(heap, frame, maxima);
      frame.envelopes.set(values);
      selector.process();
      const best = [...values.keys()].sort((a, b) => values[b] - values[a] || b - a);
      expect([...selector.chosen].map(Boolean)).toEqual(
        values.map((_, channel) => best.indexOf(channel) < maxima),
      );
    }),
  );
});
