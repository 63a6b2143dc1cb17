import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { PRESETS } from '../../src/chain/presets.ts';
import { render } from '../../src/chain/render.ts';
import { nextTrial, parseSession, statusOf } from '../../src/study/course.ts';
import { trialCount } from '../../src/study/plan.ts';
import { paperStudy, quickParticipant, quickTest } from '../../src/study/presets.ts';
import { PROCEDURES } from '../../src/study/procedures/procedure.ts';
import { analyseSessions, trackRecordsOf } from '../../src/study/results.ts';
import {
  hasBegunTesting,
  heardTrials,
  withAnswer,
  withBreak,
  withTrialBegun,
  type Session,
} from '../../src/study/session.ts';
import { earsOf } from '../../src/study/stimulus.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, logistic, NOW, protocolWith, sentences, sit } from './support.ts';

const play = (session: Session) => withTrialBegun(session, nextTrial(session)!, NOW, 0);
const reload = (session: Session) =>
  withBreak(parseSession(JSON.parse(JSON.stringify(session))), 'reopened', NOW);

describe('a session', () => {
  it('gives the conditions equal practice by turns, then quiet, then the tracks', () => {
    const protocol = protocolWith({ practiceTrials: 2, quietTrials: 1 });
    const warm = sit(begin(protocol, 2), () => true, 6);
    expect(
      warm.trials.map(({ phase, condition, snrDb }) => `${phase} ${condition} ${snrDb}`),
    ).toEqual([
      'practice 1 10',
      'practice 0 10',
      'practice 1 10',
      'practice 0 10',
      'quiet 1 null',
      'quiet 0 null',
    ]);
    expect([hasBegunTesting(warm), hasBegunTesting(play(warm))]).toEqual([false, true]);
    const done = sit(warm, logistic([0, 0], 1));
    expect([statusOf(done), done.trials.length, trialCount(protocol)]).toEqual([
      'finished',
      54,
      54,
    ]);
    expect(new Set(done.trials.map(({ seed }) => seed)).size).toBe(54);
  });

  it('keeps one row for a trial that is answered twice', () => {
    const once = withAnswer(play(begin(protocolWith())), '123', 10);
    expect(withAnswer(once, '456', 20).trials).toEqual(once.trials);
  });

  it('keeps 8 rows through a reload in trial 9, and does not reuse the half-heard sentence', () => {
    const cut = play(
      sit(
        begin(protocolWith({ task: sentences(3, 16), procedure: PROCEDURES.paper })),
        () => true,
        8,
      ),
    );
    const resumed = reload(cut);
    expect(resumed.trials).toHaveLength(8);
    expect(resumed.breaks).toMatchObject([
      { reason: 'reopened', afterTrials: 8, dropped: { trial: 9, item: '9' } },
    ]);
    expect(nextTrial(resumed)).toMatchObject({ trial: 9, snrDb: 2 });
    const done = sit(resumed, logistic([3, 3], 1));
    expect(done.trials).toHaveLength(32);
    expect(done.trials.map(({ item }) => item)).not.toContain('9');
  });

  it('never plays a sentence twice, wherever it is interrupted', () => {
    const protocol = protocolWith({
      task: sentences(6, 10),
      procedure: PROCEDURES.hint,
      practiceTrials: 2,
      quietTrials: 1,
    });
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 9 }),
        fc.array(fc.nat(5), { maxLength: 8 }),
        (participant, gaps) => {
          let session = begin(protocol, participant);
          for (const gap of gaps) session = reload(play(sit(session, () => true, gap)));
          session = sit(session, logistic([0, 0], participant));
          const items = heardTrials(session).map(({ item }) => item);
          expect(session.trials).toHaveLength(46);
          expect(new Set(items).size).toBe(46 + gaps.length);
        },
      ),
    );
  });

  it('leaves a track unfinished, rather than reuse a sentence, when no spare is left', () => {
    const protocol = protocolWith({ task: sentences(2, 16), procedure: PROCEDURES.paper });
    const done = sit(reload(play(begin(protocol))), ({ trial }) => trial < 5 || trial % 2 === 0);
    expect(statusOf(done)).toBe('out of sentences');
    expect(analyseSessions([done]).notices).toEqual([
      expect.stringMatching(/^Not finished.*spare sentences: L1/),
    ]);
    expect(trackRecordsOf(done).map(({ flags }) => flags)).toEqual([['incomplete'], []]);
  });

  it('repeats only the first sentence of plomp, with a fresh masker', () => {
    const protocol = protocolWith({ task: sentences(2, 13), procedure: PROCEDURES.plomp });
    const { trials } = sit(begin(protocol), ({ snrDb }) => snrDb! >= 0, 4);
    expect(trials.map(({ item, attempt, snrDb }) => [item, attempt, snrDb])).toEqual([
      ['1', 1, -8],
      ['1', 2, -4],
      ['1', 3, 0],
      ['2', 1, -2],
    ]);
    expect(new Set(trials.map(({ seed }) => seed)).size).toBe(4);
  });

  it('moves the track by the pass mark, and takes a tester’s marks', () => {
    const protocol = protocolWith({ task: { ...sentences(2, 24), passPercent: 66 } });
    const typed = withAnswer(play(begin(protocol)), 'the CAT sat', 1);
    expect([typed.trials[0].marks, nextTrial(typed)!.snrDb]).toEqual([[true, true, false], 2]);
    expect(nextTrial(withAnswer(play(typed), [false, false, true], 1))!.snrDb).toBe(4);
  });

  it('refuses a record with a lost or doubled trial', () => {
    const session = sit(begin(protocolWith()), () => true, 4);
    expect(() => parseSession({ ...session, trials: session.trials.toSpliced(1, 1) })).toThrow(
      'Trial 2 does not follow',
    );
    expect(() =>
      parseSession({ ...session, trials: [...session.trials, session.trials[3]] }),
    ).toThrow('Trial 5 does not follow');
  });
});

describe('a protocol', () => {
  it.each([
    [
      { conditions: [{ name: 'A', settings: { lambda: 2 } }] },
      /conditions\[0\]\.settings: Setting lambda/,
    ],
    [{ conditions: [{ name: 'A', settings: { hearing: 'off' } }] }, /Both ears are off/],
    [
      {
        conditions: [
          { name: 'A', settings: {} },
          { name: 'A', settings: {} },
        ],
      },
      /conditions\[1\]\.name/,
    ],
    [{ baseline: 'CIS' }, /baseline: Name one of the conditions, which are ACE and NMF/],
    [{ task: sentences(3, 10) }, /too few sentences.*enough for 1 track/],
    [{ task: sentences(2, 24), practiceTrials: 1 }, /Practice.*need 2.*leave only 0/],
    [
      {
        task: {
          ...sentences(2, 24),
          sentences: [
            ...sentences(2, 24).sentences,
            { file: 'x', text: 'the cat sat on MAT1.', keywords: ['cat'] },
          ],
        },
      },
      /in the table twice/,
    ],
    [{ repeat: 2 }, /Unrecognized key.*repeat/],
  ])('is refused with the cause, case %#', (change, message) => {
    expect(() => protocolWith(change)).toThrow(message);
  });

  it('takes ACE as the baseline wherever it stands', () => {
    const conditions = [
      { name: 'Clear', settings: { hearing: 'unprocessed' } },
      { name: 'Old', settings: { strategy: 'ace' } },
    ];
    expect(protocolWith({ conditions }).baseline).toBe('Old');
  });

  it('has the paper’s four conditions and ACE, with the λ of its Table 2', () => {
    const paper = paperStudy();
    const lambdaOf = (condition: number, snrDb: number) =>
      earsOf(recipeOf(paper, { item: '123', condition, snrDb, seed: 1 }))[0].lambda;
    expect(paper.baseline).toBe('ACE');
    expect([1, 2, 3].map((condition) => lambdaOf(condition, 0))).toEqual([0.08, 0.13, 0.18]);
    expect([-1, 2, 3, 6, 7, 10].map((snrDb) => lambdaOf(4, snrDb))).toEqual([
      0.18, 0.18, 0.13, 0.13, 0.08, 0.08,
    ]);
  });

  it.each([
    [{ lambda: 0.2 }, 'Sparse NMF λ 0.2'],
    [{ strategy: 'cis' }, 'CIS'],
    [{ strategy: 'ace', lambda: 0.3, left: {}, right: {} }, 'Sparse NMF λ 0.3'],
    [{ strategy: 'ace' }, 'Sparse NMF λ 0.13'],
    [{ strategy: 'sparse-nmf', sparse: false }, 'Sparse NMF λ 0.13'],
    [{ strategy: 'speak', channels: 22, maxima: 8, rate: 500 }, 'Sparse NMF λ 0.13'],
    [{ hearing: 'unprocessed' }, 'Sparse NMF λ 0.13'],
  ] as const)('sets the quick test of %o against ACE', (settings, name) => {
    expect(quickTest(settings, 'en').conditions.map((condition) => condition.name)).toEqual([
      'ACE',
      name,
    ]);
  });
});

describe('the quick test', () => {
  it.each(Object.entries(PRESETS))(
    'compares two different sounds with the preset %s',
    async (_, { settings }) => {
      const random = new Random(1, 'noise');
      const input = new Float32Array(8000).map(() => 0.05 * random.gaussian());
      const [ace, other] = await Promise.all(
        quickTest(settings, 'en').conditions.map((each) => render(input, 16_000, each.settings)),
      );
      expect(other.ears).not.toEqual(ace.ears);
    },
  );

  it('begins with other digits and either condition, and then alternates the order', () => {
    const firstOf = (participant: number) => nextTrial(begin(quickTest({}, 'en'), participant))!;
    const drawn = Array.from({ length: 20 }, (_, seed) =>
      quickParticipant([], new Random(seed, 'x')),
    );
    expect(new Set(drawn.map((each) => firstOf(each).item)).size).toBeGreaterThan(15);
    expect(new Set(drawn.map((each) => firstOf(each).condition)).size).toBe(2);
    for (const first of drawn)
      expect(firstOf(quickParticipant([first], new Random(first, 'x'))).condition).toBe(
        1 - firstOf(first).condition,
      );
  });
});

it('flags 0 % in quiet at one fixed SNR, and keeps the score', () => {
  const protocol = protocolWith({
    quietTrials: 2,
    procedure: { kind: 'fixed', levels: [0], trialsPerLevel: 4 },
  });
  const done = sit(begin(protocol), ({ phase, condition }) => phase === 'test' || condition === 0);
  expect(trackRecordsOf(done).map(({ flags, percentCorrect }) => [flags, percentCorrect])).toEqual([
    [[], 100],
    [['quiet'], 100],
  ]);
});
