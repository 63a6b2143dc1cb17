// Any task with any other features is refused with a field's name, or runs to a clean report.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { Random } from '../../src/base/random.ts';
import { gainToDb, peak } from '../../src/dsp/levels.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { statusOf } from '../../src/study/course.ts';
import { parseProtocol, type Protocol } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { taskOf, TASKS } from '../../src/study/tasks/table.ts';
import { soundsOf } from '../../src/study/trial-sounds.ts';
import { sentences } from './support.ts';

const RUNS = Number(process.env.RUNS ?? 3);
const SEED = Number(process.env.SEED ?? 1);

const words = (slot?: string) =>
  ['a', 'b', 'c', 'd'].map((label) => ({ file: `${slot ?? ''}${label}.wav`, label, slot }));
const OWN_MATERIAL: Record<string, object[]> = {
  sentences: [sentences(120, 2)],
  'closed-set': [{ recordings: words() }, { recordings: ['x', 'y', 'z'].flatMap(words) }],
  mushra: [{ recordings: ['a.wav', 'b.wav'] }],
  preference: [{ recordings: ['a.wav'] }, { pairs: 'baseline' }],
};

/** Mostly the first, or few protocols would be possible. */
const mostly = <Value>(usual: Value, ...others: Value[]) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 2 }, fc.constantFrom(...others));
const staircase = { kind: 'adaptive', down: 2, trials: 12, reversals: 4, averageReversals: 2 };
const bank = { strategy: 'filter-bank', bandSpacing: 'greenwood' };

const features = fc.record({
  procedure: fc.constantFrom<object | undefined>(
    undefined,
    { kind: 'constant', trials: 2 },
    { kind: 'fixed', levels: [0], trialsPerLevel: 2 },
    { kind: 'fixed', levels: [-5, 5], trialsPerLevel: 2 },
    { kind: 'fixed', variable: 'channels', scale: 'log', levels: [8, 16], trialsPerLevel: 2 },
    { ...staircase, start: 4, min: -20, max: 20, step: 4 },
    { ...staircase, variable: 'channels', start: 12, min: 8, max: 16, step: 2 },
    { kind: 'live', trials: 2 },
  ),
  common: fc.record({
    settings: fc.constantFrom<object>(
      bank,
      { ...bank, strategy: 'sparse-nmf', analysis: 'filter-bank' },
      { ...bank, left: {}, right: { hearing: 'off' } },
    ),
    snrDb: mostly<number | undefined>(undefined, 5),
    scene: mostly<object | undefined>(undefined, {}),
  }),
  factors: fc.subarray<object>(
    [
      { setting: 'carrier', values: ['noise', 'sine'] },
      { setting: 'snrDb', values: ['quiet', 0] },
      {
        name: 'Audio',
        levels: [{ name: 'Plain' }, { name: 'Other', audio: { folder: 'other' } }],
      },
    ],
    { maxLength: 2 },
  ),
  control: mostly<object | undefined>(
    undefined,
    { settings: { hearing: 'unprocessed' } },
    { settings: bank, snrDb: 'quiet' },
  ),
  order: fc.constantFrom('blocked', 'interleaved'),
  repeats: fc.constantFrom(1, 2),
  practiceTrials: fc.constantFrom(0, 1),
  quietTrials: mostly(0, 1),
  exclude: mostly<object>({}, { unfinished: true }, { scoreBelowPercent: 50 }),
});

function protocolsOf(kind: string) {
  return fc
    .tuple(fc.constantFrom(...(OWN_MATERIAL[kind] ?? [{}])), features)
    .map(([material, { common, factors, control, ...rest }]) => {
      const listed = [...(factors.length > 0 ? [] : [common]), ...(control ? [control] : [])];
      const conditions = listed.map((each, at) => ({ name: `Listed ${at + 1}`, ...each }));
      const crossed = factors.length > 0 && { common, factors };
      const fields = {
        name: 'Study',
        task: { ...material, kind },
        conditions,
        ...crossed,
        ...rest,
      };
      return JSON.parse(JSON.stringify(fields)) as object;
    });
}

function unlessRefused(fields: object): Protocol | undefined {
  try {
    return parseProtocol(fields);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toMatch(/^(task|procedure|conditions|factors|exclude|quietTrials)\b/);
    expect(error.message).not.toMatch(/undefined|NaN/);
    return undefined;
  }
}

const random = new Random(1, 'recording');
const recording = Float32Array.from({ length: 4000 }, () => 0.1 * random.gaussian());

describe.each(Object.keys(TASKS))('the task %s', (kind) => {
  it('is refused with a field, or runs to a clean report, with any other features', async () => {
    const runs = fc.asyncProperty(protocolsOf(kind), async (fields) => {
      const protocol = unlessRefused(fields);
      fc.pre(protocol !== undefined);
      const planting = taskOf(protocol).plant(protocol, undefined);
      const sessions = simulatedSessions(protocol, planting, 2, 1);
      expect(sessions.map(statusOf)).toEqual(['finished', 'finished']);
      expect(protocolFile.read(protocolFile.write(protocol), 'p')).toEqual(protocol);
      expect(sessionFile.read(sessionFile.write(sessions[0]), 's')).toEqual(sessions[0]);
      for (const [name, text] of Object.entries(studyFiles(analyseSessions(sessions))))
        expect(/.{0,60}(undefined|NaN|Infinity|\[object).{0,60}/.exec(text)?.[0], name).toBeFalsy();
      if (protocol.procedure.kind === 'live') return;
      const { recipe } = soundsOf(protocol, sessions[0].trials.at(-1)!).at(-1)!;
      const { ears } = await renderStimulus(recipe, async () => recording);
      const peakDb = gainToDb(Math.max(...ears.map(peak)));
      expect(peakDb).toBeGreaterThan(-40);
      expect(peakDb).toBeLessThan(0);
    });
    await fc.assert(runs, { seed: SEED, numRuns: RUNS, endOnFailure: true });
  });
});
