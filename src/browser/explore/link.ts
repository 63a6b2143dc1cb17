// The Explore page's state as a URL's query, such as `sound=music&channels=8`.
import { FIRST_CHOICES, OPTIONS, type ChoiceName, type Choices } from './choices.ts';
import { TOUR } from './tour.ts';

export interface ExploreState {
  /** The user's own. They wait while the tour plays its own. */
  readonly choices: Choices;
  /** The tour's step, from 1. */
  readonly tour: number | undefined;
}

const KNOWN: Readonly<Record<string, readonly (string | number)[]>> = {
  ...OPTIONS,
  tour: TOUR.map((_, at) => at + 1),
};

export function stateToQuery({ choices, tour }: ExploreState): string {
  const pairs = Object.entries({ ...choices, tour })
    .filter(([name, value]) => value !== FIRST_CHOICES[name as ChoiceName])
    .map(([name, value]) => [name, String(value)]);
  return new URLSearchParams(pairs).toString();
}

/** `unknown` has the parts of the query that were left out. */
export function stateFromQuery(query: string): ExploreState & { readonly unknown: string[] } {
  const unknown: string[] = [];
  const known = [...new URLSearchParams(query)].flatMap(([name, text]) => {
    const value = Object.hasOwn(KNOWN, name) && KNOWN[name].find((each) => String(each) === text);
    if (!value) unknown.push(`${name}=${text}`);
    return value ? [[name, value]] : [];
  });
  const { tour, ...choices } = Object.fromEntries(known);
  return { choices: { ...FIRST_CHOICES, ...choices }, tour, unknown };
}
