// A tuning by ear as far as it has got: what the browser keeps, and its answers as a table.
import { z } from 'zod';
import { parseSettings } from '../chain/settings/resolve.ts';
import { earTrialCount, type EarAnswer, type EarTuningDesign } from '../experiments/ear-tuning.ts';
import type { Settings } from '../implant/settings.ts';
import { writeCsv } from './csv.ts';
import { SavedFile } from './saved-file.ts';

export interface EarSession {
  readonly design: EarTuningDesign;
  /** The names of the recordings, which a trial gives by place. */
  readonly speech: readonly string[];
  readonly noises: readonly string[];
  readonly settings: Partial<Settings>;
  readonly answers: readonly EarAnswer[];
}

const count = z.int().positive();
const place = z.int().nonnegative();

export const earTuningFile = new SavedFile<EarSession>({
  kind: 'ear-tuning',
  version: 1,
  schema: z
    .object({
      design: z.object({
        snrsDb: z.array(z.number()).min(1),
        repeats: count,
        sentenceCount: count,
        noiseCount: count,
        seed: z.int(),
      }),
      speech: z.array(z.string()),
      noises: z.array(z.string()),
      settings: z.unknown().transform(parseSettings),
      answers: z.array(
        z.object({
          kind: z.enum(['adjust', 'compare']),
          snrDb: z.number(),
          sentence: place,
          noise: place,
          chosen: z.number().nullable(),
        }),
      ),
    })
    .refine(
      ({ design, answers }) => answers.length <= earTrialCount(design),
      'it has more answers than trials',
    ),
});

export function earAnswersCsv({ speech, noises, answers }: EarSession): string {
  return writeCsv(
    ['trial', 'task', 'file', 'noise', 'snr_db', 'strategy', 'lambda'],
    answers.map(({ kind, snrDb, sentence, noise, chosen }, at) => ({
      trial: at + 1,
      task: kind,
      file: speech[sentence],
      noise: noises[noise],
      snr_db: snrDb,
      strategy: chosen === null ? 'ace' : 'sparse-nmf',
      lambda: chosen,
    })),
  );
}
