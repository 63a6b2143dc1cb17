import { fixed } from '../../../base/phrases.ts';
import { factorColumns, type Columns } from '../../../formats/study/tidy-table.ts';
import { mean, quantile, tInterval } from '../../../stats/statistics.ts';
import type { ProtocolOf } from '../../../study/design.ts';
import type { StudyResults } from '../../../study/results.ts';
import {
  CONTROLS,
  orderIn,
  ratingsIn,
  soundNamesOf,
  type Mushra,
} from '../../../study/tasks/ratings/mushra.ts';
import type { Plot, Point } from '../../figure.ts';
import type { TextTable } from '../../text-table.ts';
import type { Findings } from '../findings.ts';
import { MISSING } from '../number-cells.ts';
import { intervalNotes } from '../scale-ends.ts';
import { allOpinionsOf, levelsOf, opinionsTable, type Level, type Opinion } from './opinions.ts';

type Protocol = ProtocolOf<Mushra>;
type Rating = Opinion & Record<'sound' | 'place' | 'rating', number>;

const RANGE = { min: 0, max: 100 };

function levelFindings(
  protocol: Protocol,
  { at, level, panel }: Level,
): { figure: Plot; table: TextTable; sounds: object[] } {
  const names = soundNamesOf(protocol);
  const ratings = panel.map((trials) => trials.map((trial) => ratingsIn(protocol, trial)));
  const sounds = names.map((name, sound) => {
    const byListener = ratings.map((own) => own.map((each) => each[sound]));
    const [all, means] = [byListener.flat(), byListener.map(mean)];
    const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantile(all, share));
    return {
      name,
      level,
      count: all.length,
      low,
      median,
      high,
      mean: mean(means),
      interval: tInterval(means),
    };
  });
  const medians = sounds.map(({ median, low, high }, x): Point => ({ x, y: median, low, high }));
  return {
    sounds,
    figure: {
      kind: 'plot',
      title: `Median ratings${at}`,
      caption:
        'Bars extend from the lower to the upper quartile of all ratings. The scale runs from bad (0 to 20) to excellent (80 to 100).',
      x: { label: 'Sound', categories: names },
      y: { label: 'Rating (points)', ...RANGE },
      series: [
        { kind: 'scatter', label: 'Conditions', points: medians.slice(CONTROLS.length) },
        {
          kind: 'scatter',
          label: 'Reference and anchors',
          points: medians.slice(0, CONTROLS.length),
        },
      ],
    },
    table: {
      caption: `Ratings of every sound${at}, with 95 % confidence intervals of the mean over listeners`,
      headings: ['Sound', 'Ratings', 'Median', 'Quartiles', 'Mean', '95 % interval'],
      rows: sounds.map(({ name, count, low, median, high, mean: centre, interval }) => [
        name,
        String(count),
        fixed(median, 1),
        `${fixed(low, 1)} … ${fixed(high, 1)}`,
        fixed(centre, 1),
        interval ? `${fixed(interval.low, 1)} … ${fixed(interval.high, 1)}` : MISSING,
      ]),
      notes: intervalNotes(sounds, RANGE),
    },
  };
}

export function mushraFindings(results: StudyResults): Findings {
  const protocol = results.protocol as Protocol;
  const levels = levelsOf(results).map((level) => ({
    name: `mushra${level.suffix}`,
    ...levelFindings(protocol, level),
  }));
  const [opinions, names] = [allOpinionsOf(results), soundNamesOf(protocol)];
  const rows = opinions.flatMap((opinion) => {
    const order = orderIn(protocol, opinion.trial);
    return ratingsIn(protocol, opinion.trial).map((rating, sound) => ({
      ...opinion,
      sound,
      place: order.indexOf(sound) + 1,
      rating,
    }));
  });
  // prettier-ignore
  const columns: Columns<Rating> = {
    sound: ['The condition’s name, or that of the hidden reference or an anchor.', ({ sound }) => names[sound]],
    role: ['The role of the sound: condition, reference, mid anchor or low anchor.', ({ sound }) => CONTROLS.at(sound)?.role ?? 'condition'],
    place: ['The position of the sound on the screen, where 1 is A.', ({ place }) => place],
    rating: ['The rating, from 0 (bad) to 100 (excellent).', ({ rating }) => rating],
    ...factorColumns(results.allSessions, ({ sound }: Rating) => (sound < CONTROLS.length ? null : sound - CONTROLS.length)),
  };
  return {
    figures: levels.map(({ name, figure }) => ({ name, figure })),
    tables: levels.map(({ table }) => table),
    statistics: { sounds: levels.flatMap(({ sounds }) => sounds) },
    files: { 'ratings.csv': opinionsTable(results, columns, rows) },
  };
}
