// Where along the cochlea each channel is heard.
import { bandsOf, electrodeOf, PROCESSOR_RATE_HZ } from '../bands.ts';
import type { Settings } from '../settings.ts';

// Greenwood's map for humans: f = 165.4·(10^(0.06x) − 0.88), with x in mm from the apex.
const GREENWOOD_OFFSET_HZ = 165.4 * 0.88;
const GREENWOOD_DECADES_PER_MM = 0.06;
/** The top of the highest analysis band, just under the Nyquist limit. */
const TOP_HZ = bandsOf(1)[0].highHz;

/** From the first to the last of 22 electrodes that are 0.75 mm apart. */
const ARRAY_LENGTH_MM = 15.75;

export interface CarrierBand {
  readonly lowHz: number;
  readonly centreHz: number;
  readonly highHz: number;
}

function shifted(frequencyHz: number, shiftMm: number): number {
  return (
    frequencyHz +
    (frequencyHz + GREENWOOD_OFFSET_HZ) * (10 ** (GREENWOOD_DECADES_PER_MM * shiftMm) - 1)
  );
}

/** The bands of the carriers, lowest first. Those whose centre is shifted past the top are left out. */
export function carrierBandsOf(channels: number, shiftMm: number): CarrierBand[] {
  return bandsOf(channels)
    .map(({ lowHz, centreHz, highHz }) => ({
      lowHz: shifted(lowHz, shiftMm),
      centreHz: shifted(centreHz, shiftMm),
      highHz: Math.min(TOP_HZ, shifted(highHz, shiftMm)),
    }))
    .filter((band) => band.centreHz < TOP_HZ);
}

/** What a listener should know about carriers that a shift has dropped. */
export function shiftNotices({ channels, shiftMm, hearing }: Settings): string[] {
  const kept = carrierBandsOf(channels, shiftMm).length;
  if (kept === channels || hearing !== 'implant') return [];
  const which =
    kept === channels - 1
      ? `electrode ${electrodeOf(kept)}`
      : `electrodes ${electrodeOf(channels - 1)} to ${electrodeOf(kept)}`;
  return [
    `A shift of ${shiftMm} mm moves ${which} past the vocoder’s ${PROCESSOR_RATE_HZ / 2000} kHz limit, so only ${kept} of ${channels} channels are heard.`,
  ];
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
