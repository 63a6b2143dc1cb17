import { multiplyAdd } from '../shared/vectors';

// `voices` holds a bit for each channel that sounds in this hop. From byte 16, each of 64 channels
// has its level at the start, then its change, then its level at the end.
const STARTS: usize = 16;
const CHANGES: usize = STARTS + 4 * 64;
const ENDS: usize = CHANGES + 4 * 64;

/** spread[j] = √(Σ weights[i][j]·envelopes[i]²). Rows of `weights` are padded to whole vectors. */
export function spreadPower(envelopes: usize, weights: usize, channels: i32, spread: usize): void {
  const rowBytes: usize = ((channels + 3) & ~3) << 2;
  for (let at: usize = 0; at < rowBytes; at += 16) {
    let power = f32x4.splat(0);
    for (let i = 0; i < channels; i++) {
      const envelope = v128.load32_splat(envelopes + (i << 2));
      power = multiplyAdd(
        power,
        f32x4.mul(envelope, envelope),
        v128.load(weights + i * rowBytes + at),
      );
    }
    v128.store(spread + at, f32x4.sqrt(power));
  }
}

/** Begins the hop in which the voices move on to `levels`. */
export function moveVoices(levels: usize, channels: usize, voices: usize): void {
  let sounding: u64 = 0;
  for (let channel: usize = 0; channel < channels; channel += 4) {
    const voice = voices + 4 * channel;
    const start = v128.load(voice, ENDS);
    const end = v128.load(levels + 4 * channel);
    v128.store(voice, start, STARTS);
    v128.store(voice, f32x4.sub(end, start), CHANGES);
    v128.store(voice, end, ENDS);
    sounding |= u64(i32x4.bitmask(f32x4.gt(f32x4.add(start, end), f32x4.splat(0)))) << channel;
  }
  i64.store(voices, sounding & (u64.MAX_VALUE >> (64 - channels)));
}

/**
 * sink[n] = Σ (start + change·ramp[n])·carrier[offset + n] over the voices that sound. `carriers` holds
 * one pointer a channel. Works in runs of 16, so it may write 15 floats past `count`.
 */
export function modulate(
  voices: usize,
  carriers: usize,
  offset: i32,
  ramp: usize,
  sink: usize,
  count: i32,
): void {
  for (let at: usize = 0; at < usize(count << 2); at += 64) {
    const r0 = v128.load(ramp + at);
    const r1 = v128.load(ramp + at, 16);
    const r2 = v128.load(ramp + at, 32);
    const r3 = v128.load(ramp + at, 48);
    let s0 = f32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    let s3 = s0;
    for (let sounding = i64.load(voices); sounding !== 0; sounding &= sounding - 1) {
      const channel: usize = 4 * usize(ctz(sounding));
      const carrier = i32.load(carriers + channel) + (offset << 2) + i32(at);
      const start = v128.load32_splat(voices + channel, STARTS);
      const change = v128.load32_splat(voices + channel, CHANGES);
      s0 = multiplyAdd(s0, multiplyAdd(start, change, r0), v128.load(carrier));
      s1 = multiplyAdd(s1, multiplyAdd(start, change, r1), v128.load(carrier, 16));
      s2 = multiplyAdd(s2, multiplyAdd(start, change, r2), v128.load(carrier, 32));
      s3 = multiplyAdd(s3, multiplyAdd(start, change, r3), v128.load(carrier, 48));
    }
    v128.store(sink + at, s0);
    v128.store(sink + at, s1, 16);
    v128.store(sink + at, s2, 32);
    v128.store(sink + at, s3, 48);
  }
}

/** samples[n] = samples[n]·fadeIn[n] + others[n]·fadeOut[n]. May write three floats past `count`. */
export function crossFade(
  samples: usize,
  fadeIn: usize,
  others: usize,
  fadeOut: usize,
  count: usize,
): void {
  for (let at: usize = 0; at < 4 * count; at += 16) {
    const fresh = f32x4.mul(v128.load(samples + at), v128.load(fadeIn + at));
    v128.store(samples + at, multiplyAdd(fresh, v128.load(others + at), v128.load(fadeOut + at)));
  }
}

/**
 * rows[n][channel] = (start + change·ramp[n])·carrier[offset + n], for every channel. Where
 * `fadeIn` is not 0, the `previous` carriers fade out under those. It may write three rows past `count`.
 */
export function modulateRows(
  voices: usize,
  channels: usize,
  carriers: usize,
  previous: usize,
  offset: usize,
  fadeIn: usize,
  fadeOut: usize,
  ramp: usize,
  rows: usize,
  lanes: usize,
  count: usize,
): void {
  const rowBytes = 8 * lanes;
  for (let channel: usize = 0; channel < 4 * channels; channel += 4) {
    const start = v128.load32_splat(voices + channel, STARTS);
    const change = v128.load32_splat(voices + channel, CHANGES);
    const table = usize(i32.load(carriers + channel));
    let row = rows + 2 * channel;
    for (let at: usize = 0; at < 4 * count; at += 16, row += 4 * rowBytes) {
      const place = 4 * offset + at;
      let carrier = v128.load(table + place);
      if (fadeIn !== 0) {
        const old = v128.load(usize(i32.load(previous + channel)) + place);
        const fresh = f32x4.mul(carrier, v128.load(fadeIn + place));
        carrier = multiplyAdd(fresh, old, v128.load(fadeOut + place));
      }
      const sound = f32x4.mul(carrier, multiplyAdd(start, change, v128.load(ramp + at)));
      const low = f64x2.promote_low_f32x4(sound);
      const high = f64x2.promote_low_f32x4(f32x4.shuffle(sound, sound, 2, 3, 2, 3));
      v128.store64_lane(row, low, 0);
      v128.store64_lane(row + rowBytes, low, 1);
      v128.store64_lane(row + 2 * rowBytes, high, 0);
      v128.store64_lane(row + 3 * rowBytes, high, 1);
    }
  }
}
