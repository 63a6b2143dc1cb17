// Studies and sessions in IndexedDB. Each change is one transaction, which other tabs cannot split.
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from 'idb';
import { InputError, messageOf } from '../../dsp/errors.ts';
import { protocolFile, sessionFile } from '../../formats/study/files.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import type { RecordingFacts } from '../../study/preflight.ts';
import { differenceBetween, type Protocol } from '../../study/protocol.ts';
import { continues } from '../../study/results.ts';
import { hasBegunTesting, listenerKeyOf, type Session } from '../../study/session.ts';

/** The samples are a Blob, which the browser keeps on disk until a trial needs them. */
export interface StoredRecording extends RecordingFacts {
  readonly samples: Blob;
}

/** A protocol with its own copies of all that it plays, so that nothing changes under it. */
export interface Study {
  readonly id: string;
  readonly protocol: Protocol;
  readonly recordings: ReadonlyMap<string, StoredRecording>;
  readonly dictionaries: readonly Dictionary[];
}

/** Protocols and sessions are kept as the text of their files, and so open as those do. */
interface Schema extends DBSchema {
  studies: { key: string; value: Omit<Study, 'protocol'> & { file: string } };
  sessions: {
    key: string;
    value: { id: string; studyId: string; revision: number; file: string };
    indexes: { studyId: string };
  };
}

const CHANGED_ELSEWHERE = 'This study was changed or deleted in another tab. Open it again.';
const STORES: ['studies', 'sessions'] = ['studies', 'sessions'];
type Transaction = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>('basilar-studies', 1, {
    upgrade(db) {
      db.createObjectStore('studies', { keyPath: 'id' });
      db.createObjectStore('sessions', { keyPath: 'id' }).createIndex('studyId', 'studyId');
    },
    terminated: () => (opening = undefined),
  });
  return opening;
}

/** Resolves once the change is on the disk. A job checks before it writes, so a refusal changes nothing. */
async function transact<Result>(
  job: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  try {
    const transaction = (await database()).transaction(STORES, 'readwrite', {
      durability: 'strict',
    });
    return (await Promise.all([job(transaction), transaction.done]))[0];
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `The browser’s storage failed (${messageOf(error)}). Free some disk space, and let this site store data.`,
    );
  }
}

async function sessionsIn(transaction: Transaction, studyId: string): Promise<Session[]> {
  const records = await transaction.objectStore('sessions').index('studyId').getAll(studyId);
  return records
    .map(({ file }) => sessionFile.read(file, 'A stored session'))
    .sort((a, b) => a.participant - b.participant);
}

function putSession(transaction: Transaction, studyId: string, session: Session): Promise<string> {
  const { id, revision } = session;
  return transaction
    .objectStore('sessions')
    .put({ id, studyId, revision, file: sessionFile.write(session) });
}

async function deleteSessionsIn(transaction: Transaction, studyId: string): Promise<void> {
  const sessions = transaction.objectStore('sessions');
  await Promise.all(
    (await sessions.index('studyId').getAllKeys(studyId)).map((id) => sessions.delete(id)),
  );
}

export interface StudyEntry {
  readonly study: Study;
  readonly sessionCount: number;
}

export function listStudies(): Promise<StudyEntry[]> {
  return transact(async (transaction) => {
    const records = await transaction.objectStore('studies').getAll();
    const entries = records.map(async ({ file, ...rest }) => ({
      study: { ...rest, protocol: protocolFile.read(file, 'A stored protocol') },
      sessionCount: await transaction.objectStore('sessions').index('studyId').count(rest.id),
    }));
    return Promise.all(entries);
  });
}

export function listSessions(studyId: string): Promise<Session[]> {
  return transact((transaction) => sessionsIn(transaction, studyId));
}

/** Changing a study is refused after its first real trial, and before that ends the sessions under way. */
export function saveStudy({ protocol, ...rest }: Study): Promise<void> {
  return transact(async (transaction) => {
    if ((await sessionsIn(transaction, rest.id)).some(hasBegunTesting)) {
      throw new InputError(
        'This protocol is locked, since testing has begun. Make a copy, and change that.',
      );
    }
    await deleteSessionsIn(transaction, rest.id);
    await transaction.objectStore('studies').put({ ...rest, file: protocolFile.write(protocol) });
  });
}

/** Stores the audio and dictionaries that a study lacked, as one made by importing sessions does. */
export function completeStudy({ id, recordings, dictionaries }: Study): Promise<void> {
  return transact(async (transaction) => {
    const stored = await transaction.objectStore('studies').get(id);
    if (!stored) throw new InputError(CHANGED_ELSEWHERE);
    const all = new Map([...recordings, ...stored.recordings]);
    await transaction.objectStore('studies').put({ ...stored, recordings: all, dictionaries });
  });
}

export function deleteStudy(id: string): Promise<void> {
  return transact(async (transaction) => {
    await deleteSessionsIn(transaction, id);
    await transaction.objectStore('studies').delete(id);
  });
}

export function addSession(studyId: string, session: Session): Promise<void> {
  return transact(async (transaction) => {
    const stored = await transaction.objectStore('studies').get(studyId);
    if (
      !stored ||
      differenceBetween(protocolFile.read(stored.file, 'A stored protocol'), session.protocol)
    ) {
      throw new InputError(CHANGED_ELSEWHERE);
    }
    const others = await sessionsIn(transaction, studyId);
    const twin = others.find(({ participant }) => participant === session.participant);
    if (twin)
      throw new InputError(
        `${twin.listener} has participant number ${twin.participant} already. Choose another number.`,
      );
    if (
      session.protocol.material.kind === 'sentences' &&
      others.some((other) => listenerKeyOf(other) === listenerKeyOf(session))
    ) {
      throw new InputError(
        `${session.listener} has heard these sentences already. Resume that session, or give another listener’s code.`,
      );
    }
    await putSession(transaction, studyId, session);
  });
}

/** Saves only over the revision that the caller last saw, so that of two tabs one stops. */
export function updateSession(session: Session, lastSavedRevision: number): Promise<void> {
  return transact(async (transaction) => {
    const stored = await transaction.objectStore('sessions').get(session.id);
    if (stored?.revision !== lastSavedRevision) {
      throw new InputError(
        stored
          ? 'This session has gone on in another tab. Continue there, and close this one.'
          : 'This session was deleted in another tab.',
      );
    }
    await putSession(transaction, stored.studyId, session);
  });
}

/** Keeps whichever copy has gone further, in the study that holds the session already or else in this one. */
export function importSession(studyId: string, session: Session): Promise<void> {
  return transact(async (transaction) => {
    const record = await transaction.objectStore('sessions').get(session.id);
    const stored = record && sessionFile.read(record.file, 'A stored session');
    if (stored && continues(stored, session)) return;
    if (stored && !continues(session, stored)) {
      throw new InputError(
        `The session of ${session.listener} is here already with other trials. Delete it first to replace it.`,
      );
    }
    // Past the stored revision, so that a tab which has the session open cannot save over it.
    const revision = Math.max(session.revision, (stored?.revision ?? -1) + 1);
    await putSession(transaction, record?.studyId ?? studyId, { ...session, revision });
  });
}

export function deleteSession(id: string): Promise<void> {
  return transact((transaction) => transaction.objectStore('sessions').delete(id));
}
