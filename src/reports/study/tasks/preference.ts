import { groupBy } from '../../../base/group-by.ts';
import { fixed } from '../../../base/phrases.ts';
import type { Columns } from '../../../formats/study/tidy-table.ts';
import { signFlipP } from '../../../stats/sign-flip.ts';
import { holm, mean, sum } from '../../../stats/statistics.ts';
import type { ProtocolOf } from '../../../study/design.ts';
import type { StudyResults } from '../../../study/results.ts';
import {
  pairIn,
  pairsOf,
  winnerIn,
  type Preference,
} from '../../../study/tasks/ratings/preference.ts';
import type { HeatMap } from '../../figure.ts';
import type { TextTable } from '../../text-table.ts';
import type { Findings } from '../findings.ts';
import { pText } from '../number-cells.ts';
import { allOpinionsOf, levelsOf, opinionsTable, type Level, type Opinion } from './opinions.ts';

const ANALYSIS =
  'With the listener as the unit of analysis, each pair was tested by an exact two-sided permutation test, which reversed the sign of each listener’s number of wins minus losses. The p values were adjusted with Holm’s correction.';

interface Contest {
  readonly at: string;
  readonly level: number | undefined;
  readonly first: number;
  readonly second: number;
  /** Those of the first, over all listeners. */
  readonly wins: number;
  readonly losses: number;
  /** The mean of the listeners' percentages. */
  readonly percent: number;
  readonly p: number | undefined;
  readonly holmP?: number | undefined;
}

/** A listener's choices are not independent of each other, so each listener gives one difference. */
function contestsIn(protocol: ProtocolOf<Preference>, { at, level, panel }: Level): Contest[] {
  const keyOf = (pair: readonly number[]): string => pair.toSorted((a, b) => a - b).join();
  const byPair = panel.map((trials) => groupBy(trials, ({ item }) => keyOf(pairIn(item))));
  return pairsOf(protocol).map(([first, second]) => {
    const tallies = byPair.map((own) => {
      const trials = own.get(keyOf([first, second]))!;
      const wins = trials.filter((trial) => winnerIn(trial) === first).length;
      return { wins, losses: trials.length - wins };
    });
    return {
      at,
      level,
      first,
      second,
      wins: sum(tallies.map(({ wins }) => wins)),
      losses: sum(tallies.map(({ losses }) => losses)),
      percent: mean(tallies.map(({ wins, losses }) => (100 * wins) / (wins + losses))),
      p: panel.length > 1 ? signFlipP(tallies.map(({ wins, losses }) => wins - losses)) : undefined,
    };
  });
}

function corrected(contests: readonly Contest[]): Contest[] {
  const holmPs = holm(contests.map(({ p }) => p ?? 1));
  return contests.map((each, at) => ({ ...each, holmP: each.p && holmPs[at] }));
}

function winsFigure(names: readonly string[], contests: readonly Contest[]): HeatMap {
  const values = names.map(() => names.map(() => NaN));
  for (const { first, second, percent } of contests)
    [values[first][second], values[second][first]] = [percent, 100 - percent];
  return {
    kind: 'heat-map',
    title: `Wins${contests[0].at}`,
    caption: 'Each cell is how often its row was chosen over its column, as a mean over listeners.',
    x: { label: 'Compared with', categories: names },
    y: { label: 'Chosen', categories: names },
    values,
    scale: { label: 'Chosen (%)', min: 0, max: 100 },
    topDown: true,
    decimals: 0,
  };
}

function contestsTable(names: readonly string[], contests: readonly Contest[]): TextTable {
  return {
    caption: 'Each pair: how often the first was chosen, and a sign-flip test over listeners',
    headings: ['Pair', 'Wins', 'Losses', 'Chosen (%)', 'p', 'Holm p'],
    rows: contests.map(({ at, first, second, wins, losses, percent, p, holmP }) => [
      `${names[first]} against ${names[second]}${at}`,
      String(wins),
      String(losses),
      fixed(percent, 1),
      pText(p),
      pText(holmP),
    ]),
  };
}

export function preferenceFindings(results: StudyResults): Findings {
  const protocol = results.protocol as ProtocolOf<Preference>;
  const names = protocol.conditions.map(({ name }) => name);
  const levels = levelsOf(results).map((level) => ({
    ...level,
    contests: contestsIn(protocol, level),
  }));
  const opinions = allOpinionsOf(results);
  // prettier-ignore
  const columns: Columns<Opinion> = {
    first: ['The condition that was sound 1.', ({ trial }) => names[pairIn(trial.item)[0]]],
    second: ['The condition that was sound 2.', ({ trial }) => names[pairIn(trial.item)[1]]],
    chosen: ['The condition that the listener chose.', ({ trial }) => names[winnerIn(trial)]],
    chose_first: ['1 if the listener chose sound 1, otherwise 0.', ({ trial }) => Number(trial.answer === '1')],
  };
  const all = corrected(levels.flatMap(({ contests }) => contests));
  return {
    figures: levels.map(({ suffix, contests }) => ({
      name: `wins${suffix}`,
      figure: winsFigure(names, contests),
    })),
    tables: all.length > 0 ? [contestsTable(names, all)] : [],
    files: { 'choices.csv': opinionsTable(results, columns, opinions) },
    statistics: {
      pairs: all.map(({ first, second, level, wins, losses, percent, p, holmP }) => ({
        first: names[first],
        second: names[second],
        level,
        wins,
        losses,
        percent,
        p,
        holmP,
      })),
    },
    analysis: all.some(({ p }) => p !== undefined) ? ANALYSIS : undefined,
  };
}
