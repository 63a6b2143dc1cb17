// What was answered to each label, and the information that this transmits.
import {
  byClass,
  transmissionOf,
  type Counts,
  type Transmission,
} from '../../../stats/information.ts';
import type { Trial } from '../../trial.ts';
import { chosenIn, presentedIn, type ClosedSet, type ResponseSlot } from './set.ts';

/** The feature in which each label is a class of its own. */
export const OVERALL = 'overall';

export interface Confusions {
  readonly slot: ResponseSlot;
  readonly counts: Counts;
  /** `OVERALL`, and then each of the slot's features. */
  readonly information: readonly (Transmission & { readonly feature: string })[];
}

/** One matrix for each slot. An item that is played again counts only the first time. */
export function confusionsOf(set: ClosedSet, trials: readonly Trial[]): Confusions[] {
  const pairs = trials
    .filter(({ attempt }) => attempt === 1)
    .map(({ item, answer }) => [presentedIn(set, item), chosenIn(set, answer)!]);
  return set.slots.map((slot, at) => {
    const { labels, features } = slot;
    const counts = labels.map(() => labels.map(() => 0));
    for (const [presented, chosen] of pairs) counts[presented[at]][chosen[at]]++;
    const information = [{ name: OVERALL, classes: labels }, ...features].map(
      ({ name, classes }) => ({ feature: name, ...transmissionOf(byClass(counts, classes)) }),
    );
    return { slot, counts, information };
  });
}
