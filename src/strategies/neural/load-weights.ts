import { bundledBytes } from '../../base/bundled-bytes.ts';
import { bytesOfFile, partsOfId } from '../../base/own-files.ts';
import type { Weights } from './shape.ts';
import { readWeights } from './weights-file.ts';

function bundledWeights(): Promise<Uint8Array> {
  const url = new URL('./neural-weights.safetensors?no-inline', import.meta.url);
  return bundledBytes(url, 'The network’s weights');
}

/** A sweep asks for the same weights at every sentence. */
const loaded = new Map<string, Weights>();

/** `id` is `bundled`, or that of a file which the user has picked. */
export async function loadWeights(id: string): Promise<Weights> {
  if (!loaded.has(id)) {
    const bytes = id === 'bundled' ? await bundledWeights() : bytesOfFile(id);
    loaded.set(id, readWeights(bytes, partsOfId(id).name));
  }
  return loaded.get(id)!;
}
