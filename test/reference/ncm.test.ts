// NCM takes short cuts for speed. This holds it to the plain definition, in SciPy and double precision.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { render } from '../../src/chain/index.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { mix } from '../../src/index.ts';
import { score } from '../../src/measures/index.ts';
import { referencePath } from '../support/reference-data.ts';
import { join, readSamples } from '../support/signals.ts';

const DEFINITION = `
import sys, numpy as np, scipy.signal as sg
rate = int(sys.argv[1])
pair = np.frombuffer(sys.stdin.buffer.read(), np.float32).astype(float).reshape(2, -1)
edges = 465 * ((rate / 2 - 435) / 465) ** (np.arange(21) / 20) - 165
weights = np.interp((edges[1:] + edges[:-1]) / 2,
  [150, 250, 350, 450, 570, 700, 840, 1000, 1170, 1370, 1600, 1850, 2150, 2500, 2900, 3400, 4000, 4800, 5800, 7000, 8500],
  [192, 312, 926, 1031, 735, 611, 495, 440, 440, 490, 486, 493, 490, 547, 555, 493, 359, 387, 256, 219, 43])
def index(band):
  envelopes = abs(sg.hilbert(sg.sosfilt(sg.butter(4, band, "bandpass", fs=rate, output="sos"), pair)))
  shared = np.corrcoef(sg.resample_poly(envelopes, 32, rate, axis=1))[0, 1] ** 2
  return np.clip(10 * np.log10(shared / (1 - shared)) / 30 + 0.5, 0, 1)
print(np.average([index(band) for band in zip(edges, edges[1:])], weights=weights))
`;

const read = (name: string) => readSamples(referencePath(`evaluation/${name}.wav`));

test.each([
  ['f289_1', 'cafeteria'],
  ['m196_2', 'car'],
  ['m6209_1', 'dishes'],
])('%s in %s: noisy, vocoded, cut in mid-word and at 8 kHz', async (phrase, noise) => {
  const clean = await read(`speech/${phrase}`);
  const noisy = mix(clean, await read(`noise/${noise}`), 16_000, { snrDb: 0 }).samples;
  const cases = [
    [16_000, clean, noisy],
    [16_000, clean, (await render(noisy, 16_000)).samples],
    [16_000, ...[clean, noisy].map((samples) => samples.subarray(9001, 33_333))],
    [8000, ...[clean, noisy].map((samples) => resample(samples, 16_000, 8000))],
  ] as [number, Float32Array, Float32Array][];
  const gaps = cases.map(([rateHz, x, y]) => {
    const wanted = execFileSync('python3', ['-c', DEFINITION, `${rateHz}`], { input: join(x, y) });
    return Math.abs(score(x, y, rateHz, ['ncm']).ncm! - Number(wanted));
  });
  console.log(phrase, gaps.map((gap) => gap.toExponential(1)).join(' '));
  expect(Math.max(...gaps)).toBeLessThan(1e-3);
});
