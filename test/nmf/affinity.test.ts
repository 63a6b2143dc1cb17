import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conesOf, POINT_COUNT, preparedConeOf } from '../../src/nmf/cone.ts';
import { dot, toAtom } from '../../src/nmf/dictionary.ts';
import {
  affinity,
  ANALYSES,
  explainSelection,
  pruneDictionary,
  selectDictionary,
} from '../../src/nmf/index.ts';
import { selectAmong } from '../../src/nmf/selection.ts';
import { largestGap } from '../support/signals.ts';

const dictionaryOf = (atoms, name = 'test') => ({
  name,
  analysis: ANALYSES.causal,
  atoms: atoms.map(toAtom),
});
const atom = fc
  .array(fc.integer({ min: 0, max: 4 }), { minLength: 5, maxLength: 5 })
  .filter((cells) => cells.some(Boolean));
const dictionary = fc
  .array(atom, { minLength: 1, maxLength: 8 })
  .map((atoms) => dictionaryOf(atoms));

/** The nearest point of a cone is a projection on the span of some of its atoms: try them all. */
function distanceByFaces(point, atoms) {
  let least = Math.sqrt(dot(point, point));
  for (let face = 1; face < 2 ** atoms.length; face++) {
    const used = atoms.filter((_, i) => face & (1 << i));
    const rows = used.map((a) => [...used.map((b) => dot(a, b)), dot(a, point)]);
    const isRegular = rows.every((pivot, i) => {
      if (pivot[i] < 1e-9) return false;
      for (const row of rows.filter((other) => other !== pivot)) {
        const factor = row[i] / pivot[i];
        row.forEach((_, j) => (row[j] -= factor * pivot[j]));
      }
      return true;
    });
    const weights = rows.map((row, i) => row.at(-1) / row[i]);
    if (!isRegular || weights.some((weight) => weight < 0)) continue;
    const rest = [...point].map((cell, bin) =>
      used.reduce((sum, a, i) => sum - weights[i] * a[bin], cell),
    );
    least = Math.min(least, Math.hypot(...rest));
  }
  return least;
}

describe('the cone distance', () => {
  test('is right on cases worked out by hand, and is not symmetric', () => {
    const plane = dictionaryOf([
      [1, 0, 0],
      [0, 1, 0],
    ]);
    const diagonal = dictionaryOf([[1, 1, 0]]);
    expect(affinity(diagonal, plane).distance).toBeCloseTo(0, 5);
    expect(affinity(plane, diagonal).distance).toBeCloseTo(Math.SQRT1_2, 6);
    expect(
      affinity(
        dictionaryOf([
          [0, 0, 1],
          [3, 0, 4],
        ]),
        plane,
      ).distance,
    ).toBeCloseTo(0.9, 6);
    // This lies in the span of the two, but outside their cone.
    expect(
      affinity(
        dictionaryOf([[0, 1, 0]]),
        dictionaryOf([
          [1, 0, 0],
          [1, 1, 0],
        ]),
      ).distance,
    ).toBeCloseTo(Math.SQRT1_2, 6);
  });

  test('matches a search of every face, even with repeated and dependent atoms', () => {
    fc.assert(
      fc.property(dictionary, dictionary, (from, to) => {
        const expected = from.atoms.reduce(
          (sum, point) => sum + distanceByFaces(point, to.atoms),
          0,
        );
        expect(affinity(from, to).distance).toBeCloseTo(expected / from.atoms.length, 5);
      }),
    );
  });
});

describe('the cosine affinity', () => {
  test('of two rays is the cosine of their angle', () => {
    expect(affinity(dictionaryOf([[1, 0]]), dictionaryOf([[3, 4]])).cosine).toBeCloseTo(0.6, 6);
  });

  test('is what pairing the points themselves gives, best pair first', () => {
    const pointsOf = ({ atoms }) => {
      const [{ pointWeights }] = conesOf(atoms).cones;
      return Array.from({ length: POINT_COUNT }, (_, point) =>
        toAtom(
          atoms[0].map((_, bin) =>
            atoms.reduce((sum, a, i) => sum + pointWeights[point * atoms.length + i] * a[bin], 0),
          ),
        ),
      );
    };
    const from = dictionaryOf([
      [5, 1, 0, 0],
      [0, 3, 1, 0],
      [1, 0, 0, 2],
    ]);
    const to = dictionaryOf([
      [1, 4, 0, 1],
      [0, 0, 2, 3],
    ]);
    const others = pointsOf(to);
    const pairs = pointsOf(from).flatMap((a) => others.map((b) => ({ a, b, cosine: dot(a, b) })));
    const paired = new Set();
    let sum = 0;
    for (const { a, b, cosine } of pairs.sort((x, y) => y.cosine - x.cosine)) {
      if (paired.has(a) || paired.has(b)) continue;
      paired.add(a).add(b);
      sum += cosine;
    }
    expect(affinity(from, to).cosine).toBeCloseTo(sum / POINT_COUNT, 5);
  });

  test('is 1 for a cone and itself, and the same both ways', () => {
    fc.assert(
      fc.property(dictionary, dictionary, (a, b) => {
        expect(affinity(a, a).cosine).toBeCloseTo(1, 6);
        expect(affinity(a, b).cosine).toBeCloseTo(affinity(b, a).cosine, 3);
      }),
    );
  });
});

test('dictionaries of different analyses are not compared', () => {
  const causal = dictionaryOf([[1, 0]], 'hall');
  expect(() => affinity(causal, { ...causal, name: 'old', analysis: ANALYSES.paper })).toThrow(
    /"old" was made with other analysis settings \(paper\) than "hall" uses \(causal\)/,
  );
});

describe('pruning', () => {
  test('drops repeats and sums, and keeps the edges', () => {
    const whole = dictionaryOf([
      [1, 1, 0],
      [1, 0, 0],
      [0, 1, 0],
      [1, 0, 0],
      [1, 1, 1],
    ]);
    expect(pruneDictionary(whole).atoms).toEqual([1, 2, 4].map((i) => whole.atoms[i]));
  });

  test('leaves the cone as it was', () => {
    fc.assert(
      fc.property(dictionary, (whole) => affinity(whole, pruneDictionary(whole)).distance < 1e-3),
    );
  });
});

describe('selection', () => {
  // prettier-ignore
  test.each([
    ['the two lists agree at once', [0.9, 0.8, 0.7, 0.6], [0.2, 0.1, 0.3, 0.4], [0.1, 0.2, 0.9, 0.9], 1, 2, [0, 1]],
    ['they share one, then two', [0.9, 0.8, 0.7, 0.6], [0.1, 0.4, 0.3, 0.2], [0.3, 0.9, 0.5, 0.9], 2, 3, [0, 2]],
    ['they go from one to three', [0.9, 0.8, 0.7, 0.6], [0.1, 0.3, 0.2, 0.4], [0.1, 0.3, 0.2, 0.9], 1, 3, [0, 1, 2]],
    ['they are opposed', [0.9, 0.8, 0.7, 0.6], [0.4, 0.3, 0.2, 0.1], [0.9, 0.2, 0.1, 0.9], 1, 3, [1, 2]],
    ['all tie', [0.5, 0.5, 0.5], [0.5, 0.5, 0.5], [0.5, 0.5, 0.5], 0, 2, [0, 1]],
    ['there is one candidate', [0.1], [0.9], [0], 0, 1, [0]],
  ])('follows the paper’s steps when %s', (_, cosines, distances, speechDistances, selected, length, finalists) => {
    const { index, shortlistLength, candidates } = selectAmong(
      cosines.map((cosine, i) => ({ name: '', cosine, distance: distances[i], speechDistance: speechDistances[i] })),
    );
    expect(index).toBe(selected);
    expect(shortlistLength).toBe(length);
    expect([...cosines.keys()].filter((i) => candidates[i].isFinalist)).toEqual(finalists);
  });

  test('passes over the closest noise if that is the more like speech', () => {
    const pool = [
      dictionaryOf([[0, 0, 1]], 'far'),
      dictionaryOf([[12, 5, 0]], 'voices'),
      dictionaryOf([[4, 0, 3]], 'fan'),
    ];
    const selection = selectDictionary(dictionaryOf([[1, 0, 0]]), pool, dictionaryOf([[0, 1, 0]]));
    expect(explainSelection(selection)).toBe(
      'By both cosine and distance, voices and fan are among the 2 closest to the noise. Of these, fan is the farthest from speech (1.000).',
    );
  });
});

test('measuring only the atom that was renewed gives the whole measure', () => {
  const four = fc.array(atom.map(toAtom), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(four, four, atom.map(toAtom), fc.nat(3), (from, to, fresh, changed) => {
      const renewed = preparedConeOf(from.with(changed, fresh));
      const { heap, cones } = conesOf(from, to);
      const [reference, other] = cones;
      const measure = (first, count, notes) => {
        const result = heap.doubles(2);
        // prettier-ignore
        heap.kernels.measureAffinity(reference.pointer, first, count, other.pointer, notes, result.byteOffset);
        return result;
      };
      const notes = reference.createNotes(heap);
      measure(0, 4, notes);
      const shape = heap.copy(fresh.map((cell) => 4 * cell));
      heap.kernels.renewAtoms(reference.pointer, changed, 1, shape.byteOffset);
      expect(largestGap(reference.cells, renewed)).toBeLessThan(1e-6);
      expect(measure(changed, 1, notes)).toEqual(measure(0, 4, reference.createNotes(heap)));
    }),
  );
});
