// Figures that stay readable with many conditions: panels on one scale, and interaction plots.
import { combinationsOf } from '../../base/combinations.ts';
import { groupBy } from '../../base/group-by.ts';
import type { StudyCondition } from '../../study/conditions.ts';
import { gridOf, levelInWords } from '../../study/factors.ts';
import type { MeasureResults } from '../../study/results.ts';
import type { Plot, ReferenceLine, Series } from '../figure.ts';
import { conditionsFigure, estimatePoint } from './figures.ts';
import type { Findings } from './findings.ts';
import { cutText } from './scale-ends.ts';

/** Chosen: a figure holds this many conditions, and more are shared among panels of fewer. */
export const MOST_IN_A_FIGURE = 12;
const MOST_IN_A_PANEL = 6;
const MOST_PANELS_IN_VIEW = 4;
/** How far apart the first and the last line are set, in steps of the axis, so that their bars do not hide each other. */
const SPREAD = 0.2;

export function inGroups<Item>(items: readonly Item[]): Item[][] {
  const count = items.length > MOST_IN_A_FIGURE ? Math.ceil(items.length / MOST_IN_A_PANEL) : 1;
  const edge = (at: number): number => Math.ceil((at * items.length) / count);
  return Array.from({ length: count }, (_, at) => items.slice(edge(at), edge(at + 1)));
}

export function numbered(panels: readonly Plot[]): Plot[] {
  const part = (at: number): string => (panels.length > 1 ? `, ${at + 1} of ${panels.length}` : '');
  return panels.map((panel, at) => ({ ...panel, title: panel.title + part(at) }));
}

/** A set of panels has numbered files. */
export function named(name: string, panels: readonly Plot[]): Findings['figures'] {
  return panels.map((figure, at) => ({
    name: panels.length > 1 ? `${name}-${at + 1}` : name,
    set: name,
    figure,
  }));
}

/** Matrices are set apart where they are so many that they would bury the statistics. */
export function withMatricesApart(
  figures: Findings['figures'],
): Record<'leading' | 'matrices', Findings['figures']> {
  const all = figures.filter(({ figure }) => figure.kind === 'heat-map');
  const matrices = all.length > MOST_IN_A_PANEL ? all : [];
  return { leading: figures.filter((each) => !matrices.includes(each)), matrices };
}

/** Each figure is alone, unless it is one of so many panels that a page shows one of them at a time. */
export function inSets(figures: Findings['figures']): Findings['figures'][] {
  return [...groupBy(figures, (each) => each.set ?? each).values()].flatMap((panels) =>
    panels.length > MOST_PANELS_IN_VIEW ? [panels] : panels.map((panel) => [panel]),
  );
}

function onOneScale(panels: Plot[]): Plot[] {
  if (panels.length === 1) return panels;
  const values = panels.flatMap(({ series, references = [] }) => [
    ...series.flatMap(({ points }) => points.flatMap(({ y, low, high }) => [y, low, high])),
    ...references.map(({ value }) => value),
  ]);
  const sorted = Float64Array.from(values.filter((value) => typeof value === 'number')).sort();
  const [least, most] = [sorted[0], sorted.at(-1)!];
  const margin = 0.05 * (most - least) || 1;
  const range = panels[0].y.logarithmic
    ? { min: least / 1.1, max: most * 1.1 }
    : { min: least - margin, max: most + margin };
  return panels.map((panel) => ({ ...panel, y: { ...range, ...panel.y } }));
}

/** For a plot whose x axis names conditions. */
export function inPanels(plot: Plot): Plot[] {
  const names = plot.x.categories!;
  const panels = inGroups([...names.keys()]).map((places) => ({
    ...plot,
    x: { ...plot.x, categories: places.map((at) => names[at]) },
    series: plot.series.map((each) => ({
      ...each,
      points: places.map((at, x) => ({ ...each.points[at], x })),
    })),
  }));
  return numbered(onOneScale(panels));
}

/**
 * The factor with the most levels lies along the axis, the next has a line a level, and any others have a panel
 * a combination. `conditions` are those of the results. There is none without two factors.
 */
export function interactionFigures(
  results: MeasureResults,
  conditions: readonly StudyCondition[],
): Plot[] {
  const ranked = gridOf(conditions)?.factors.toSorted((a, b) => b.levels.length - a.levels.length);
  if (!ranked || ranked.length < 2) return [];
  const [along, lines, ...rest] = ranked;
  const { cells } = gridOf(conditions, [...rest, lines, along])!;
  const references = results.conditions.flatMap(({ condition, mean }, at): ReferenceLine[] =>
    cells.includes(at) || mean === undefined ? [] : [{ axis: 'y', value: mean, label: condition }],
  );
  const panels = combinationsOf(rest.map(({ levels }) => levels)).map((own, panel): Plot => {
    const series = lines.levels.map((level, line): Series => {
      const first = (panel * lines.levels.length + line) * along.levels.length;
      const shift = SPREAD * (line / (lines.levels.length - 1) - 0.5);
      return {
        kind: 'line',
        label: levelInWords(lines.name, level),
        interval: 'bars',
        points: along.levels.map((_, x) =>
          estimatePoint(results.conditions[cells[first + x]], x + shift),
        ),
      };
    });
    const where = own.map((level, at) => levelInWords(rest[at].name, level)).join(', ');
    return {
      kind: 'plot',
      title: `${results.name} by ${along.name} and ${lines.name}${where && `: ${where}`}`,
      caption:
        results.listeners.length > 1
          ? `Points are means over listeners, and bars are their 95 % confidence intervals. ${cutText(results.conditions, results.range)}`.trim()
          : `The values of ${results.listeners[0].listener}.`,
      x: { label: along.name, categories: along.levels },
      y: conditionsFigure(results).y,
      series,
      references,
    };
  });
  return onOneScale(panels);
}
