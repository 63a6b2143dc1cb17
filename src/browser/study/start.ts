// Starting and resuming sessions, from the study as it is stored now.
import { InputError } from '../../base/errors.ts';
import { Random } from '../../base/random.ts';
import { checkFilesPresent } from '../../study/match-files.ts';
import { checkOwnAudio, ownRecordingsOf } from '../../study/preflight.ts';
import { quickParticipant } from '../../study/presets.ts';
import type { Protocol } from '../../study/protocol.ts';
import { startSession, type Session } from '../../study/session.ts';
import { APP_VERSION } from '../../study/versions.ts';
import type { JobContext } from '../state/job.ts';
import { desk } from './desk.ts';
import { dictionariesFor } from './dictionaries.ts';
import { ownFileCopiesFor } from './own-files.ts';
import { faultsAmong, rechecked } from './recordings.ts';
import {
  addSession,
  completeStudy,
  findOrAddStudy,
  newId,
  readSession,
  readStudy,
  type Study,
} from './store.ts';

const QUICK_LISTENER = 'Guest';

/** The study with all that its trials need, or an `InputError` that names what is missing or unfit. */
export async function readied(study: Study, context: JobContext): Promise<Study> {
  const roles = ownRecordingsOf(study.protocol);
  checkFilesPresent(roles.keys(), study.recordings);
  checkOwnAudio(study.protocol, study.recordings);
  const recordings = await rechecked(study.recordings, roles, context);
  const ownFiles = await ownFileCopiesFor(study);
  const dictionaries = await dictionariesFor(study);
  const isComplete =
    recordings.size === 0 &&
    dictionaries.length === study.dictionaries.length &&
    ownFiles.length === (study.ownFiles?.length ?? 0);
  const ready = isComplete
    ? study
    : await completeStudy({ ...study, recordings, dictionaries, ownFiles });
  if (faultsAmong(ready.recordings).length > 0)
    throw new InputError(
      'The session did not start, because some of the study’s audio cannot be played.',
    );
  context.signal.throwIfAborted();
  return ready;
}

export async function beginSession(
  stored: Study,
  who: Pick<Session, 'listener' | 'participant'>,
  context: JobContext,
): Promise<void> {
  const study = await readied(stored, context);
  const startedAt = new Date().toISOString();
  const session = startSession(study.protocol, {
    ...who,
    id: newId(),
    startedAt,
    appVersion: APP_VERSION,
  });
  await addSession(study, session);
  desk.sit({ study, session }, true);
}

/** Quick tests of one design gather in one study, as one listener, each with fresh digits. */
export async function beginQuickSession(protocol: Protocol, context: JobContext): Promise<void> {
  const { study, sessions } = await readStudy((await findOrAddStudy(protocol)).id);
  const random = new Random(crypto.getRandomValues(new Uint32Array(1))[0], 'quick test');
  const participant = quickParticipant(
    sessions.map((each) => each.participant),
    random,
  );
  await beginSession(study, { listener: QUICK_LISTENER, participant }, context);
}

export async function resumeSession(id: string, context: JobContext): Promise<void> {
  await readied((await readSession(id)).study, context);
  // Read again, since another tab may have gone on during the checks.
  desk.sit(await readSession(id), false);
}
