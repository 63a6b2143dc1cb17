import { dbToGain } from '../../dsp/levels.ts';
import type { Settings } from '../settings.ts';

/** A full-scale sine, whose RMS is −3 dBFS, counts as 95 dB SPL, as in the Nucleus processor. */
const FULL_SCALE_DB_SPL = 95 + 10 * Math.log10(2);
/** The active level that a live input is taken to have, and that the speech of Basilar's own scenes has. */
export const NOMINAL_LEVEL_DB_FS = -26;

/** How much louder the processor hears the input than its samples say. */
export function presentationGainOf(
  { levelDbSpl }: Pick<Settings, 'levelDbSpl'>,
  { inputLevelDbFs = NOMINAL_LEVEL_DB_FS }: { readonly inputLevelDbFs?: number | undefined },
): number {
  return levelDbSpl === 'as-is' ? 1 : dbToGain(levelDbSpl - FULL_SCALE_DB_SPL - inputLevelDbFs);
}
