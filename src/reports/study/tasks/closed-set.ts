// Confusion matrices and transmitted information, by condition.
import { fixed, plain, rangeText } from '../../../base/phrases.ts';
import { groupBy } from '../../../base/group-by.ts';
import { rounded, tidyTable, type Columns } from '../../../formats/study/tidy-table.ts';
import { sum } from '../../../stats/statistics.ts';
import { procedureOf } from '../../../study/plan.ts';
import { variedBy } from '../../../study/procedures/procedure.ts';
import type { StudyResults } from '../../../study/results.ts';
import { listenerCountOf } from '../../../study/session.ts';
import { confusionsOf, type Confusions } from '../../../study/tasks/closed-set/confusions.ts';
import { closedSetOf, type ClosedSetFields } from '../../../study/tasks/closed-set/table.ts';
import type { HeatMap, Plot } from '../../figure.ts';
import { matrixFigure } from '../../matrix-figure.ts';
import type { TextTable } from '../../text-table.ts';
import type { Findings } from '../findings.ts';
import { numberText } from '../number-cells.ts';
import { inPanels, named } from '../panels.ts';

const HELD_BY_STAIRCASE =
  'A staircase keeps every condition near the same score, so the transmitted information shows the kind of errors, and not which condition is better.';

/** One slot in one condition. */
interface Matrix extends Confusions {
  readonly condition: string;
  /** For its figure's file. */
  readonly name: string;
  readonly listeners: number;
  readonly trials: number;
  readonly poolsLevels: boolean;
  readonly isSimulated: boolean;
}
type CellRow = Matrix & { readonly stimulus: number; readonly response: number };
type FeatureRow = Matrix & Confusions['information'][number];

// prettier-ignore
const MATRIX_COLUMNS: Columns<Matrix> = {
  condition: ['The name of the condition. Its finished tracks are pooled over listeners and levels, without excluded sessions.', ({ condition }) => condition],
  slot: ['The position of the word in a matrix sentence.', ({ slot }) => slot.name],
  listeners: ['The number of listeners in the confusion matrix.', ({ listeners }) => listeners],
  trials: ['The number of trials in the confusion matrix.', ({ trials }) => trials],
  simulated: ['1 for simulated listeners, and 0 for people.', ({ isSimulated }) => Number(isSimulated)],
};

// prettier-ignore
const CELL_COLUMNS: Columns<CellRow> = {
  ...MATRIX_COLUMNS,
  stimulus: ['The label that was presented. Read it as text.', ({ slot, stimulus }) => slot.labels[stimulus]],
  response: ['The label that was chosen. Read it as text.', ({ slot, response }) => slot.labels[response]],
  count: ['The number of times that the stimulus received that response.', ({ counts, stimulus, response }) => counts[stimulus][response]],
  percent: ['That number as a percentage of the trials with the stimulus.', ({ counts, stimulus, response }) => rounded((100 * counts[stimulus][response]) / sum(counts[stimulus]))],
};

// prettier-ignore
const FEATURE_COLUMNS: Columns<FeatureRow> = {
  ...MATRIX_COLUMNS,
  feature: ['A feature, or “overall” for the labels themselves.', ({ feature }) => feature],
  input_bits: ['The entropy of the presented stimuli, for that feature.', ({ inputBits }) => rounded(inputBits)],
  transmitted_bits: ['The transmitted information. It is overestimated when there are few trials.', ({ bits }) => rounded(bits)],
  transmitted_percent: ['The transmitted information as a percentage of the input entropy. Empty if the feature has only one class.', (row) => rounded(percentOf(row))],
};

function percentOf({ share }: FeatureRow): number | undefined {
  return share === undefined ? undefined : 100 * share;
}

function matricesOf({ protocol, tracks, sessions }: StudyResults): Matrix[] {
  const set = closedSetOf(protocol.task as ClosedSetFields);
  return protocol.conditions.flatMap(({ name: condition }, index) => {
    const finished = tracks.filter((each) => each.condition === index && !each.track.next);
    if (finished.length === 0) return [];
    const trials = finished.flatMap((each) => each.trials);
    return confusionsOf(set, trials).map((confusions, slot) => ({
      ...confusions,
      condition,
      name: `confusions-${index + 1}${set.slots.length > 1 ? `-slot-${slot + 1}` : ''}`,
      listeners: listenerCountOf(finished.map(({ session }) => session)),
      trials: sum(confusions.counts.flat()),
      poolsLevels: variedBy(procedureOf(protocol, index)) !== undefined,
      isSimulated: sessions[0].isSimulated ?? false,
    }));
  });
}

function confusionsFigure({ condition, slot, counts, poolsLevels }: Matrix): HeatMap {
  const { name, labels } = slot;
  const title = `Confusions: ${condition}${name && `, ${name}`}`;
  const figure = matrixFigure({ title, stimuli: labels, responses: labels, counts });
  const pooled = poolsLevels ? ' All levels of the procedure are pooled.' : '';
  return {
    ...figure,
    caption: `${figure.caption} Chance is ${plain(100 / labels.length, 1)} %.${pooled}`,
  };
}

function featureNameOf({ slot, feature, information }: FeatureRow): string {
  if (!slot.name) return feature;
  return information.length > 1 ? `${slot.name}: ${feature}` : slot.name;
}

function informationFigure(rows: readonly FeatureRow[], caution: string): Plot {
  const categories = [...new Set(rows.map(({ condition }) => condition))];
  return {
    kind: 'plot',
    title: 'Transmitted information',
    caption: `The information is computed from the pooled confusion matrix of each condition. It is overestimated with few trials, so compare only matrices with the same number of trials.${caution}`,
    x: { label: 'Condition', categories },
    y: { label: 'Share of the input (%)', min: 0, max: 100 },
    series: [...groupBy(rows, featureNameOf)].map(([label, own]) => ({
      kind: 'line',
      label,
      points: own.map((row, x) => ({ x, y: percentOf(row) ?? null })),
    })),
  };
}

function informationTable(rows: readonly FeatureRow[]): TextTable {
  return {
    caption: 'Transmitted information',
    headings: ['Condition', 'Feature', 'Trials', 'Input (bits)', 'Transmitted (bits)', 'Share (%)'],
    rows: rows.map((row) => [
      row.condition,
      featureNameOf(row),
      String(row.trials),
      fixed(row.inputBits, 2),
      fixed(row.bits, 2),
      numberText(percentOf(row), 1),
    ]),
  };
}

export function closedSetFindings(results: StudyResults): Partial<Findings> {
  const matrices = matricesOf(results);
  if (matrices.length === 0) return {};
  const features = matrices.flatMap((matrix) =>
    matrix.information.map((each) => ({ ...matrix, ...each })),
  );
  const cells = matrices.flatMap((matrix) =>
    matrix.counts.flatMap((row, stimulus) =>
      row.map((_, response) => ({ ...matrix, stimulus, response })),
    ),
  );
  const levelsText = matrices.some(({ poolsLevels }) => poolsLevels) ? ' and all levels' : '';
  const caution = results.protocol.procedure.kind === 'adaptive' ? ` ${HELD_BY_STAIRCASE}` : '';
  return {
    figures: [
      ...named('information', inPanels(informationFigure(features, caution))),
      ...matrices.map((matrix) => ({ name: matrix.name, figure: confusionsFigure(matrix) })),
    ],
    analysis: `Transmitted information (Miller and Nicely, 1955) was computed from each condition’s confusions, pooled over finished tracks${levelsText} (${rangeText(matrices.map(({ trials }) => trials))} trials per matrix), without correction for its upward bias in small samples.${caution}`,
    tables: [informationTable(features)],
    files: {
      'confusions.csv': tidyTable(CELL_COLUMNS, cells),
      'information.csv': tidyTable(FEATURE_COLUMNS, features),
    },
  };
}
