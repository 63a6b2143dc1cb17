// Rebuilds assets/dictionaries: `npx tsx scripts/build-dictionaries.ts`. The noises are the bundled
// ones. The speech comes from Debian packages (190 MB, kept in .cache), so it needs apt-get and ffmpeg.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadBundledAudio } from '../src/cli/bundled-audio.ts';
import { peak } from '../src/dsp/levels.ts';
import { resample } from '../src/dsp/resampler.ts';
import { NOISE_DICTIONARY_NAMES } from '../src/formats/bundled/catalogue.ts';
import { ANALYSES, DICTIONARY_RATE_HZ as RATE_HZ } from '../src/nmf/analysis.ts';
import type { PackedDictionary } from '../src/nmf/bundled.ts';
import type { Dictionary } from '../src/nmf/dictionary.ts';
import { trainDictionary } from '../src/nmf/train.ts';

/** Two women and three men. None of them speaks the bundled sentences. */
const VOICES: Readonly<Record<string, RegExp>> = {
  'asterisk-core-sounds-fr-g722': /\/vm-[^/]+\.g722$/,
  'asterisk-core-sounds-it-g722': /\/vm-[^/]+\.g722$/,
  'asterisk-core-sounds-ru-g722': /\/vm-[^/]+\.g722$/,
  'festvox-ru': /\/ru_\d+\.wav$/,
  'pocketsphinx-testdata': /\/cards\/\d+\.wav$/,
};
const SECONDS_A_VOICE = 60;
/** Playing a voice slower or faster moves its pitch and formants, as another talker's would lie. */
const SPEEDS = [0.8, 0.9, 1, 1.1, 1.2];
/** Chosen by measurement: on this many voices, one fewer than the default serves dictionary-nmf better. */
const SPEECH_ITERATIONS = 3;
/** An atom's peak. Rounding to whole numbers then errs by 86 dB less than it. */
const FULL_SCALE = 9999;

function filesOfPackage(name: string): string[] {
  const cwd = join('.cache/dictionary-speech', name);
  if (!existsSync(join(cwd, 'usr'))) {
    mkdirSync(cwd, { recursive: true });
    execFileSync('apt-get', ['download', name], { cwd, stdio: 'inherit' });
    execFileSync('dpkg-deb', ['--extract', readdirSync(cwd)[0], '.'], { cwd });
  }
  return readdirSync(cwd, { recursive: true, encoding: 'utf8' })
    .sort()
    .map((path) => join(cwd, path));
}

function readVoice(packageName: string, pattern: RegExp): Float32Array {
  const pieces: Buffer[] = [];
  let seconds = 0;
  for (const path of filesOfPackage(packageName).filter((file) => pattern.test(file))) {
    const output = `-ac 1 -ar ${RATE_HZ} -f f32le -`.split(' ');
    const piece = execFileSync('ffmpeg', ['-v', 'error', '-i', path, ...output], {
      maxBuffer: Infinity,
    });
    pieces.push(piece);
    seconds += piece.length / Float32Array.BYTES_PER_ELEMENT / RATE_HZ;
    if (seconds >= SECONDS_A_VOICE) break;
  }
  return new Float32Array(new Uint8Array(Buffer.concat(pieces)).buffer);
}

function pack({ name, atoms }: Dictionary): PackedDictionary {
  const round = (atom: Float32Array): number[] =>
    Array.from(atom, (cell) => Math.round((FULL_SCALE * cell) / peak(atom)));
  return { name, atoms: atoms.map(round) };
}

const voices = Object.entries(VOICES)
  .map(([packageName, pattern]) => readVoice(packageName, pattern))
  .flatMap((voice) => SPEEDS.map((speed) => resample(voice, Math.round(speed * RATE_HZ), RATE_HZ)));
const noiseAudio = await Promise.all(
  NOISE_DICTIONARY_NAMES.map((name) => loadBundledAudio(`noise-${name}`)),
);

for (const [analysisName, analysis] of Object.entries(ANALYSES)) {
  const speech = pack(
    trainDictionary(voices, RATE_HZ, {
      name: 'generic',
      kind: 'speech',
      analysis,
      iterations: SPEECH_ITERATIONS,
    }),
  );
  const noises = NOISE_DICTIONARY_NAMES.map((name, index) =>
    pack(trainDictionary([noiseAudio[index]], RATE_HZ, { name, kind: 'noise', analysis })),
  );
  writeFileSync(
    `assets/dictionaries/${analysisName}.json`,
    `${JSON.stringify({ speech, noises })}\n`,
  );
}
