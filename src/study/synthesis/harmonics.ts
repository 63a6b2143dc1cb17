import { z } from 'zod';
import { fadeEnds } from '../../dsp/fade.ts';
import { parseFields } from '../fields.ts';
import { bandFields, raisedCosine, RAMP_SECONDS, SOUND_SECONDS } from './band.ts';
import type { Synthesiser } from './synthesiser.ts';

/** Chosen: each skirt's share of the band. It spans several harmonics, so that none stands out as it enters. */
export const SKIRT_SHARE = 0.25;

const schema = z.strictObject({ ...bandFields, f0Hz: z.number().min(30) });

/** The harmonics that lie within a band, in sine phase, which gives each channel a deep envelope at F0. */
export const harmonics: Synthesiser = (values, rateHz) => {
  const { lowHz, highHz, f0Hz } = parseFields(schema, values);
  const samples = new Float32Array(SOUND_SECONDS * rateHz);
  for (let number = Math.ceil(lowHz / f0Hz); number * f0Hz < highHz; number++) {
    const hz = number * f0Hz;
    const gain = raisedCosine(Math.min(hz - lowHz, highHz - hz) / (SKIRT_SHARE * (highHz - lowHz)));
    for (let n = 0; n < samples.length; n++)
      samples[n] += gain * Math.sin((2 * Math.PI * hz * n) / rateHz);
  }
  return fadeEnds(samples, RAMP_SECONDS, rateHz);
};
