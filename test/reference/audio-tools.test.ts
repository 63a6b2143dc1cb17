// Files that FFmpeg and SoX write, long enough to be read in many pieces, and files that they read back.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { peak } from '../../src/dsp/levels.ts';
import { workspace } from '../support/cli.ts';

const random = new Random(1);
const channels = [0.1, 0.05].map((level) =>
  Float32Array.from({ length: 132_301 }, (_, n) => level * random.gaussian() * Math.sin(n / 5000)),
);

function differenceFromFfmpeg(folder: string, name: string, ours: Float32Array[]) {
  const raw = execSync(`ffmpeg -v error -i ${name} -f f32le -`, { cwd: folder, maxBuffer: 1e8 });
  const theirs = new Float32Array(new Uint8Array(raw).buffer);
  expect(theirs.length).toBe(ours.length * ours[0].length);
  return peak(theirs.map((x, n) => x - ours[n % ours.length][Math.floor(n / ours.length)]));
}

const ffmpeg = (options: string) => `ffmpeg -v error -i in.wav ${options}`;

test.each([
  [ffmpeg('-sample_fmt s16 -frame_size 64 -ar 192000 -f flac out'), 0],
  [ffmpeg('-sample_fmt s32 -f flac out'), 0],
  [ffmpeg('-f flac - > out'), 0],
  [ffmpeg('-c:a flac -f ogg out'), 0],
  [ffmpeg('-c:a pcm_f64be -f aiff out'), 0],
  [ffmpeg('-c:a pcm_s8 -f aiff out'), 0],
  [ffmpeg('-c:a pcm_alaw -f aiff out'), 0],
  [ffmpeg('-rf64 always -c:a pcm_s24le -f wav out'), 0],
  [ffmpeg('-c:a adpcm_ima_wav -f wav out'), 0],
  [ffmpeg('-c:a adpcm_ms -f wav out'), 5e-3],
  ['sox in.wav -b 16 -t aiff - | cat > out', 0],
  ['sox in.wav -e mu-law -t sph out', 0],
  [ffmpeg('-q:a 4 -f mp3 out'), 1e-5],
  [ffmpeg('-ac 1 -ar 8000 -f mp3 out'), 1e-5],
  [ffmpeg('-ar 22050 -write_xing 0 -f mp3 out'), 1e-5],
  [ffmpeg('-c:a libvorbis -f ogg out'), 1e-5],
  [ffmpeg('-c:a libvorbis -output_ts_offset 100 -f ogg out'), 1e-5],
  [ffmpeg('-ac 6 -c:a libvorbis -f ogg out'), 1e-5],
  // FFmpeg has an Opus decoder of its own, and the standard does not ask for equal samples.
  [ffmpeg('-f opus out'), 0.02],
])('decodes as FFmpeg does: %s', async (command, tolerance) => {
  const w = workspace();
  w.writeWav('in.wav', channels, 44_100);
  execSync(command, { cwd: w.folder, stdio: 'pipe' });
  const audio = await w.readAudio('out');
  expect(differenceFromFfmpeg(w.folder, 'out', audio.channels)).toBeLessThanOrEqual(tolerance);
});

test.each([
  ['out.m4a', ''],
  ['out.m4a', '-c:a alac'],
  ['out.aac', ''],
  ['out.webm', '-c:a libvorbis'],
  ['out.webm', '-live 1'],
])('the command reads %s %s, in step with its source', async (name, options) => {
  const w = workspace();
  w.writeWav('in.wav', channels, 44_100);
  execSync(ffmpeg(`${options} -b:a 256k ${name}`), { cwd: w.folder });
  const scores = JSON.parse((await w.run(`score in.wav ${name} --json`)).stdout);
  expect(scores.stoi).toBeGreaterThan(0.95);
  // Bare AAC does not state its encoder's delay of 1024 samples.
  if (name.endsWith('m4a') || name.endsWith('aac'))
    expect(scores.lagSeconds).toBe(name === 'out.aac' ? 1024 / 44_100 : 0);
  expect((await w.run(`process ${name} -o heard.wav`)).code).toBe(0);
});

test.each(['-movflags faststart out.m4a', 'out.m4a', 'out.webm'])(
  'the command refuses half of %s',
  async (options) => {
    const w = workspace();
    w.writeWav('in.wav', channels, 44_100);
    execSync(ffmpeg(options), { cwd: w.folder });
    const bytes = readFileSync(w.path(options.split(' ').at(-1)!));
    w.write('half', bytes.subarray(0, bytes.length >> 1));
    expect(await w.run('process half -o heard.wav')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/half is .*Copy or export it again/),
    });
  },
);

test.each([16, 24, 32] as const)(
  'FFmpeg, SoX and SciPy read our %i-bit WAV without complaint',
  (bits) => {
    const w = workspace();
    w.writeWav('out.wav', [channels[0]], 44_100, { bits, mark: 'simulation' });
    expect(differenceFromFfmpeg(w.folder, 'out.wav', [channels[0]])).toBeLessThanOrEqual(
      2 ** -bits,
    );
    const scipy = 'from scipy.io import wavfile; print(len(wavfile.read("out.wav")[1]))';
    execSync(`(soxi -s out.wav; python3 -c '${scipy}') > said 2>&1`, { cwd: w.folder });
    expect(readFileSync(w.path('said'), 'utf8')).toBe('132301\n132301\n');
  },
);
