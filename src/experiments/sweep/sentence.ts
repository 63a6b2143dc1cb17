import { InputError } from '../../dsp/errors.ts';
import { dbToGain, scaled, toMono } from '../../dsp/levels.ts';
import { deriveSeed } from '../../dsp/random.ts';
import { resample } from '../../dsp/resampler.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { render, type Rendering, type RenderOptions } from '../../implant/render.ts';
import type { EarInput } from '../../implant/settings/resolve.ts';
import { LEAD_IN_SECONDS, mix, speechRmsOf, type SpeechLevel } from '../../scene/mix.ts';

/** 65 dB SPL, where a full-scale sine is 95: conversational speech, and far below the limiter. */
const SPEECH_LEVEL_DB_FS = -33;
export const LEAD_IN_SAMPLES = LEAD_IN_SECONDS * PROCESSOR_RATE_HZ;
export const MOST_SENTENCE_SECONDS = 600;

/** Mono sound at 16 kHz. */
export interface Recording {
  readonly name: string;
  readonly samples: Float32Array;
}

export function atProcessorRate(audio: {
  readonly channels: readonly Float32Array[];
  readonly rateHz: number;
}): Float32Array {
  return resample(toMono(audio.channels), audio.rateHz, PROCESSOR_RATE_HZ);
}

/** A sentence as a sweep presents it: at one level, after the lead-in, in a stretch of noise of its own. */
export class Sentence {
  readonly name: string;
  readonly samples: Float32Array;

  constructor({ name, samples }: Recording, level: SpeechLevel) {
    if (samples.length > MOST_SENTENCE_SECONDS * PROCESSOR_RATE_HZ) {
      throw new InputError(
        `The speech is over ${MOST_SENTENCE_SECONDS} s long. Cut it into sentences.`,
      );
    }
    this.name = name;
    this.samples = scaled(
      samples,
      dbToGain(SPEECH_LEVEL_DB_FS) / speechRmsOf(samples, PROCESSOR_RATE_HZ, level),
    );
  }

  /** The lead-in is silent, so that the speech meets the same carriers as it does in noise. */
  inQuiet(): Float32Array {
    const input = new Float32Array(LEAD_IN_SAMPLES + this.samples.length);
    input.set(this.samples, LEAD_IN_SAMPLES);
    return input;
  }

  /** The stretch depends on the names and the seed, so it is the same at every SNR. */
  inNoise(noise: Recording, snrDb: number, seed: number): Float32Array {
    const { samples, gain } = mix(this.samples, noise.samples, PROCESSOR_RATE_HZ, {
      snrDb,
      leadInSeconds: LEAD_IN_SECONDS,
      seed: deriveSeed(seed, this.name, noise.name),
      level: dbToGain(SPEECH_LEVEL_DB_FS),
    });
    // Floats do not clip, and the waveform measures need the speech at the level it has in quiet.
    return gain === 1 ? samples : scaled(samples, 1 / gain);
  }
}

/** Renders a sentence's input, lead-in included. A presentation level refers to the speech alone. */
export function hear(
  input: Float32Array,
  settings: EarInput,
  options: RenderOptions = {},
): Promise<Rendering> {
  return render(input, PROCESSOR_RATE_HZ, settings, {
    ...options,
    inputLevelDbFs: SPEECH_LEVEL_DB_FS,
  });
}
