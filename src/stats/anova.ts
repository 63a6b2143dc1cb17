// Repeated-measures analysis of variance, for fully crossed factors that every subject met.
import jStat from 'jstat';
import { groupBy } from '../base/group-by.ts';
import { mean, sum } from './statistics.ts';

/** Chosen: a sum of squares this far below that of the data is rounding error. */
const NEGLIGIBLE = 1e-24;

export interface EffectTest {
  readonly f: number;
  /** Greenhouse and Geisser's ε, which scales both degrees of freedom. */
  readonly epsilon: number;
  /** With that correction. */
  readonly p: number;
  readonly partialEtaSquared: number;
  /** Of Olejnik and Algina (2003), with every factor manipulated. */
  readonly generalisedEtaSquared: number;
}

export interface Effect {
  /** The places of one factor, or of those that interact. */
  readonly factors: readonly number[];
  /** Before the correction. */
  readonly df: number;
  readonly errorDf: number;
  /** Undefined where the effect is the same in every subject, as it is in one subject alone. */
  readonly test: EffectTest | undefined;
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((total, value, at) => total + value * b[at], 0);
}

/** How many cells lie between two levels of each factor. */
function stridesOf(levelCounts: readonly number[]): number[] {
  return levelCounts.map((_, at) => levelCounts.slice(at + 1).reduce((a, b) => a * b, 1));
}

/** An orthonormal transform along one factor: its level 0 becomes the scaled mean, and the others Helmert contrasts. */
function contrasted(cells: readonly number[], count: number, stride: number): number[] {
  return cells.map((value, cell) => {
    const level = Math.floor(cell / stride) % count;
    let total = 0;
    for (let other = 0; other < (level || count); other++)
      total += cells[cell + (other - level) * stride];
    return level === 0
      ? total / Math.sqrt(count)
      : (total - level * value) / Math.sqrt(level * (level + 1));
  });
}

/**
 * `rows` has one row a subject, in which the last factor changes fastest. Main effects come first.
 * It inverts no matrix, so there may be fewer subjects than cells.
 */
export function repeatedMeasuresAnova(
  rows: readonly (readonly number[])[],
  levelCounts: readonly number[],
): Effect[] {
  const strides = stridesOf(levelCounts);
  const scores = rows.map((row) =>
    levelCounts.reduce((cells, count, at) => contrasted(cells, count, strides[at]), row),
  );
  const contrasts = rows[0].map((_, cell) => {
    const values = scores.map((row) => row[cell]);
    const centre = mean(values);
    return {
      factors: [...strides.keys()].filter(
        (at) => Math.floor(cell / strides[at]) % levelCounts[at] > 0,
      ),
      squares: rows.length * centre ** 2,
      residuals: values.map((value) => value - centre),
    };
  });
  const errorOf = (some: typeof contrasts): number =>
    sum(some.map(({ residuals }) => dot(residuals, residuals)));
  const allError = errorOf(contrasts);
  const leastError = NEGLIGIBLE * sum(rows.map((row) => dot(row, row)));

  const effects = groupBy(contrasts.slice(1), ({ factors }) => factors.join());
  return Array.from(effects.values(), (own): Effect => {
    const [{ factors }] = own;
    const [df, errorDf] = [own.length, own.length * (rows.length - 1)];
    const [squares, error] = [sum(own.map((each) => each.squares)), errorOf(own)];
    if (error <= leastError) return { factors, df, errorDf, test: undefined };
    const products = own.flatMap((a) => own.map((b) => dot(a.residuals, b.residuals)));
    const epsilon = error ** 2 / (df * dot(products, products));
    const partialEtaSquared = squares / (squares + error);
    const test = {
      f: squares / df / (error / errorDf),
      epsilon,
      // The upper tail of F, without the rounding of 1 − cdf.
      p: jStat.ibeta(error / (squares + error), (epsilon * errorDf) / 2, (epsilon * df) / 2),
      partialEtaSquared,
      generalisedEtaSquared: squares / (squares + allError),
    };
    return { factors, df, errorDf, test };
  })
    .reverse()
    .sort((a, b) => a.factors.length - b.factors.length);
}
