import { counted, fixed, plain } from '../../../base/phrases.ts';
import { chosenFor } from '../../../chain/settings/edit.ts';
import { resolveEars, SIDES } from '../../../chain/settings/resolve.ts';
import { tunedPartOf, type TunedSchedule } from '../../../experiments/tuned-schedule.ts';
import { maskerLabelOf } from '../../../formats/study/bundled.ts';
import type { Columns } from '../../../formats/study/tidy-table.ts';
import { quantile } from '../../../stats/statistics.ts';
import type { ProtocolOf } from '../../../study/design.ts';
import { maskersOf } from '../../../study/plan.ts';
import type { StudyResults } from '../../../study/results.ts';
import {
  adjustedIn,
  choiceIn,
  conditionIn,
  isComparison,
  LAMBDAS,
  medianLambda,
  optionsIn,
  startIn,
  type Tuning,
} from '../../../study/tasks/ratings/tuning.ts';
import type { Plot, Series } from '../../figure.ts';
import type { TextTable } from '../../text-table.ts';
import { materialWords } from '../../tuning-words.ts';
import type { Findings } from '../findings.ts';
import { allOpinionsOf, levelsOf, opinionsTable, type Level, type Opinion } from './opinions.ts';

type Protocol = ProtocolOf<Tuning>;

interface Tuned {
  readonly snrDb: number;
  /** The median of `choices`. */
  readonly lambda: number;
  /** Each listener's median or, with one listener, each adjustment. */
  readonly choices: readonly number[];
  /** For each comparison, whether the listener's own λ was chosen. */
  readonly wins: readonly boolean[];
}

function tunedAt({ panel }: Level): Tuned {
  const adjusted = panel.map(adjustedIn);
  const choices = panel.length > 1 ? adjusted.map(medianLambda) : adjusted[0];
  const comparisons = panel.flat().filter(isComparison);
  const wins = comparisons.map((trial) => choiceIn(trial) !== null);
  return { snrDb: panel[0][0].snrDb!, lambda: medianLambda(choices), choices, wins };
}

function figureOf(tuned: readonly Tuned[], listeners: number): Plot {
  const choices: Series = {
    kind: 'scatter',
    label: listeners > 1 ? 'A listener’s median' : 'An adjustment',
    colour: 'faint',
    points: tuned.flatMap(({ snrDb, choices: all }) => all.map((y) => ({ x: snrDb, y }))),
  };
  const points = tuned.map(({ snrDb, lambda }) => ({ x: snrDb, y: lambda, emphasised: true }));
  return {
    kind: 'plot',
    title: 'λ chosen by ear',
    caption: `Each grey point is ${choices.label.toLowerCase()}, and the line joins their medians. This is a preference, not a measure of intelligibility.`,
    x: { label: 'SNR (dB)' },
    y: { label: 'λ', min: 0, max: LAMBDAS.at(-1)! },
    series: [choices, { kind: 'line', label: 'Median', colour: 0, points }],
  };
}

function tableOf(tuned: readonly Tuned[], listeners: number): TextTable {
  return {
    caption: 'λ at each SNR. With few comparisons, one side can win by chance.',
    headings: [
      'SNR (dB)',
      'Median λ',
      listeners > 1 ? 'Quartiles of listeners' : 'Adjustments',
      'Preferred to ACE',
    ],
    rows: tuned.map(({ snrDb, lambda, choices, wins }) => [
      plain(snrDb),
      plain(lambda),
      listeners > 1
        ? [0.25, 0.75].map((share) => fixed(quantile(choices, share), 2)).join(' … ')
        : choices.map((choice) => fixed(choice, 2)).join(', '),
      `${wins.filter(Boolean).length} of ${wins.length}`,
    ]),
  };
}

function scheduleOf(protocol: Protocol, tuned: readonly Tuned[], listeners: number): TunedSchedule {
  const [{ settings }] = protocol.conditions;
  const ear = resolveEars(settings).findIndex(
    ({ hearing, sparse }) => hearing === 'implant' && sparse,
  );
  const material = materialWords(
    protocol.task.recordings.map(({ name }) => name),
    maskersOf(protocol).map(maskerLabelOf),
  );
  return {
    source: `tuning by ear${listeners > 1 ? ` (${counted(listeners, 'listener')})` : ''}, on ${material}`,
    settings: tunedPartOf(chosenFor(settings, SIDES[ear])),
    points: tuned.map(({ snrDb, lambda }) => ({ snrDb, lambda })),
  };
}

export function tuningFindings(results: StudyResults): Partial<Findings> {
  const protocol = results.protocol as Protocol;
  const opinions = allOpinionsOf(results);
  // prettier-ignore
  const columns: Columns<Opinion> = {
    condition: ['The condition, which determined the masker and the scene.', ({ trial }) => protocol.conditions[conditionIn(trial)].name],
    task: ['The kind of trial: adjust, or compare with ACE.', ({ trial }) => (isComparison(trial) ? 'compare' : 'adjust')],
    start_lambda: ['The starting position of the control. Empty in a comparison.', ({ trial }) => (isComparison(trial) ? undefined : optionsIn(trial)[startIn(trial)])],
    strategy: ['What was chosen: sparse-nmf or ace.', ({ trial }) => (choiceIn(trial) === null ? 'ace' : 'sparse-nmf')],
    lambda: ['The λ that was chosen. Empty for ACE.', ({ trial }) => choiceIn(trial)],
  };
  const files = { 'tuning-by-ear.csv': opinionsTable(results, columns, opinions) };
  const levels = levelsOf(results);
  if (levels.length === 0) return { files };
  const [tuned, listeners] = [levels.map(tunedAt), levels[0].panel.length];
  return {
    figures: [{ name: 'lambda', figure: figureOf(tuned, listeners) }],
    tables: [tableOf(tuned, listeners)],
    files,
    analysis:
      listeners > 1 ? 'The λ at each SNR is the median of the listeners’ medians.' : undefined,
    schedule: scheduleOf(protocol, tuned, listeners),
  };
}
