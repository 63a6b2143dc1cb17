// Where along the cochlea each channel is heard.
import { clamp } from '../../dsp/levels.ts';
import {
  analysisBandsOf,
  analysisEdgesHz,
  bandsBetween,
  shifted,
  type CentredBand,
} from '../band-layout.ts';
import { bandsOf, electrodeOf, PROCESSOR_RATE_HZ } from '../bands.ts';
import type { Settings } from '../settings.ts';

/** The top of the FFT's highest band, just under the Nyquist limit. Higher rates keep that margin. */
export const TOP_HZ = bandsOf(1)[0].highHz;
/** The vocoder runs at the lowest multiple of the processor's rate that holds its carriers, up to this. */
export const MOST_VOCODER_RATE_HZ = 3 * PROCESSOR_RATE_HZ;
/** Chosen: a band then holds a line of a carrier's table at any rate. */
export const LEAST_BAND_WIDTH_HZ = 3;

/** Chosen: losing less of its width than this changes a band's power by under half a decibel. */
const NOTABLE_CUT_SHARE = 0.1;

/** From the first to the last of 22 electrodes that are 0.75 mm apart. */
const ARRAY_LENGTH_MM = 15.75;

/** The carriers that an output of some rate gets. */
export interface CarrierPlan {
  /** Lowest channel first. Channels past the end have no carrier. */
  readonly bands: readonly CentredBand[];
  /** The rate at which the vocoder makes them. */
  readonly rateHz: number;
}

function topHzAt(rateHz: number): number {
  return (TOP_HZ * rateHz) / PROCESSOR_RATE_HZ;
}

/** Every carrier's edges, after the shift. */
export function carrierEdgesOf(ear: Settings): number[] {
  const own = ear.carrierEdgesHz;
  const edgesHz = own.length > 2 ? own : analysisEdgesHz(ear, own.length === 2 ? own : undefined);
  return edgesHz.map((edgeHz) => shifted(edgeHz, ear.shiftMm));
}

/** Only a sine has a choice of centre. */
export function centreOf({ carrier, carrierCentre }: Settings): Settings['carrierCentre'] {
  return carrier === 'sine' ? carrierCentre : 'arithmetic';
}

/** A carrier whose centre the output cannot hold is left out, and one whose upper edge it cannot is cut. */
export function carrierPlanOf(ear: Settings, outputRateHz = MOST_VOCODER_RATE_HZ): CarrierPlan {
  const topHz = Math.min(
    topHzAt(clamp(outputRateHz, PROCESSOR_RATE_HZ, MOST_VOCODER_RATE_HZ)),
    ear.carrierLimitHz === 'off' ? Infinity : ear.carrierLimitHz,
  );
  const bands = bandsBetween(carrierEdgesOf(ear), centreOf(ear))
    .filter(({ lowHz, centreHz }) => centreHz < topHz && lowHz + LEAST_BAND_WIDTH_HZ <= topHz)
    .map((band) => ({ ...band, highHz: Math.min(topHz, band.highHz) }));
  const multiple = Math.ceil((bands.at(-1)?.highHz ?? TOP_HZ) / TOP_HZ);
  return { bands, rateHz: multiple * PROCESSOR_RATE_HZ };
}

/** The order of the Butterworth band-pass that shapes a noise carrier or follows the modulation, if one does. */
export function carrierOrderOf(ear: Settings): number | undefined {
  if (!ear.postFilter && ear.carrier !== 'noise') return undefined;
  if (ear.carrierOrder !== 'auto') return ear.carrierOrder;
  return ear.postFilter || ear.analysis === 'filter-bank' ? ear.filterOrder : undefined;
}

/** Where the output holds every carrier's centre, but not the top of the last one's band. */
function cutCarrierNotices(ear: Settings, outputRateHz: number): string[] {
  const whole = carrierPlanOf(ear);
  const { lowHz, highHz } = whole.bands.at(-1)!;
  const cutHz = carrierPlanOf(ear, outputRateHz).bands.at(-1)!.highHz;
  if (ear.carrier === 'sine' || highHz - cutHz < NOTABLE_CUT_SHARE * (highHz - lowHz)) return [];
  return [
    `A sample rate of ${outputRateHz} Hz limits the highest carrier to ${Math.round(cutHz)} Hz, but its band extends to ${Math.round(highHz)} Hz. Use ${whole.rateHz} Hz to keep the whole band.`,
  ];
}

/** What a listener should know about channels that have sound, and whose carriers the output lacks or cuts. */
export function carrierNotices(ear: Settings, outputRateHz = MOST_VOCODER_RATE_HZ): string[] {
  const { channels, hearing } = ear;
  const kept = carrierPlanOf(ear, outputRateHz).bands.filter(
    ({ centreHz }) => centreHz < outputRateHz / 2,
  ).length;
  if (hearing !== 'implant') return [];
  if (kept === channels) return cutCarrierNotices(ear, outputRateHz);
  const hasSound = analysisBandsOf(ear)[kept].centreHz < outputRateHz / 2;
  if (!hasSound) return [];
  const [first, last] = [channels - 1, kept].map((channel) => electrodeOf(channel, channels));
  const which =
    first === last
      ? `The carrier of electrode ${first} is`
      : `The carriers of electrodes ${first} to ${last} are`;
  const whole = carrierPlanOf(ear);
  const [limit, remedy] =
    whole.bands.length > kept
      ? [
          `the limit for a sample rate of ${outputRateHz} Hz`,
          ` At ${whole.rateHz} Hz, ${whole.bands.length} are heard.`,
        ]
      : ['the carrier limit', ''];
  return [`${which} above ${limit}, so only ${kept} of ${channels} channels are heard.${remedy}`];
}

/** Unless it is given, fewer channels lie further apart, along the same array. */
export function electrodeSpacingMmOf({ channels, electrodeSpacingMm }: Settings): number {
  return electrodeSpacingMm === 'auto'
    ? ARRAY_LENGTH_MM / Math.max(1, channels - 1)
    : electrodeSpacingMm;
}

/** Row i is the share of electrode i's power that excites each electrode's place. It sums to 1. */
export function spreadWeights(channels: number, dbPerElectrode: number): number[][] {
  return Array.from({ length: channels }, (_, from) => {
    // Shares below −120 dB are inaudible, and would only bring denormals.
    const powers = Array.from(
      { length: channels },
      (__, to) => 10 ** ((-dbPerElectrode * Math.abs(to - from)) / 10),
    ).map((power) => (power < 1e-12 ? 0 : power));
    const total = powers.reduce((sum, power) => sum + power);
    return powers.map((power) => power / total);
  });
}
