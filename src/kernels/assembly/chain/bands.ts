import { multiplyAdd, sumEach } from '../shared/vectors';

/**
 * Writes one weighted sum of `values` a band. `plan` holds the number of groups of four bands, and
 * for each group: how many vectors a band spans, where each band starts, and their weights in turn.
 */
export function pool(values: usize, plan: usize, sums: usize): void {
  const end = sums + 16 * i32.load(plan);
  plan += 16;
  do {
    const bytes: usize = 16 * i32.load(plan);
    const a = values + i32.load(plan, 16);
    const b = values + i32.load(plan, 20);
    const c = values + i32.load(plan, 24);
    const d = values + i32.load(plan, 28);
    let aSum = f32x4.splat(0);
    let bSum = aSum;
    let cSum = aSum;
    let dSum = aSum;
    let at: usize = 0;
    plan += 32;
    do {
      aSum = multiplyAdd(aSum, v128.load(a + at), v128.load(plan));
      bSum = multiplyAdd(bSum, v128.load(b + at), v128.load(plan, 16));
      cSum = multiplyAdd(cSum, v128.load(c + at), v128.load(plan, 32));
      dSum = multiplyAdd(dSum, v128.load(d + at), v128.load(plan, 48));
      plan += 64;
      at += 16;
    } while (at < bytes);
    v128.store(sums, inline.always(sumEach(aSum, bSum, cSum, dSum)));
    sums += 16;
  } while (sums < end);
}

export function powerAt(real: usize, imaginary: usize, at: usize): v128 {
  const re = v128.load(real + at);
  const im = v128.load(imaginary + at);
  return multiplyAdd(f32x4.mul(re, re), im, im);
}

const SPECTRUM_BYTES: usize = 64 * 4;

/** E = √(Σ weight·|X[k]|²) over each band's bins. `work` is 64 floats. */
export function powerSum(
  real: usize,
  imaginary: usize,
  plan: usize,
  channels: usize,
  work: usize,
  envelopes: usize,
): void {
  for (let at: usize = 0; at < SPECTRUM_BYTES; at += 16)
    v128.store(work + at, inline.always(powerAt(real, imaginary, at)));
  inline.always(pool(work, plan, envelopes));
  for (let at: usize = 0; at < 4 * channels; at += 16)
    v128.store(envelopes + at, f32x4.sqrt(v128.load(envelopes + at)));
}

/** E = |Σ weight·X[k]| over the same bins. */
export function vectorSum(
  real: usize,
  imaginary: usize,
  plan: usize,
  channels: usize,
  work: usize,
  envelopes: usize,
): void {
  pool(real, plan, envelopes);
  pool(imaginary, plan, work);
  for (let at: usize = 0; at < 4 * channels; at += 16)
    v128.store(envelopes + at, f32x4.sqrt(inline.always(powerAt(envelopes, work, at))));
}

function countDown(count: v128, rivals: v128, own: v128): v128 {
  return i32x4.add(count, i32x4.gt_s(rivals, own));
}

/**
 * Keeps the `maxima` largest envelopes in `selected`, zeroes the rest, and marks the kept channels
 * with −1 in `chosen`. `ring` is room for the envelopes twice, each padded to whole vectors.
 *
 * Each channel counts those that beat it, going once round from the next higher. Floats that are
 * not negative order as their bits do, so adding 1 on the first lap gives ties to the higher channel.
 */
export function selectMaxima(
  envelopes: usize,
  channels: i32,
  maxima: i32,
  ring: usize,
  selected: usize,
  chosen: usize,
): void {
  const bytes: usize = 4 * ((channels + 3) & ~3);
  for (let at: usize = 0; at < bytes; at += 16) {
    const isChannel = i32x4.gt_s(i32x4.splat(channels - i32(at >> 2)), i32x4(0, 1, 2, 3));
    // Adding 0 turns −0, whose bits are the least of all, into 0.
    const values = f32x4.add(v128.load(envelopes + at), f32x4.splat(0));
    const bits = v128.bitselect(values, i32x4.splat(i32.MIN_VALUE), isChannel);
    v128.store(ring + at, i32x4.add(bits, i32x4.splat(1)));
    v128.store(ring + bytes + at, bits);
  }
  for (let at: usize = 0; at < bytes; at += 16) {
    const own = v128.load(ring + bytes + at);
    const raised = v128.load(ring + at);
    let places = i32x4.splat(maxima);
    places = countDown(places, i32x4.shuffle(raised, own, 1, 2, 3, 4), own);
    places = countDown(places, i32x4.shuffle(raised, own, 2, 3, 4, 5), own);
    places = countDown(places, i32x4.shuffle(raised, own, 3, 4, 5, 6), own);
    // Turning its own vector, and then the counts back, is quicker than turning every rival's.
    const own1 = i32x4.shuffle(own, own, 1, 2, 3, 0);
    const own2 = i32x4.shuffle(own, own, 2, 3, 0, 1);
    const own3 = i32x4.shuffle(own, own, 3, 0, 1, 2);
    let lost1 = i32x4.splat(0);
    let lost2 = lost1;
    let lost3 = lost1;
    for (let next = ring + at + 16; next < ring + at + bytes; next += 16) {
      const rivals = v128.load(next);
      places = countDown(places, rivals, own);
      lost1 = countDown(lost1, rivals, own1);
      lost2 = countDown(lost2, rivals, own2);
      lost3 = countDown(lost3, rivals, own3);
    }
    places = i32x4.add(places, i32x4.shuffle(lost1, lost1, 3, 0, 1, 2));
    places = i32x4.add(places, i32x4.shuffle(lost2, lost2, 2, 3, 0, 1));
    places = i32x4.add(places, i32x4.shuffle(lost3, lost3, 1, 2, 3, 0));
    const keep = i32x4.gt_s(places, i32x4.splat(0));
    v128.store(selected + at, v128.and(own, keep));
    v128.store(chosen + at, keep);
  }
}
