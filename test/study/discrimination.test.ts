// TRACKS=5000 prints the manual's figures.
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { mean, sd } from '../../src/stats/statistics.ts';
import { procedureOf } from '../../src/study/plan.ts';
import { warningsOf } from '../../src/study/preflight.ts';
import { startTrack } from '../../src/study/procedures/track.ts';
import { parseProtocol } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { taskOf, TASKS } from '../../src/study/tasks/table.ts';
import { soundsOf } from '../../src/study/trial-sounds.ts';

const TRACKS = Number(process.env.TRACKS ?? 1000);

function protocolOf(kind, changes = {}, fields = {}, settings = { strategy: 'filter-bank' }) {
  const procedure = changes.kind ? changes : { ...TASKS[kind].usual.procedure, ...changes };
  return parseProtocol({
    name: 'S',
    task: { kind, ...fields },
    conditions: [{ name: 'A', settings }],
    procedure,
  });
}

function tracksOf(protocol, shareAt) {
  const random = new Random(20_270_102, expect.getState().currentTestName);
  return Array.from({ length: TRACKS }, () => {
    const track = startTrack(procedureOf(protocol), random);
    while (track.next) {
      const isRight = random.uniform() < shareAt(track.next.level);
      track.answer({ isRight, right: Number(isRight), total: 1 });
    }
    return { ...track.result(), trials: track.levels.length - 1 };
  });
}

describe.each([
  // The midpoint of a listener, and their place on the scale in fine steps, on which they are easier.
  ['ripple', (density) => -2 * Math.log2(density / 1.7)],
  ['pitch', (percent) => 2 * Math.log2(percent / 4.4)],
  ['modulation', (db) => (db + 17.3) / 2],
])('the usual staircase of %s', (kind, stepsOf) => {
  it.each([
    [2, 0.707],
    [3, 0.794],
  ])('as %d-down 1-up, finds the level of %d right within half a step', (down, share) => {
    const protocol = protocolOf(kind, { down, trials: 40 * down });
    const tracks = tracksOf(protocol, (level) => 1 / 3 + 2 / 3 / (1 + Math.exp(-stepsOf(level))));
    const truth = Math.log((share - 1 / 3) / (1 - share));
    const errors = tracks.flatMap(({ threshold }) =>
      threshold === undefined ? [] : stepsOf(threshold) - truth,
    );
    if (process.env.TRACKS)
      console.log(
        kind,
        down,
        mean(errors),
        sd(errors),
        TRACKS - errors.length,
        mean(tracks.map(({ trials }) => trials)),
      );
    expect(Math.abs(mean(errors))).toBeLessThan(0.5);
    expect(errors.length / TRACKS).toBeGreaterThan(0.95);
  });

  it('gives under 1 % of guessing listeners a threshold', () => {
    const given = tracksOf(protocolOf(kind), () => 1 / 3).filter(
      ({ threshold }) => threshold !== undefined,
    );
    if (process.env.TRACKS) console.log(kind, 'guessing', given.length);
    expect(given.length / TRACKS).toBeLessThan(0.01);
  });
});

describe('discrimination', () => {
  it.each([
    ['a staircase', {}],
    [
      'fixed levels',
      {
        kind: 'fixed',
        variable: 'density',
        scale: 'log',
        levels: [0.5, 1, 2, 4, 8],
        trialsPerLevel: 12,
      },
    ],
  ])('recovers a planted threshold by %s, through sessions and their analysis', (_, procedure) => {
    const protocol = protocolOf('ripple', procedure);
    const planting = taskOf(protocol).plant(protocol, { thresholds: [2.5], slope: 0.4 });
    const { measures } = analyseSessions(simulatedSessions(protocol, planting, 30, 77));
    const { conditions, better } = measures.find(({ measure }) => measure === 'threshold');
    expect(Math.abs(Math.log2(conditions[0].mean / 2.5))).toBeLessThan(0.25);
    expect(better).toBe('higher');
  });

  it('shares no noise or carrier among the sounds of a trial, which are equally long', async () => {
    const trial = { item: '3', condition: 0, snrDb: null, value: 25, seed: 4 };
    const stimuli = await Promise.all(
      soundsOf(protocolOf('pitch'), trial).map(({ recipe }) => renderStimulus(recipe, undefined)),
    );
    const [a, b, c] = stimuli.map(({ ears }) => ears[0]);
    const dot = (x, y) => x.reduce((total, sample, n) => total + sample * y[n], 0);
    expect(Math.abs(dot(a, b)) / Math.sqrt(dot(a, a) * dot(b, b))).toBeLessThan(0.1);
    expect([a.length, b.length, c.length]).toEqual([9600, 9600, 9600]);
  });

  it('holds its own level while a setting is varied', () => {
    const procedure = { kind: 'fixed', variable: 'channels', levels: [4], trialsPerLevel: 1 };
    const trial = { item: '1', condition: 0, snrDb: null, value: 4, seed: 1 };
    const [{ recipe }] = soundsOf(protocolOf('ripple', procedure, { density: 2 }), trial);
    expect([recipe.settings.channels, recipe.speech[0].values.density]).toEqual([4, 2]);
  });

  it.each([
    ['ripple', { max: 30 }, {}, 'procedure.max: Use 0.05 to 17 ripples/octave'],
    ['ripple', {}, { lowHz: 100 }, 'procedure.max: Use 0.05 to 6 ripples/octave'],
    ['ripple', { harder: 'lower' }, {}, 'A higher ripple density is harder'],
    ['ripple', {}, { highHz: 1000 }, 'task.highHz: The band needs 2.5 octaves'],
    ['pitch', {}, { f0Hz: 400 }, 'task.lowHz: F0 can reach 909 Hz'],
    ['modulation', { kind: 'constant', trials: 5 }, { modulationDb: 3 }, 'Use -60 to 0 dB'],
    ['modulation', { kind: 'live', trials: 5 }, {}, 'Choose another procedure'],
  ])('refuses %s with %j and %j', (kind, procedure, fields, message) => {
    expect(() => protocolOf(kind, procedure, fields)).toThrow(message);
  });

  it.each([
    [
      'ripple',
      { strategy: 'filter-bank', bandRangeHz: [500, 4000] },
      'does not cover 297 to 5382 Hz',
    ],
    ['pitch', { carrier: 'sine' }, 'side bands'],
    ['pitch', { strategy: 'ace' }, 'Only the largest channels'],
  ])('warns of %s through %j', (kind, settings, warning) => {
    expect(warningsOf(protocolOf(kind), new Map())).toEqual([]);
    expect(warningsOf(protocolOf(kind, {}, {}, settings), new Map()).join()).toContain(warning);
  });
});
