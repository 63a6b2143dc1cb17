// The page's decoding, seen through an ear that passes the sound on unprocessed.
import { execFileSync } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { peak, rms } from '../../src/dsp/levels.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { decodeAudio } from '../../src/formats/audio/decode.ts';
import { chooseFiles, click, downloadOf, startApp, waitForText } from '../support/app.ts';
import { referencePath } from '../support/reference-data.ts';

const SETTINGS = { hearing: 'unprocessed' };
const ENCODED = ['aiff', 'flac', 'mp3', 'ogg', 'opus'];
const expected = Object.entries<any>(
  JSON.parse(await readFile(referencePath('wav-formats', 'expected.json'), 'utf8')),
);
let folder;
let zip;

const outputOf = (stem) => decodeAudio(zip[`audio/through/${stem}.wav`], stem);

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'basilar-page-'));
  await writeFile(join(folder, 'through.json'), JSON.stringify(SETTINGS));
  const encoded = [...ENCODED, 'webm'].map((kind) => {
    const path = join(folder, `${kind}.${kind}`);
    execFileSync('ffmpeg', [
      '-v',
      'error',
      '-f',
      'lavfi',
      '-i',
      'aevalsrc=0.2*sin(2*PI*440*t):s=48000:d=2',
      path,
    ]);
    return path;
  });
  const app = await startApp();
  try {
    const page = await app.open('files');
    await click(page, 'Listen’s settings');
    await chooseFiles(page, 'Open settings', [join(folder, 'through.json')]);
    await chooseFiles(page, 'Choose files', [
      ...expected.map(([name]) => referencePath('wav-formats', name)),
      ...encoded,
    ]);
    await click(page, 'Process');
    await waitForText(page, '36 of 36 results ready');
    const { bytes } = await downloadOf(page, () => click(page, 'Download zip'));
    await writeFile(join(folder, 'results.zip'), bytes);
    zip = unzipSync(bytes);
  } finally {
    await app.close();
  }
});
afterAll(() => rm(folder, { recursive: true }));

test.each(expected)('%s decodes in the page as expected', async (name, facts) => {
  const input = await decodeAudio(await readFile(referencePath('wav-formats', name)), name);
  input.channels.forEach((channel, index) => expect(rms(channel)).toBeCloseTo(facts.rms[index], 4));
  const rateHz = Math.max(16_000, facts.sampleRate);
  const raised = input.channels.map((channel) => resample(channel, input.rateHz, rateHz));
  const { samples } = await render(raised, rateHz, SETTINGS);

  const output = await outputOf(name.replace(/\.wav$/, ''));
  expect(output.rateHz).toBe(rateHz);
  expect(output.channels[0]).toHaveLength(Math.ceil((facts.frames * rateHz) / facts.sampleRate));
  expect(peak(output.channels[0].map((x, n) => x - samples[n]))).toBeLessThan(1e-6);
});

test.each([...ENCODED, 'webm'])(
  'a tone that FFmpeg saved as %s keeps its length and level',
  async (kind) => {
    const { channels, rateHz } = await outputOf(kind);
    expect(channels[0].length / rateHz).toBeCloseTo(2, 1);
    expect(Math.abs(20 * Math.log10(rms(channels[0]) / (0.2 * Math.SQRT1_2)))).toBeLessThan(0.6);
  },
);

test('Python finds every checksum in the zip right', () => {
  const script =
    'import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); print(z.testzip(), len(z.namelist()))';
  expect(
    execFileSync('python3', ['-c', script, join(folder, 'results.zip')], { encoding: 'utf8' }),
  ).toBe('None 38\n');
});
