/** Fades both ends in place, by a raised cosine. */
export function fadeEnds(samples: Float32Array, seconds: number, rateHz: number): Float32Array {
  const count = Math.round(seconds * rateHz);
  for (let n = 0; n < count; n++) {
    const gain = Math.sin((Math.PI * n) / (2 * count)) ** 2;
    samples[n] *= gain;
    samples[samples.length - 1 - n] *= gain;
  }
  return samples;
}
