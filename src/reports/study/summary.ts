// Results as words, tables and figures. The page, the HTML report and the command all show this.
import { groupBy } from '../../base/group-by.ts';
import { maskerWarningsOf } from '../../formats/study/bundled.ts';
import type { Interval } from '../../stats/statistics.ts';
import { conditionNameIn } from '../../study/conditions.ts';
import { contrastNameOf, inSentence, RAU, SCORE, type MeasureWords } from '../../study/measure.ts';
import { procedureOf } from '../../study/plan.ts';
import { FLAGS, type Flag } from '../../study/procedures/track.ts';
import type { Protocol } from '../../study/protocol.ts';
import {
  measuresOf,
  placesWith,
  trackValueOf,
  type MeasureResults,
  type StudyResults,
  type TrackRecord,
} from '../../study/results.ts';
import { taskOf } from '../../study/tasks/table.ts';
import type { Figure, Plot } from '../figure.ts';
import type { TextTable } from '../text-table.ts';
import { anovaTables } from './anova-text.ts';
import { exclusionTables, exclusionText } from './exclusion-text.ts';
import {
  conditionsFigure,
  differencesFigure,
  psychometricFigure,
  titled,
  tracksFigure,
} from './figures.ts';
import type { Findings } from './findings.ts';
import { methodsOf } from './methods.ts';
import { MISSING, numberText, pText, valueText } from './number-cells.ts';
import {
  inGroups,
  inPanels,
  interactionFigures,
  MOST_IN_A_FIGURE,
  named,
  numbered,
} from './panels.ts';
import { differenceRangeOf, intervalNotes } from './scale-ends.ts';
import { statementOf } from './statement.ts';
import { findingsOf } from './tasks/table.ts';

const SIMULATED = 'These sessions are simulated. No person heard anything or gave these answers.';

export interface StudySummary extends Findings {
  readonly statement: readonly string[];
  readonly notices: readonly string[];
  readonly trackTable: TextTable;
  /** Those of each session of an adaptive study. */
  readonly trackFigures: readonly Plot[];
  readonly methods: string;
}

function intervalText(words: MeasureWords, interval: Interval | undefined): string {
  return interval
    ? `${valueText(words, interval.low)} … ${valueText(words, interval.high)}`
    : MISSING;
}

function tablesOf(results: MeasureResults): TextTable[] {
  const { name, unit, differenceUnit, scale, baseline, listeners, conditions, comparisons } =
    results;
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
      notes: intervalNotes(conditions, results.range),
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
      notes: intervalNotes(comparisons, differenceRangeOf(results.range)),
    },
  ].filter(({ rows }) => rows.length > 0);
}

function trackTableOf({ protocol, tracks }: StudyResults): TextTable {
  const measures = taskOf(protocol).comparesConditions ? [] : measuresOf(protocol);
  const hasQuiet = protocol.quietTrials > 0;
  const titles = measures.map(({ name, unit }) => titled(name, unit));
  return {
    caption: 'Every track',
    headings: [
      'Listener',
      'Track',
      'Condition',
      ...titles,
      ...(hasQuiet ? ['In quiet (%)'] : []),
      'Flags',
    ],
    rows: tracks.map((track) => [
      track.session.listener,
      String(track.number),
      conditionNameIn(protocol, track.condition) ?? 'all',
      ...measures.map((measure) =>
        valueText(measure, trackValueOf(measure, track, track.condition!), 1),
      ),
      ...(hasQuiet ? [numberText(track.quietShare && 100 * track.quietShare, 0)] : []),
      track.flags.join(', ') || 'none',
    ]),
  };
}

function flagNotices({ protocol, tracks }: StudyResults): string[] {
  return (Object.keys(FLAGS) as Flag[]).flatMap((flag) => {
    const flagged = tracks.filter(({ flags }) => flags.includes(flag));
    const count = flagged.length;
    if (count === 0 || flag === 'incomplete') return [];
    const effects = measuresOf(protocol)
      .filter((measure) =>
        placesWith(protocol, measure).some((at) =>
          flagged.some(({ condition }) => (condition ?? at) === at),
        ),
      )
      .map(({ measure, name }) =>
        measure === SCORE.measure ? 'the score still counted' : `no ${inSentence(name)}`,
      );
    return `${count} of ${tracks.length} tracks ${count === 1 ? 'is' : 'are'} flagged “${flag}”, with ${effects.toReversed().join(' and ')}: ${FLAGS[flag]}.`;
  });
}

function noticesOf(results: StudyResults): string[] {
  const { allSessions, exclusions, notices, protocol } = results;
  return [
    ...(allSessions[0].isSimulated ? [SIMULATED] : []),
    ...(exclusions.some(({ sessions }) => sessions.length > 0) ? [exclusionText(results)] : []),
    ...notices,
    ...maskerWarningsOf(protocol),
    ...flagNotices(results),
  ];
}

/** The arcsine score would only repeat the score's. With many crossed conditions, the interaction plots show all. */
function measureFigures(protocol: Protocol, results: MeasureResults): Findings['figures'] {
  if (results.measure === RAU.measure || results.conditions.every(({ n }) => n === 0)) return [];
  const name = results.name.toLowerCase().replaceAll(' ', '-');
  const conditions = placesWith(protocol, results).map((at) => protocol.conditions[at]);
  const interactions = named(`${name}-interaction`, interactionFigures(results, conditions));
  if (interactions.length > 0 && conditions.length > MOST_IN_A_FIGURE) return interactions;
  const hasDifferences = results.comparisons.some(({ n }) => n > 1);
  return [
    ...interactions,
    ...named(name, inPanels(conditionsFigure(results))),
    ...named(`${name}-differences`, hasDifferences ? inPanels(differencesFigure(results)) : []),
  ];
}

/** In as many panels as their conditions need. */
function panelsOf(tracks: readonly TrackRecord[], draw: (some: TrackRecord[]) => Plot): Plot[] {
  const conditions = [...new Set(tracks.map(({ condition }) => condition))].sort((a, b) => a! - b!);
  const groups = conditions.length > 0 ? inGroups(conditions) : [];
  return numbered(
    groups.map((own) => draw(tracks.filter(({ condition }) => own.includes(condition)))),
  );
}

function figuresOf({ protocol, measures, tracks }: StudyResults): Findings['figures'] {
  const curves = tracks.filter(
    ({ track }) => !track.next && track.tallies.filter(({ total }) => total > 0).length > 1,
  );
  return [
    ...measures.flatMap((results) => measureFigures(protocol, results)),
    ...named(
      'psychometric',
      panelsOf(curves, (some) => psychometricFigure(protocol, some)),
    ),
  ];
}

function trackFiguresOf({ protocol, tracks }: StudyResults): Plot[] {
  const procedure = procedureOf(protocol);
  if (procedure.kind !== 'adaptive') return [];
  const begun = tracks.filter(({ track }) => track.levels.length > 1);
  return [...groupBy(begun, ({ session }) => session).values()].flatMap((own) =>
    panelsOf(own, (some) => tracksFigure(some, procedure)),
  );
}

export function summaryOf(results: StudyResults): StudySummary {
  const { figures = [], tables = [], files = {}, schedule, analysis } = findingsOf(results);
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
      ...results.measures.flatMap((measure) => [...tablesOf(measure), ...anovaTables(measure)]),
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
    ...findingsOf(results).statistics,
    exclusions: exclusions.map(({ sessions, ...words }) => ({
      ...words,
      sessions: sessions.map(({ id, listener }) => ({ id, listener })),
    })),
    notices: noticesOf(results),
  };
  return `${JSON.stringify(statistics, (_, value) => value ?? null, 2)}\n`;
}
