import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { counted, fixed } from '../../base/phrases.ts';
import { resourcesNamedIn } from '../../chain/resources.ts';
import { FILE_SETTINGS, withHashes } from '../../chain/settings/files.ts';
import { dictionaryFile } from '../../formats/dictionary-file.ts';
import { SITE_FILE_NAME, siteFile } from '../../formats/online/site-file.ts';
import { studyWarningsOf } from '../../formats/study/bundled.ts';
import { protocolFile } from '../../formats/study/files.ts';
import { textOf } from '../../formats/text.ts';
import type { SettingName } from '../../implant/settings.ts';
import {
  checkPublishable,
  consentWarningOf,
  dataPipeAdviceOf,
  publicPartsOf,
} from '../../reports/study/publicity.ts';
import { siteFilesOf, type Destination } from '../../reports/study/site.ts';
import { conditionFilesOf } from '../../scene/layout.ts';
import { checkFilesPresent, matchFiles } from '../../study/match-files.ts';
import { loadNeeds } from '../../study/needs.ts';
import type { OwnRecording } from '../../study/own-recording.ts';
import { checkOwnAudio, ownRecordingsOf } from '../../study/preflight.ts';
import { parseProtocol, type Protocol } from '../../study/protocol.ts';
import { appFolder } from '../app-folder.ts';
import { onFile } from '../file-faults.ts';
import { readSaved } from '../input.ts';
import { listAudio } from '../list-audio.ts';
import { say, sayNotice } from '../messages.ts';
import { Outputs } from '../output.ts';
import { withSceneFiles } from '../scene-options.ts';
import { pickOwnFile } from '../setting-files.ts';
import { loadOwn } from '../workers/study.ts';

/** Each setting that takes a file has an option that picks such files. */
interface PublishOptions extends Destination, Partial<Record<SettingName, readonly string[]>> {
  readonly output: string;
  readonly consent?: string;
  readonly idParameter?: string;
  readonly completionUrl?: string;
  readonly audio?: readonly string[];
  readonly dictionary?: readonly string[];
  readonly force?: boolean;
}

/** With the flags on top, and with the files that it names open. Every path that is read is added to `inputs`. */
async function readProtocol(
  path: string,
  options: PublishOptions,
  inputs: string[],
): Promise<Protocol> {
  const saved = await readSaved(path, protocolFile);
  checkPublishable(saved);
  const { consent, idParameter, completionUrl } = options;
  const pickedPaths = FILE_SETTINGS.flatMap((name) => options[name] ?? []);
  inputs.push(path, ...pickedPaths, ...(consent ? [consent] : []));
  const picked = await Promise.all(pickedPaths.map(pickOwnFile));
  const conditions = saved.conditions.map(async ({ settings, scene, ...rest }) => ({
    ...rest,
    settings: withHashes(settings, picked),
    ...(scene && { scene: await withSceneFiles(scene, path, inputs) }),
  }));
  const textFile = { checkSize: protocolFile.checkSize.bind(protocolFile), read: textOf };
  const online = {
    ...saved.online,
    ...(consent && { consent: await readSaved(consent, textFile) }),
    ...(idParameter && { idParameter }),
    ...(completionUrl && { completionUrl }),
  };
  return parseProtocol({
    ...saved,
    conditions: await Promise.all(conditions),
    ...(Object.keys(online).length > 0 && { online }),
  });
}

async function readRecordings(
  protocol: Protocol,
  source: string,
  { audio, output }: PublishOptions,
): Promise<Map<string, OwnRecording>> {
  const roles = ownRecordingsOf(protocol);
  const recordings = new Map<string, OwnRecording>();
  if (roles.size === 0) return recordings;
  const found = await listAudio(audio ?? dirname(source), output).catch((error: unknown) => {
    if (audio || !(error instanceof InputError)) throw error;
    throw new InputError(
      `The study plays your own audio, such as ${[...roles.keys()][0]}. Give its folder with --audio.`,
    );
  });
  const paths = matchFiles(
    roles.keys(),
    found.map(({ path }) => path),
  );
  checkFilesPresent(roles.keys(), paths);
  for (const [name, role] of roles)
    recordings.set(name, await loadOwn({ path: paths.get(name)!, role }));
  checkOwnAudio(protocol, recordings);
  return recordings;
}

export async function publish(source: string, options: PublishOptions): Promise<void> {
  const { output, dictionary = [], force, sendTo } = options;
  const inputs = [...dictionary];
  const protocol = await readProtocol(source, options, inputs);
  const recordings = await readRecordings(protocol, source, options);
  const given = await Promise.all(dictionary.map((path) => readSaved(path, dictionaryFile)));
  const { conditions } = protocol;
  const named = conditions.flatMap(({ settings }) =>
    Object.values(resourcesNamedIn(settings, given)).flat(),
  );
  const opened = conditions.flatMap(({ settings, scene }) => conditionFilesOf(settings, scene));
  const parts = {
    protocol,
    dictionaries: [...new Set(named)],
    ownFiles: [...new Set(opened)],
    async channelsOf(name: string) {
      const { samples, stereo = [] } = recordings.get(name)!;
      return [samples, ...stereo];
    },
  };
  await loadNeeds(protocol, parts.dictionaries);
  const app = appFolder();
  const files = await siteFilesOf(parts, options, (path) =>
    onFile('read', join(app, path), () => readFile(join(app, path))),
  );

  const sitePath = join(output, SITE_FILE_NAME);
  const earlier = force && existsSync(sitePath) ? (await readSaved(sitePath, siteFile)).paths : [];
  await new Outputs({ force, inputs }).writeAll(
    Object.fromEntries(Object.entries(files).map(([path, bytes]) => [join(output, path), bytes])),
  );
  // Recordings that the study has lost must not stay public.
  for (const path of earlier.filter((each) => !Object.hasOwn(files, each)))
    await onFile('write', join(output, path), () => rm(join(output, path), { force: true }));

  const bytes = Object.values(files).reduce((sum, { length }) => sum + length, 0);
  say(
    `Wrote the site to ${output}: ${counted(Object.keys(files).length, 'file')}, ${fixed(bytes / 1e6, 1)} MB. Once you host it, anyone who has its address can download:`,
  );
  for (const part of publicPartsOf(parts)) say(`- ${part}`);
  say(
    sendTo
      ? `It sends to ${sendTo}. ${dataPipeAdviceOf(protocol)}`
      : `It sends sessions to the server that hosts it, so serve it with: basilar study collect ${output} -o data`,
  );
  for (const warning of [...studyWarningsOf(protocol, recordings), consentWarningOf(protocol)])
    if (warning) sayNotice(warning);
}
