// Noise reduction: the work on each of the fine spectrum's 256 bins, and on each band's gain.
// `terms` points to a kernel's scalars, in the order that its comment names them.
import { multiplyAdd, sumLanes } from '../shared/vectors';
import { pool, powerAt } from './bands';

const ROW: usize = 256 * 4;

/** powers = |X|² + least, and their roots, for 257 bins. `terms`: least. */
export function finePowers(
  real: usize,
  imaginary: usize,
  terms: usize,
  powers: usize,
  magnitudes: usize,
): void {
  const least = v128.load32_splat(terms);
  for (let at: usize = 0; at <= ROW; at += 16) {
    const power = f32x4.add(inline.always(powerAt(real, imaginary, at)), least);
    v128.store(powers + at, power);
    v128.store(magnitudes + at, f32x4.sqrt(power));
  }
}

/** sum = Σ min(power / noise, most) over `count` bins. `terms`: most, sum. */
export function sumRatios(powers: usize, noise: usize, count: usize, terms: usize): void {
  const most = v128.load32_splat(terms);
  let ratios = f32x4.splat(0);
  for (let at: usize = 0; at < 4 * count; at += 16)
    ratios = f32x4.add(
      ratios,
      f32x4.pmin(f32x4.div(v128.load(powers + at), v128.load(noise + at)), most),
    );
  f32.store(terms, sumLanes(ratios), 4);
}

/** Below this a ratio's fourth or eighth power is lost beside 1. Far below, it would be a denormal. */
const LEAST_RATIO: f32 = 0.01;

function square(v: v128): v128 {
  return f32x4.mul(v, v);
}

/**
 * Where speech is absent the noise moves towards the power, and elsewhere it creeps up. A bin's
 * absence is the frame's over 1 + (power / (ratio·noise))⁴. `terms`: ratio, absence, rate, creep.
 */
export function learnNoise(powers: usize, terms: usize, noise: usize): void {
  const speechRatio = v128.load32_splat(terms);
  const frameAbsence = v128.load32_splat(terms, 4);
  const rate = v128.load32_splat(terms, 8);
  const creep = v128.load32_splat(terms, 12);
  const one = f32x4.splat(1);
  for (let at: usize = 0; at < ROW; at += 16) {
    const power = v128.load(powers + at);
    const old = v128.load(noise + at);
    const ratio = f32x4.pmax(
      f32x4.div(power, f32x4.mul(speechRatio, old)),
      f32x4.splat(LEAST_RATIO),
    );
    const absence = f32x4.div(frameAbsence, f32x4.add(one, square(square(ratio))));
    const learnt = f32x4.mul(f32x4.mul(absence, rate), f32x4.sub(power, old));
    const crept = f32x4.mul(f32x4.mul(f32x4.sub(one, absence), creep), old);
    v128.store(noise + at, f32x4.add(old, f32x4.add(learnt, crept)));
  }
}

/**
 * `bounds` holds two floats for each group of 8 bins. The group is scaled up to sum to the first,
 * if it is less, and no bin may pass the second. Then faded = fade·noise. `terms`: fade.
 */
export function boundNoise(noise: usize, bounds: usize, terms: usize, faded: usize): void {
  const fade = v128.load32_splat(terms);
  for (let at: usize = 0; at < ROW; at += 32, bounds += 8) {
    const sum = f32x4.splat(
      inline.always(sumLanes(f32x4.add(v128.load(noise + at), v128.load(noise + at, 16)))),
    );
    for (let half = at; half < at + 32; half += 16) {
      const old = v128.load(noise + half);
      const lifted = f32x4.pmax(old, f32x4.mul(f32x4.div(old, sum), v128.load32_splat(bounds)));
      const bounded = f32x4.pmin(lifted, v128.load32_splat(bounds, 4));
      v128.store(noise + half, bounded);
      v128.store(faded + half, f32x4.mul(fade, bounded));
    }
  }
}

/** A gain below this leaves 120 dB less than the noise, and would soon square to a denormal. */
const LEAST_WIENER_GAIN: f32 = 1e-6;

/**
 * Moves on the decision-directed Wiener estimate of the speech's power.
 * `terms`: the noise's over-subtraction, and the weight of the present.
 */
export function estimateSpeech(powers: usize, noise: usize, terms: usize, speech: usize): void {
  const overSubtraction = v128.load32_splat(terms);
  const presentWeight = v128.load32_splat(terms, 4);
  const pastWeight = f32x4.sub(f32x4.splat(1), presentWeight);
  for (let at: usize = 0; at < ROW; at += 16) {
    const power = v128.load(powers + at);
    const level = v128.load(noise + at);
    const excess = f32x4.pmax(f32x4.splat(0), f32x4.sub(power, f32x4.mul(overSubtraction, level)));
    const expected = multiplyAdd(
      f32x4.mul(pastWeight, v128.load(speech + at)),
      presentWeight,
      excess,
    );
    const gain = f32x4.div(expected, f32x4.add(expected, level));
    const counts = f32x4.gt(gain, f32x4.splat(LEAST_WIENER_GAIN));
    v128.store(speech + at, f32x4.mul(power, square(v128.and(gain, counts))));
  }
}

/** gain = s + least·(1 − s), where s = (power / (power + threshold))⁸. `terms`: least. */
export function thresholdGains(
  powers: usize,
  thresholds: usize,
  bands: usize,
  terms: usize,
  gains: usize,
): void {
  const least = v128.load32_splat(terms);
  for (let at: usize = 0; at < 4 * bands; at += 16) {
    const power = v128.load(powers + at);
    const ratio = f32x4.div(power, f32x4.add(power, v128.load(thresholds + at)));
    // `pmax` gives its first operand in place of 0 / 0.
    const share = square(square(square(f32x4.pmax(f32x4.splat(LEAST_RATIO), ratio))));
    v128.store(gains + at, multiplyAdd(share, least, f32x4.sub(f32x4.splat(1), share)));
  }
}

/**
 * Each envelope loses the share of power that the gains take from its bands, as `plan` pools them.
 * `work` is three rows of 64 floats.
 */
export function attenuate(
  powers: usize,
  gains: usize,
  bands: usize,
  plan: usize,
  channels: usize,
  work: usize,
  envelopes: usize,
): void {
  const before = work + 256;
  const after = work + 512;
  for (let at: usize = 0; at < 4 * bands; at += 16)
    v128.store(work + at, f32x4.mul(v128.load(powers + at), square(v128.load(gains + at))));
  pool(powers, plan, before);
  pool(work, plan, after);
  for (let at: usize = 0; at < 4 * channels; at += 16) {
    const kept = f32x4.pmin(
      f32x4.splat(1),
      f32x4.div(v128.load(after + at), v128.load(before + at)),
    );
    v128.store(envelopes + at, f32x4.mul(v128.load(envelopes + at), f32x4.sqrt(kept)));
  }
}
