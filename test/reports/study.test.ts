import { describe, expect, it } from 'vitest';
import { summaryOf } from '../../src/reports/study/summary.ts';
import { paperStudy } from '../../src/study/presets.ts';
import { PROCEDURES } from '../../src/study/procedures/procedure.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { withHeadphoneAnswer, type Session } from '../../src/study/session.ts';
import { begin, NOW, logistic, protocolWith, sentences, sit } from '../study/support.ts';

const summary = (...sessions: Session[]) => summaryOf(analyseSessions(sessions));
/** Right from a set SNR up, which makes the track swing around it. */
const sharp = (aceDb: number, otherDb: number) =>
  sit(begin(protocolWith()), ({ snrDb, condition }) => snrDb! >= (condition ? otherDb : aceDb));

describe('one listener’s result', () => {
  it.each([
    [0, 'NMF gave the same SRT as ACE. A difference of this size can occur by chance.'],
    [
      -2,
      'NMF gave an SRT 2.1 dB lower (better) than ACE. This difference may still be due to chance.',
    ],
    [
      4,
      'NMF gave an SRT 4.0 dB higher (worse) than ACE. A difference of this size rarely occurs by chance.',
    ],
    [99, 'NMF cannot be compared with ACE: a track is flagged or unfinished.'],
  ])('is put plainly for a threshold of %d dB', (otherDb, finding) => {
    const { statement } = summary(sharp(0, otherDb));
    expect(statement[0]).toBe(finding);
    expect(statement[1]).toMatch(/can detect a true difference of about 2\.\d to 4\.\d dB/);
  });
});

describe('a study’s summary', () => {
  it('joins each listener by a line, and counts flagged tracks', () => {
    const sessions = [1, 2, 3].map((n) =>
      sit(begin(paperStudy(), n), logistic([5, 4, 4, n === 1 ? 20 : 4, 4], n)),
    );
    const { figures, statement, notices, methods, tables } = summary(...sessions);
    expect(figures.map(({ name }) => name)).toEqual(['srt', 'srt-differences']);
    expect(
      figures[0].figure.series.map(({ label, points }) => [label, points[3].y === null]),
    ).toEqual([
      ['L1', true],
      ['L2', false],
      ['L3', false],
      ['Mean', false],
    ]);
    expect(tables[1].rows.map(([name]) => name)).toEqual([
      'λ 0.08',
      'λ 0.13',
      'λ 0.18',
      'λ by true SNR',
    ]);
    expect(statement).toEqual([]);
    expect(notices[0]).toContain('1 of 15 tracks is flagged “limit”');
    for (const fact of [
      '3 listeners',
      'λ = 0.13',
      'according to the SNR of the mixture (“λ by true SNR”)',
      'starting at 10 dB SNR, with limits of −1 and 10 dB. The SNR changed in steps of 1 dB',
      'trials 7 to 17',
      '−38 dBFS, not calibrated',
      'Holm',
    ])
      expect(methods).toContain(fact);
  });

  it('writes the methods of two ears, own sentences and HINT', () => {
    const conditions = [
      {
        name: 'Bimodal',
        settings: {
          left: { hearing: 'residual' },
          right: { strategy: 'cis', channels: 8, shiftMm: 3 },
        },
      },
    ];
    const { methods } = summary(
      sit(
        begin(protocolWith({ conditions, task: sentences(1, 20), procedure: PROCEDURES.hint })),
        logistic([0], 1),
      ),
    );
    expect(methods).toMatch(
      /“Bimodal”: Left ear: .* 500 Hz. Right ear: .*CIS.* 8 frequency bands, with edges .* shifted 3 mm/,
    );
    expect(methods).not.toMatch(/[a-z]{2}[A-Z][a-z]|Williams|order of|rotated/);
    expect(methods).toContain('4 dB after each of the first 4 trials and then 2 dB');
    expect(methods).not.toContain('t test');
  });

  it('draws psychometric functions for fixed SNRs, and only scores for a live test', () => {
    const names = (procedure: object) =>
      summary(sit(begin(protocolWith({ procedure })), logistic([0, 0], 1))).figures.map(
        ({ name }) => name,
      );
    expect(names({ kind: 'fixed', levels: [-3, 0, 3], trialsPerLevel: 20 })).toEqual([
      'score',
      'srt',
      'psychometric',
    ]);
    expect(names({ kind: 'live', trials: 5 })).toEqual(['score']);
  });
});

describe('the methods text', () => {
  const protocol = protocolWith({ task: sentences(3, 24), practiceTrials: 1 });
  const done = (participant: number, most?: number) =>
    sit(begin(protocol, participant), logistic([0, 0], participant), most);

  it('counts only listeners who heard test trials, and the sentences that they heard', () => {
    expect(summary(done(1), done(2, 0), done(4, 2)).methods).toMatch(
      /^1 listener heard .* 48 sentences/,
    );
    expect(summary(done(1, 2)).methods).toBe('No listener has answered a test trial yet.');
  });

  it.each([
    [
      [1, 3],
      'The order of conditions was “ACE”, “NMF” in all 2 sessions, so order was not counterbalanced.',
    ],
    [
      [1, 2, 3],
      'The orders of conditions were not fully balanced: “ACE”, “NMF” (2 sessions); “NMF”, “ACE” (1 session). Sentence sets were rotated',
    ],
    [[1, 2], 'The order of conditions followed a Williams design'],
  ])('gives the orders that participants %j really had', (participants, text) => {
    const { methods } = summary(...participants.map((each) => done(each)));
    expect(methods).toContain(text);
    expect(methods.includes('Williams')).toBe(text.includes('Williams'));
  });

  it('claims no balance, condition or track that an unfinished session did not reach', () => {
    const { methods } = summary(done(1), done(2, 10));
    expect(methods).toContain('“ACE”, “NMF” (1 session); “NMF” (1 session)');
    expect(methods).toContain('Of 4 planned tracks, 2 were completed');
    expect(summary(done(1, 10)).methods).toContain('No listener was tested in “NMF”');
  });

  it('names the blind estimate in a live test, and the rule of each headphone check', () => {
    const live = protocolWith({ procedure: { kind: 'live', trials: 2 } });
    const earlier = { ...begin(live), headphoneCheck: { right: 5, total: 6, passed: true } };
    const later = [1, 2, 3, 4, 5, 6].reduce(
      (each) => withHeadphoneAnswer(each, true, NOW),
      begin(live, 2),
    );
    const { methods } = summary(...[earlier, later].map((each) => sit(each, () => true)));
    expect(methods).toMatch(
      /all six .* 1 of 1 session.*five of six .* 1 of 1 session[^]*λ by estimated SNR/,
    );
  });
});

it.each([
  ['the score in quiet', [0, 0], true],
  ['a midpoint outside the SNRs played', [0, -6], false],
])('prints no SRT in a figure that the table withholds for %s', (_, srtsDb, failsInQuiet) => {
  const procedure = { kind: 'fixed', levels: [-3, 0, 3], trialsPerLevel: 60 } as const;
  const listener = logistic(srtsDb, 1);
  const { figures, tables } = summary(
    sit(begin(protocolWith({ procedure, quietTrials: 2 })), (trial) =>
      trial.phase === 'quiet' ? !(failsInQuiet && trial.condition === 1) : listener(trial),
    ),
  );
  expect(tables[1].rows[1].slice(0, 2)).toEqual(['NMF', '–']);
  expect(figures.at(-1)!.figure.series.map(({ label }) => label)).toEqual([
    expect.stringContaining('ACE: 50 % at'),
    'ACE, fitted',
    'NMF',
    'NMF, fitted',
  ]);
});
