import { describe, expect, it } from 'vitest';
import { nextTrial, parseSession, progressOf } from '../../src/study/course.ts';
import { PROCEDURES } from '../../src/study/procedures/procedure.ts';
import { differenceBetween, parseProtocol } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, protocolWith, sit } from './support.ts';

const ACE = { strategy: 'ace' };

describe('a condition’s own noise', () => {
  const conditions = [
    { name: 'Noise', settings: ACE },
    { name: 'Quiet', settings: ACE, snrDb: 'quiet' as const },
    {
      name: 'Car',
      settings: ACE,
      snrDb: 5,
      masker: { source: 'bundled' as const, name: 'noise-car' },
    },
  ];
  const session = sit(begin(protocolWith({ conditions })), ({ trial }) => trial % 4 > 0);
  const heardIn = (condition: number) =>
    session.trials
      .filter((trial) => trial.condition === condition)
      .map((trial) => recipeOf(session.protocol, trial));

  it('holds for as many trials as the staircase has', () => {
    expect(heardIn(1).map(({ snrDb }) => snrDb)).toEqual(Array(24).fill(null));
    expect(heardIn(2).map(({ snrDb, masker }) => [snrDb, masker.name])).toEqual(
      Array.from({ length: 24 }, () => [5, 'noise-car']),
    );
    expect(
      heardIn(0)
        .slice(0, 5)
        .map(({ snrDb }) => snrDb),
    ).toEqual([4, 2, 0, -2, 0]);
  });

  it('gives a score, and no SRT', () => {
    const [score, srt] = analyseSessions([session]).measures;
    expect(score.listeners[0].values).toEqual([75, 75]);
    expect(srt.listeners[0].values).toEqual([expect.any(Number)]);
  });
});

it('compares the thresholds of a sound that is not speech only among conditions that vary the SNR', () => {
  const protocol = parseProtocol({
    name: 'Contours',
    task: { kind: 'contours' },
    procedure: 'digits',
    conditions: [
      { name: 'Quiet', settings: ACE, snrDb: 'quiet' },
      { name: 'ACE', settings: ACE },
      { name: 'NMF', settings: {} },
    ],
  });
  const sessions = simulatedSessions(protocol, taskOf(protocol).plant(protocol, undefined), 4, 1);
  const threshold = analyseSessions(sessions).measures.find(({ name }) => name === 'Threshold')!;
  expect(threshold.conditions.map(({ condition }) => condition)).toEqual(['ACE', 'NMF']);
  expect(threshold.comparisons).toMatchObject([{ condition: 'NMF', p: expect.any(Number) }]);
});

it('pools a protocol with its saved copy, where the task has given its conditions a scene', () => {
  const protocol = parseProtocol({
    name: 'Localisation',
    task: { kind: 'localisation' },
    factors: [{ setting: 'channels', values: [8, 22] }],
  });
  expect(differenceBetween(protocol, parseProtocol(protocol))).toBeUndefined();
});

describe('a procedure', () => {
  const channels = {
    ...PROCEDURES.digits,
    variable: 'channels',
    start: 12,
    min: 1,
    max: 22,
    step: 1,
  };

  it('can vary a setting, in quiet', () => {
    const protocol = protocolWith({ procedure: channels });
    const session = sit(begin(protocol), ({ value }) => value! >= 10, 5);
    const recipes = session.trials.map((trial) => recipeOf(protocol, trial));
    expect(recipes.map(({ settings }) => settings.channels)).toEqual([12, 11, 10, 9, 10]);
    expect(recipes.map(({ snrDb }) => snrDb)).toEqual(Array(5).fill(null));
    const edited = session.trials.with(2, { ...session.trials[2], value: 22 });
    expect(() => parseSession({ ...session, trials: edited })).toThrow('Trial 3 does not follow');
  });

  it('is refused where its variable is unknown or out of range', () => {
    expect(() => protocolWith({ procedure: { ...channels, variable: 'colour' } })).toThrow(
      'procedure.variable: Use snr or a setting',
    );
    expect(() => protocolWith({ procedure: { ...channels, max: 65 } })).toThrow(
      'procedure.max: Use 1 to 64',
    );
  });

  it('is read under the names of version 1 too', () => {
    const { name, conditions } = protocolWith();
    const { task, procedure } = parseProtocol({
      name,
      conditions,
      material: { kind: 'digits', language: 'fr' },
      procedure: { ...PROCEDURES.hint, startSnrDb: -2 },
    });
    expect([task, procedure]).toEqual([
      { kind: 'digits', language: 'fr' },
      { ...PROCEDURES.hint, start: -2 },
    ]);
  });
});

describe('interleaved conditions', () => {
  const protocol = protocolWith({ order: 'interleaved', repeats: 2 });

  it('come once each in every round, in changing order, and keep their own staircases', () => {
    const { trials } = sit(begin(protocol), ({ condition }) => condition === 0);
    const rounds = Array.from(
      { length: 48 },
      (_, at) => `${trials[2 * at].condition}${trials[2 * at + 1].condition}`,
    );
    expect(new Set(rounds)).toEqual(new Set(['01', '10']));
    const snrsIn = (wanted: number) =>
      trials
        .filter(({ condition }) => condition === wanted)
        .slice(0, 3)
        .map(({ snrDb }) => snrDb);
    expect([snrsIn(0), snrsIn(1)]).toEqual([
      [4, 2, 0],
      [4, 6, 8],
    ]);
  });

  it('show the listener one part a repeat', () => {
    const session = sit(begin(protocol), () => true, 51);
    expect(progressOf(session, nextTrial(session)!)).toEqual({
      part: 2,
      parts: 2,
      done: 3,
      total: 48,
    });
  });
});
