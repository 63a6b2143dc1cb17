// The post-screening of listeners in ITU-R BS.1534-3.
import { groupBy } from '../../../base/group-by.ts';
import type { Screening } from '../task.ts';

const HIGH_RATING = 90;
const MOST_ITEMS_PERCENT = 15;
const MOST_LISTENERS_PERCENT = 25;

interface Rated {
  readonly item: string;
  readonly rating: number;
}

/** Each listener's ratings of one sound. */
type Panel = readonly (readonly Rated[])[];

function isOver<Each>(
  percent: number,
  all: readonly Each[],
  test: (each: Each) => boolean,
): boolean {
  return 100 * all.filter(test).length > percent * all.length;
}

export function referenceScreening(panel: Panel): Screening {
  return {
    reason: 'reference',
    rule: `rated the hidden reference under ${HIGH_RATING} on more than ${MOST_ITEMS_PERCENT} % of the items`,
    fails: panel.map((own) =>
      isOver(MOST_ITEMS_PERCENT, own, ({ rating }) => rating < HIGH_RATING),
    ),
  };
}

/** An item that the filter hardly changed counts against no one. It stays among the items of which 15 % is taken. */
export function midAnchorScreening(panel: Panel): Screening {
  const isHigh = ({ rating }: Rated): boolean => rating > HIGH_RATING;
  const byItem = panel.map((own) => groupBy(own, ({ item }) => item));
  const isMild = ({ item }: Rated): boolean =>
    isOver(
      MOST_LISTENERS_PERCENT,
      byItem.filter((own) => own.has(item)),
      (own) => own.get(item)!.some(isHigh),
    );
  return {
    reason: 'anchor',
    rule: `rated the 7 kHz anchor over ${HIGH_RATING} on more than ${MOST_ITEMS_PERCENT} % of the items (not counting an item on which more than ${MOST_LISTENERS_PERCENT} % of the listeners did so)`,
    fails: panel.map((own) =>
      isOver(MOST_ITEMS_PERCENT, own, (each) => isHigh(each) && !isMild(each)),
    ),
  };
}
