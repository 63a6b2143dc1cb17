/** One item of each list, in every way. The last list changes fastest. */
export function combinationsOf<Item>(lists: readonly (readonly Item[])[]): Item[][] {
  return lists.reduce<Item[][]>(
    (all, list) => all.flatMap((first) => list.map((item) => [...first, item])),
    [[]],
  );
}

/** The same for lists with names. */
export function namedCombinationsOf<Item>(
  lists: Readonly<Record<string, readonly Item[]>>,
): Record<string, Item>[] {
  const entries = Object.entries(lists).map(([name, list]) =>
    list.map((item) => [name, item] as const),
  );
  return combinationsOf(entries).map((each) => Object.fromEntries(each));
}
