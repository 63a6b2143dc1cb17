import { existsSync, readFileSync, renameSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test, vi } from 'vitest';
import { resultOf, workspace } from '../support/cli.ts';
import { speech } from '../support/signals.ts';

const sentence = await speech('librivox-0870');
const GRID = '--snr -5,5 --lambda 0.1,0.2';
const RESULTS = ['rows.csv', 'summary.csv', 'ace-curve.csv', 'schedule.json', 'report.html'];

function withSpeech() {
  const w = workspace();
  for (const [at, name] of ['a', 'b'].entries()) {
    w.writeWav(`speech/${name}.wav`, sentence.subarray(16_000 * at + 4000, 16_000 * at + 20_000));
  }
  return {
    ...w,
    resultsIn: (folder: string) => RESULTS.map((name) => w.readText(`${folder}/${name}`)),
  };
}

test('one worker, four workers with the files reversed, and merged shards give the same results', async () => {
  const w = withSpeech();
  const one = await w.run(`sweep --speech speech ${GRID} -j 1 -o one --json`);
  await w.run(`sweep --speech speech/b.wav speech/a.wav ${GRID} -j 4 -o four`);
  await w.run(`sweep --speech speech ${GRID} --shard 1/2 -j 1 -o first`);
  expect((await w.run('sweep --merge first -o merged')).stderr).toMatch(/Run --shard 2\/2,/);
  await w.run(`sweep --speech speech ${GRID} --shard 2/2 -j 1 -o second`);
  await w.run('sweep --merge second first -o merged');
  expect(w.resultsIn('four')).toEqual(w.resultsIn('one'));
  expect(w.resultsIn('merged')).toEqual(w.resultsIn('one'));

  const conditions = w
    .readText('one/rows.csv')
    .split('\n')
    .map((line) => line.split(',', 5).join());
  expect(conditions.slice(1, 9)).toEqual([
    ...[-5, 5].flatMap((snr) =>
      ['ace,', 'sparse-nmf,0.1', 'sparse-nmf,0.2'].map((rest) => `a.wav,babble-12,${snr},${rest}`),
    ),
    'a.wav,quiet,,ace,',
    'b.wav,babble-12,-5,ace,',
  ]);
  expect(w.readJson('one/schedule.json').points).toEqual(JSON.parse(one.stdout).schedule);
  expect(w.list()).not.toContain('one/progress.jsonl');
});

test('a killed sweep resumes, but not with other sound', async () => {
  const w = withSpeech();
  const command = `sweep --speech speech ${GRID} -j 1 -o out`;
  const child = w.start(command);
  const ended = resultOf(child);
  await vi.waitFor(() => expect(w.readText('out/progress.jsonl')).toMatch(/\n.*\]\}\]/), {
    timeout: 30_000,
    interval: 2,
  });
  child.kill('SIGKILL');
  await ended;
  expect(existsSync(w.path('out/rows.csv'))).toBe(false);

  renameSync(w.path('speech/b.wav'), w.path('b.wav'));
  w.writeWav('speech/b.wav', sentence);
  expect((await w.run(command)).stderr).toMatch(/progress\.jsonl.*other files.*--force/);
  renameSync(w.path('b.wav'), w.path('speech/b.wav'));

  w.write('out/progress.jsonl', `${w.readText('out/progress.jsonl')}\n[7,{"sco`);
  expect((await w.run(command)).stderr).toMatch(/Resuming after [1-8] of 8 tasks/);
  await w.run(`sweep --speech speech ${GRID} -j 1 -o whole`);
  expect(w.resultsIn('out')).toEqual(w.resultsIn('whole'));
});

test('it compares strategies, varies a setting and follows a schedule, past one bad file', async () => {
  const w = withSpeech();
  w.write('speech/b.wav', 'not audio');
  const { code, stderr } = await w.run([
    ...'sweep --speech speech --snr 5 --lambda 0.1 --strategy cis,sparse-nmf -j 1 -o out'.split(
      ' ',
    ),
    '--vary=channels=8,12',
    `--schedule=${resolve('test/fixtures/schedule-v1.json')}`,
  ]);
  expect(code).toBe(1);
  expect(stderr.match(/b\.wav/g)).toHaveLength(1);
  const rows = w
    .readText('out/rows.csv')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect(rows.map((row) => [row[3], row[4], row.at(-1)].join())).toEqual([
    'strategy,lambda,channels',
    ...[8, 12].flatMap((channels) => [`ace,,${channels}`, `cis,,${channels}`]),
    ...[8, 12].flatMap((channels) => [`sparse-nmf,0.1,${channels}`, `sparse-nmf,auto,${channels}`]),
    'ace,,8',
    'ace,,12',
  ]);
  expect(w.readText('out/report.html')).toMatch(/Left out: .*b\.wav/);
});

test.each([
  ['--snr 0:5', /--snr: “0:5” is not a range/],
  ['--lambda 0.7', /lambda.*0\.7/],
  ['--shard 0/4', /--shard.*counting from 1/],
  ['--noise missing.wav', /missing\.wav.*does not exist/],
])('%s is refused, and nothing is written', async (flags, cause) => {
  const w = workspace();
  expect(await w.run(`sweep ${flags} -o out`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(cause),
  });
  expect(w.list()).toEqual([]);
});

test('a bad noise is named, and the sweep goes on without it', async () => {
  const w = withSpeech();
  w.writeWav('noises/good.wav', sentence.toReversed());
  w.write('noises/bad.wav', 'not audio');
  const { code, stderr } = await w.run(
    'sweep --speech speech/a.wav --noise noises --snr 5 --lambda 0.1 -j 1 -o out',
  );
  expect([code, stderr.match(/bad\.wav/g)]).toEqual([1, ['bad.wav']]);
  expect(w.readText('out/rows.csv')).toContain('a.wav,good,5,sparse-nmf,0.1,');
});

const SMALL = 'sweep --speech speech --snr 5 -j 1';

test('ACE alone is tabulated and plotted against a varied setting', async () => {
  const w = withSpeech();
  const { stdout } = await w.run(`${SMALL} --strategy ace --vary shift-mm=3,0 -o out`);
  const means = w
    .readText('out/summary.csv')
    .split('\n')
    .filter((line) => line.includes(',stoi,'))
    .map((line) => Number(line.split(',')[5]).toFixed(3));
  expect(stdout).toMatch(
    new RegExp(
      `Basal shift \\(mm\\).*\\nACE +5 dB +0 +${means[1]} .*\\nACE +5 dB +3 +${means[0]} +−0\\.\\d+ ±`,
    ),
  );
  expect(w.readText('out/report.html')).toContain('ACE against basal shift');
  expect((await w.run(`${SMALL} --strategy ace -o plain`)).stdout).toMatch(/STOI.*\nACE +5 dB/);
});

test('--force leaves no schedule and no log of an earlier sweep', async () => {
  const w = withSpeech();
  await w.run(`${SMALL} --lambda 0.1 --shard 1/1 -o out`);
  await w.run('sweep --merge out -o out');
  expect(w.list()).toContain('out/schedule.json');
  const { code } = await w.run(`${SMALL} --strategy cis --force -o out`);
  expect(code).toBe(0);
  expect(
    w
      .list()
      .filter((path) => path.startsWith('out/'))
      .sort(),
  ).toEqual(
    ['ace-curve.csv', 'report.html', 'rows.csv', 'summary.csv'].map((name) => `out/${name}`),
  );
});

test('channels that cancel are told once, also after a merge', async () => {
  const w = withSpeech();
  const part = sentence.subarray(4000, 20_000);
  w.writeWav('speech/b.wav', [part, part.map((x) => -x)]);
  const shard = await w.run(`${SMALL} --lambda 0.1 --shard 1/1 -o out`);
  const merged = await w.run('sweep --merge out -o out');
  for (const text of [shard.stderr, merged.stderr, w.readText('out/report.html')])
    expect(text.match(/b\.wav.*cancel/g)).toHaveLength(1);
});

test('a log of 0.1.0 merges with its own methods, and is never joined with new scores', async () => {
  const w = withSpeech();
  const old = readFileSync('test/fixtures/sweep-v1-finished.jsonl', 'utf8');
  w.write('old/shard-1-of-1.jsonl', old);
  const { code, stderr } = await w.run('sweep --merge old -o merged');
  expect([code, stderr]).toEqual([0, expect.stringContaining('made by Basilar 0.1.0')]);
  const report = w.readText('merged/report.html');
  expect(report).toMatch(/scores of Basilar 0\.1\.0.*used whole/);
  expect(report).toContain('electrodes that were 0.75 mm apart');
  expect(report).not.toMatch(/trailing silence|95 % intervals|Intervals are 95 %/);

  await w.run(`${SMALL} --lambda 0.1 --shard 1/1 -o new`);
  const refusal = { code: 1, stderr: expect.stringMatching(/Basilar 0\.1\.0.*cannot be combined/) };
  expect(await w.run('sweep --merge new old -o both')).toMatchObject(refusal);
  expect(await w.run(`${SMALL} --lambda 0.1 -o old`)).toMatchObject(refusal);
  expect(w.readText('old/shard-1-of-1.jsonl')).toBe(old);
});
