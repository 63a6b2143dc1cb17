// The clean speech of a mixture: what `mix --parts` writes and `process --clean` reads.
import { resolve } from 'node:path';
import { InputError } from '../base/errors.ts';
import { outputStems } from '../formats/output-names.ts';
import { isSeveral, listAudio } from './list-audio.ts';
import type { Job } from './process-plan.ts';

/** Only a scene has the last. */
export const PARTS = ['speech', 'noise', 'direct'] as const;

/** For a.wav, a.speech.wav and so on. */
export function partPathOf(mixturePath: string, part: (typeof PARTS)[number]): string {
  return mixturePath.replace(/(?=\.wav$)/i, `.${part}`);
}

/** Gives each job its clean speech: `clean` itself, or the file of its name in that folder. */
export async function withClean(jobs: readonly Job[], clean: string): Promise<Job[]> {
  if (!(await isSeveral(clean))) {
    if (jobs.length === 1) return [{ ...jobs[0], clean }];
    throw new InputError(
      `${clean} is one file, but there are several recordings. Give --clean a folder.`,
    );
  }
  const files = await listAudio(clean);
  const stems = outputStems(files.map(({ name }) => name));
  const paths = new Map(files.map(({ path }, at) => [stems[at], path]));
  return jobs.map((job) => {
    const path =
      paths.get(`${job.stem}.direct`) ?? paths.get(`${job.stem}.speech`) ?? paths.get(job.stem);
    if (path !== undefined && resolve(path) !== resolve(job.input)) return { ...job, clean: path };
    throw new InputError(
      `${clean} has no clean speech for ${job.input}. Add ${job.stem}.speech.wav, as mix --parts writes it.`,
    );
  });
}
