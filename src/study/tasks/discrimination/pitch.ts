// Pitch: the odd harmonic complex has a higher F0, in the same band.
import { z } from 'zod';
import { plain } from '../../../base/phrases.ts';
import type { ProtocolOf } from '../../design.ts';
import { BAND_LIMITS_HZ, bandFields } from '../../synthesis/band.ts';
import { SKIRT_SHARE } from '../../synthesis/harmonics.ts';
import { roveSchema } from '../rove.ts';
import {
  cutBandWarnings,
  levelsOf,
  oddOneOut,
  USUAL_STAIRCASE,
  USUAL_WARM_UP,
  warningsAbout,
} from './odd-one-out.ts';

/**
 * In one band, the two standards would share their outermost harmonics, and the odd one's would be higher. So the three
 * bands lie one to two harmonics apart, in random order. With a mean of 1.5, the standards' whole gap is as often wider
 * than the odd one's as narrower. These are in multiples of the trial's higher F0.
 */
const SHIFT = { apart: 1.5, jitter: 0.25 };
const MOST_SHIFT = SHIFT.apart + SHIFT.jitter;
/** Chosen: with fewer, a complex has little pitch of its own. */
const LEAST_HARMONICS = 5;

export const pitchSchema = z.strictObject({
  kind: z.literal('pitch'),
  differencePercent: z.number().default(10),
  f0Hz: z.number().min(60).max(1000).default(110),
  /** To either side of `f0Hz`, from trial to trial. */
  f0RoveSemitones: z.number().min(0).max(12).default(2),
  // Chosen: above the tenth harmonic, where the ear resolves none and pitch comes from the envelope, as with an implant.
  lowHz: bandFields.lowHz.default(1500),
  highHz: bandFields.highHz.default(4500),
  roveDb: roveSchema.default(8),
});
export type Pitch = z.output<typeof pitchSchema>;

function highestF0HzOf(protocol: ProtocolOf<Pitch>): number {
  const { f0Hz, f0RoveSemitones } = protocol.task;
  const most = Math.max(...levelsOf(protocol, 'differencePercent'));
  return f0Hz * 2 ** (f0RoveSemitones / 12) * (1 + most / 100);
}

export const pitch = oddOneOut<'differencePercent', Pitch>({
  label: 'Pitch',
  name: 'differencePercent',
  synthesiser: 'harmonics',
  hint: 'One is a higher note than the other two. Any of them may sound a little brighter.',
  usual: {
    ...USUAL_WARM_UP,
    procedure: {
      ...USUAL_STAIRCASE,
      variable: 'differencePercent',
      scale: 'log',
      start: 51.2,
      min: 0.1,
      max: 102.4,
      coarseStep: 2,
      step: 1.414,
    },
  },
  ready: {
    pitch: {
      about:
        'F0 discrimination: unprocessed, and through 8 channels with fast and slower envelopes.',
      protocol: {
        name: 'Pitch',
        task: { kind: 'pitch' },
        conditions: [
          { name: 'Unprocessed', settings: { hearing: 'unprocessed' } },
          ...[400, 160].map((envelopeCutoffHz) => ({
            name: `Envelopes to ${envelopeCutoffHz} Hz`,
            settings: { strategy: 'filter-bank', channels: 8, envelopeCutoffHz },
          })),
        ],
      },
    },
  },

  variableOf: () => ({ label: 'F0 difference', unit: '%', min: 0.01, max: 200, harder: 'lower' }),
  faultOf(protocol) {
    const { lowHz, highHz } = protocol.task;
    const f0Hz = highestF0HzOf(protocol);
    const [cause, shiftHz] = [`F0 can reach ${plain(f0Hz, 0)} Hz`, Math.ceil(MOST_SHIFT * f0Hz)];
    const [leastHz, mostHz] = [BAND_LIMITS_HZ.min + shiftHz, BAND_LIMITS_HZ.max - shiftHz];
    if (lowHz < leastHz)
      return [
        ['task', 'lowHz'],
        `${cause}, and the band is shifted by about the same amount. Use at least ${leastHz}`,
      ];
    if (highHz > mostHz)
      return [
        ['task', 'highHz'],
        `${cause}, and the band is shifted by about the same amount. Use at most ${mostHz}`,
      ];
    return highHz - lowHz < LEAST_HARMONICS * f0Hz
      ? [
          ['task', 'highHz'],
          `${cause}, and the band must contain ${LEAST_HARMONICS} harmonics. Widen it, or lower F0`,
        ]
      : undefined;
  },
  warningsOf: (protocol) => [
    ...cutBandWarnings(protocol, protocol.task.lowHz, protocol.task.highHz),
    ...warningsAbout(
      protocol,
      ({ carrier }) => carrier === 'sine',
      (names) =>
        `The sine carriers of ${names} get side bands that are spaced by F0. A normal ear can resolve them, but an implant does not provide this cue. Use noise carriers to test pitch from the envelope alone.`,
    ),
    ...warningsAbout(
      protocol,
      ({ maxima, channels }) => maxima < channels,
      (names) =>
        `Only the largest channels are selected in ${names}, so the spectral edges of the sound can follow F0 and give a weak cue. Select all channels to remove this cue.`,
    ),
  ],
  valuesOf({ f0Hz, f0RoveSemitones, lowHz, highHz }, differencePercent, odd, random) {
    const around = (reach: number): number => reach * (2 * random.uniform() - 1);
    const baseHz = f0Hz * 2 ** (around(f0RoveSemitones) / 12);
    const higherHz = baseHz * (1 + differencePercent / 100);
    return random.shuffled([-1, 0, 1]).map((side, at) => {
      const shiftHz = higherHz * (side * SHIFT.apart + around(SHIFT.jitter));
      return {
        f0Hz: at === odd ? higherHz : baseHz,
        lowHz: lowHz + shiftHz,
        highHz: highHz + shiftHz,
      };
    });
  },

  summaryOf: ({ f0Hz }) => `pitch at ${plain(f0Hz)} Hz`,
  describe: ({ f0Hz, f0RoveSemitones, lowHz, highHz }) =>
    `The sounds were sine-phase harmonic complexes in a band from ${plain(lowHz)} to ${plain(highHz)} Hz. The outer ${100 * SKIRT_SHARE} % of the band on each side had a raised-cosine slope. The F0 of the standards was ${f0RoveSemitones > 0 ? `drawn for each trial within ±${plain(f0RoveSemitones)} semitones of ` : ''}${plain(f0Hz)} Hz, and that of the target was higher. To remove cues at the band edges, the three bands were shifted by −${SHIFT.apart}, 0 and ${SHIFT.apart} (each ±${SHIFT.jitter}) times the higher F0, in random order.`,
});
