import { UndefinedMeasure } from './measure.ts';

/** m₄ / m₂² of the whole waveform, without bias correction. A Gaussian gives 3. */
export function kurtosis(samples: Float32Array): number {
  let sum = 0;
  for (let n = 0; n < samples.length; n++) sum += samples[n];
  const mean = sum / samples.length;
  let squares = 0;
  let fourths = 0;
  for (let n = 0; n < samples.length; n++) {
    const square = (samples[n] - mean) * (samples[n] - mean);
    squares += square;
    fourths += square * square;
  }
  if (squares === 0) throw new UndefinedMeasure('The degraded signal is constant.');
  return (samples.length * fourths) / squares ** 2;
}
