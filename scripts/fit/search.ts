// The optimiser that all the fits share: a compass search, one constant at a time.

/** One of the chain's tables of fitted constants. The search changes it in place. */
export type Constants = Record<string, number>;

export interface Fit {
  /** By their names in the source. */
  readonly tables: Readonly<Record<string, Constants>>;
  /** What to maximise. It sees the constants through the chain itself. */
  readonly score: () => Promise<number>;
}

export interface SearchOptions {
  /** A step multiplies or divides a constant by one of these. */
  readonly factors: readonly number[];
  /** A step that gains less is not taken, since it would only fit the sample. */
  readonly leastGain: number;
  /** Constants that count something, and so step by 1. */
  readonly counts?: readonly string[];
}

/** Steps each constant while that pays, and tells whether any moved. A constant of 0 stays. */
async function improve(
  { tables, score }: Fit,
  { factors, leastGain, counts = [] }: SearchOptions,
): Promise<boolean> {
  const start = await score();
  let best = start;
  for (const [name, table] of Object.entries(tables)) {
    for (const key of Object.keys(table)) {
      for (const factor of factors.flatMap((each) => [each, 1 / each])) {
        for (;;) {
          const kept = table[key];
          table[key] = counts.includes(key)
            ? kept + Math.sign(factor - 1)
            : Number((kept * factor).toPrecision(3));
          const tried = await score();
          if (!(tried > best + leastGain)) {
            table[key] = kept;
            break;
          }
          best = tried;
          console.log(`${name}.${key} = ${table[key]} scores ${best.toFixed(4)}`);
        }
      }
    }
  }
  return best > start;
}

/**
 * Starts from the constants in the source, improves each fit in turn until no step pays, and
 * prints the constants to put there. Those that it has given come back unchanged.
 */
export async function search(fits: readonly Fit[], options: SearchOptions): Promise<void> {
  let hasMoved = false;
  for (let turn = 0, settled = 0; settled < fits.length; turn++) {
    settled = (await improve(fits[turn % fits.length], options)) ? 0 : settled + 1;
    hasMoved ||= settled === 0;
  }
  for (const { tables, score } of fits) console.log(tables, `score ${(await score()).toFixed(4)}`);
  console.log(hasMoved ? 'Put these in the source.' : 'The source already has these.');
}
