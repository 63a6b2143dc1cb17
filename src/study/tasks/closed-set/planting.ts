// Simulated listeners whose confusion matrices are known.
import { z } from 'zod';
import type { Counts } from '../../../stats/information.ts';
import { mean, sum } from '../../../stats/statistics.ts';
import { FieldError, parseFields } from '../../fields.ts';
import { SCORE } from '../../measure.ts';
import type { Planting } from '../task.ts';
import { answerOf, presentedIn, type ClosedSet } from './set.ts';

/** Chosen: the first condition's score and the last's. */
const USUAL_PERCENT = { first: 55, last: 85 };

const rowSchema = z
  .array(z.number().min(0))
  .refine((row) => sum(row) > 0, 'give each stimulus a response');

/** Wrong answers go to the two labels beside the right one. */
function neighbourConfusions(length: number, percent: number): Counts {
  return Array.from({ length }, (_, label) => {
    const row = Array<number>(length).fill(0);
    row[label] = percent;
    for (const step of [1, length - 1]) row[(label + step) % length] += (100 - percent) / 2;
    return row;
  });
}

/** The traits are `percentCorrect` by condition or, in its place, `confusions[condition][slot][stimulus][response]`. */
export function plantConfusions(set: ClosedSet, conditions: number, given: unknown): Planting {
  const each = <Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodArray<typeof schema>> =>
    z.array(schema).length(conditions, 'give one for each condition').optional();
  const traits = parseFields(
    z.strictObject({
      percentCorrect: each(z.number().min(0).max(100)),
      confusions: each(z.array(z.array(rowSchema))),
    }),
    given ?? {},
  );
  if (traits.confusions && traits.percentCorrect)
    throw new FieldError('confusions', 'Give either confusions or percentCorrect, not both.');
  const { first, last } = USUAL_PERCENT;
  const percentCorrect =
    traits.percentCorrect ??
    Array.from({ length: conditions }, (_, at) =>
      Math.round(first + ((last - first) * at) / Math.max(1, conditions - 1)),
    );
  const sizes = set.slots.map(({ labels }) => labels.length);
  const matrices =
    traits.confusions ??
    percentCorrect.map((percent) => sizes.map((size) => neighbourConfusions(size, percent)));
  const fits = (matrix: Counts, slot: number): boolean =>
    [matrix, ...matrix].every(({ length }) => length === sizes[slot]);
  if (!matrices.every((own) => own.length === sizes.length && own.every(fits))) {
    const wanted = sizes.map((size) => `${size} × ${size}`).join(', ');
    throw new FieldError(
      'confusions',
      `Give each condition a list with one matrix for each slot: ${wanted}.`,
    );
  }
  const scoreOf = (matrix: Counts): number =>
    mean(matrix.map((row, label) => (100 * row[label]) / sum(row)));
  return {
    traits: traits.confusions ? traits : { percentCorrect },
    expected: { [SCORE.measure]: matrices.map((own) => mean(own.map(scoreOf))) },
    listener:
      (random) =>
      ({ condition, item }) =>
        answerOf(
          set,
          presentedIn(set, item).map((label, slot) =>
            random.weighted(matrices[condition!][slot][label]),
          ),
        ),
  };
}
