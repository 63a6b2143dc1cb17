/** Work that pauses often, so that a thread with a deadline can spread it out. */
export type Steps<Result> = Generator<void, Result, void>;

export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** `map`, with a pause after each item. */
export function* mapInSteps<Item, Result>(
  items: readonly Item[],
  stepsOf: (item: Item) => Steps<Result>,
): Steps<Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    results.push(yield* stepsOf(item));
    yield;
  }
  return results;
}
