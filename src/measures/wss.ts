// Klatt's weighted spectral slope distance (1982), as Loizou computes it. Every constant is theirs.
import { memoise } from '../base/memoise.ts';
import { bandPowersOf, type WeightedBand } from './band-powers.ts';
import { loizouFrameCount, loizouFraming } from './frames.ts';
import type { Prepared } from './measure.ts';

const FIRST_CENTRE_HZ = 50;
// prettier-ignore
const WIDTHS_HZ = [
  70, 70, 70, 70, 70, 70, 70, 77.3724, 86.0056, 95.3398, 105.411, 116.256, 127.914, 140.423,
  153.823, 168.154, 183.457, 199.776, 217.153, 235.631, 255.255, 276.072, 298.126, 321.465, 346.136,
];
const BANDS = WIDTHS_HZ.length;
const LEAST_GAIN = Math.exp(-30 / 4.606);
const LEAST_POWER = 1e-10;
/** A slope counts half this far below the frame's highest level, and this far below the nearby peak. */
const GLOBAL_DB = 20;
const LOCAL_DB = 1;
/** The most distant frames are left out. */
const KEPT_SHARE = 0.95;

function criticalBands(dftSize: number, rateHz: number): WeightedBand[] {
  const binHz = rateHz / dftSize;
  let centreHz = FIRST_CENTRE_HZ;
  return WIDTHS_HZ.map((widthHz) => {
    const centreBin = Math.floor(centreHz / binHz);
    centreHz += widthHz;
    const gains = Array.from(
      { length: dftSize / 2 },
      (_, bin) =>
        (WIDTHS_HZ[0] / widthHz) * Math.exp(-11 * (((bin - centreBin) * binHz) / widthHz) ** 2),
    );
    return {
      firstBin: gains.findIndex((gain) => gain > LEAST_GAIN),
      weights: gains.filter((gain) => gain > LEAST_GAIN),
    };
  });
}

const analysisAt = memoise(4, (rateHz: number) => {
  const { windowSamples, hopSamples } = loizouFraming(rateHz);
  const dftSize = 2 ** Math.ceil(Math.log2(2 * windowSamples));
  return bandPowersOf(windowSamples, hopSamples, dftSize, criticalBands(dftSize, rateHz));
});

/** The level that the slope from band `at` climbs to, in the frame whose levels begin at `first`. */
function nearbyPeak(levels: Float64Array, first: number, at: number): number {
  if (levels[at + 1] <= levels[at]) {
    while (at > first && levels[at] <= levels[at - 1]) at--;
    return levels[at];
  }
  // Loizou's program stops one band short of the peak. Published values depend on that.
  while (at + 2 < first + BANDS && levels[at + 2] > levels[at + 1]) at++;
  return levels[at];
}

/** Each band's level in dB, and the weight of the slope up from it, as `[frame × band]`. */
function analyse(
  samples: Float32Array,
  rateHz: number,
): Record<'levels' | 'weights', Float64Array> {
  const levels = analysisAt(rateHz)(samples, loizouFrameCount(samples.length, rateHz));
  const weights = new Float64Array(levels.length);
  for (let first = 0; first < levels.length; first += BANDS) {
    let highest = -Infinity;
    for (let at = first; at < first + BANDS; at++) {
      levels[at] = 10 * Math.LOG10E * Math.log(Math.max(levels[at], LEAST_POWER));
      highest = Math.max(highest, levels[at]);
    }
    for (let at = first; at < first + BANDS - 1; at++) {
      const belowPeak = nearbyPeak(levels, first, at) - levels[at];
      weights[at] =
        (GLOBAL_DB * LOCAL_DB) / ((GLOBAL_DB + highest - levels[at]) * (LOCAL_DB + belowPeak));
    }
  }
  return { levels, weights };
}

/** Lower is better, and identical signals give 0. */
export function prepareWss(clean: Float32Array, rateHz: number): Prepared {
  const wanted = analyse(clean, rateHz);
  return (degraded) => {
    const heard = analyse(degraded, rateHz);
    const distances = new Float64Array(wanted.levels.length / BANDS).map((_, frame) => {
      let sum = 0;
      let total = 0;
      for (let at = frame * BANDS; at < (frame + 1) * BANDS - 1; at++) {
        const weight = wanted.weights[at] + heard.weights[at];
        const gap =
          wanted.levels[at + 1] - wanted.levels[at] - (heard.levels[at + 1] - heard.levels[at]);
        sum += weight * gap * gap;
        total += weight;
      }
      return sum / total;
    });
    const kept = distances.sort().subarray(0, Math.round(KEPT_SHARE * distances.length));
    return kept.reduce((sum, distance) => sum + distance) / kept.length;
  };
}
