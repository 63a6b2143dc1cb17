// Results as words, tables and figures. The page, the HTML report and the command all show this.
import { fixed } from '../../base/number-text.ts';
import { maskerWarningsOf } from '../../formats/study/bundled.ts';
import type { Interval } from '../../stats/statistics.ts';
import type { MeasureResults, StudyResults } from '../../study/results.ts';
import { FLAGS, type Flag } from '../../study/track.ts';
import type { Plot } from '../figure.ts';
import {
  conditionsFigure,
  differencesFigure,
  MEASURE_WORDS,
  psychometricFigure,
  tracksFigure,
} from './figures.ts';
import { methodsOf } from './methods.ts';
import { statementOf } from './statement.ts';

const MISSING = '–';
const SMALLEST_P = 0.001;

export interface TextTable {
  readonly caption: string;
  readonly headings: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface StudySummary {
  readonly statement: readonly string[];
  readonly notices: readonly string[];
  /** Each with the name of its file. */
  readonly figures: readonly { readonly name: string; readonly figure: Plot }[];
  readonly tables: readonly TextTable[];
  readonly trackTable: TextTable;
  /** One for each session of an adaptive study. */
  readonly trackFigures: readonly Plot[];
  readonly methods: string;
}

function numberText(value: number | undefined, decimals = 2): string {
  return value === undefined ? MISSING : fixed(value, decimals);
}

function intervalText(interval: Interval | undefined): string {
  return interval ? `${fixed(interval.low, 2)} … ${fixed(interval.high, 2)}` : MISSING;
}

function pText(p: number | undefined): string {
  return p !== undefined && p < SMALLEST_P ? `< ${SMALLEST_P}` : numberText(p, 3);
}

function tablesOf(
  { measure, listeners, conditions, comparisons }: MeasureResults,
  baseline: string,
): TextTable[] {
  const { name, unit, differenceUnit } = MEASURE_WORDS[measure];
  if (listeners.length === 1) {
    const rows = conditions.map(({ condition, mean }) => [
      condition,
      numberText(mean),
      numberText(comparisons.find((each) => each.condition === condition)?.mean),
    ]);
    return [
      {
        caption: `${name} of ${listeners[0].listener}`,
        headings: ['Condition', `${name} (${unit})`, `Difference (${differenceUnit})`],
        rows,
      },
    ];
  }
  return [
    {
      caption: `${name} by condition (${unit})`,
      headings: ['Condition', 'Listeners', 'Mean', 'SD', '95 % interval'],
      rows: conditions.map(({ condition, n, mean, sd, interval }) => [
        condition,
        String(n),
        numberText(mean),
        numberText(sd),
        intervalText(interval),
      ]),
    },
    {
      caption: `${name} minus that of ${baseline} (${differenceUnit})`,
      headings: ['Condition', 'Pairs', 'Mean', '95 % interval', 't', 'p', 'Holm p'],
      rows: comparisons.map(({ condition, n, mean, interval, t, p, holmP }) => [
        condition,
        String(n),
        numberText(mean),
        intervalText(interval),
        numberText(t),
        pText(p),
        pText(holmP),
      ]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

function trackTableOf({ protocol, tracks, measures }: StudyResults): TextTable {
  const titles = measures.map(
    ({ measure }) => `${MEASURE_WORDS[measure].name} (${MEASURE_WORDS[measure].unit})`,
  );
  return {
    caption: 'Every track',
    headings: ['Listener', 'Track', 'Condition', ...titles, 'In quiet (%)', 'Flags'],
    rows: tracks.map((track) => [
      track.session.listener,
      String(track.number),
      protocol.conditions[track.condition].name,
      ...measures.map(({ measure }) => numberText(track[measure], 1)),
      numberText(track.quietShare === undefined ? undefined : 100 * track.quietShare, 0),
      track.flags.join(', ') || 'none',
    ]),
  };
}

function flagNotices({ tracks, measures }: StudyResults): string[] {
  const effects = measures.map(({ measure }) =>
    measure === 'srtDb' ? 'no SRT' : 'the score still counted',
  );
  return (Object.keys(FLAGS) as Flag[]).flatMap((flag) => {
    const count = tracks.filter(({ flags }) => flags.includes(flag)).length;
    if (count === 0 || flag === 'incomplete') return [];
    return `${count} of ${tracks.length} tracks ${count === 1 ? 'is' : 'are'} flagged “${flag}”, with ${effects.toReversed().join(' and ')}: ${FLAGS[flag]}.`;
  });
}

function noticesOf(results: StudyResults): string[] {
  return [...results.notices, ...maskerWarningsOf(results.protocol), ...flagNotices(results)];
}

function figuresOf({ protocol, measures, tracks }: StudyResults): StudySummary['figures'] {
  const figures = measures.flatMap((results) => {
    const name = MEASURE_WORDS[results.measure].name.toLowerCase();
    return [
      results.conditions.some(({ n }) => n > 0) && { name, figure: conditionsFigure(results) },
      results.comparisons.some(({ n }) => n > 1) && {
        name: `${name}-differences`,
        figure: differencesFigure(results, protocol.baseline),
      },
    ];
  });
  const hasCurves = tracks.some(({ track }) => !track.next && track.tallies.length > 1);
  return [
    ...figures,
    hasCurves && { name: 'psychometric', figure: psychometricFigure(protocol, tracks) },
  ].filter((entry) => entry !== false);
}

function trackFiguresOf({ protocol: { procedure }, sessions, tracks }: StudyResults): Plot[] {
  if (procedure.kind !== 'adaptive') return [];
  return sessions
    .map((own) =>
      tracksFigure(
        tracks.filter(({ session }) => session === own),
        procedure.averageFrom,
      ),
    )
    .filter(({ series }) => series.length > 0);
}

export function summaryOf(results: StudyResults): StudySummary {
  return {
    statement: statementOf(results),
    notices: noticesOf(results),
    figures: figuresOf(results),
    tables: results.measures.flatMap((measure) => tablesOf(measure, results.protocol.baseline)),
    trackTable: trackTableOf(results),
    trackFigures: trackFiguresOf(results),
    methods: methodsOf(results),
  };
}

/** The statistics as plain data. What is undefined is null. */
export function statisticsJson(results: StudyResults): string {
  const { protocol, measures } = results;
  const notices = noticesOf(results);
  const statistics = { name: protocol.name, baseline: protocol.baseline, measures, notices };
  return `${JSON.stringify(statistics, (_, value) => value ?? null, 2)}\n`;
}
