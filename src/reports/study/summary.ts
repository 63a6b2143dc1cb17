// Results as words, tables and figures. The page, the HTML report and the command all show this.
import { maskerWarningsOf } from '../../formats/study/bundled.ts';
import type { Interval } from '../../stats/statistics.ts';
import { conditionNameIn } from '../../study/conditions.ts';
import { contrastNameOf, inSentence, SCORE, type MeasureWords } from '../../study/measure.ts';
import { procedureOf } from '../../study/plan.ts';
import { FLAGS, type Flag } from '../../study/procedures/track.ts';
import {
  measuresOf,
  trackValueOf,
  type MeasureResults,
  type StudyResults,
} from '../../study/results.ts';
import { taskOf } from '../../study/tasks/table.ts';
import type { Figure, Plot } from '../figure.ts';
import type { TextTable } from '../text-table.ts';
import { exclusionTables, exclusionText } from './exclusion-text.ts';
import {
  conditionsFigure,
  decimalsFor,
  differencesFigure,
  psychometricFigure,
  titled,
  tracksFigure,
} from './figures.ts';
import type { Findings } from './findings.ts';
import { methodsOf } from './methods.ts';
import { MISSING, numberText, pText } from './number-cells.ts';
import { statementOf } from './statement.ts';
import { findingsOf } from './tasks/table.ts';

const SIMULATED = 'These sessions are simulated. No person heard anything or gave these answers.';

export interface StudySummary extends Findings {
  readonly statement: readonly string[];
  readonly notices: readonly string[];
  readonly trackTable: TextTable;
  /** One for each session of an adaptive study. */
  readonly trackFigures: readonly Plot[];
  readonly methods: string;
}

/** A threshold may be in any unit, and so of any size. */
function valueText(
  { measure, unit }: MeasureWords,
  value: number | undefined,
  decimals = 2,
): string {
  const isSized = measure === 'threshold' && unit !== 'dB' && value !== undefined;
  return numberText(value, isSized ? decimalsFor(value) : decimals);
}

function intervalText(words: MeasureWords, interval: Interval | undefined): string {
  return interval
    ? `${valueText(words, interval.low)} … ${valueText(words, interval.high)}`
    : MISSING;
}

function tablesOf(results: MeasureResults, baseline: string): TextTable[] {
  const { name, unit, differenceUnit, scale, listeners, conditions, comparisons } = results;
  const [meanName, sdName, against] =
    scale === 'log' ? ['Geometric mean', 'Geometric SD', 'over'] : ['Mean', 'SD', 'minus'];
  if (listeners.length === 0) return [];
  if (listeners.length === 1) {
    const columns = comparisons.length > 0 ? 3 : 2;
    const rows = conditions.map(({ condition, mean }) =>
      [
        condition,
        valueText(results, mean),
        valueText(results, comparisons.find((each) => each.condition === condition)?.mean),
      ].slice(0, columns),
    );
    return [
      {
        caption: `${name} of ${listeners[0].listener}`,
        headings: [
          'Condition',
          titled(name, unit),
          titled(contrastNameOf(results), differenceUnit),
        ].slice(0, columns),
        rows,
      },
    ];
  }
  return [
    {
      caption: titled(`${name} by condition`, unit),
      headings: ['Condition', 'Listeners', meanName, sdName, '95 % interval'],
      rows: conditions.map(({ condition, n, mean, sd, interval }) => [
        condition,
        String(n),
        valueText(results, mean),
        valueText(results, sd),
        intervalText(results, interval),
      ]),
    },
    {
      caption: titled(`${name} ${against} that of ${baseline}`, differenceUnit),
      headings: ['Condition', 'Pairs', meanName, '95 % interval', 't', 'p', 'Holm p'],
      rows: comparisons.map(({ condition, n, mean, interval, t, p, holmP }) => [
        condition,
        String(n),
        valueText(results, mean),
        intervalText(results, interval),
        numberText(t),
        pText(p),
        pText(holmP),
      ]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

function trackTableOf({ protocol, tracks }: StudyResults): TextTable {
  const measures = taskOf(protocol).comparesConditions ? [] : measuresOf(protocol);
  const titles = measures.map(({ name, unit }) => titled(name, unit));
  return {
    caption: 'Every track',
    headings: ['Listener', 'Track', 'Condition', ...titles, 'In quiet (%)', 'Flags'],
    rows: tracks.map((track) => [
      track.session.listener,
      String(track.number),
      conditionNameIn(protocol, track.condition) ?? 'all',
      ...measures.map((measure) =>
        valueText(measure, trackValueOf(measure, track, track.condition!), 1),
      ),
      numberText(track.quietShare === undefined ? undefined : 100 * track.quietShare, 0),
      track.flags.join(', ') || 'none',
    ]),
  };
}

function flagNotices({ tracks, measures }: StudyResults): string[] {
  const effects = measures.map(({ measure, name }) =>
    measure === SCORE.measure ? 'the score still counted' : `no ${inSentence(name)}`,
  );
  return (Object.keys(FLAGS) as Flag[]).flatMap((flag) => {
    const count = tracks.filter(({ flags }) => flags.includes(flag)).length;
    if (count === 0 || flag === 'incomplete') return [];
    return `${count} of ${tracks.length} tracks ${count === 1 ? 'is' : 'are'} flagged “${flag}”, with ${effects.toReversed().join(' and ')}: ${FLAGS[flag]}.`;
  });
}

function noticesOf(results: StudyResults): string[] {
  const { allSessions, sessions, notices, protocol } = results;
  return [
    ...(allSessions[0].isSimulated ? [SIMULATED] : []),
    ...(sessions.length < allSessions.length ? [exclusionText(results)] : []),
    ...notices,
    ...maskerWarningsOf(protocol),
    ...flagNotices(results),
  ];
}

function figuresOf({ protocol, measures, tracks }: StudyResults): StudySummary['figures'] {
  const figures = measures.flatMap((results) => {
    const name = results.name.toLowerCase().replaceAll(' ', '-');
    return [
      results.conditions.some(({ n }) => n > 0) && { name, figure: conditionsFigure(results) },
      results.comparisons.some(({ n }) => n > 1) && {
        name: `${name}-differences`,
        figure: differencesFigure(results, protocol.baseline),
      },
    ];
  });
  const hasCurves = tracks.some(
    ({ track }) => !track.next && track.tallies.filter(({ total }) => total > 0).length > 1,
  );
  return [
    ...figures,
    hasCurves && { name: 'psychometric', figure: psychometricFigure(protocol, tracks) },
  ].filter((entry) => entry !== false);
}

function trackFiguresOf({ protocol, sessions, tracks }: StudyResults): Plot[] {
  const procedure = procedureOf(protocol);
  if (procedure.kind !== 'adaptive') return [];
  return sessions
    .map((own) =>
      tracksFigure(
        tracks.filter(({ session }) => session === own),
        procedure,
      ),
    )
    .filter(({ series }) => series.length > 0);
}

export function summaryOf(results: StudyResults): StudySummary {
  const {
    figures = [],
    tables = [],
    files = {},
    schedule,
    analysis,
  } = results.sessions.length > 0 ? findingsOf(results) : {};
  const marked = <Kind extends Figure>(figure: Kind): Kind =>
    results.allSessions[0].isSimulated
      ? { ...figure, title: `${figure.title} (simulated)` }
      : figure;
  return {
    statement: statementOf(results),
    notices: noticesOf(results),
    figures: [...figuresOf(results), ...figures].map((each) => ({
      ...each,
      figure: marked(each.figure),
    })),
    tables: [
      ...results.measures.flatMap((measure) => tablesOf(measure, results.protocol.baseline)),
      ...tables,
      ...exclusionTables(results),
    ],
    files,
    schedule,
    trackTable: trackTableOf(results),
    trackFigures: trackFiguresOf(results).map(marked),
    methods: [methodsOf(results), analysis].filter(Boolean).join(' '),
  };
}

/** The statistics as plain data. What is undefined is null. */
export function statisticsJson(results: StudyResults): string {
  const { protocol, measures, allSessions, exclusions } = results;
  const statistics = {
    name: protocol.name,
    baseline: protocol.baseline,
    simulated: allSessions[0].isSimulated ?? false,
    measures,
    exclusions: exclusions.map(({ sessions, ...words }) => ({
      ...words,
      sessions: sessions.map(({ id, listener }) => ({ id, listener })),
    })),
    notices: noticesOf(results),
  };
  return `${JSON.stringify(statistics, (_, value) => value ?? null, 2)}\n`;
}
