import { energy } from '../dsp/levels.ts';
import type { Analysis } from './analysis.ts';
import type { Dictionary } from './dictionary.ts';
import { learnAtoms } from './train.ts';
import { soundingFrameEnds, spectraAt } from './training-frames.ts';

/** Chosen: running speech leaves about this share of its time to pauses and weak sounds. */
const QUIET_SHARE = 0.25;
/** Chosen: a frame's level is judged with this much on each side, so that it is not the edge of a word. */
const MARGIN_SAMPLES = 512;
const MOST_FRAMES = 2000;
const ATOM_COUNT = 4;

/**
 * A few atoms learned from the quietest frames of noisy speech at 16 kHz. They stand in for the
 * true noise's dictionary, which the conic-affinity paper's selection needs. Silence gives none.
 */
export function learnNoiseReference(
  samples: Float32Array,
  analysis: Analysis,
): Dictionary | undefined {
  const reach = analysis.riseSamples + analysis.fallSamples + MARGIN_SAMPLES;
  const frames = soundingFrameEnds(samples, analysis).map((end) => {
    const [first, last] = [
      Math.max(0, end - reach),
      Math.min(samples.length, end + MARGIN_SAMPLES),
    ];
    return { end, power: energy(samples, first, last) / (last - first) };
  });
  if (frames.length === 0) return undefined;
  const quietest = frames
    .sort((a, b) => a.power - b.power)
    .slice(0, Math.ceil(QUIET_SHARE * frames.length));
  const spectra = spectraAt(
    samples,
    quietest.map(({ end }) => end),
    analysis,
    MOST_FRAMES / quietest.length,
  );
  const { atoms } = learnAtoms(spectra, { atoms: Math.min(ATOM_COUNT, spectra.length) });
  return { name: 'the pauses', kind: 'noise', analysis, atoms };
}
