// Which frequencies each channel analyses, and where it is heard.
import { groupBy } from '../base/group-by.ts';
import { counted, someOf } from '../base/phrases.ts';
import type { Condition } from '../chain/condition.ts';
import { resolveEars, SIDES } from '../chain/settings/resolve.ts';
import { analysisBandsOf, type CentredBand } from '../implant/band-layout.ts';
import { electrodeOf } from '../implant/bands.ts';
import type { Settings } from '../implant/settings.ts';
import { carrierPlanOf } from '../implant/vocoder/places.ts';
import type { Plot, Point } from './figure.ts';

/** How far a channel's two lines lie below and above its number. */
const OFFSET = 0.18;

/** The nearest frequency of one significant digit, on the side that `round` goes to. */
function roundedHz(frequencyHz: number, round: (value: number) => number): number {
  const unit = 10 ** Math.floor(Math.log10(frequencyHz));
  return unit * round(frequencyHz / unit);
}

function lineOf({ lowHz, highHz }: CentredBand, channel: number, offset: number): Point[] {
  const y = channel + offset;
  const note = `${Math.round(lowHz)} to ${Math.round(highHz)} Hz`;
  return [
    { x: lowHz, y, note },
    { x: highHz, y, note },
    { x: highHz, y: null },
  ];
}

/** `rateHz` is the output's. By default it is one that holds every carrier. */
export function bandsFigure(ear: Settings, rateHz?: number): Plot {
  const { channels, carrier, deadElectrodes } = ear;
  const analysed = analysisBandsOf(ear);
  const { bands } = carrierPlanOf(ear, rateHz);
  const isLive = (channel: number): boolean =>
    !deadElectrodes.includes(electrodeOf(channel, channels));
  const carrierPoints = bands.flatMap((band, channel): Point[] => {
    if (!isLive(channel)) return [];
    return carrier === 'sine'
      ? [{ x: band.centreHz, y: channel + OFFSET }]
      : lineOf(band, channel, OFFSET);
  });
  const edgesHz = [...analysed, ...bands].flatMap(({ lowHz, highHz }) => [lowHz, highHz]);
  return {
    kind: 'plot',
    title: 'Analysis and carrier bands',
    caption: `For each of ${counted(channels, 'channel')}, the band that is analysed, and just above it the carrier that is heard.`,
    x: {
      label: 'Frequency (Hz)',
      logarithmic: true,
      min: roundedHz(Math.min(...edgesHz), Math.floor),
      max: roundedHz(Math.max(...edgesHz), Math.ceil),
    },
    y: { label: 'Channel', categories: analysed.map((_, channel) => `${channel + 1}`) },
    series: [
      {
        kind: 'line',
        label: 'Analysis',
        marker: 'none',
        points: analysed.flatMap((band, channel) => lineOf(band, channel, -OFFSET)),
      },
      carrier === 'sine'
        ? { kind: 'scatter', label: 'Carrier', marker: 'circle', points: carrierPoints }
        : { kind: 'line', label: 'Carrier', marker: 'none', points: carrierPoints },
    ],
  };
}

/** One figure for each layout of bands among the conditions' implanted ears. */
export function bandsFigures(conditions: readonly Condition[], rateHz?: number): Plot[] {
  const each = conditions.flatMap(({ name, settings }) =>
    resolveEars(settings).flatMap((ear, index, ears) =>
      ear.hearing === 'implant'
        ? {
            name: ears.length > 1 ? `${name}, ${SIDES[index]} ear` : name,
            figure: bandsFigure(ear, rateHz),
          }
        : [],
    ),
  );
  return [...groupBy(each, ({ figure }) => JSON.stringify(figure)).values()].map((alike) => {
    const [{ figure }] = alike;
    const names = someOf(alike.map(({ name }) => `“${name}”`));
    return { ...figure, caption: `${figure.caption} These are the bands of ${names}.` };
  });
}
