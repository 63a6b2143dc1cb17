// Reading a published study from the site that it lies in.
import { InputError } from '../../base/errors.ts';
import type { OwnFile } from '../../base/own-files.ts';
import type { BundledAudioId } from '../../formats/bundled/catalogue.ts';
import { dictionaryFile } from '../../formats/dictionary-file.ts';
import { SITE_FILE_NAME, siteFile, type Site } from '../../formats/online/site-file.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import { bundledAudioOf, loadNeeds } from '../../study/needs.ts';
import { loadEngine } from '../sound/audio-context.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import type { JobContext } from '../state/job.ts';
import type { Playable } from '../study/presenters.ts';
import type { Samples } from '../study/recordings.ts';
import { levelNoise } from '../study/set-up-sounds.ts';

/** Browsers open this many connections to one host. */
const AT_ONCE = 6;

async function bytesAt(path: string): Promise<Uint8Array<ArrayBuffer>> {
  // A cached study.json may name files that a later publication has removed.
  const response = await fetch(path, { cache: 'no-cache' }).catch(() => undefined);
  if (response?.ok) return new Uint8Array(await response.arrayBuffer());
  throw new InputError('The study did not load. Check the connection, and reload.');
}

export async function readSite(): Promise<Site> {
  return siteFile.read(await bytesAt(SITE_FILE_NAME), 'The study');
}

/** All that any trial needs, code included, so that a test goes on whatever becomes of the connection. */
export async function loadPlayable(site: Site, { report }: JobContext): Promise<Playable> {
  const { protocol } = site;
  const recordings = new Map<string, Samples>();
  const loads = [
    loadEngine,
    levelNoise,
    ...bundledAudioOf(protocol).map((id) => () => loadBundledAudio(id as BundledAudioId)),
    ...site.recordings.map(({ name, paths }) => async () => {
      const channels = await Promise.all(paths.map(bytesAt));
      const [samples, ...stereo] = channels.map((bytes) => new Blob([bytes]));
      recordings.set(name, { samples, ...(stereo.length > 0 && { stereo }) });
    }),
  ];
  for (let at = 0; at < loads.length; at += AT_ONCE) {
    report('Loading the sounds', at / loads.length);
    await Promise.all(loads.slice(at, at + AT_ONCE).map((load) => load()));
  }
  const ownFiles = site.ownFiles.map(
    async ({ id, path }) => ({ id, bytes: await bytesAt(path) }) as OwnFile,
  );
  await reopenOwnFiles(await Promise.all(ownFiles));
  const dictionaries = await Promise.all(
    site.dictionaries.map(async (path) => dictionaryFile.read(await bytesAt(path), 'The study')),
  );
  await loadNeeds(protocol, dictionaries);
  return { protocol, recordings, dictionaries };
}
