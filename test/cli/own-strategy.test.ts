import { readFileSync, symlinkSync, mkdirSync } from 'node:fs';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import Papa from 'papaparse';
import { sessionFile } from '../../src/formats/study/files.ts';
import { begin, logistic, protocolWith, sit } from '../study/support.ts';
import { workspace } from '../support/cli.ts';
import { largestGap, speech } from '../support/signals.ts';

const MANUAL = readFileSync('docs/own-strategies.md', 'utf8');
const blocksOf = (language: string) =>
  [...MANUAL.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(
    ([, text]) => text,
  );
const [CONTRAST, PROGRAM] = blocksOf('js');
const ID = /contrast\.js#[\da-f]{16}/;
const voice = await speech('librivox-0880');

function folder() {
  const w = workspace();
  w.write('contrast.js', CONTRAST);
  w.write('protocol.json', blocksOf('json')[0]);
  w.writeWav('speech.wav', voice);
  return {
    ...w,
    rowsOf: (name: string) =>
      Papa.parse<Record<string, string>>(w.readText(name), { header: true, skipEmptyLines: true })
        .data,
  };
}

test('the manual’s strategy is checked, heard, swept and put into a study', async () => {
  const w = folder();
  for (const command of blocksOf('sh').flatMap((block) => block.match(/(?<=^basilar ).*/gm)!))
    expect(await w.run(command), command).toMatchObject({ code: 0 });

  const rows = w.rowsOf('results/rows.csv').filter(({ snr_db }) => snr_db === '5');
  const scoresOf = (strategy: string, power: string) =>
    rows
      .filter((row) => row.strategy === strategy && row.power === power)
      .map((row) => Number(row.stoi));
  expect(scoresOf('contrast', '1')).toEqual(
    scoresOf('ace', '').map((stoi) => expect.closeTo(stoi, 4)),
  );
  expect(scoresOf('contrast', '3')[0]).not.toBeCloseTo(scoresOf('ace', '')[0], 2);
  for (const name of ['results/rows.csv', 'results/report.html', 'stimuli/stimuli.csv'])
    expect(w.readText(name)).toMatch(
      new RegExp(ID.exec(w.readText('results/rows.csv'))![0].slice(-16)),
    );
  expect(w.readText(w.list().find((name) => /own-files.*\.js$/.test(name))!)).toBe(CONTRAST);

  mkdirSync(w.path('node_modules'));
  symlinkSync(resolve('.'), w.path('node_modules/basilar'), 'junction');
  w.write('program.mjs', PROGRAM);
  expect(
    execFileSync(process.execPath, ['program.mjs'], { cwd: w.folder, env: {} }).toString(),
  ).toBe('true\n');
}, 120_000);

test('a protocol or a settings file never runs the file that it names', async () => {
  const w = folder();
  w.write('contrast.js', 'console.log("ran");');
  w.write('settings.json', '{"strategy": "contrast.js"}');
  for (const command of [
    'study render protocol.json -o out --snr 0',
    'process speech.wav -o out.wav --settings settings.json',
  ]) {
    const { code, stdout, stderr } = await w.run(command);
    expect([code, stdout, stderr]).toEqual([
      1,
      '',
      expect.stringContaining('--strategy contrast.js'),
    ]);
  }
});

test.each([
  ['--strategy contrast.js --set power=9', '--set power: 9 is not allowed'],
  ['--strategy contrast.js --set powr=2', 'It has power'],
  ['--strategy ace --set power=2', 'needs a strategy file'],
  ['--strategy missing.js', 'missing.js'],
  ['--strategy ideal-binary-mask', 'ideal-binary-mask needs'],
  ['--strategy ideal-ratio-mask --clean short.wav', 'short.wav has 1 × 100 samples'],
])('process %s is refused', async (flags, words) => {
  const w = folder();
  w.writeWav('short.wav', voice.subarray(0, 100));
  const { code, stderr } = await w.run(`process speech.wav -o out.wav ${flags}`);
  expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
  expect(w.list()).not.toContain('out.wav');
});

test('sessions are analysed without the file, and rendered only with their version of it', async () => {
  const w = folder();
  const hash = '0123456789abcdef';
  const conditions = [
    { name: 'ACE', settings: { strategy: 'ace' } },
    { name: 'Mine', settings: { strategy: `contrast.js#${hash}`, 'own.power': 3 } },
  ];
  w.write(
    'one.json',
    sessionFile.write(sit(begin(protocolWith({ conditions })), logistic([0, -3], 1))),
  );
  expect(await w.run('study analyse one.json -o out')).toMatchObject({ code: 0 });
  expect(w.readText('out/report.html')).toMatch(new RegExp(`${hash}.*power = 3`, 's'));
  expect(w.readText('out/trials.csv')).toContain(`contrast.js#${hash}`);
  const { stderr } = await w.run('study render one.json -o again --strategy contrast.js');
  expect(stderr).toContain('a different version');
});

test('exports record the file, and vocode reads them without it', async () => {
  const w = folder();
  await w.run('process speech.wav -o a.wav --strategy contrast.js --set power=3 --export s.mat');
  expect(w.readText('s.mat')).toContain('own_power');
  expect(await w.run('vocode s.mat --from selected -o b.wav')).toMatchObject({ code: 0 });
  const { stdout } = await w.run(
    'process speech.wav -o c.wav --left contrast.js,own.power=3 --json',
  );
  expect(JSON.parse(stdout).ownFiles).toEqual([expect.stringMatching(ID)]);
  const [one, two] = await Promise.all(['a.wav', 'c.wav'].map(w.readAudio));
  expect(largestGap(one.channels[0], two.channels[0])).toBe(0);
});

test('a folder’s mixtures find their parts, which add up to them', async () => {
  const w = folder();
  w.writeWav('in/a.wav', voice);
  w.writeWav('in/deep/b.wav', voice.subarray(8000));
  await w.run('mix in babble --snr 0 --lead-in 1 -o mixed --parts --bits 32');
  const [sum, clean, noise] = await Promise.all(
    ['a', 'a.speech', 'a.noise'].map(
      async (name) => (await w.readAudio(`mixed/${name}.wav`)).channels[0],
    ),
  );
  expect(
    largestGap(
      sum,
      clean.map((sample, n) => sample + noise[n]),
    ),
  ).toBeLessThan(1e-6);
  await w.run('process mixed --clean mixed -o out --strategy ideal-ratio-mask -j 2');
  expect(w.list().filter((name) => /^out.*wav$/.test(name))).toHaveLength(2);
  const [masked] = (await w.readAudio('out/deep/b.wav')).channels;
  expect(largestGap(masked.subarray(0, 15_000), new Float32Array(15_000))).toBe(0);
});

test('shards need the file to merge, and a fault ends a sweep', async () => {
  const w = folder();
  const sweep = 'sweep --speech speech.wav --snr 5 --strategy contrast.js,cis --set power=3';
  await w.run(`${sweep} -o whole`);
  await w.run(`${sweep} -o part --shard 1/1`);
  expect((await w.run('sweep --merge part -o part')).stderr).toContain('--strategy contrast.js');
  await w.run('sweep --merge part -o part --strategy contrast.js');
  expect(w.readText('part/rows.csv')).toBe(w.readText('whole/rows.csv'));

  w.write(
    'contrast.js',
    CONTRAST.replace('if (peak === 0) return;', 'if (peak > 0.1) throw new Error("loud");'),
  );
  const { code, stderr } = await w.run(`${sweep} -o faulty -j 2`);
  expect([code, stderr]).toEqual([
    1,
    expect.stringMatching(/contrast.js failed at line \d+: loud/),
  ]);
  expect(w.list()).not.toContain('faulty/rows.csv');
});

test.each([
  [
    'let n = 0;',
    'reset() { n = 0; }, process(f) { f.envelopes[5] *= 1 + (n++ % 3); }',
    'fail',
    'two ears',
  ],
  ['', 'n: 0, process(f) { f.envelopes[0] *= 1 + (this.n++ % 11); }', 'fail', 'reset'],
  ['', 'process(f) { f.envelopes[0] /= f.envelopes[0]; }', 'fail', 'extreme input gives'],
  ['', 'process(f) { f.envelopes.set(f.envelopes.map(Math.sqrt)); }', 'note', 'gain'],
])('strategy check finds the flaw in %s %s', async (top, stage, result, title) => {
  const w = workspace();
  w.write('flawed.mjs', `${top} export default { name: 'flawed', create: () => ({ ${stage} }) };`);
  const { code, stdout } = await w.run('strategy check flawed.mjs --json');
  const { checks, bytesPerQuantum } = JSON.parse(stdout);
  expect(checks).toContainEqual(
    expect.objectContaining({ result, title: expect.stringContaining(title) }),
  );
  expect(code).toBe(Number(result === 'fail'));
  if (result === 'note') expect(bytesPerQuantum).toBeGreaterThan(50);
});

test('the ideal ratio mask at 0 dB SNR comes within 0.05 STOI of ACE in quiet', async () => {
  const w = folder();
  await w.run('sweep -o out --strategy ideal-ratio-mask --snr 0');
  const meanOf = (strategy: string, snrDb: string) => {
    const rows = w
      .rowsOf('out/rows.csv')
      .filter((row) => row.strategy === strategy && row.snr_db === snrDb);
    return rows.reduce((sum, row) => sum + Number(row.stoi), 0) / rows.length;
  };
  expect(meanOf('ace', '') - meanOf('ideal-ratio-mask', '0')).toBeLessThan(0.05);
  expect(meanOf('ace', '') - meanOf('ace', '0')).toBeGreaterThan(0.15);
}, 60_000);

test('what a strategy logs stays out of the results, in threads too', async () => {
  const w = folder();
  w.write('loud.js', CONTRAST.replace('export default', 'console.log("opened");\nexport default'));
  w.writeWav('other.wav', voice);
  const { stdout, stderr } = await w.run(
    'process speech.wav other.wav -o heard --strategy loud.js --jobs 2 --json',
  );
  expect(() => JSON.parse(stdout)).not.toThrow();
  expect(stderr.match(/opened/g)!.length).toBeGreaterThan(1);
});
