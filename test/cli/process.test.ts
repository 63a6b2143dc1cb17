import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { rms, scaled } from '../../src/dsp/levels.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { workspace } from '../support/cli.ts';

const speech = (await loadBundledAudio('sentence-librivox-0880')).slice(8000, 24_001);
const fixture = (name: string) =>
  readFileSync(new URL(`../fixtures/audio/${name}`, import.meta.url));
const bytesOf = (channels: readonly Float32Array[]) =>
  channels.map((x) => Buffer.from(x.slice().buffer).toString('hex'));

describe('one file', () => {
  test('equals the library’s render, over many chunks and at a presentation level', async () => {
    const w = workspace();
    const left = resample(await loadBundledAudio('sentence-librivox-0880'), 16_000, 44_100);
    const channels = [left, scaled(left, 0.5)];
    w.writeWav('Müller 声.wav', channels, 44_100);
    const flags = '--lambda 0.2 --nmf-mode sliding --level-db-spl 70 --electric-range on --json';
    const { code, stdout, stderr } = await w.run([
      'process',
      'Müller 声.wav',
      '-o',
      'neu/ü.wav',
      ...flags.split(' '),
    ]);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^notice: One ear .*\n$/)]);

    const expected = await render(channels, 44_100, {
      lambda: 0.2,
      nmfMode: 'sliding',
      levelDbSpl: 70,
      electricRange: true,
    });
    const output = await w.readAudio('neu/ü.wav');
    expect(output.rateHz).toBe(44_100);
    expect(bytesOf(output.channels)).toEqual(bytesOf(expected.ears));
    expect(JSON.parse(stdout).files).toMatchObject([
      { outputs: ['neu/ü.wav'], saturatedShare: expected.saturatedShare },
    ]);
  });

  test('a rate below 16 kHz comes out at 16 kHz, in the bits asked for', async () => {
    const w = workspace();
    const narrow = resample(speech, 16_000, 8000);
    w.writeWav('in.wav', narrow, 8000);
    const { stdout } = await w.run('process in.wav -o out.wav --strategy ace --bits 16');
    expect(stdout).toMatch(/^out\.wav: 1\.00 s; [\d.]+ % of pulses saturate\n$/);
    const { samples } = await render(resample(narrow, 8000, 16_000), 16_000, { strategy: 'ace' });
    const { channels, rateHz } = await w.readAudio('out.wav');
    expect([rateHz, readFileSync(w.path('out.wav')).length]).toEqual([
      16_000,
      // The header, the mark and the sound.
      44 + 48 + 4 * narrow.length,
    ]);
    expect(rms(channels[0].map((x, n) => x - samples[n]))).toBeLessThan(2 ** -16);
  });

  test('one ear says that stereo became mono, and how to keep it', async () => {
    const w = workspace();
    w.writeWav('in.wav', [speech, scaled(speech, 0.5)]);
    expect((await w.run('process in.wav -o one.wav')).stderr).toMatch(/mono.*--left implant/);
    expect((await w.run('process in.wav -o two.wav --left implant')).stderr).toBe('');
  });

  test('two ears keep stereo, and each implant gets its exports', async () => {
    const w = workspace();
    const channels = [scaled(speech, 2), scaled(speech, 0.1)];
    w.writeWav('in.wav', channels);
    const { stderr } = await w.run(
      'process in.wav -o out.wav --left channels=8,shift-mm=6 --right unprocessed --level-db-spl as-is --export s.json --pulses p.csv --plot e.svg',
    );
    expect(stderr).toMatch(/notice: .*\n.*--level-db-spl 65/);
    expect(w.list()).toEqual(['e.svg', 'in.wav', 'out.wav', 'p.left.csv', 's.left.json']);
    const expected = await render(channels, 16_000, {
      levelDbSpl: 'as-is',
      left: { channels: 8, shiftMm: 6 },
      right: { hearing: 'unprocessed' },
    });
    expect(bytesOf((await w.readAudio('out.wav')).channels)).toEqual(bytesOf(expected.ears));
    expect(w.readJson('s.left.json').envelopes.map((row: number[]) => row.length)).toEqual(
      Array(8).fill(501),
    );
    expect(w.readText('p.left.csv').trim().split('\n')).toHaveLength(1 + 8 * 501);
    expect(w.readText('e.svg')).toContain('left ear');
  });
});

describe('a folder', () => {
  test('keeps names, goes on past a bad file, and is the same on any number of cores', async () => {
    const w = workspace();
    w.writeWav('in/a.wav', speech);
    w.write('in/a.mp3', fixture('tones.mp3'));
    w.write('in/bad.wav', fixture('pcm.wav').subarray(0, 999));
    w.write('in/talker é/no-extension', fixture('tones.flac'));
    w.write('in/notes.txt', 'not sound');
    w.write('in/._a.wav', 'left by macOS');

    const { code, stdout, stderr } = await w.run(
      'process in -o in/out --jobs 2 --export stages.npz',
    );
    expect(code).toBe(1);
    expect(stdout).toContain('3 files in in/out');
    expect(stderr).toMatch(/error: in.bad\.wav is truncated[^]*1 of 4 files failed/);
    const stems = ['a.mp3', 'a', 'talker é/no-extension'];
    expect(w.list().filter((name) => /out.*\.|stages.*\.|\.basilar/.test(name))).toEqual([
      ...stems.map((stem) => `in/out/${stem}.wav`),
      ...stems.map((stem) => `stages/${stem}.npz`),
    ]);

    const read = () => stems.map((stem) => readFileSync(w.path(`in/out/${stem}.wav`), 'hex'));
    const first = read();
    // The earlier results lie inside the input, and are not taken as more of it.
    expect((await w.run('process in -o in/out --jobs 1 --force')).stdout).toContain('3 files');
    expect(read()).toEqual(first);
  });
});

test.each([
  ['missing.wav -o out.wav', /Cannot read missing\.wav: it does not exist/],
  ['in.wav -o out.mp3', /out\.mp3 does not end in \.wav, and the output is a WAV file/],
  ['in.wav in.wav -o out.wav', /several recordings need a folder/],
  ['in.wav -o out.wav --maxima 9 --channels 8', /--maxima: 9 is more than the 8 channels/],
  ['in.wav -o out.wav --export s.xls', /s\.xls does not name an export format/],
  ['in.wav -o out.wav --export s.csv --pulses s.csv', /s\.csv is given for two outputs/],
  [
    'in.wav -o out.wav --pulses p.csv --rate 4000',
    /rate: 4000 frames per second .* a pulse needs 69/,
  ],
  [
    'in.wav nan.wav -o out --strategy dictionary-nmf --noise-dictionary hum',
    /no noise dictionary "hum"/,
  ],
  ['in.wav nan.wav -o out --hearing off --plot plots', /No ear has an implant/],
  ['surround.wav -o out.wav --preset bimodal', /surround\.wav: .*3 channels/],
  ['nan.wav -o new/out.wav --export s.json', /nan\.wav holds NaN at sample 99999/],
])('process %s is refused in one line, and leaves nothing', async (args, message) => {
  const w = workspace();
  w.writeWav('in.wav', speech);
  w.writeWav('surround.wav', [speech, speech, speech]);
  w.writeWav('nan.wav', new Float32Array(100_000).fill(NaN, -1));
  const { code, stdout, stderr } = await w.run(`process ${args}`);
  expect(stderr).toMatch(message);
  expect([code, stdout, stderr.trim().split('\n').length]).toEqual([1, '', 1]);
  expect(w.list()).toEqual(['in.wav', 'nan.wav', 'surround.wav']);
});

test('a flag that does nothing, or a rate that is rounded, gets a notice', async () => {
  const w = workspace();
  w.writeWav('in.wav', [speech]);
  const { code, stderr } = await w.run(
    'process in.wav -o out.wav --strategy ace --lambda 0.3 --rate 3000',
  );
  expect(code).toBe(0);
  expect(stderr).toMatch(
    /--lambda has no effect here\. It needs the strategy sparse-nmf.*\n.*runs at 2666\.7 /,
  );
});

test('a cut-off that selects the filter bank, or that the FFT will miss, gets a notice', async () => {
  const w = workspace();
  w.writeWav('in.wav', [speech]);
  const noticeOf = async (flags: string) =>
    (await w.run(`process in.wav -o out.wav --force --envelope-cutoff-hz 200 ${flags}`)).stderr;
  expect(await noticeOf('--strategy ace')).toContain('The filter bank is used');
  expect(await noticeOf('--analysis fft')).toContain('will not reach 200 Hz');
  expect(await noticeOf('--strategy filter-bank')).not.toContain('filter bank');
});
