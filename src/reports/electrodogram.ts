// Figures of an implant's stages: a heat map of channels against time, or the pulses themselves.
import { strategyLabelOf } from '../chain/condition.ts';
import type { StageName } from '../chain/given-stages.ts';
import { SIDES } from '../chain/settings/resolve.ts';
import { gainToDb, peak } from '../dsp/levels.ts';
import { bandsBetween } from '../implant/band-layout.ts';
import { electrodeOf } from '../implant/bands.ts';
import type { Stages } from '../implant/stages.ts';
import { microampsOf } from '../implant/stimulation/loudness-map.ts';
import { pulsesOf } from '../implant/stimulation/pulses.ts';
import type { Axis, HeatMap, Plot, Point } from './figure.ts';

export const STAGE_LABELS: Readonly<Record<StageName, string>> = {
  envelopes: 'Envelopes',
  enhanced: 'Enhanced envelopes',
  selected: 'Selected envelopes',
  currentLevels: 'Current levels',
};

/** Chosen: an implant's 40 dB from base level to saturation, and 20 dB for the peaks above that. */
const RANGE_DB = 60;
/** The top of the scale for silence, which has no peak. */
const LEAST_PEAK = 1e-5;
/** A pulse at the highest C level reaches this share of the way to the next electrode's line. */
const PULSE_REACH = 0.85;

/** The size of each panel in a saved electrodogram. */
export const ELECTRODOGRAM_SIZE = { width: 900, height: 300 };

export interface ElectrodogramOptions {
  readonly title?: string | undefined;
  readonly stage?: StageName;
  readonly fromSeconds?: number;
  readonly toSeconds?: number;
  /** The envelope at the top of the colour scale. Figures that share it share their colours. */
  readonly peak?: number | undefined;
}

export function secondsOf({ chosen, frameRateHz }: Stages): number {
  return chosen[0].length / frameRateHz;
}

/** The largest envelope of any of them, for one colour scale. */
export function peakOf(...all: readonly (Stages | undefined)[]): number {
  const rows = all.flatMap((stages) => (stages ? [...stages.envelopes, ...stages.enhanced] : []));
  return Math.max(LEAST_PEAK, ...rows.map(peak));
}

/** The frames that overlap a stretch of time, as `first ≤ frame < end`. */
function framesIn(stages: Stages, fromSeconds: number, toSeconds: number): [number, number] {
  const end = Math.min(stages.chosen[0].length, Math.ceil(toSeconds * stages.frameRateHz));
  return [Math.min(end, Math.floor(fromSeconds * stages.frameRateHz)), end];
}

/** When, in a stretch of time, the current levels add up to the most: a place to look at pulses. */
export function busiestSeconds(stages: Stages, fromSeconds: number, toSeconds: number): number {
  const [first, end] = framesIn(stages, fromSeconds, toSeconds);
  let [busiest, most] = [first, 0];
  for (let frame = first; frame < end; frame++) {
    const total = stages.currentLevels.reduce((sum, levels) => sum + levels[frame], 0);
    if (total > most) [busiest, most] = [frame, total];
  }
  return busiest / stages.frameRateHz;
}

function electrodeAxis({ chosen }: Stages): Axis {
  return {
    label: 'Electrode',
    categories: chosen.map((_, channel) => `${electrodeOf(channel, chosen.length)}`),
  };
}

/** Frame f is drawn from f to f + 1 frame periods, which is when its pulses fire. */
export function electrodogramFigure(stages: Stages, options: ElectrodogramOptions = {}): HeatMap {
  const { stage = 'selected', fromSeconds = 0, toSeconds = Infinity } = options;
  const { settings, frameRateHz } = stages;
  const [first, end] = framesIn(stages, fromSeconds, toSeconds);
  const [min, max] = [first / frameRateHz, end / frameRateHz];
  const common = {
    kind: 'heat-map',
    title: options.title ?? STAGE_LABELS[stage],
    caption: `${STAGE_LABELS[stage]} of ${settings.channels} channels, from ${min.toFixed(2)} to ${max.toFixed(2)} s.`,
    x: { label: 'Time (s)', min, max },
    values: stages[stage].map((row) => row.subarray(first, end)),
  } as const;
  if (stage === 'currentLevels') {
    const [least, most] = [
      Math.min(...settings.thresholdLevels),
      Math.max(...settings.comfortLevels),
    ];
    // Starting below the T level tells the softest pulse from none.
    const scale = {
      label: 'Current level',
      min: Math.max(0, least - (most - least) / 5),
      max: most,
    };
    return { ...common, y: electrodeAxis(stages), scale };
  }
  const topDb = Math.ceil(gainToDb(options.peak ?? peakOf(stages)));
  const centres = bandsBetween(stages.bandEdgesHz).map(({ centreHz }) => centreHz.toFixed(0));
  return {
    ...common,
    y: { label: 'Band centre (Hz)', categories: centres },
    scale: { label: 'Level (dBFS)', min: topDb - RANGE_DB, max: topDb, decibels: true },
  };
}

/** Each electrode's current against time, negative phase first. Throws at an impossible rate. */
export function pulseFigure(
  stages: Stages,
  fromSeconds: number,
  toSeconds: number,
  title = 'Pulses',
): Plot {
  const { settings, frameRateHz } = stages;
  const [first, end] = framesIn(stages, fromSeconds, toSeconds);
  const [chosen, levels] = [stages.chosen, stages.currentLevels].map((rows) =>
    rows.map((row) => row.subarray(first, end)),
  );
  const pulses = pulsesOf({ settings, chosen, currentLevels: levels });
  const { phaseWidthUs, phaseGapUs, periodUs } = pulses;
  const microampsPerRow = microampsOf(Math.max(...settings.comfortLevels)) / PULSE_REACH;

  const lines = chosen.map((_, y): Point[] => [{ x: (1000 * first) / frameRateHz, y }]);
  pulses.currentLevels.forEach((level, pulse) => {
    if (level === 0) return;
    const row = electrodeOf(0, settings.channels) - pulses.electrodes[pulse];
    for (const sign of [-1, 1]) {
      const startUs = pulse * periodUs + (sign < 0 ? 0 : phaseWidthUs + phaseGapUs);
      const from = (1000 * first) / frameRateHz + startUs / 1000;
      const to = from + phaseWidthUs / 1000;
      const y = row + (sign * microampsOf(level)) / microampsPerRow;
      lines[row].push({ x: from, y: row }, { x: from, y }, { x: to, y }, { x: to, y: row });
    }
  });
  return {
    kind: 'plot',
    title,
    caption: `Biphasic pulses with ${phaseWidthUs} µs phases and a ${phaseGapUs} µs gap, in slots of ${periodUs.toFixed(1)} µs.`,
    x: { label: 'Time (ms)', min: 1000 * fromSeconds, max: 1000 * toSeconds },
    y: {
      ...electrodeAxis(stages),
      min: -1,
      max: settings.channels,
      label: `Electrode (${microampsPerRow.toFixed(0)} µA a row)`,
    },
    series: lines.map((points, y) => ({
      kind: 'line',
      label: `Electrode ${electrodeOf(y, settings.channels)}`,
      points: [...points, { x: (1000 * end) / frameRateHz, y }],
      colour: 0,
      marker: 'none',
      thin: true,
      inLegend: false,
    })),
  };
}

/** For each implanted ear, the envelopes, those selected and the current levels, on one scale. */
export function electrodogramFigures(ears: readonly (Stages | undefined)[]): HeatMap[] {
  const top = peakOf(...ears);
  return ears.flatMap((stages, ear) => {
    if (!stages) return [];
    const side = ears.length > 1 ? `, ${SIDES[ear]} ear` : '';
    const name = strategyLabelOf(stages.settings) + side;
    return (['envelopes', 'selected', 'currentLevels'] as const).map((stage) =>
      electrodogramFigure(stages, {
        stage,
        peak: top,
        title: `${name}: ${STAGE_LABELS[stage].toLowerCase()}`,
      }),
    );
  });
}
