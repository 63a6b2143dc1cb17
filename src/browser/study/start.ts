// What the Test page does with stored studies: find, start, import and export.
import { strToU8, zipSync } from 'fflate';
import { InputError, messageOf } from '../../dsp/errors.ts';
import { Random } from '../../dsp/random.ts';
import { byteSourceOf } from '../../formats/audio/byte-source.ts';
import { protocolFile, sessionFile } from '../../formats/study/files.ts';
import { findSessions } from '../../formats/study/find-sessions.ts';
import { checkFilesPresent, ownFilesOf } from '../../study/preflight.ts';
import { quickParticipant } from '../../study/presets.ts';
import { differenceBetween, type Protocol } from '../../study/protocol.ts';
import type { StudyResults } from '../../study/results.ts';
import { startSession, type Session } from '../../study/session.ts';
import { APP_VERSION } from '../../study/versions.ts';
import { download } from '../download.ts';
import type { PickedFile } from '../pick-files.ts';
import { dictionariesFor } from './dictionaries.ts';
import {
  addSession,
  completeStudy,
  importSession,
  listSessions,
  listStudies,
  saveStudy,
  type Study,
} from './store.ts';

const QUICK_LISTENER = 'Guest';

/** `randomUUID` is missing on plain http. */
export function newId(): string {
  return Array.from(
    crypto.getRandomValues(new Uint32Array(2)),
    (part) => `x${part.toString(36)}`,
  ).join('');
}

export function nextParticipant(sessions: readonly Session[]): number {
  return Math.max(0, ...sessions.map(({ participant }) => participant)) + 1;
}

export function draftOf(protocol: Protocol): Study {
  return { id: newId(), protocol, recordings: new Map(), dictionaries: [] };
}

/** The stored study with this design, or a new one without audio. */
async function studyOf(protocol: Protocol): Promise<Study> {
  const studies = (await listStudies()).map(({ study }) => study);
  const alike = studies.filter((study) => !differenceBetween(study.protocol, protocol));
  const found = alike.find((study) => study.protocol.name === protocol.name) ?? alike.at(0);
  const study = found ?? draftOf(protocol);
  if (!found) await saveStudy(study);
  return study;
}

/** The study with all that its trials need, or an `InputError` that names what is missing. */
export async function readied(study: Study): Promise<Study> {
  checkFilesPresent(ownFilesOf(study.protocol).keys(), study.recordings);
  const dictionaries = await dictionariesFor(study.protocol, study.dictionaries);
  if (dictionaries.length === study.dictionaries.length) return study;
  await completeStudy({ ...study, dictionaries });
  return { ...study, dictionaries };
}

export async function newSession(
  study: Study,
  listener: string,
  participant: number,
): Promise<Session> {
  const start = {
    id: newId(),
    listener,
    participant,
    startedAt: new Date().toISOString(),
    appVersion: APP_VERSION,
  };
  const session = startSession(study.protocol, start);
  await addSession(study.id, session);
  // Not awaited: Firefox asks the user, and the answer changes nothing here.
  void navigator.storage?.persist();
  return session;
}

/** Quick tests of one design gather in one study, as one listener, each with fresh digits. */
export async function newQuickSession(
  protocol: Protocol,
): Promise<{ study: Study; session: Session }> {
  const study = await readied(await studyOf(protocol));
  const taken = (await listSessions(study.id)).map(({ participant }) => participant);
  const random = new Random(crypto.getRandomValues(new Uint32Array(1))[0], 'quick test');
  return {
    study,
    session: await newSession(study, QUICK_LISTENER, quickParticipant(taken, random)),
  };
}

/** Returns the studies that they went to. One bad file does not stop the rest; the faults are thrown together. */
export async function importSessionFiles(files: readonly PickedFile[]): Promise<Study[]> {
  const studies = new Map<string, Study>();
  const faults: string[] = [];
  for (const { file } of files) {
    for (const found of await findSessions(byteSourceOf(file), file.name, { isNamed: true })) {
      if (found.kind === 'unread') faults.push(found.error.message);
      if (found.kind !== 'session') continue;
      try {
        const study = await studyOf(found.session.protocol);
        await importSession(study.id, found.session);
        studies.set(study.id, study);
      } catch (error) {
        faults.push(messageOf(error));
      }
    }
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return [...studies.values()];
}

function slugOf(name: string): string {
  return name.replaceAll(/[^\p{L}\p{N}]+/gu, '-').replaceAll(/^-|-$/g, '');
}

function fileNameOf({ participant, listener }: Session): string {
  return `session-${participant}-${slugOf(listener)}.json`;
}

export function downloadSession(session: Session): void {
  download(fileNameOf(session), sessionFile.write(session), 'application/json');
}

export function downloadProtocol(protocol: Protocol): void {
  download(
    `${slugOf(protocol.name)}-protocol.json`,
    protocolFile.write(protocol),
    'application/json',
  );
}

/** The report, its figures and tables, the protocol and every session, as one zip. */
export async function downloadResults(results: StudyResults): Promise<void> {
  const { studyFiles } = await import('../../reports/study/report.ts');
  const { protocol, sessions } = results;
  const pathOf = (session: Session): string =>
    sessions.length === 1
      ? 'session.json'
      : `sessions/${slugOf(session.id)}/${fileNameOf(session)}`;
  const files = [
    ...Object.entries(studyFiles(results)),
    ['protocol.json', protocolFile.write(protocol)],
    ...sessions.map((session) => [pathOf(session), sessionFile.write(session)]),
  ];
  const zip = zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])));
  download(`${slugOf(protocol.name)}-results.zip`, zip, 'application/zip');
}
