// Reading and changing stored studies. Each change is decided on what is stored at that moment.
import { InputError } from '../../base/errors.ts';
import { freeName } from '../../chain/condition.ts';
import { protocolFile, sessionFile } from '../../formats/study/files.ts';
import { statusOf } from '../../study/course.ts';
import { MOST_NAME_LENGTH } from '../../study/fields.ts';
import { continues } from '../../study/merge.ts';
import { differenceBetween, type Protocol } from '../../study/protocol.ts';
import { listenerKeyOf, withLooks, type Look, type Session } from '../../study/session.ts';
import { taskOf } from '../../study/tasks/table.ts';
import { persistence } from '../state/persistence.ts';
import { studyDatabase, type SessionRow, type StudyRow, type Tables } from './database.ts';
import { rowOf } from './saving.ts';

/** A protocol with its own copies of all that it plays, so that nothing changes under it. */
export interface Study extends Omit<StudyRow, 'file'> {
  /** Undefined until it is stored. */
  readonly revision?: number | undefined;
  readonly protocol: Protocol;
}

export interface StudyEntry {
  readonly study: Study;
  readonly sessionCount: number;
  readonly unexportedCount: number;
}

export interface OpenStudy {
  readonly study: Study;
  readonly sessions: readonly Session[];
  readonly unexportedIds: readonly string[];
}

const CHANGED_ELSEWHERE =
  'This study has just been changed in another tab. Check it, and try again.';

/** `randomUUID` is missing on plain http. */
export function newId(): string {
  return Array.from(
    crypto.getRandomValues(new Uint32Array(2)),
    (part) => `x${part.toString(36)}`,
  ).join('');
}

export function newStudyOf(protocol: Protocol): Study {
  return { id: newId(), protocol, recordings: new Map(), dictionaries: [] };
}

function studyOf({ file, ...rest }: StudyRow): Study {
  return { revision: 0, ...rest, protocol: protocolFile.read(file, 'A stored protocol') };
}

/** A session stays the same object until it changes, so that a trial in one tab costs another little. */
const parsed = new Map<string, { readonly row: SessionRow; readonly session: Session }>();

function sessionOf(row: SessionRow): Session {
  const last = parsed.get(row.id);
  if (last?.row.file === row.file && last.row.looks?.length === row.looks?.length)
    return last.session;
  const session = withLooks(sessionFile.read(row.file, 'A stored session'), row.looks);
  parsed.set(row.id, { row, session });
  return session;
}

async function studyRowIn({ studies }: Tables, id: string): Promise<StudyRow> {
  const row = await studies.get(id);
  if (!row) throw new InputError('This study has been deleted.');
  return row;
}

/** For a change that is right only for the study as the caller read it. */
async function unchangedRowIn(tables: Tables, { id, revision }: Study): Promise<StudyRow> {
  const row = await studyRowIn(tables, id);
  if ((row.revision ?? 0) !== revision) throw new InputError(CHANGED_ELSEWHERE);
  return row;
}

async function putStudy({ studies }: Tables, study: Study): Promise<Study> {
  const revision = (study.revision ?? 0) + 1;
  const { protocol, ...rest } = study;
  await studies.put({ ...rest, revision, file: protocolFile.write(protocol) });
  return { ...study, revision };
}

async function studiesLike({ studies }: Tables, protocol: Protocol): Promise<Study[]> {
  return (await studies.getAll())
    .map(studyOf)
    .filter((study) => !differenceBetween(study.protocol, protocol));
}

/** The study of this design and name, or a new one without audio. */
async function namesakeIn(tables: Tables, protocol: Protocol): Promise<Study> {
  const found = (await studiesLike(tables, protocol)).find(
    (study) => study.protocol.name === protocol.name,
  );
  return found ?? putStudy(tables, newStudyOf(protocol));
}

export function listStudies(): Promise<StudyEntry[]> {
  return studyDatabase.read(async (tables) => {
    const entries = (await tables.studies.getAll()).map(async (row) => {
      const rows = await tables.sessionsOf(row.id);
      const unexportedCount = rows.filter(({ isExported }) => !isExported).length;
      return { study: studyOf(row), sessionCount: rows.length, unexportedCount };
    });
    return Promise.all(entries);
  });
}

export function readStudy(id: string): Promise<OpenStudy> {
  return studyDatabase.read(async (tables) => {
    const rows = await tables.sessionsOf(id);
    return {
      study: studyOf(await studyRowIn(tables, id)),
      sessions: rows.map(sessionOf).sort((a, b) => a.participant - b.participant),
      unexportedIds: rows.flatMap((row) => (row.isExported ? [] : row.id)),
    };
  });
}

export function readSession(id: string): Promise<{ study: Study; session: Session }> {
  return studyDatabase.read(async (tables) => {
    const row = await tables.sessions.get(id);
    if (!row) throw new InputError('This session has been deleted.');
    return { study: studyOf(await studyRowIn(tables, row.studyId)), session: sessionOf(row) };
  });
}

export function findOrAddStudy(protocol: Protocol): Promise<Study> {
  return studyDatabase.write((tables) => namesakeIn(tables, protocol));
}

/** It never changes a study that has sessions, or that another tab has edited since: the result is then a new study. */
export function saveStudy(study: Study): Promise<Study> {
  persistence.request();
  return studyDatabase.write(async (tables) => {
    const stored = await tables.studies.get(study.id);
    const isFree =
      (stored?.revision ?? 0) === study.revision &&
      (await tables.sessionsOf(study.id)).length === 0;
    if (!stored || isFree) return putStudy(tables, study);
    const names = (await tables.studies.getAll()).map((row) => studyOf(row).protocol.name);
    const name = freeName(study.protocol.name.slice(0, MOST_NAME_LENGTH - ' 1000'.length), names);
    return putStudy(tables, { ...study, id: newId(), protocol: { ...study.protocol, name } });
  });
}

/** Stores the audio, dictionaries and own files that a study lacked, as one made by importing sessions does, and the checks of its audio. */
export function completeStudy(study: Study): Promise<Study> {
  const { recordings, dictionaries } = study;
  return studyDatabase.write(async (tables) => {
    const stored = await unchangedRowIn(tables, study);
    const sound = [...stored.recordings].filter(([, { isChecked }]) => isChecked);
    const lacked = dictionaries.filter(
      ({ name }) => !stored.dictionaries.some((kept) => kept.name === name),
    );
    const row = {
      ...stored,
      recordings: new Map([...stored.recordings, ...recordings, ...sound]),
      dictionaries: [...stored.dictionaries, ...lacked],
      ownFiles: study.ownFiles ?? stored.ownFiles,
    };
    await tables.studies.put(row);
    return studyOf(row);
  });
}

/** Deletes the sessions as the user saw them, and with `wholeStudyId` their study. Where there is more to lose by now, it refuses. */
export function deleteSeen(seen: readonly Session[], wholeStudyId?: string): Promise<void> {
  return studyDatabase.write(async (tables) => {
    const rows = wholeStudyId
      ? await tables.sessionsOf(wholeStudyId)
      : await Promise.all(seen.map(({ id }) => tables.sessions.get(id)));
    if (rows.some((row) => row && row.revision !== seen.find(({ id }) => id === row.id)?.revision))
      throw new InputError(`Nothing was deleted. ${CHANGED_ELSEWHERE}`);
    await Promise.all(seen.map(({ id }) => tables.sessions.delete(id)));
    if (wholeStudyId) await tables.studies.delete(wholeStudyId);
  });
}

export function addSession(study: Study, session: Session): Promise<void> {
  persistence.request();
  return studyDatabase.write(async (tables) => {
    const { id } = await unchangedRowIn(tables, study);
    const others = (await tables.sessionsOf(id)).map(sessionOf);
    const twin = others.find(({ participant }) => participant === session.participant);
    if (twin)
      throw new InputError(
        `${twin.listener} has participant number ${twin.participant} already. Choose another number.`,
      );
    if (
      taskOf(session.protocol).spendsItems &&
      others.some((other) => listenerKeyOf(other) === listenerKeyOf(session))
    ) {
      throw new InputError(
        `${session.listener} has heard these sentences already. Resume that session, or give another listener’s code.`,
      );
    }
    await tables.sessions.put(rowOf(id, session));
  });
}

/** Whether a tester may still go on with it, and so must be kept blind. One that came by a link goes on only there. */
export function isUnderWay(session: Session): boolean {
  return !session.online && statusOf(session) === 'unfinished';
}

/** With a look in its record, if it is under way. */
export function lookedAt(session: Session, kind: Look['kind']): Session {
  const look = { at: new Date().toISOString(), kind, afterTrials: session.trials.length };
  return isUnderWay(session) ? withLooks(session, [look]) : session;
}

/** The one way to a session that is to be shown or exported: as it is stored now, and with the look recorded first. */
export function disclose(ids: readonly string[], kind: Look['kind']): Promise<Session[]> {
  return studyDatabase.write(async ({ sessions }) => {
    const rows = await Promise.all(ids.map((id) => sessions.get(id)));
    const disclosed = rows
      .filter((row) => row !== undefined)
      .map(async (row) => {
        const session = lookedAt(sessionOf(row), kind);
        await sessions.put({
          ...row,
          looks: session.looks,
          ...(kind === 'file' && { isExported: true }),
        });
        return session;
      });
    return Promise.all(disclosed);
  });
}

/** For a session that is new here and has no study of its own name: a study of its design, with which it could be pooled. */
export function poolFor({ id, protocol }: Session): Promise<Study | undefined> {
  return studyDatabase.read(async (tables) => {
    const alike = (await tables.sessions.get(id)) ? [] : await studiesLike(tables, protocol);
    return alike.some((study) => study.protocol.name === protocol.name) ? undefined : alike.at(0);
  });
}

/**
 * Keeps whichever copy has gone further. It goes to the study that holds it already, or else to
 * `pool`, or else to the study of its own name. Returns that study's id.
 */
export function importSession(session: Session, pool?: Study): Promise<string> {
  persistence.request();
  return studyDatabase.write(async (tables) => {
    const row = await tables.sessions.get(session.id);
    if (!row) {
      const { id } = await (pool
        ? unchangedRowIn(tables, pool)
        : namesakeIn(tables, session.protocol));
      await tables.sessions.put({ ...rowOf(id, session), isExported: true });
      return id;
    }
    const stored = sessionOf(row);
    const isBehind =
      continues(stored, session) &&
      (stored.trials.length > session.trials.length || stored.revision >= session.revision);
    if (!isBehind && !continues(session, stored)) {
      throw new InputError(
        `The session of ${session.listener} is already stored here, with different trials. Delete it first to replace it.`,
      );
    }
    // Past the stored revision, so that a tab which has the session open cannot save over it.
    const revision = Math.max(session.revision, stored.revision + 1);
    const kept = isBehind
      ? row
      : { ...rowOf(row.studyId, { ...session, revision }), isExported: true };
    await tables.sessions.put({ ...kept, looks: withLooks(stored, session.looks).looks });
    return row.studyId;
  });
}
