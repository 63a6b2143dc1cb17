import { InputError } from '../base/errors.ts';
import { checkFinite, dbToGain, energy } from '../dsp/levels.ts';
import { BIN_COUNT, FrameSpectrum, type Analysis } from './analysis.ts';

/** Chosen: 160 s at the default hop. More moves the atoms little, so longer audio is sampled evenly. */
const MOST_FRAMES = 20_000;
/** Chosen: above the dither of a 16-bit file, and below any room that a microphone hears. */
const SILENCE_POWER = dbToGain(-85) ** 2;
/** Chosen: less than this cannot show how a sound varies. */
const LEAST_SECONDS = 0.9;

/**
 * The spectra of the frames that hold sound, from recordings at 16 kHz. Each recording is scaled
 * to the same level, so that a loud one does not claim all the atoms.
 */
export function trainingFrames(
  recordings: readonly Float32Array[],
  analysis: Analysis,
  atomCount: number,
): Float32Array[] {
  for (const samples of recordings) checkFinite(samples, 'The training audio');
  const ends = recordings.map((samples) => soundingFrameEnds(samples, analysis));
  const count = ends.reduce((sum, { length }) => sum + length, 0);
  if (count === 0 && recordings.every((samples) => isSilent(samples, 0, samples.length))) {
    throw new InputError('The training audio is silent. Check the recording and its level.');
  }
  checkEnough(count, analysis, atomCount);

  const share = MOST_FRAMES / count;
  return recordings.flatMap((samples, index) => spectraAt(samples, ends[index], analysis, share));
}

/** The spectra of an even `share` of the frames with these ends, scaled alike to a mean squared norm of 1. */
export function spectraAt(
  samples: Float32Array,
  ends: readonly number[],
  analysis: Analysis,
  share: number,
): Float32Array[] {
  const spectrum = new FrameSpectrum(analysis);
  const frames = ends
    .filter((_, index) => Math.ceil(index * share) < Math.ceil((index + 1) * share))
    .map((end) => {
      const magnitudes = new Float32Array(BIN_COUNT);
      spectrum.process(samples, end, magnitudes);
      return magnitudes;
    });
  const gain = Math.sqrt(frames.length / frames.reduce((sum, frame) => sum + energy(frame), 0));
  for (const frame of frames) for (let bin = 0; bin < BIN_COUNT; bin++) frame[bin] *= gain;
  return frames;
}

function isSilent(samples: Float32Array, start: number, end: number): boolean {
  return energy(samples, start, end) <= SILENCE_POWER * (end - start);
}

/** Where the whole frames that are not silent end. */
export function soundingFrameEnds(samples: Float32Array, analysis: Analysis): number[] {
  const { riseSamples, fallSamples, hopSamples } = analysis;
  const ends = [];
  for (let end = riseSamples + fallSamples; end <= samples.length; end += hopSamples) {
    if (!isSilent(samples, end - hopSamples, end)) ends.push(end);
  }
  return ends;
}

function checkEnough(frameCount: number, analysis: Analysis, atomCount: number): void {
  const hopSeconds = analysis.hopSamples / analysis.rateHz;
  const seconds = frameCount * hopSeconds;
  const neededSeconds = Math.max(LEAST_SECONDS, atomCount * hopSeconds);
  if (seconds >= neededSeconds) return;
  const remedy =
    seconds < LEAST_SECONDS ? 'Give more audio' : 'Give more audio or ask for fewer atoms';
  throw new InputError(
    `There is too little audio to train on: ${seconds.toFixed(2)} s of sound, but ${atomCount} atoms need at least ${Math.ceil(10 * neededSeconds + 0.5) / 10} s. ${remedy}.`,
  );
}
