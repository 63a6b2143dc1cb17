import { parseSession } from '../../study/course.ts';
import { parseProtocol, type Protocol } from '../../study/protocol.ts';
import type { Session } from '../../study/session.ts';
import { SavedFile } from '../saved-file.ts';
import { checkBundledAudio } from './bundled.ts';
import { upgradeProtocol, upgradeSession } from './upgrade.ts';

export const protocolFile = new SavedFile<Protocol>({
  kind: 'protocol',
  version: 2,
  upgrade: upgradeProtocol,
  schema: { parse: (fields) => checkBundledAudio(parseProtocol(fields)) },
  mostBytes: 10e6,
  headerIsOptional: true,
});

/** It holds its protocol, so it is all that an analysis needs. */
export const sessionFile = new SavedFile<Session>({
  kind: 'session',
  version: 2,
  upgrade: upgradeSession,
  schema: {
    parse(fields) {
      const session = parseSession(fields);
      checkBundledAudio(session.protocol);
      return session;
    },
  },
});
