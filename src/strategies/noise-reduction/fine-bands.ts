// How the fine spectrum of the dictionaries maps onto the bands in which gains are decided.
import { energy } from '../../dsp/levels.ts';
import type { Response } from '../../dsp/pooling.ts';
import {
  bandsOf,
  ELECTRODE_COUNT,
  PROCESSOR_RATE_HZ,
  WINDOW_SAMPLES,
  type Band,
} from '../../implant/bands.ts';
import { envelopeDivisor } from '../../implant/envelope-scale.ts';
import { preEmphasisGain } from '../../implant/pre-emphasis.ts';
import { ANALYSES, FFT_SAMPLES, windowOf } from '../../nmf/analysis.ts';

/** The bins of the fine spectrum but the one at 8 kHz, which no channel reaches. */
export const FINE_BINS = FFT_SAMPLES / 2;
/** Gains are always decided in the 22 bands of the default map, whatever the settings. */
export const BAND_COUNT = ELECTRODE_COUNT;

const FINE_PER_BIN = FFT_SAMPLES / WINDOW_SAMPLES;
/** The main lobe of ACE's window spans this many fine bins on each side of its centre. */
const LOBE_BINS = 2 * FINE_PER_BIN - 1;

/** The magnitude response of ACE's Hann window, `offset` of its own bins from the centre. */
function hannResponse(offset: number): number {
  const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));
  return (WINDOW_SAMPLES / 2) * (sinc(offset) + (sinc(offset - 1) + sinc(offset + 1)) / 2);
}

const LOBE = Array.from({ length: LOBE_BINS + 1 }, (_, n) => hannResponse(n / FINE_PER_BIN) ** 2);
/** Turns a squared magnitude into its share of the input's power. */
export const POWER_SCALE = 1 / (FFT_SAMPLES * energy(windowOf(ANALYSES.causal)));

/** What each fine bin from `first` adds to the band's squared envelope. */
function responseOf({ firstBin, width }: Band): Response {
  const first = FINE_PER_BIN * firstBin - LOBE_BINS;
  const end = Math.min(FINE_BINS, FINE_PER_BIN * (firstBin + width - 1) + LOBE_BINS + 1);
  const scale = POWER_SCALE / envelopeDivisor('power-sum', width);
  const weights = Float64Array.from({ length: end - first }, (_, n) => {
    let response = 0;
    for (let bin = 0; bin < width; bin++) {
      response += LOBE[Math.abs(n - LOBE_BINS - FINE_PER_BIN * bin)] ?? 0;
    }
    return scale * response * preEmphasisGain(((first + n) * PROCESSOR_RATE_HZ) / FFT_SAMPLES) ** 2;
  });
  return { first, weights };
}

/** They pool a fine spectrum's powers into the squared envelopes, after pre-emphasis, that such a sound has on average. */
export const BAND_RESPONSES = bandsOf(BAND_COUNT).map(responseOf);
