// The normalised covariance measure (Ma, Hu and Loizou 2009), with fixed band weights.
import { memoise } from '../base/memoise.ts';
import { interpolate } from '../dsp/interpolate.ts';
import { clamp, rms, scaled } from '../dsp/levels.ts';
import { resample } from '../dsp/resampler.ts';
import { bandEnvelopesOf, ENVELOPE_RATE_HZ } from './band-envelopes.ts';
import { correlation } from './correlation.ts';
import { UndefinedMeasure, type Prepared } from './measure.ts';

const BAND_COUNT = 20;
const LOWEST_HZ = 300;
const BELOW_NYQUIST_HZ = 600;
/** The offset in Greenwood's map, which spaces the bands evenly along the cochlea. */
const GREENWOOD_HZ = 165;
/** A band's apparent SNR counts between ± this. */
const RANGE_DB = 15;

// ANSI S3.5-1997, Table B.1: the importance of each critical band.
// prettier-ignore
const IMPORTANCE_HZ = [150, 250, 350, 450, 570, 700, 840, 1000, 1170, 1370, 1600, 1850, 2150, 2500, 2900, 3400, 4000, 4800, 5800, 7000, 8500];
// prettier-ignore
const IMPORTANCE = [192, 312, 926, 1031, 735, 611, 495, 440, 440, 490, 486, 493, 490, 547, 555, 493, 359, 387, 256, 219, 43];

const bankAt = memoise(2, (rateHz: number) => {
  const lowest = LOWEST_HZ + GREENWOOD_HZ;
  const ratio = (rateHz / 2 - BELOW_NYQUIST_HZ + GREENWOOD_HZ) / lowest;
  const edgesHz = Array.from(
    { length: BAND_COUNT + 1 },
    (_, edge) => lowest * ratio ** (edge / BAND_COUNT) - GREENWOOD_HZ,
  );
  const weights = edgesHz
    .slice(1)
    .map((highHz, band) => interpolate(IMPORTANCE_HZ, IMPORTANCE, (edgesHz[band] + highHz) / 2));
  const total = weights.reduce((sum, weight) => sum + weight);
  return { weights, total, analyse: bandEnvelopesOf(edgesHz, rateHz) };
});

function transmissionIndex(clean: Float32Array, degraded: Float32Array): number {
  const shared = Math.min(1, correlation(clean, degraded) ** 2);
  const snrDb = 10 * Math.log10(shared / (1 - shared));
  return (clamp(snrDb, -RANGE_DB, RANGE_DB) + RANGE_DB) / (2 * RANGE_DB);
}

/** NCM is defined at 8 and 16 kHz. Any other rate is taken down to the nearer of those below it. */
export function prepareNcm(clean: Float32Array, rateHz: number): Prepared {
  if (clean.length * ENVELOPE_RATE_HZ <= 2 * rateHz) {
    throw new UndefinedMeasure('It needs at least 63 ms of sound.');
  }
  const bankRateHz = rateHz < 16_000 ? 8000 : 16_000;
  const { weights, total, analyse } = bankAt(bankRateHz);
  // Unit level keeps the filters well inside single precision's range.
  const envelopesOf = (samples: Float32Array): Float32Array[] =>
    analyse(resample(scaled(samples, 1 / (rms(samples) || 1)), rateHz, bankRateHz));
  const wanted = envelopesOf(clean);
  return (degraded) =>
    envelopesOf(degraded).reduce(
      (sum, heard, band) => sum + weights[band] * transmissionIndex(wanted[band], heard),
      0,
    ) / total;
}
