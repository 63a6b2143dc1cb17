// A study as a static site. The command and the study's page both make it here.
import { InputError } from '../../base/errors.ts';
import { hasEnding, STRATEGY_ENDINGS, type OwnFile } from '../../base/own-files.ts';
import { sha256Of } from '../../base/sha256.ts';
import type { BundledAudioId } from '../../formats/bundled/catalogue.ts';
import { bundledAudioLoader } from '../../formats/bundled/load.ts';
import { dictionaryFile } from '../../formats/dictionary-file.ts';
import { sendAddressOf } from '../../formats/online/address.ts';
import { PAGE_NAME, SITE_FILE_NAME, siteFile } from '../../formats/online/site-file.ts';
import { bundledAudioOf } from '../../study/needs.ts';
import { ownRecordingsOf } from '../../study/preflight.ts';
import { hasVersions } from '../../study/processed-audio.ts';
import { html } from '../markup.ts';
import { checkPublishable, type PublicParts } from './publicity.ts';
import { MANIFEST_NAME, siteCodeOf, type Manifest } from './site-code.ts';

/** The licences of the code and of the recordings ask for their credits. */
const ALWAYS_CARRIED = ['icon.svg', 'third-party-notices.txt'];
const NAME_DIGITS = 20;

export interface StudyParts extends PublicParts {
  /** One of the user's recordings as trials play it: mono, and then any stereo channels. */
  channelsOf(name: string): Promise<readonly Float32Array[]>;
}

export interface Destination {
  readonly experiment: string;
  readonly sendTo?: string | undefined;
}

function encoded(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

function checkedDestination({ experiment, sendTo }: Destination): Destination {
  if (!/^\S{1,100}$/.test(experiment.trim())) {
    throw new InputError(
      'Give the experiment’s ID, without spaces: the one that DataPipe shows, or any word for your own collector.',
    );
  }
  return { experiment: experiment.trim(), sendTo: sendTo && sendAddressOf(sendTo.trim()) };
}

function policyOf(sendTo: string | undefined, ownFiles: readonly OwnFile[]): string {
  const runsOwnCode = ownFiles.some(({ id }) => hasEnding(id, STRATEGY_ENDINGS));
  return [
    "default-src 'self'",
    `connect-src 'self'${sendTo ? ` ${new URL(sendTo).origin}` : ''}`,
    `script-src 'self' 'wasm-unsafe-eval'${runsOwnCode ? ' data:' : ''}`,
    "style-src 'self' 'unsafe-inline'",
    "form-action 'none'",
    "base-uri 'none'",
  ].join('; ');
}

/** Nothing in it depends on the study's name or conditions. */
function pageOf(policy: string, script: string, styles: readonly string[]): string {
  // prettier-ignore
  return String(html`<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="POLICY" />
    <meta name="referrer" content="no-referrer" />
    <meta name="robots" content="noindex" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Listening study</title>
    <link rel="icon" href="icon.svg" />
    ${styles.map((path) => html`<link rel="stylesheet" href="${path}" />`)}
    <script type="module" src="${script}"></script>
  </head>
  <body>
    <study-site>Loading. If this message stays, check your connection, allow JavaScript, and reload.</study-site>
  </body>
</html>
`).replace('POLICY', policy);
}

/** Every file of the site, by its path. `readAppFile` reads from the built app. */
export async function siteFilesOf(
  { protocol, channelsOf, dictionaries, ownFiles = [] }: StudyParts,
  destination: Destination,
  readAppFile: (path: string) => Promise<Uint8Array>,
): Promise<Record<string, Uint8Array>> {
  checkPublishable(protocol);
  const { experiment, sendTo } = checkedDestination(destination);
  const files: Record<string, Uint8Array> = {};
  const carry = async (path: string): Promise<Uint8Array> =>
    (files[path] ??= await readAppFile(path));
  /** Named by content, so that the name tells nothing, and no cache keeps an older one. */
  const add = (bytes: Uint8Array): string => {
    const path = `study/${sha256Of(bytes).slice(0, NAME_DIGITS)}.bin`;
    files[path] = bytes;
    return path;
  };

  const manifest: Manifest = JSON.parse(new TextDecoder().decode(await readAppFile(MANIFEST_NAME)));
  const code = siteCodeOf(manifest, protocol, ownFiles);
  for (const path of [...code.paths, ...ALWAYS_CARRIED]) await carry(path);
  // Some noises are made from several recordings and some from none, which only the loader knows.
  const load = bundledAudioLoader((name) => carry(`audio/${name}`));
  for (const id of bundledAudioOf(protocol)) await load(id as BundledAudioId);

  const recordings = [];
  for (const [name, role] of ownRecordingsOf(protocol)) {
    const mayBeStereo = role === 'masker' || hasVersions(protocol);
    const channels = (await channelsOf(name)).slice(0, mayBeStereo ? undefined : 1);
    recordings.push({
      name,
      paths: channels.map((each) => add(new Uint8Array(each.slice().buffer))),
    });
  }
  const site = {
    experiment,
    sendTo,
    protocol,
    recordings,
    dictionaries: dictionaries.map((each) => add(encoded(dictionaryFile.write(each)))),
    ownFiles: ownFiles.map(({ id, bytes }) => ({ id, path: add(bytes) })),
  };
  const styles = code.paths.filter((path) => path.endsWith('.css'));
  files[PAGE_NAME] = encoded(pageOf(policyOf(sendTo, ownFiles), code.script, styles));
  const paths = [...Object.keys(files), SITE_FILE_NAME].sort();
  return { ...files, [SITE_FILE_NAME]: encoded(siteFile.write({ ...site, paths })) };
}
