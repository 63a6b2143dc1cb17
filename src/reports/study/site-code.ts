// Which of the built app's files a published site needs. Vite's manifest says what imports what.
import { hasEnding, HEAD_ENDINGS, partsOfId, type OwnFile } from '../../base/own-files.ts';
import { unmetNeedOf } from '../../chain/settings/effect.ts';
import { resolveEars } from '../../chain/settings/resolve.ts';
import { hasAudioExtension } from '../../formats/audio/recognise.ts';
import { KEMAR } from '../../scene/space/room.ts';
import { scenesOf } from '../../study/needs.ts';
import type { Protocol } from '../../study/protocol.ts';

export const MANIFEST_NAME = 'build-manifest.json';
const ENTRY = 'components/online/main.ts';

interface Chunk {
  readonly file: string;
  readonly imports?: readonly string[];
  readonly dynamicImports?: readonly string[];
  readonly css?: readonly string[];
  readonly assets?: readonly string[];
}

export type Manifest = Readonly<Record<string, Chunk>>;

/** The files that are loaded only on demand, and that this study never asks for. */
function unneededBy(protocol: Protocol, ownFiles: readonly OwnFile[]): RegExp[] {
  const ears = protocol.conditions
    .flatMap(({ settings }) => resolveEars(settings))
    .filter(({ hearing }) => hearing === 'implant');
  const needs: [RegExp, boolean][] = [
    [/^audio\//, false],
    [/\/paper-/, false],
    [/\/causal-/, ears.some((ear) => !unmetNeedOf('noiseDictionary', [ear]))],
    [/\.safetensors$/, ears.some((ear) => ear.strategy === 'neural' && ear.weights === 'bundled')],
    [/\/kemar-.*\.bin$/, scenesOf(protocol).some(({ head }) => head === KEMAR)],
    [/\/hdf5_hl-/, ownFiles.some(({ id }) => hasEnding(id, HEAD_ENDINGS))],
    [
      /\/(decode-(mp3|opus|vorbis)|webm)-/,
      ownFiles.some(({ id }) => hasAudioExtension(partsOfId(id).name)),
    ],
  ];
  return needs.flatMap(([pattern, isNeeded]) => (isNeeded ? [] : pattern));
}

/** Without the bundled recordings. */
export function siteCodeOf(
  manifest: Manifest,
  protocol: Protocol,
  ownFiles: readonly OwnFile[],
): { script: string; paths: string[] } {
  const unneeded = unneededBy(protocol, ownFiles);
  const isNeeded = (path: string): boolean => !unneeded.some((pattern) => pattern.test(path));
  const chunks = new Set([manifest[ENTRY]]);
  for (const { imports = [], dynamicImports = [] } of chunks) {
    for (const key of imports) chunks.add(manifest[key]);
    for (const key of dynamicImports) if (isNeeded(manifest[key].file)) chunks.add(manifest[key]);
  }
  const paths = [...chunks].flatMap(({ file, css = [], assets = [] }) => [
    file,
    ...css,
    ...assets.filter(isNeeded),
  ]);
  return { script: manifest[ENTRY].file, paths: [...new Set(paths)] };
}
