// What a participant's browser keeps: a session until the server has all of it, and from then on only that it has.
import { sha256Of } from '../../base/sha256.ts';
import { protocolFile } from '../../formats/study/files.ts';
import type { Protocol } from '../../study/protocol.ts';
import type { Session } from '../../study/session.ts';
import { StudyDatabase, type SessionRow } from '../study/database.ts';
import { rowOf } from '../study/saving.ts';

/** Not the lab's, which may be on the same origin. */
const NAME = 'basilar-participant';

export function isDelivered({ file }: SessionRow): boolean {
  return file === '';
}

/** The sessions of one identifier, or of all who have none, in one study. */
export class VisitStore {
  readonly database = new StudyDatabase(NAME);
  private readonly key: string;

  /** The consent text and the like may be mended while sessions are under way. */
  constructor(protocol: Protocol, ...identity: readonly (string | undefined)[]) {
    const design = protocolFile.write({ ...protocol, online: undefined });
    this.key = sha256Of(new TextEncoder().encode(JSON.stringify([design, identity])));
  }

  /** Opening the database would create it, which must wait for consent. */
  async rows(): Promise<SessionRow[]> {
    const existing = await (async () => indexedDB.databases())().catch(() => undefined);
    if (existing && !existing.some(({ name }) => name === NAME)) return [];
    return this.database.read((tables) => tables.sessionsOf(this.key));
  }

  /** Adds nothing if another tab has begun a session since `seen` were read. */
  add(session: Session, seen: readonly SessionRow[]): Promise<SessionRow | undefined> {
    return this.database.write(async (tables) => {
      if ((await tables.sessionsOf(this.key)).length > seen.length) return undefined;
      const row = rowOf(this.key, session);
      await tables.sessions.put(row);
      return row;
    });
  }

  /** The row as it is now. Unless another tab has gone on, it says that the server has it. */
  markSent(row: SessionRow, isWhole: boolean): Promise<SessionRow> {
    return this.database.write(async ({ sessions }) => {
      const stored = (await sessions.get(row.id)) ?? row;
      if (stored.revision !== row.revision) return stored;
      const sent = { ...row, isExported: true, ...(isWhole && { file: '' }) };
      await sessions.put(sent);
      return sent;
    });
  }
}
