import { joined } from '../src/dsp/levels.ts';
import { BUNDLED_RATE_HZ as RATE_HZ } from '../src/formats/bundled/catalogue.ts';
import { Masker } from '../src/scene/masker.ts';

const STREAMS = 12;

/** The sum of 12 streams of unit RMS, to which the voices, at 16 kHz, are dealt in turn. */
export function babbleOf(voices: readonly Float32Array[], seconds: number): Float32Array {
  const babble = new Float32Array(seconds * RATE_HZ);
  for (let stream = 0; stream < STREAMS; stream++) {
    const speech = new Masker(joined(voices.filter((_, at) => at % STREAMS === stream)), RATE_HZ);
    const { samples, level } = speech.stretch(babble.length, { start: 0, end: Infinity }, stream);
    for (let n = 0; n < babble.length; n++) babble[n] += samples[n] / level;
  }
  return babble;
}
