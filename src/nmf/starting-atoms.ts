import type { Random } from '../base/random.ts';
import { dot, toAtom } from './dictionary.ts';

/** Chosen: how many frames are drawn for each atom to choose among, and at least. */
const CANDIDATES_AN_ATOM = 2;
const LEAST_CANDIDATES = 128;
/** Chosen: enough to part equal frames and to lift zeros, which multiplicative updates never leave. */
const JITTER = 1e-3;
/** Chosen: the height of a peak, on an atom of unit norm. */
const PEAK = 3;

/**
 * Frames of the data, which lie in the cone that is sought. As in k-means++, a frame is drawn
 * more readily the farther it points from those before it, so that no common sound is missed.
 */
export function spreadFrames(
  frames: readonly Float32Array[],
  count: number,
  random: Random,
): Float32Array[] {
  const candidates = random
    .shuffled(frames)
    .slice(0, Math.max(LEAST_CANDIDATES, CANDIDATES_AN_ATOM * count))
    .map(toAtom);
  const gaps = candidates.map(() => 1);
  return Array.from({ length: count }, () => {
    let ticket = random.uniform() * gaps.reduce((sum, gap) => sum + gap);
    const drawn =
      candidates[
        Math.max(
          0,
          gaps.findIndex((gap) => (ticket -= gap) < 0),
        )
      ];
    candidates.forEach(
      (other, i) => (gaps[i] = Math.min(gaps[i], Math.max(0, 1 - dot(drawn, other)))),
    );
    return toAtom(drawn.map((cell) => cell + JITTER * (1 - random.uniform())));
  });
}

/** Gives each atom a peak at its own bin, strongest bin first, since squared error lies in the strongest bins. */
export function withPeaks(
  atoms: readonly Float32Array[],
  frames: readonly Float32Array[],
): Float32Array[] {
  const powers = new Float64Array(atoms[0].length);
  for (const frame of frames)
    for (let bin = 0; bin < frame.length; bin++) powers[bin] += frame[bin] ** 2;
  const bins = [...powers.keys()].sort((a, b) => powers[b] - powers[a]);
  return atoms.map((atom, i) =>
    toAtom(atom.map((cell, bin) => cell + (bin === bins[i] ? PEAK : 0))),
  );
}
