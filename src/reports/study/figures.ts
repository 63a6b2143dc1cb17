import { counted, fixed } from '../../base/number-text.ts';
import type { Protocol } from '../../study/protocol.ts';
import { shareRight, fitPsychometric, tallyBySnr } from '../../study/psychometric.ts';
import type { Estimate, Measure, MeasureResults, TrackRecord } from '../../study/results.ts';
import type { Plot, Point, Series } from '../figure.ts';

const CURVE_POINTS = 60;
const SRT_MARGIN_DB = 3;

export const MEASURE_WORDS = {
  srtDb: { name: 'SRT', unit: 'dB', differenceUnit: 'dB', better: 'Lower' },
  percentCorrect: { name: 'Score', unit: '%', differenceUnit: 'points', better: 'Higher' },
} as const satisfies Record<Measure, object>;

function estimatePoint({ mean, interval, n }: Estimate, x: number): Point {
  return { x, y: mean ?? null, ...interval, note: counted(n, 'listener') };
}

/** Without intervals to widen it, an axis that fits the points would make chance look like an effect. */
function steadyRangeOf(
  measure: Measure,
  values: readonly (number | undefined)[],
): { min: number; max: number } {
  if (measure === 'percentCorrect') return { min: 0, max: 100 };
  const srtsDb = values.filter((value) => value !== undefined);
  return {
    min: Math.floor(Math.min(...srtsDb)) - SRT_MARGIN_DB,
    max: Math.ceil(Math.max(...srtsDb)) + SRT_MARGIN_DB,
  };
}

export function conditionsFigure({ measure, listeners, conditions }: MeasureResults): Plot {
  const { name, unit, better } = MEASURE_WORDS[measure];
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
    caption: `${better} is better.${isPooled ? ' Each grey line joins one listener; bars are 95 % intervals of the mean.' : ''}`,
    x: { label: 'Condition', categories: conditions.map(({ condition }) => condition) },
    y: {
      label: `${name} (${unit})`,
      ...(!isPooled && steadyRangeOf(measure, listeners[0].values)),
    },
    series: isPooled ? [...lines, means] : lines,
  };
}

export function differencesFigure(
  { measure, comparisons }: MeasureResults,
  baseline: string,
): Plot {
  const { name, differenceUnit, better } = MEASURE_WORDS[measure];
  return {
    kind: 'plot',
    title: `${name} against ${baseline}`,
    caption: `Mean paired differences, with 95 % intervals that are not corrected for their number. ${better} is better.`,
    x: { label: 'Condition', categories: comparisons.map(({ condition }) => condition) },
    y: { label: `Difference (${differenceUnit})` },
    series: [{ kind: 'scatter', label: 'Mean difference', points: comparisons.map(estimatePoint) }],
    references: [{ axis: 'y', value: 0, label: baseline }],
  };
}

/** The adaptive tracks of one session. */
export function tracksFigure(tracks: readonly TrackRecord[], averageFrom: number): Plot {
  const { listener, protocol } = tracks[0].session;
  const series = tracks
    .filter(({ track }) => track.snrsDb.length > 1)
    .toSorted((a, b) => a.condition - b.condition)
    .map(({ condition, repeat, track }): Series => ({
      kind: 'line',
      label: protocol.conditions[condition].name + (protocol.repeats > 1 ? ` (${repeat})` : ''),
      colour: condition,
      dashed: repeat % 2 === 0,
      points: track.snrsDb.map((y, index, { length }) => ({
        x: index + 1,
        y,
        ...(index === length - 1 && { marker: 'ring', note: 'Computed, not played' }),
      })),
    }));
  return {
    kind: 'plot',
    title: `Tracks of ${listener}`,
    caption:
      'The SNR falls after a right answer and rises after a wrong one. The last point is computed, not played.',
    x: { label: 'Trial', min: 0 },
    y: { label: 'SNR (dB)' },
    series,
    references: [{ axis: 'x', value: averageFrom, label: 'Averaged from here' }],
  };
}

/** The answers of all the given tracks at each fixed SNR, and the function fitted to them. */
export function psychometricFigure(protocol: Protocol, tracks: readonly TrackRecord[]): Plot {
  const series = protocol.conditions.flatMap(({ name }, colour): Series[] => {
    const finished = tracks.filter(({ condition, track }) => condition === colour && !track.next);
    const tallies = tallyBySnr(finished.flatMap(({ track }) => track.tallies));
    const points = tallies.map(({ snrDb, right, total }) => ({
      x: snrDb,
      y: (100 * right) / total,
      note: `${right} of ${total}`,
    }));
    const scores: Series = { kind: 'scatter', label: name, colour, points };
    const fit = fitPsychometric(tallies);
    if (!fit) return [scores];
    const [from, to] = [tallies[0].snrDb, tallies.at(-1)!.snrDb];
    const curve = Array.from({ length: CURVE_POINTS + 1 }, (_, index) => {
      const x = from + ((to - from) * index) / CURVE_POINTS;
      return { x, y: 100 * shareRight(fit, x) };
    });
    const isWithheld =
      finished.some(({ srtDb }) => srtDb === undefined) || fit.srtDb < from || fit.srtDb > to;
    const label = isWithheld
      ? name
      : `${name}: 50 % at ${fixed(fit.srtDb, 1)} dB, ${fixed(100 * fit.slope, 1)} %/dB`;
    return [
      { ...scores, label },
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
    x: { label: 'SNR (dB)' },
    y: {
      label: `${protocol.material.kind === 'digits' ? 'Triplets' : 'Keywords'} right (%)`,
      min: 0,
      max: 100,
    },
    series,
  };
}
