// Saving a session that is under way, in the lab's database or in a participant's.
import { InputError } from '../../base/errors.ts';
import { sessionFile } from '../../formats/study/files.ts';
import type { Session } from '../../study/session.ts';
import type { SessionRow, StudyDatabase, Tables } from './database.ts';

export const TAKEN_OVER =
  'This session was continued in another tab. Continue there, and close this one.';

export function rowOf(studyId: string, session: Session): SessionRow {
  return { id: session.id, studyId, revision: session.revision, file: sessionFile.write(session) };
}

async function rowAtRevision(
  { sessions }: Tables,
  id: string,
  revision: number,
): Promise<SessionRow> {
  const row = await sessions.get(id);
  if (row?.revision === revision) return row;
  throw new InputError(row ? TAKEN_OVER : 'This session was deleted in another tab.');
}

/** Throws if another tab has taken the session over, or deleted it. */
export async function checkSession(
  database: StudyDatabase,
  id: string,
  lastSavedRevision: number,
): Promise<void> {
  await database.read((tables) => rowAtRevision(tables, id, lastSavedRevision));
}

/** Saves only over the revision that the caller last saw, so that of two tabs one stops. */
export function updateSession(
  database: StudyDatabase,
  session: Session,
  lastSavedRevision: number,
): Promise<void> {
  return database.write(async (tables) => {
    const { studyId, looks } = await rowAtRevision(tables, session.id, lastSavedRevision);
    await tables.sessions.put({ ...rowOf(studyId, session), looks });
  });
}
