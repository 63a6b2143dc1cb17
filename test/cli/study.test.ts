import { readFileSync, statSync, truncateSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { joined, peak } from '../../src/dsp/levels.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { trialAudioSource } from '../../src/formats/study/bundled.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { trialsTable } from '../../src/formats/study/tables.ts';
import { recordingOf } from '../../src/scene/recording.ts';
import { nextTrial } from '../../src/study/course.ts';
import { PROCEDURES } from '../../src/study/procedures/procedure.ts';
import { withAnswer, withTrialBegun } from '../../src/study/session.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, logistic, NOW, protocolWith, sentences, sit } from '../study/support.ts';
import { workspace } from '../support/cli.ts';

describe('study simulate', () => {
  it('gives bias, SD and the count of flagged tracks as JSON', async () => {
    const { stdout } = await workspace().run(
      'study simulate --procedure paper --srt 11 --slope 0.18 --tracks 400 --json',
    );
    const { biasDb, sdDb, flagged } = JSON.parse(stdout);
    // Summing over every possible track gives −1.405 and 0.265: the limit makes 11 dB read low, and steadily so.
    expect([biasDb, sdDb]).toEqual([expect.closeTo(-1.405, 1), expect.closeTo(0.265, 1)]);
    expect(flagged).toBeGreaterThan(300);
  });
});

describe('study simulate of a whole protocol', () => {
  it('recovers planted scores, and seldom finds a difference that is not there', async () => {
    const w = workspace();
    w.write('traits.json', '{ "percentCorrect": [50, 50, 80] }');
    await w.run('study ready digits-in-quiet -o p.json');
    const { stdout } = await w.run('study simulate p.json --traits traits.json --json');
    const [score] = JSON.parse(stdout).measures;
    expect(score.conditions).toMatchObject([
      { planted: 50, recovered: expect.closeTo(50, -0.3), power: null },
      { planted: 50, recovered: expect.closeTo(50, -0.3), power: expect.closeTo(0.05, 1) },
      { planted: 80, recovered: expect.closeTo(80, -0.3), power: expect.closeTo(1, 1) },
    ]);
  });

  it('writes sessions that say they are simulated, and never pool with people’s', async () => {
    const w = workspace();
    await w.run('study simulate digits-in-quiet --listeners 3 --studies 1 -o sessions');
    const { stdout } = await w.run('study analyse sessions -o out');
    const files = ['report.html', 'methods.txt', 'score.svg'].map((name) =>
      w.readText(`out/${name}`),
    );
    for (const text of [stdout, ...files]) expect(text).toContain('simulated');
    const { protocol } = sessionFile.read(w.readText('sessions/simulated-1.json'), 's');
    w.write('sessions/person.json', sessionFile.write(sit(begin(protocol, 4), () => true)));
    expect((await w.run('study analyse sessions')).stderr).toContain('cannot be pooled');
  });

  it.each([
    ['digits-in-quiet --srt 3', /--srt does not apply/],
    ['digits-in-quite', /no ready protocol digits-in-quite. Use one of .*digits-in-quiet/],
    [
      'digits-in-quiet --traits {"percentCorrect":[1]}',
      /Traits: percentCorrect: Give one for each/,
    ],
    ['-o out', /need a protocol/],
  ])('refuses %s', async (words, message) => {
    expect((await workspace().run(`study simulate ${words}`)).stderr).toMatch(message);
  });
});

it('renders each condition from its own folder, where both hold files of one name', async () => {
  const w = workspace();
  const conditions = [
    { name: 'A', settings: { hearing: 'unprocessed' } },
    { name: 'B', audio: { folder: 'wiener' } },
  ];
  const protocol = protocolWith({
    conditions,
    task: sentences(2, 1),
    procedure: { kind: 'constant', trials: 1 },
  });
  w.write('p.json', protocolFile.write(protocol));
  const digit = await loadBundledAudio('digit-en-1');
  for (const n of [1, 2]) {
    w.writeWav(`in/plain/s${n}.wav`, digit);
    w.writeWav(`in/wiener/s${n}.wav`, Float32Array.from([...digit, ...digit]));
  }
  expect(await w.run('study render p.json --audio in -o out')).toMatchObject({ code: 0 });
  const [a, b] = [1, 2].map((n) => statSync(w.path(`out/trial-000${n}_quiet.wav`)).size);
  expect(b - a).toBeGreaterThan(digit.length);
  expect((await w.run('study render p.json --audio in/wiener -o other')).stderr).toContain(
    'missing: s1.wav',
  );
});

it.each(['task', 'material'])(
  'renders a table of sentences under a %s that has none of its own',
  async (field) => {
    const w = workspace();
    const protocol = {
      name: 'Table',
      [field]: { kind: 'sentences', passPercent: 50 },
      conditions: [{ name: 'ACE', settings: { strategy: 'ace' } }],
      procedure: { kind: 'constant', trials: 2 },
      practiceTrials: 0,
    };
    w.write('p.json', JSON.stringify(protocol));
    w.write('table.csv', 'file,text\na.wav,One cat\nb.wav,Two dogs');
    for (const name of 'ab') w.writeWav(`in/${name}.wav`, await loadBundledAudio('digit-en-1'));
    expect((await w.run('study render p.json --audio in -o out')).stderr).toContain(
      'task.sentences: Give a list',
    );
    await w.run('study render p.json --sentences table.csv --audio in -o out');
    expect(w.readText('out/stimuli.csv')).toMatch(/One cat[^]*Two dogs/);
  },
);

describe('study analyse', () => {
  it('merges folders from two computers, and names a damaged file without stopping', async () => {
    const w = workspace();
    const protocol = protocolWith();
    const files = [1, 2, 3].map((n) =>
      sessionFile.write(sit(begin(protocol, n), logistic([0, -3], n))),
    );
    w.write('a/one.json', files[0]);
    w.write('a/protocol.json', protocolFile.write(protocol));
    w.write('b/one-again.json', files[0]);
    w.write('b/sessions/two.json', files[1]);
    w.write('b/cut.json', files[2].slice(0, 2000));
    const { code, stdout, stderr } = await w.run('study analyse a b -o out --json');
    expect([code, stderr]).toEqual([1, expect.stringContaining('cut.json is damaged')]);
    expect(JSON.parse(stdout).measures[0].comparisons).toMatchObject([
      { condition: 'NMF', n: 2, mean: expect.closeTo(-3, -0.5) },
    ]);
    expect(w.readText('out/trials.csv').trim().split('\n')).toHaveLength(1 + 2 * 48);
    expect(w.readText('out/report.html')).toContain('cut.json could not be read');
  });
});

describe('study analyse of a folder', () => {
  const text = (n: number) =>
    sessionFile.write(sit(begin(protocolWith(), n), logistic([0, -3], n)));

  it('uses zipped and renamed sessions, and names the other files', async () => {
    const w = workspace();
    const own = zipSync({ 'sessions/x/one.json': strToU8(text(1)), 'summary.json': strToU8('{}') });
    w.write('in/results.zip', own);
    w.write(
      'in/all.zip',
      zipSync({
        'in.zip': zipSync({ 'two.json': strToU8(text(2)) }),
        '__MACOSX/._in.zip': new Uint8Array(9),
      }),
    );
    w.write('in/three.json.txt', text(3));
    w.write('in/more.7z', '7z');
    const { code, stdout, stderr } = await w.run('study analyse in -o out --json');
    expect([code, JSON.parse(stdout).measures[0].listeners.length]).toEqual([0, 3]);
    expect(stderr).toMatch(/not used: in.more\.7z, in.results\.zip\/summary\.json\./);
    expect((await w.run('study analyse in/results.zip')).stdout).toContain('SRT of L1');
  });

  it('names each file that it cannot read, in the report too', async () => {
    const w = workspace();
    w.write('in/one.json', text(1));
    w.write('in/empty.json', '');
    w.write('in/wide.json', Buffer.from(`\uFEFF${text(2)}`, 'utf16le'));
    w.write('in/cut.zip', zipSync({ 'three.json': strToU8(text(3)) }).subarray(0, 500));
    w.write('in/huge.json', '');
    truncateSync(w.path('in/huge.json'), 60e6);
    const { code, stderr } = await w.run('study analyse in -o out');
    expect(code).toBe(1);
    expect(stderr).toMatch(
      /cut.zip is damaged[^]*empty.json is empty[^]*huge.json is 60 MB[^]*wide.json .* not UTF-8/,
    );
    expect(w.readText('out/report.html').match(/could not be read/g)).toHaveLength(4);
  });
});

describe('study render', () => {
  it('renders a trial of own audio again from its session or its row, and only from the right audio', async () => {
    const w = workspace();
    const [speech, other] = await Promise.all(
      (['sentence-allison-vm-sorry', 'sentence-allison-tt-weasels'] as const).map(async (id) =>
        resample(await loadBundledAudio(id), 16_000, 44_100),
      ),
    );
    w.writeWav('audio/S1.wav', speech, 44_100);
    w.writeWav('wrong/s1.wav', other, 44_100);
    const protocol = protocolWith({ task: sentences(2, 24) });
    const trial = nextTrial(begin(protocol))!;
    const played = await renderStimulus(
      recipeOf(protocol, trial),
      trialAudioSource(
        loadBundledAudio,
        async () => recordingOf({ channels: [speech], rateHz: 44_100 }, '', 16_000).samples,
      ),
    );
    const session = withAnswer(
      withTrialBegun(begin(protocol), trial, NOW, played.outputGainDb),
      '',
      1,
    );
    w.write('session.json', sessionFile.write(session));
    w.write('trials.csv', trialsTable([session]));

    for (const source of ['session.json', 'trials.csv']) {
      await w.run(`study render ${source} --trial 1 --audio audio -o ${source}.wav`);
      const { channels } = await w.readAudio(`${source}.wav`);
      expect(peak(played.ears[0].map((sample, n) => sample - channels[0][n]))).toBe(0);
    }
    expect(
      (await w.run('study render session.json --trial 1 --audio wrong -o no.wav')).stderr,
    ).toContain('Trial 1 differs from the sound that was played');
    expect(w.list()).not.toContain('no.wav');
  });

  it('says that it cannot give exactly what 0.1.0 played', async () => {
    const w = workspace();
    for (const name of ['session-v1-unfinished.json', 'trials-v1.csv']) {
      w.write(name, readFileSync(`test/fixtures/${name}`));
      const { code, stderr } = await w.run(`study render ${name} -o out-${name}`);
      expect([code, stderr]).toEqual([
        0,
        expect.stringMatching(/0\.1\.0 played 2 trials.*cannot reproduce exactly what was heard/),
      ]);
      const rows = readCsv(w.readText(`out-${name}/stimuli.csv`), 'x', {
        required: ['output_gain_db', 'logged_gain_db'],
      });
      expect(rows.map((row) => row.number('output_gain_db'))).toEqual(
        rows.map((row) => expect.closeTo(row.number('logged_gain_db')!, 1)),
      );
    }
  });

  it('passes on notices about own audio, and refuses a file without sound', async () => {
    const w = workspace();
    const noise = (await loadBundledAudio('noise-white')).subarray(0, 32_000);
    w.write(
      'p.json',
      protocolFile.write(protocolWith({ masker: { source: 'own', name: 'pub.wav' } })),
    );
    w.writeWav('gap/pub.wav', joined([noise, new Float32Array(64_000), noise]));
    w.writeWav('dc/pub.wav', new Float32Array(44_100).fill(0.1), 44_100);
    const run = (folder: string) =>
      w.run(`study render p.json --trial 1 --snr 0 --audio ${folder} -o ${folder}.wav`);
    expect(await run('gap')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('4.0 s of silence'),
    });
    expect(await run('dc')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('only a DC offset'),
    });
  });

  it('prints a protocol’s warnings, and refuses a scene whose masker is one of its sentences', async () => {
    const w = workspace();
    const voice = await loadBundledAudio('sentence-allison-vm-sorry');
    for (const name of ['s1', 's2', 's3', 's4', 'copy']) w.writeWav(`audio/${name}.wav`, voice);
    const run = (name: string, scene?: object) => {
      const conditions = ['A', 'B'].map((each) => ({ name: each, settings: {}, scene }));
      const procedure = { ...PROCEDURES.paper, trials: 2, averageFrom: 1, averageTo: 3 };
      const masker = { source: 'own' as const, name: 'copy.wav' };
      const protocol = protocolWith({ conditions, procedure, masker, task: sentences(2, 2) });
      w.write(`${name}.json`, protocolFile.write(protocol));
      return w.run(`study render ${name}.json --trial 1 --snr 0 --audio audio -o ${name}.wav`);
    };
    expect(await run('plain')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(
        /A and B sound the same.*mask itself.*less than 10 s.*Spare sentences: 0/s,
      ),
    });
    expect(await run('placed', {})).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^error: The masker is the same recording as s\d/),
    });
  });

  it('renders a protocol’s trials at every step, with a table of them', async () => {
    const w = workspace();
    const procedure = { ...PROCEDURES.paper, trials: 2, averageFrom: 1, averageTo: 3, min: 8 };
    w.write('protocol.json', protocolFile.write(protocolWith({ procedure, quietTrials: 1 })));
    await w.run('study render protocol.json --participant 2 --sample-rate 48000 -o out');
    const rows = readCsv(w.readText('out/stimuli.csv'), 'x', {
      required: ['file', 'condition', 'snr_db'],
    }).map(({ cells }) => Object.values(cells).join(' '));
    expect(rows).toHaveLength(2 + 4 * 3);
    expect(rows.slice(0, 5)).toEqual([
      'trial-0001_quiet.wav NMF ',
      'trial-0002_quiet.wav ACE ',
      'trial-0003_8dB.wav NMF 8',
      'trial-0003_9dB.wav NMF 9',
      'trial-0003_10dB.wav NMF 10',
    ]);
    expect((await w.readAudio('out/trial-0006_10dB.wav')).rateHz).toBe(48_000);
  });
});
