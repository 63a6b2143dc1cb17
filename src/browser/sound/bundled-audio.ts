import { InputError } from '../../base/errors.ts';
import { bundledAudioLoader } from '../../formats/bundled/load.ts';
import { bundledMaskers } from '../../formats/scene-file.ts';

// The bundler resolves these against the script's own address, so they hold in workers and under any path.
const URLS = import.meta.glob<string>('./*.flac', {
  base: '../../../assets/audio',
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

/** A published study goes on when the connection does not. All the files together have 7 MB. */
const loaded = new Map<string, ArrayBuffer>();

async function fetchFile(fileName: string): Promise<ArrayBuffer> {
  const response = await fetch(URLS[`./${fileName}`]).catch(() => undefined);
  if (response?.ok) return response.arrayBuffer();
  throw new InputError(`The bundled ${fileName} did not load. Check the connection, and reload.`);
}

export const loadBundledAudio = bundledAudioLoader(async (fileName) => {
  if (!loaded.has(fileName)) loaded.set(fileName, await fetchFile(fileName));
  return new Uint8Array(loaded.get(fileName)!);
});

export const bundledMaskerNamed = bundledMaskers(loadBundledAudio);
