import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { groupBy } from '../../src/base/group-by.ts';
import { Random } from '../../src/base/random.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { sessionFile } from '../../src/formats/study/files.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { summaryOf } from '../../src/reports/study/summary.ts';
import { byClass, transmissionOf } from '../../src/stats/information.ts';
import { mean } from '../../src/stats/statistics.ts';
import { nextTrial, parseSession } from '../../src/study/course.ts';
import { warningsOf } from '../../src/study/preflight.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { withBreak, withTrialBegun } from '../../src/study/session.ts';
import { simulatedSession, simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { trialScenesOf } from '../../src/study/stimulus.ts';
import { closedSetOf } from '../../src/study/tasks/closed-set/table.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { CONSONANTS, matrixSentences, matrixWords } from '../support/closed-sets.ts';
import { tone } from '../support/signals.ts';
import { begin, NOW, protocolWith, sit } from './support.ts';

const constant = (trials) => ({ kind: 'constant', trials });
const fixed = (levels, trialsPerLevel) => ({ kind: 'fixed', levels, trialsPerLevel });
const studyOf = (task, procedure, more = {}) => protocolWith({ task, procedure, ...more });
const planted = (protocol, listeners, traits?) =>
  simulatedSessions(protocol, taskOf(protocol).plant(protocol, traits), listeners, 1);
const wordsOf = (protocol, { item }) => taskOf(protocol).itemOf(protocol, item)!.keywords;
const countsOf = (values) => [...groupBy(values, String).values()].map(({ length }) => length);
const rowsOf = (text, ...required) => readCsv(text, 't', { required }).map(({ cells }) => cells);

describe('transmitted information', () => {
  it('is drawn in panels for many conditions, and is no ranking under a staircase', () => {
    const conditions = Array.from({ length: 13 }, (_, at) => ({ name: `C${at}`, settings: {} }));
    const staircase = { kind: 'adaptive', trials: 2, start: 0, step: 2, min: -9, max: 9 };
    const procedure = { ...staircase, averageFrom: 1, averageTo: 3 };
    const protocol = studyOf({ kind: 'vowels' }, procedure, { conditions });
    const results = analyseSessions(planted(protocol, 1));
    const { figures, methods } = summaryOf(results);
    const report = studyFiles(results)['report.html'];
    expect(report.indexOf('<table')).toBeLessThan(report.indexOf('Confusions: C0'));
    expect(figures.filter(({ name }) => name.startsWith('information'))).toHaveLength(3);
    expect(methods).toMatch(/and all levels .* not which condition is better\.$/);
  });

  // prettier-ignore
  const counts = [[30, 6, 3, 1], [8, 25, 2, 5], [2, 1, 20, 17], [0, 4, 9, 7]];

  // SciPy's divergence of the joint distribution from the product of its margins.
  it.each([
    ['abcd', 0.6367034002129833, 1.950212064914747],
    ['abab', 0.09959872888277817, 0.9852281360342515],
    ['aabb', 0.44187608494313896, 0.9852281360342515],
  ])('agrees with SciPy for the classes %s', (classes, bits, inputBits) => {
    const found = transmissionOf(byClass(counts, classes.split('')));
    expect(found.bits).toBeCloseTo(bits, 12);
    expect(found.share).toBeCloseTo(bits / inputBits, 12);
  });

  it('has no share where there is one class', () => {
    expect(transmissionOf(byClass(counts, ['a', 'a', 'a', 'a']))).toEqual({
      inputBits: 0,
      bits: 0,
      share: undefined,
    });
  });

  it.each([
    [40, 43],
    [200, 10],
    [1000, 2],
  ])('is biased by guesses in %i trials to %i percent', (trials, percent) => {
    const random = new Random(1);
    const shares = Array.from({ length: 500 }, () => {
      const rows = Array.from({ length: 10 }, () => Array(10).fill(0));
      for (let n = 0; n < trials; n++) rows[n % 10][random.integer(10)]++;
      return transmissionOf(rows).share!;
    });
    expect(Math.round(100 * mean(shares))).toBe(percent);
  });
});

describe('the items', () => {
  it('hold each label and each of its recordings equally often, in whole rounds, despite breaks', () => {
    const protocol = studyOf(CONSONANTS, constant(14), { order: 'interleaved' });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 99 }), fc.nat(31), (participant, before) => {
        const ideal = (trial) => wordsOf(protocol, trial)[0];
        const part = sit(begin(protocol, participant), ideal, before);
        const broken = withBreak(withTrialBegun(part, nextTrial(part)!, NOW, 0), 'stopped', NOW);
        for (const own of groupBy(sit(broken, ideal).trials, ({ track }) => track).values())
          expect(countsOf(own.map(({ item }) => item))).toEqual(Array(8).fill(2));
      }),
      { numRuns: 20, seed: 1 },
    );
  });

  it('cannot be foretold from the one before, even with two labels', () => {
    const task = { ...CONSONANTS, recordings: CONSONANTS.recordings.slice(0, 2) };
    const [{ trials }] = planted(studyOf(task, constant(200)), 1);
    const pairs = trials.flatMap(({ item }, at) =>
      at % 2 ? Number(item === trials[at - 1].item) : [],
    );
    expect(Math.abs(mean(pairs) - 0.5)).toBeLessThan(0.12);
  });

  it.each([
    ['joined words', matrixWords(['f', 'm'])],
    ['whole sentences', matrixSentences(7)],
  ])('of %s hold each word equally often at each level', (_, task) => {
    const protocol = studyOf(task, fixed([-6, 0, 6], 20));
    expect(warningsOf(protocol, new Map())).toEqual([]);
    for (const { trials } of planted(protocol, 2)) {
      for (const own of groupBy(trials, ({ track, snrDb }) => `${track} ${snrDb}`).values())
        expect(countsOf(own.flatMap((trial) => wordsOf(protocol, trial)))).toEqual(
          Array(50).fill(2),
        );
    }
  });

  it('of whole sentences hold each word equally often in quiet, beside fixed SNRs', () => {
    const conditions = [
      { name: 'noise', settings: {} },
      { name: 'quiet', settings: {}, snrDb: 'quiet' },
    ];
    const protocol = studyOf(matrixSentences(7), fixed([-6, 0, 6], 10), { conditions });
    const [{ trials }] = planted(protocol, 1);
    const quiet = trials.filter(({ condition }) => condition === 1);
    expect(countsOf(quiet.flatMap((trial) => wordsOf(protocol, trial)))).toEqual(Array(50).fill(3));
    expect(new Set(trials.map(({ item }) => item)).size).toBe(60);
  });

  it('keep to one talker in a sentence, and take the talkers equally often', () => {
    const protocol = studyOf(matrixWords(['1', '2']), constant(10));
    const talkers = planted(protocol, 1)[0].trials.map((trial) =>
      recipeOf(protocol, trial)
        .speech.map(({ name }) => name.at(-5))
        .join(''),
    );
    expect(talkers.toSorted()).toEqual([...Array(10).fill('11111'), ...Array(10).fill('22222')]);
  });

  it('are joined without a gap or a click', async () => {
    const protocol = studyOf(matrixWords(), constant(10));
    const recipe = recipeOf(protocol, nextTrial(begin(protocol))!);
    // It ends at its peak.
    const word = tone(101.25, 0.2, 16_000);
    const [{ mixture }] = await trialScenesOf(recipe, () => Promise.resolve(word));
    const spoken = mixture.subarray(mixture.findIndex(Boolean), mixture.findLastIndex(Boolean));
    expect(spoken.length / 16_000).toBeCloseTo(1, 2);
    const steps = spoken.subarray(1).map((sample, n) => Math.abs(sample - spoken[n]));
    expect(Math.max(...steps) / Math.max(...spoken)).toBeLessThan(0.06);
  });

  it('get a warning where whole sentences are not in balanced lists', () => {
    const task = matrixSentences(3);
    task.recordings.sort((a, b) => a.label[0].localeCompare(b.label[0]));
    expect(warningsOf(studyOf(task, constant(10)), new Map()).join()).toContain('lists of 10');
  });
});

describe('simulated listeners', () => {
  it('give back planted confusions, and their information', () => {
    // prettier-ignore
    const matrix = [[80, 15, 5, 0], [10, 70, 0, 20], [5, 0, 60, 35], [0, 10, 40, 50]];
    const perfect = matrix.map((row, at) => row.map((_, other) => Number(at === other)));
    const sessions = planted(studyOf(CONSONANTS, constant(200)), 20, {
      confusions: [[matrix], [perfect]],
    });
    const files = studyFiles(analyseSessions(sessions));
    const cells = rowsOf(
      files['confusions.csv'],
      'condition',
      'stimulus',
      'response',
      'percent',
      'trials',
    );
    expect(cells.map(({ trials }) => trials)).toEqual(Array(32).fill('4000'));
    for (const { condition, stimulus, response, percent } of cells) {
      const [row, column] = [stimulus, response].map((label) => 'pbtd'.indexOf(label));
      const truth = condition === 'ACE' ? matrix[row][column] : 100 * perfect[row][column];
      // Three standard errors of 1,000 trials.
      expect(Math.abs(Number(percent) - truth)).toBeLessThan(4.8);
    }
    // SciPy's figures for the planted matrix.
    const truths = [0.8506, 0.1887, 2, 1];
    const found = rowsOf(files['information.csv'], 'feature', 'transmitted_bits');
    expect(found.map(({ feature }) => feature)).toEqual([
      'overall',
      'voicing',
      'overall',
      'voicing',
    ]);
    for (const [at, { transmitted_bits: bits }] of found.entries())
      expect(Math.abs(Number(bits) - truths[at])).toBeLessThan(0.05);
    expect(files['columns.csv']).toContain('information.csv,transmitted_bits,');
  });

  /** Each word is heard by a logistic function with its midpoint at −7 dB, and is otherwise guessed. */
  function srtOf(task, procedure) {
    const protocol = studyOf(task, procedure, { conditions: [{ name: 'ACE', settings: {} }] });
    const { slots } = closedSetOf(protocol.task as never);
    const random = new Random(1);
    const answer = (trial) =>
      wordsOf(protocol, trial)
        .map((word, slot) => {
          const { labels } = slots[slot];
          const isHeard = random.uniform() < 1 / (1 + Math.exp(-0.6 * (trial.snrDb + 7)));
          return isHeard ? word : labels[random.integer(labels.length)];
        })
        .join(' | ');
    const sessions = Array.from({ length: 40 }, (_, at) =>
      simulatedSession(protocol, at + 1, answer),
    );
    return analyseSessions(sessions).measures.find(({ measure }) => measure === 'srtDb')!
      .conditions[0].mean!;
  }

  it('give a fitted threshold that allows for guessing', () => {
    // Half right would be at −8.2 dB.
    expect(Math.abs(srtOf(CONSONANTS, fixed([-13, -10, -7, -4, -1], 20)) + 7)).toBeLessThan(0.4);
  });

  it('bring a staircase on three of five words to half of the words right', () => {
    const halfRightDb = -7 + Math.log(0.4 / 0.5) / 0.6;
    expect(Math.abs(srtOf(matrixWords(), 'hint') - halfRightDb)).toBeLessThan(0.4);
  });

  it('give back planted thresholds of note spacing', () => {
    const procedure = { ...fixed([0.5, 1, 1.5, 2, 3], 18), variable: 'spacing' };
    const protocol = studyOf({ kind: 'contours' }, procedure);
    const { measures } = analyseSessions(planted(protocol, 15, { thresholds: [1, 2] }));
    const [first, second] = measures.find(({ measure }) => measure === 'threshold')!.conditions;
    expect([first.mean, second.mean]).toEqual([expect.closeTo(1, 0.6), expect.closeTo(2, 0.6)]);
  });
});

it('keeps any text as a label, in the session, the tables and the report', () => {
  const labels = ['=1+1', '<b>ʃ</b>', 'שלום', 'a | b', '__proto__', '007'];
  const recordings = labels.map((label, at) => ({ file: `${at}.wav`, label }));
  const sessions = planted(studyOf({ kind: 'closed-set', recordings }, constant(6)), 1);
  expect(sessionFile.read(sessionFile.write(sessions[0]), 's')).toEqual(sessions[0]);
  const files = studyFiles(analyseSessions(sessions));
  const cells = rowsOf(files['confusions.csv'], 'response');
  expect(cells.slice(0, 6).map(({ response }) => response)).toEqual(labels);
  expect(files['confusions.csv']).not.toContain(',=1');
  expect(files['report.html'] + files['confusions-1.svg']).not.toContain('<b>');
});

it('speaks of no SRT for contours in noise', () => {
  const files = studyFiles(analyseSessions(planted(studyOf({ kind: 'contours' }, 'digits'), 2)));
  expect(files['methods.txt']).toContain('The threshold was the mean SNR');
  expect(files['report.html']).not.toMatch(/SRT|speech reception/);
});

it('leaves unfinished tracks out of the matrices', () => {
  const protocol = studyOf(CONSONANTS, constant(8));
  const files = studyFiles(analyseSessions([sit(begin(protocol), () => 'p', 11)]));
  expect(countsOf(rowsOf(files['confusions.csv'], 'trials').map(({ trials }) => trials))).toEqual([
    16,
  ]);
});

it.each([{ answer: 'x' }, { item: '9' }, { item: '1+2' }])(
  'refuses a session with %o',
  (change) => {
    const [session] = planted(studyOf(CONSONANTS, constant(4)), 1);
    const trials = [{ ...session.trials[0], ...change }];
    expect(() => parseSession({ ...session, trials })).toThrow('does not fit the protocol');
  },
);

it.each([
  [
    { ...CONSONANTS, recordings: CONSONANTS.recordings.slice(0, 2) },
    'digits',
    /Guessing gives 50 %/,
  ],
  [{ ...matrixWords(), passPercent: 20 }, 'digits', /Guessing gives 41 %/],
  [{ ...matrixSentences(1), sentenceSlots: [] }, constant(10), /does not fit sentenceSlots/],
  [{ kind: 'contours', rootHz: 880, spacingSemitones: 5 }, constant(9), /0.01 to 4.6 semitones/],
  [{ kind: 'vowels' }, { kind: 'live', trials: 5 }, /live talker/],
])('refuses a study that cannot work (%#)', (task, procedure, message) => {
  expect(() => studyOf(task, procedure)).toThrow(message);
});
