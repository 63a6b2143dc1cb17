// Level roving: each sound is turned down by chance, so that its level says nothing.
import { z } from 'zod';
import { plain } from '../../base/phrases.ts';
import type { Random } from '../../base/random.ts';
import { MOST_ROVE_DB } from '../recipe.ts';

export const roveSchema = z.number().min(0).max(MOST_ROVE_DB);

/** In hundredths of a dB, which a table shows exactly. */
export function rovedDb(rangeDb: number, random: Random): number {
  return Math.round(100 * rangeDb * random.uniform()) / 100;
}

export function roveText(rangeDb: number): string {
  return rangeDb > 0
    ? `After processing and level matching, each sound was attenuated by a random amount between 0 and ${plain(rangeDb)} dB.`
    : 'The level was not roved.';
}
