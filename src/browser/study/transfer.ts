// Sessions and results as files, in and out.
import { strToU8, zipSync } from 'fflate';
import { InputError, messageOf } from '../../base/errors.ts';
import { copyPathOf } from '../../base/own-files.ts';
import { counted } from '../../base/phrases.ts';
import { byteSourceOf } from '../../formats/audio/byte-source.ts';
import { protocolFile, sessionFile } from '../../formats/study/files.ts';
import { findSessions } from '../../formats/study/find-sessions.ts';
import { continues } from '../../study/merge.ts';
import type { Protocol } from '../../study/protocol.ts';
import { analyseSessions, type StudyResults } from '../../study/results.ts';
import { withLooks, type Session } from '../../study/session.ts';
import { download } from '../transfer/download.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { disclose, importSession, lookedAt, poolFor, type OpenStudy, type Study } from './store.ts';

/** The results of some of a study's sessions. Where that is not all of them, they and their files' names say so. */
export interface Excerpt {
  readonly results: StudyResults;
  readonly prefix: string;
}

/** Returns the studies that they went to. One bad file does not stop the rest; the faults are thrown together. */
export async function importSessionFiles(
  files: readonly PickedFile[],
  askToPool: (name: string, withName: string) => Promise<boolean>,
): Promise<string[]> {
  const studyIds = new Set<string>();
  const answers = new Map<string, boolean>();
  const agreedPoolFor = async (session: Session): Promise<Study | undefined> => {
    const [pool, { name }] = [await poolFor(session), session.protocol];
    if (!pool) return undefined;
    const question = `${pool.id} ${name}`;
    answers.set(question, answers.get(question) ?? (await askToPool(name, pool.protocol.name)));
    return answers.get(question) ? pool : undefined;
  };
  const faults: string[] = [];
  for (const { file, path } of files) {
    const isNamed = path === file.name;
    for (const found of await findSessions(byteSourceOf(file), path, { isNamed })) {
      if (found.kind === 'unread') faults.push(found.error.message);
      if (found.kind !== 'session') continue;
      if (found.session.isSimulated) {
        faults.push(
          `${found.name} is simulated, so it cannot be added to the sessions of real listeners. Open it with “basilar study analyse”.`,
        );
        continue;
      }
      try {
        studyIds.add(await importSession(found.session, await agreedPoolFor(found.session)));
      } catch (error) {
        faults.push(messageOf(error));
      }
    }
  }
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  if (files.length > 0 && studyIds.size === 0)
    throw new InputError('That folder contains no sessions. Choose another.');
  return [...studyIds];
}

export function slugOf(name: string): string {
  return name.replaceAll(/[^\p{L}\p{N}]+/gu, '-').replaceAll(/^-|-$/g, '');
}

function stemOf({ participant, listener }: Session): string {
  return `session-${participant}-${slugOf(listener)}`;
}

export function excerptOf(
  { study, sessions: all }: OpenStudy,
  sessions: readonly Session[],
): Excerpt {
  const results = { ...analyseSessions(sessions), protocol: study.protocol };
  if (sessions.length === all.length) return { results, prefix: '' };
  const notice = `These results include ${sessions.length} of the study’s ${counted(all.length, 'session')}.`;
  return {
    results: { ...results, notices: [notice, ...results.notices] },
    prefix:
      sessions.length === 1
        ? `${stemOf(sessions[0])}-`
        : `${sessions.length}-of-${all.length}-sessions-`,
  };
}

/** The sessions as they are stored now. A full disk must not stop an export, so the look is then in the files alone. */
function forExport(sessions: readonly Session[]): Promise<Session[]> {
  const ids = sessions.map(({ id }) => id);
  return disclose(ids, 'file').catch(() => sessions.map((session) => lookedAt(session, 'file')));
}

/** The stored copy, unless `own` holds answers that could not be saved. */
export async function downloadSession(own: Session): Promise<void> {
  const stored = (await forExport([own])).at(0);
  const session =
    stored && continues(stored, own) ? stored : lookedAt(withLooks(own, stored?.looks), 'file');
  download(`${stemOf(session)}.json`, sessionFile.write(session), 'application/json');
}

export function downloadProtocol(protocol: Protocol): void {
  download(
    `${slugOf(protocol.name)}-protocol.json`,
    protocolFile.write(protocol),
    'application/json',
  );
}

/** The report, its figures and tables, the protocol with its own files, and these sessions, as one zip. */
export async function downloadResults(open: OpenStudy, chosen: readonly Session[]): Promise<void> {
  const { studyFiles } = await import('../../reports/study/report.ts');
  const { results, prefix } = excerptOf(open, await forExport(chosen));
  const { protocol, allSessions: sessions } = results;
  const pathOf = (session: Session): string =>
    sessions.length === 1
      ? 'session.json'
      : `sessions/${slugOf(session.id)}/${stemOf(session)}.json`;
  const files = [
    ...Object.entries(studyFiles(results)),
    ['protocol.json', protocolFile.write(protocol)],
    ...sessions.map((session) => [pathOf(session), sessionFile.write(session)]),
  ];
  const zip = zipSync(
    Object.fromEntries([
      ...files.map(([path, text]) => [path, strToU8(text)]),
      ...(open.study.ownFiles ?? []).map((file) => [copyPathOf(file), file.bytes]),
    ]),
  );
  download(`${slugOf(protocol.name)}-${prefix}results.zip`, zip, 'application/zip');
}
