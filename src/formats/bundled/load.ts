import { decodeAudio } from '../audio/decode.ts';
import type { BundledAudioId } from './catalogue.ts';

/** Fixed, so that a synthetic noise is the same everywhere, like a recording. */
const NOISE_SEED = 1;

/** Gives mono samples at `BUNDLED_RATE_HZ`, in a new array each time. */
export type BundledAudioLoader = (id: BundledAudioId) => Promise<Float32Array>;

/** The loader for a platform, given its way to read a file of assets/audio. */
export function bundledAudioLoader(
  readFile: (fileName: string) => Promise<Uint8Array>,
): BundledAudioLoader {
  return async function load(id): Promise<Float32Array> {
    const name = id.replace('noise-', '');
    switch (name) {
      case 'white':
      case 'pink':
      case 'speech-shaped':
      case 'car':
        return (await import('../../dsp/noises.ts')).steadyNoise(name, NOISE_SEED);
      case 'canteen':
      case 'cafeteria':
        return (await import('../../dsp/noises.ts')).cafeteriaNoise(
          await load(name === 'canteen' ? 'noise-babble-12' : 'noise-babble'),
          NOISE_SEED,
        );
      default:
        return (await decodeAudio(await readFile(`${id}.flac`), id)).channels[0];
    }
  };
}
