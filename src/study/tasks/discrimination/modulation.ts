// Temporal resolution: the odd noise is amplitude-modulated.
import { z } from 'zod';
import { plain } from '../../../base/phrases.ts';
import { dbToGain } from '../../../dsp/levels.ts';
import { modulationRateSchema } from '../../synthesis/noise.ts';
import { roveSchema } from '../rove.ts';
import { INTERVALS, oddOneOut, USUAL_STAIRCASE, USUAL_WARM_UP } from './odd-one-out.ts';

export const modulationSchema = z.strictObject({
  kind: z.literal('modulation'),
  /** 20 log m, for the modulation index m. */
  modulationDb: z.number().default(-6),
  modulationHz: modulationRateSchema.default(32),
  roveDb: roveSchema.default(8),
});
export type Modulation = z.output<typeof modulationSchema>;

export const modulation = oddOneOut<'modulationDb', Modulation>({
  label: 'Amplitude modulation',
  name: 'modulationDb',
  synthesiser: 'modulated-noise',
  hint: 'One sounds less steady, or rougher, than the other two.',
  usual: {
    ...USUAL_WARM_UP,
    procedure: {
      ...USUAL_STAIRCASE,
      variable: 'modulationDb',
      start: 0,
      min: -40,
      max: 0,
      coarseStep: 4,
      step: 2,
    },
  },
  ready: {
    'amplitude-modulation': {
      about:
        'Detection of 32 Hz modulation: unprocessed, and through 8 channels with fast and slow envelopes.',
      protocol: {
        name: 'Amplitude modulation',
        task: { kind: 'modulation' },
        conditions: [
          { name: 'Unprocessed', settings: { hearing: 'unprocessed' } },
          ...[160, 32].map((envelopeCutoffHz) => ({
            name: `Envelopes to ${envelopeCutoffHz} Hz`,
            settings: { strategy: 'filter-bank', channels: 8, envelopeCutoffHz },
          })),
        ],
      },
    },
  },

  variableOf: () => ({ label: 'modulation depth', unit: 'dB', min: -60, max: 0, harder: 'lower' }),
  valuesOf: ({ modulationHz }, depthDb, odd) =>
    INTERVALS.map((_, at) => ({ modulationHz, index: at === odd ? dbToGain(depthDb) : 0 })),

  summaryOf: ({ modulationHz }) => `modulation at ${plain(modulationHz)} Hz`,
  describe: ({ modulationHz }) =>
    `The sounds were white Gaussian noises. The target was sinusoidally amplitude-modulated at ${plain(modulationHz)} Hz, with a random starting phase, and was divided by √(1 + m²/2) to keep its power constant. The modulation depth was defined as 20 log m, where m is the modulation index before processing.`,
});
