import { Random } from '../../src/base/random.ts';
import { nextTrial } from '../../src/study/course.ts';
import { PROCEDURES } from '../../src/study/procedures/procedure.ts';
import { shareRight } from '../../src/study/procedures/psychometric.ts';
import { parseProtocol, type Protocol, type ProtocolInput } from '../../src/study/protocol.ts';
import {
  startSession,
  withAnswer,
  withLevel,
  withTrialBegun,
  type Session,
} from '../../src/study/session.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import type { PlannedTrial } from '../../src/study/trial.ts';

export const NOW = '2027-01-01T12:00:00.000Z';

export function protocolWith(changes: Partial<ProtocolInput> = {}) {
  return parseProtocol({
    name: 'Study',
    conditions: [
      { name: 'ACE', settings: { strategy: 'ace' } },
      { name: 'NMF', settings: { lambda: 'auto' } },
    ],
    procedure: PROCEDURES.digits,
    practiceTrials: 0,
    quietTrials: 0,
    ...changes,
  });
}

export function sentences(lists: number, each: number) {
  return {
    kind: 'sentences' as const,
    sentences: Array.from({ length: lists * each }, (_, index) => ({
      file: `s${index + 1}.wav`,
      list: String(Math.floor(index / each) + 1),
      text: `The cat sat on mat${index + 1}`,
      keywords: ['cat', 'sat', `mat${index + 1}`],
    })),
  };
}

export function begin(protocol: Protocol, participant = 1, listener = `L${participant}`) {
  const start = {
    id: `id-${listener}-${participant}`,
    listener,
    participant,
    startedAt: NOW,
    appVersion: '0.1.0',
  };
  return withLevel(startSession(protocol, start), { volumeDb: -12 });
}

/** Whether the listener is right, or what they type. */
export type Listener = (trial: PlannedTrial) => boolean | string;

export function logistic(srtsDb: number[], seed: number): Listener {
  const random = new Random(seed, 'listener');
  return ({ snrDb, condition }) =>
    random.uniform() <
    shareRight({ threshold: srtsDb[condition!], slope: 0.18 }, snrDb ?? Infinity);
}

export function sit(start: Session, listener: Listener, most = Infinity) {
  let session = start;
  for (let count = 0, trial; count < most && (trial = nextTrial(session)); count++) {
    const given = listener(trial);
    const { text } = taskOf(session.protocol).itemOf(session.protocol, trial.item)!;
    const answer = typeof given === 'string' ? given : given ? text : '';
    session = withAnswer(withTrialBegun(session, trial, NOW, 0), answer, 1000);
  }
  return session;
}
