// What the sounds of the discrimination and localisation tasks share.
import { z } from 'zod';
import { clamp } from '../../dsp/levels.ts';

export const SOUND_SECONDS = 0.5;
export const RAMP_SECONDS = 0.05;
/** Chosen: within what a trial's rate of 16 kHz holds. */
export const BAND_LIMITS_HZ = { min: 50, max: 7900 };

const edge = z.number().min(BAND_LIMITS_HZ.min).max(BAND_LIMITS_HZ.max);
export const bandFields = { lowHz: edge, highHz: edge };

/** It rises smoothly from 0 at 0 to 1 at 1, and is flat outside. */
export function raisedCosine(place: number): number {
  return Math.sin((Math.PI / 2) * clamp(place, 0, 1)) ** 2;
}
