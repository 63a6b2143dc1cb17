import { zipSync } from 'fflate';
import { InputError } from '../../base/errors.ts';
import { siteFilesOf, type Destination } from '../../reports/study/site.ts';
import { readied } from '../study/start.ts';
import type { JobContext } from '../state/job.ts';
import type { Study } from '../study/store.ts';
import { slugOf } from '../study/transfer.ts';
import { download } from '../transfer/download.ts';

async function readAppFile(path: string): Promise<Uint8Array> {
  // Without this, the development server would answer for any missing file with the page.
  const headers = { Accept: 'application/octet-stream' };
  const response = await fetch(path, { headers }).catch(() => undefined);
  if (response?.ok) return new Uint8Array(await response.arrayBuffer());
  throw new InputError(
    `The app’s ${path} did not load. Check the connection, and reload. Publishing needs the built app.`,
  );
}

export async function downloadSite(
  stored: Study,
  destination: Destination,
  context: JobContext,
): Promise<void> {
  const study = await readied(stored, context);
  const channelsOf = (name: string): Promise<Float32Array[]> => {
    const { samples, stereo = [] } = study.recordings.get(name)!;
    return Promise.all(
      [samples, ...stereo].map(async (blob) => new Float32Array(await blob.arrayBuffer())),
    );
  };
  const files = await siteFilesOf({ ...study, channelsOf }, destination, readAppFile);
  context.signal.throwIfAborted();
  download(
    `${slugOf(study.protocol.name)}-site.zip`,
    zipSync(files, { level: 0 }),
    'application/zip',
  );
}
