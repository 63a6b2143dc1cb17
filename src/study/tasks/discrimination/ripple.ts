// Spectral resolution: the odd noise has its peaks where the others have their valleys.
import { z } from 'zod';
import { plain } from '../../../base/phrases.ts';
import { vocoderConditions } from '../../conditions.ts';
import { bandFields } from '../../synthesis/band.ts';
import {
  COMPONENT_SPACING_HZ,
  mostDensityOf,
  RIPPLE_EDGE,
  rippleDepthSchema,
} from '../../synthesis/noise.ts';
import { roveSchema } from '../rove.ts';
import {
  cutBandWarnings,
  INTERVALS,
  oddOneOut,
  USUAL_STAIRCASE,
  USUAL_WARM_UP,
} from './odd-one-out.ts';

/** Chosen: both edges, and an octave of full ripple between them. */
const LEAST_OCTAVES = 2 * (RIPPLE_EDGE.flatOctaves + RIPPLE_EDGE.fadeOctaves) + 1;

export const rippleSchema = z.strictObject({
  kind: z.literal('ripple'),
  density: z.number().default(1),
  /** From peak to valley. */
  depthDb: rippleDepthSchema.default(30),
  // Chosen: within the usual range of both analyses.
  lowHz: bandFields.lowHz.default(250),
  highHz: bandFields.highHz.default(6400),
  roveDb: roveSchema.default(8),
});
export type Ripple = z.output<typeof rippleSchema>;

export const ripple = oddOneOut<'density', Ripple>({
  label: 'Spectral ripple',
  name: 'density',
  synthesiser: 'ripple',
  hint: 'One has a different tone colour (timbre) from the other two.',
  usual: {
    ...USUAL_WARM_UP,
    procedure: {
      ...USUAL_STAIRCASE,
      variable: 'density',
      scale: 'log',
      start: 0.25,
      min: 0.125,
      max: 16,
      coarseStep: 2,
      step: 1.414,
    },
  },
  ready: {
    'spectral-ripple': {
      about: 'Spectral resolution: unprocessed, and through 16 and 8 channels.',
      protocol: {
        name: 'Spectral ripple',
        task: { kind: 'ripple' },
        conditions: [
          { name: 'Unprocessed', settings: { hearing: 'unprocessed' } },
          ...vocoderConditions(16, 8),
        ],
      },
    },
  },

  variableOf: ({ lowHz }) => ({
    label: 'ripple density',
    unit: 'ripples/octave',
    min: 0.05,
    max: mostDensityOf(lowHz),
    harder: 'higher',
  }),
  faultOf: ({ task: { lowHz, highHz } }) =>
    highHz / lowHz < 2 ** LEAST_OCTAVES
      ? [['task', 'highHz'], `the band needs ${LEAST_OCTAVES} octaves. Widen it`]
      : undefined,
  warningsOf(protocol) {
    const flat = 2 ** RIPPLE_EDGE.flatOctaves;
    return cutBandWarnings(protocol, protocol.task.lowHz * flat, protocol.task.highHz / flat);
  },
  valuesOf({ lowHz, highHz, depthDb }, density, odd, random) {
    const phaseCycles = random.uniform();
    return INTERVALS.map((_, at) => ({
      lowHz,
      highHz,
      depthDb,
      density,
      phaseCycles: phaseCycles + (at === odd ? 0.5 : 0),
    }));
  },

  summaryOf: () => 'spectral ripple',
  describe: ({ lowHz, highHz, depthDb }) =>
    `The sounds were pink noises from ${plain(lowHz)} to ${plain(highHz)} Hz, made of random-phase components about ${COMPONENT_SPACING_HZ} Hz apart. They had a spectral ripple of ${plain(depthDb)} dB from peak to valley, which was sinusoidal in dB on a logarithmic frequency axis. The ripple phase was random in each trial, and was reversed in the target. The outer ${RIPPLE_EDGE.flatOctaves} octave at each edge had no ripple, and the ripple faded in over the next ${RIPPLE_EDGE.fadeOctaves} octave. The ripple did not change the total power.`,
});
