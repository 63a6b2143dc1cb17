import { counted, fixed } from '../../base/number-text.ts';
import { conditionNameIn } from '../../study/conditions.ts';
import type { MeasureWords } from '../../study/measure.ts';
import { variableOf } from '../../study/plan.ts';
import { fitPsychometric, shareRight, tallyByLevel } from '../../study/procedures/psychometric.ts';
import type { Protocol } from '../../study/protocol.ts';
import type { Estimate, MeasureResults, TrackRecord } from '../../study/results.ts';
import type { Plot, Point, Series } from '../figure.ts';

const CURVE_POINTS = 60;
const STEADY_MARGIN = 3;

/** Such as “SRT (dB)”. */
export function titled(name: string, unit: string): string {
  return `${name[0].toUpperCase()}${name.slice(1)}${unit ? ` (${unit})` : ''}`;
}

function betterText({ better }: MeasureWords): string {
  return better ? `${titled(better, '')} is better.` : '';
}

function estimatePoint({ mean, interval, n }: Estimate, x: number): Point {
  return { x, y: mean ?? null, ...interval, note: counted(n, 'listener') };
}

/** Without intervals to widen it, an axis that fits the points would make chance look like an effect. */
function steadyRangeOf(values: readonly (number | undefined)[]): { min: number; max: number } {
  const found = values.filter((value) => value !== undefined);
  return {
    min: Math.floor(Math.min(...found)) - STEADY_MARGIN,
    max: Math.ceil(Math.max(...found)) + STEADY_MARGIN,
  };
}

export function conditionsFigure(results: MeasureResults): Plot {
  const { name, unit, range, listeners, conditions } = results;
  const isPooled = listeners.length > 1;
  const lines = listeners.map(({ listener, values }): Series => ({
    kind: 'line',
    label: listener,
    colour: isPooled ? 'faint' : 0,
    marker: 'circle',
    points: values.map((value, x) => ({ x, y: value ?? null })),
  }));
  const means: Series = {
    kind: 'scatter',
    label: 'Mean',
    colour: 0,
    points: conditions.map((estimate, x) => ({ ...estimatePoint(estimate, x), emphasised: true })),
  };
  return {
    kind: 'plot',
    title: `${name} by condition`,
    caption:
      `${betterText(results)}${isPooled ? ' Each grey line joins one listener; bars are 95 % intervals of the mean.' : ''}`.trim(),
    x: { label: 'Condition', categories: conditions.map(({ condition }) => condition) },
    y: {
      label: titled(name, unit),
      ...(!isPooled && (range ?? steadyRangeOf(listeners[0].values))),
    },
    series: isPooled ? [...lines, means] : lines,
  };
}

export function differencesFigure(results: MeasureResults, baseline: string): Plot {
  const { name, differenceUnit, comparisons } = results;
  return {
    kind: 'plot',
    title: `${name} against ${baseline}`,
    caption:
      `Mean paired differences, with 95 % intervals that are not corrected for their number. ${betterText(results)}`.trim(),
    x: { label: 'Condition', categories: comparisons.map(({ condition }) => condition) },
    y: { label: titled('Difference', differenceUnit) },
    series: [{ kind: 'scatter', label: 'Mean difference', points: comparisons.map(estimatePoint) }],
    references: [{ axis: 'y', value: 0, label: baseline }],
  };
}

/** The adaptive tracks of one session. */
export function tracksFigure(tracks: readonly TrackRecord[], averageFrom: number): Plot {
  const { listener, protocol } = tracks[0].session;
  const { label, unit } = variableOf(protocol)!;
  const series = tracks
    .filter(({ track }) => track.tallies.length === 0 && track.levels.length > 1)
    .toSorted((a, b) => a.condition! - b.condition!)
    .map(({ condition, repeat, track }): Series => ({
      kind: 'line',
      label: conditionNameIn(protocol, condition) + (protocol.repeats > 1 ? ` (${repeat})` : ''),
      colour: condition!,
      dashed: repeat % 2 === 0,
      points: track.levels.map((y, index, { length }) => ({
        x: index + 1,
        y,
        ...(index === length - 1 && { marker: 'ring', note: 'Computed, not played' }),
      })),
    }));
  return {
    kind: 'plot',
    title: `Tracks of ${listener}`,
    caption: `The ${label} falls after a right answer and rises after a wrong one. The last point is computed, not played.`,
    x: { label: 'Trial', min: 0 },
    y: { label: titled(label, unit) },
    series,
    references: [{ axis: 'x', value: averageFrom, label: 'Averaged from here' }],
  };
}

/** The answers of all the given tracks at each fixed level, and the function fitted to them. */
export function psychometricFigure(protocol: Protocol, tracks: readonly TrackRecord[]): Plot {
  const { label, unit } = variableOf(protocol)!;
  const series = protocol.conditions.flatMap(({ name }, colour): Series[] => {
    const finished = tracks.filter(({ condition, track }) => condition === colour && !track.next);
    const tallies = tallyByLevel(finished.flatMap(({ track }) => track.tallies));
    const points = tallies.map(({ level, right, total }) => ({
      x: level,
      y: (100 * right) / total,
      note: `${right} of ${total}`,
    }));
    const scores: Series = { kind: 'scatter', label: name, colour, points };
    const fit = fitPsychometric(tallies);
    if (!fit) return [scores];
    const [from, to] = [tallies[0].level, tallies.at(-1)!.level];
    const curve = Array.from({ length: CURVE_POINTS + 1 }, (_, index) => {
      const x = from + ((to - from) * index) / CURVE_POINTS;
      return { x, y: 100 * shareRight(fit, x) };
    });
    const isWithheld =
      finished.some(({ threshold }) => threshold === undefined) ||
      fit.threshold < from ||
      fit.threshold > to;
    const legend = isWithheld
      ? name
      : `${name}: 50 % at ${fixed(fit.threshold, 1)} ${unit}, ${fixed(100 * fit.slope, 1)} %/${unit || 'step'}`;
    return [
      { ...scores, label: legend },
      {
        kind: 'line',
        label: `${name}, fitted`,
        colour,
        marker: 'none',
        inLegend: false,
        points: curve,
      },
    ];
  });
  return {
    kind: 'plot',
    title: 'Psychometric functions',
    caption:
      'Logistic functions fitted to the answers of all finished tracks. Pooling listeners makes them shallower than one listener’s. A condition with a flagged track gets no 50 % point.',
    x: { label: titled(label, unit) },
    y: {
      label: 'Score (%)',
      min: 0,
      max: 100,
    },
    series,
  };
}
