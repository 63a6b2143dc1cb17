// What mix and sweep share: a noise given as a file or by a bundled one's name, and what its SNR refers to.
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { Option } from 'commander';
import { InputError } from '../dsp/errors.ts';
import { toMono } from '../dsp/levels.ts';
import { resample } from '../dsp/resampler.ts';
import { MOST_NOISE_SECONDS } from '../scene/mix.ts';
import { BUNDLED_RATE_HZ, NOISES, type NoiseName } from '../formats/bundled/catalogue.ts';
import { loadBundledAudio } from './bundled-audio.ts';
import { listAudio, readAudio, type AudioFile } from './input.ts';
import { reportFailure } from './messages.ts';

export const BUNDLED_NOISES = NOISES.map(({ name }) => name).join(', ');

/** A file of that name comes first. */
function isBundledNoise(path: string): path is NoiseName {
  return NOISES.some(({ name }) => name === path) && !existsSync(path);
}

/** As mono at `rateHz`. */
export async function readNoise(path: string, rateHz: number): Promise<Float32Array> {
  if (isBundledNoise(path)) {
    return resample(await loadBundledAudio(`noise-${path}`), BUNDLED_RATE_HZ, rateHz);
  }
  const audio = await readAudio(path, { mostSeconds: MOST_NOISE_SECONDS });
  return resample(toMono(audio.channels), audio.rateHz, rateHz);
}

/** The usable noises, each named without its extension. A bad one is reported and left out. */
export async function listNoises(
  given: readonly string[],
  outputFolder: string,
): Promise<AudioFile[]> {
  const listed = [];
  for (const item of given) {
    const names = item.split(',');
    if (names.every(isBundledNoise)) listed.push(...names.map((name) => ({ name, path: name })));
    else listed.push(...(await listAudio(item, outputFolder)));
  }
  const noises = [];
  for (const { name, path } of listed) {
    try {
      const samples = await readNoise(path, BUNDLED_RATE_HZ);
      if (samples.every((sample) => sample === 0)) {
        throw new InputError(`${path} is silent. Give a noise that sounds.`);
      }
      noises.push({ path, name: name.slice(0, name.length - extname(name).length) });
    } catch (error) {
      if (listed.length === 1) throw error;
      reportFailure(error);
    }
  }
  if (noises.length === 0) throw new InputError('No noise could be used. Give one that can.');
  return noises;
}

/** Gives `level`, as `mix` takes it. */
export function levelOption(): Option {
  return new Option(
    '--level <kind>',
    'the speech’s level: while active (ITU-T P.56), or over the whole file',
  )
    .choices(['active', 'rms'])
    .default('active');
}
