import { capitalised, counted, fixed, plain } from '../../base/phrases.ts';
import type { Estimate } from '../../study/comparisons.ts';
import { conditionNameIn } from '../../study/conditions.ts';
import { contrastNameOf, type MeasureWords } from '../../study/measure.ts';
import { procedureOf, variableOf } from '../../study/plan.ts';
import { fitPsychometric, shareRight, tallyByLevel } from '../../study/procedures/psychometric.ts';
import { shareAtThreshold, type StaircaseRules } from '../../study/procedures/rules.ts';
import { fromScale, onScale, type Scale } from '../../study/procedures/scale.ts';
import type { Protocol } from '../../study/protocol.ts';
import type { MeasureResults, TrackRecord } from '../../study/results.ts';
import type { Axis, Plot, Point, ReferenceLine, Series } from '../figure.ts';
import { decimalsFor } from './number-cells.ts';
import { cutText, differenceRangeOf, passedEnds } from './scale-ends.ts';

const CURVE_POINTS = 60;
/** In the measure's unit, or as a factor on a log scale. */
const STEADY_MARGIN = 3;

/** Such as “SRT (dB)”. */
export function titled(name: string, unit: string): string {
  return `${capitalised(name)}${unit ? ` (${unit})` : ''}`;
}

function axisOf(name: string, unit: string, scale: Scale): Axis {
  return { label: titled(name, unit), ...(scale === 'log' && { logarithmic: true }) };
}

function chanceLines(value: number | undefined): ReferenceLine[] {
  return value === undefined ? [] : [{ axis: 'y', value, label: 'Chance' }];
}

function betterText({ better }: MeasureWords): string {
  return better ? `${capitalised(better)} is better.` : '';
}

export function estimatePoint({ mean, interval, n }: Estimate, x: number): Point {
  return { x, y: mean ?? null, ...interval, note: counted(n, 'listener') };
}

/** Without intervals to widen it, an axis that fits the points would make chance look like an effect. */
function steadyRangeOf(
  values: readonly (number | undefined)[],
  scale: Scale,
): { min: number; max: number } {
  const found = values.filter((value) => value !== undefined);
  if (scale === 'log')
    return { min: Math.min(...found) / STEADY_MARGIN, max: Math.max(...found) * STEADY_MARGIN };
  return {
    min: Math.floor(Math.min(...found)) - STEADY_MARGIN,
    max: Math.ceil(Math.max(...found)) + STEADY_MARGIN,
  };
}

export function conditionsFigure(results: MeasureResults): Plot {
  const { name, unit, range, scale, chance, listeners, conditions } = results;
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
      `${betterText(results)}${isPooled ? ` Each grey line joins the values of one listener. Bars are 95 % confidence intervals of the ${scale === 'log' ? 'geometric ' : ''}mean.` : ''} ${cutText(conditions, range)}`.trim(),
    x: { label: 'Condition', categories: conditions.map(({ condition }) => condition) },
    y: {
      ...axisOf(name, unit, scale),
      ...(range ?? (!isPooled && steadyRangeOf([...listeners[0].values, chance], scale))),
    },
    series: isPooled ? [...lines, means] : lines,
    references: chanceLines(chance),
  };
}

export function differencesFigure(results: MeasureResults): Plot {
  const { name, differenceUnit, scale, baseline, comparisons } = results;
  const range = differenceRangeOf(results.range);
  const means = scale === 'log' ? 'Geometric means of paired ratios' : 'Mean paired differences';
  return {
    kind: 'plot',
    title: `${name} against ${baseline}`,
    caption:
      `${means}, with 95 % confidence intervals that are not corrected for multiple comparisons. ${betterText(results)} ${cutText(comparisons, range)}`.trim(),
    x: { label: 'Condition', categories: comparisons.map(({ condition }) => condition) },
    y: {
      ...axisOf(contrastNameOf(results), differenceUnit, scale),
      ...passedEnds(comparisons, range),
    },
    series: [
      {
        kind: 'scatter',
        label: `Mean ${contrastNameOf(results).toLowerCase()}`,
        points: comparisons.map(estimatePoint),
      },
    ],
    references: [{ axis: 'y', value: fromScale(scale, 0), label: baseline }],
  };
}

/** The adaptive tracks of one session. */
export function tracksFigure(tracks: readonly TrackRecord[], rules: StaircaseRules): Plot {
  const { down, harder, scale, averageFrom } = rules;
  const { listener, protocol } = tracks[0].session;
  const { label, unit } = variableOf(protocol)!;
  const series = tracks
    .toSorted((a, b) => a.condition! - b.condition!)
    .map(({ condition, repeat, track }): Series => ({
      kind: 'line',
      label: conditionNameIn(protocol, condition) + (protocol.repeats > 1 ? ` (${repeat})` : ''),
      colour: condition!,
      dashed: repeat % 2 === 0,
      ...(averageFrom === undefined && { marker: 'none' }),
      points: track.levels.map((y, index, { length }) => ({
        x: index + 1,
        y,
        ...(averageFrom === undefined &&
          !track.next &&
          track.averagedTrials.includes(index + 1) && { marker: 'circle', note: 'Averaged' }),
        ...(index === length - 1 && { marker: 'ring', note: 'Computed, not played' }),
      })),
    }));
  const [onRight, onWrong] = harder === 'higher' ? ['rises', 'falls'] : ['falls', 'rises'];
  return {
    kind: 'plot',
    title: `Tracks of ${listener}`,
    caption: `The ${label} ${onRight} after ${down === 1 ? 'a correct response' : `${down} consecutive correct responses`} and ${onWrong} after an incorrect one.${averageFrom === undefined ? ' Dots mark the reversals that were averaged.' : ''} The last point is computed, but was not presented.`,
    x: { label: 'Trial', min: 0 },
    y: axisOf(label, unit, scale),
    series,
    references:
      averageFrom === undefined
        ? []
        : [{ axis: 'x', value: averageFrom, label: 'Averaged from here' }],
  };
}

/** The answers of all the given tracks at each fixed level, and the function fitted to them. */
export function psychometricFigure(protocol: Protocol, tracks: readonly TrackRecord[]): Plot {
  const { label, unit } = variableOf(protocol)!;
  const rules = procedureOf(protocol);
  const shape = rules.kind === 'fixed' ? rules : undefined;
  const { scale, guessRate = 0 } = shape ?? {};
  const midpoint = `${plain(100 * shareAtThreshold(rules), 1)} %`;
  const series = protocol.conditions.flatMap(({ name }, colour): Series[] => {
    const finished = tracks.filter(({ condition, track }) => condition === colour && !track.next);
    if (finished.length === 0) return [];
    const tallies = tallyByLevel(finished.flatMap(({ track }) => track.tallies));
    const points = tallies.map(({ level, right, total }) => ({
      x: level,
      y: (100 * right) / total,
      note: `${right} of ${total}`,
    }));
    const scores: Series = { kind: 'scatter', label: name, colour, points };
    const fit = fitPsychometric(tallies, shape);
    if (!fit) return [scores];
    const [from, to] = [tallies[0].level, tallies.at(-1)!.level];
    const curve = Array.from({ length: CURVE_POINTS + 1 }, (_, index) => {
      const [low, high] = [onScale(scale, from), onScale(scale, to)];
      const x = fromScale(scale, low + ((high - low) * index) / CURVE_POINTS);
      return { x, y: 100 * shareRight({ ...shape, ...fit }, x) };
    });
    const isWithheld =
      finished.some(({ threshold }) => threshold === undefined) ||
      fit.threshold < from ||
      fit.threshold > to;
    const threshold =
      `${fixed(fit.threshold, unit === 'dB' ? 1 : decimalsFor(fit.threshold))} ${unit}`.trim();
    const legend = isWithheld
      ? name
      : `${name}: ${midpoint} at ${threshold}, ${fixed(100 * fit.slope, 1)} %/${scale === 'log' ? 'doubling' : unit || 'unit'}`;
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
    caption: `The curves are logistic functions, fitted to the responses of all finished tracks. With several listeners, the functions are shallower than those of a single listener. The ${midpoint} point is not given for a condition with a flagged track.`,
    x: axisOf(label, unit, scale),
    y: {
      label: 'Score (%)',
      min: 0,
      max: 100,
    },
    series,
    references: chanceLines(guessRate > 0 ? 100 * guessRate : undefined),
  };
}
