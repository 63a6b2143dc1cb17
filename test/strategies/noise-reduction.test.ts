// What is particular to snr-gain and dictionary-nmf. strategies.test.ts holds them to the common contract.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import {
  loadResources,
  mix,
  render,
  score,
  Simulator,
  trainDictionary,
  type EarInput,
  type Resources,
} from '../../src/index.ts';
import { Pooling } from '../../src/dsp/pooling.ts';
import { createChainHeap } from '../../src/kernels/chain.ts';
import { ANALYSES, windowOf } from '../../src/nmf/analysis.ts';
import { FrameFit } from '../../src/strategies/dictionary-nmf/frame-fit.ts';
import { BAND_COUNT, BAND_RESPONSES } from '../../src/strategies/noise-reduction/fine-bands.ts';
import { FineSpectrum } from '../../src/strategies/noise-reduction/fine-spectrum.ts';
import { NoiseTracker } from '../../src/strategies/noise-reduction/noise-tracker.ts';
import {
  inBlocks,
  join,
  largestGap,
  levelDb,
  speech,
  tone,
  whiteNoise,
} from '../support/signals.ts';

const RATE = 16_000;
const STRATEGIES = ['snr-gain', 'dictionary-nmf'] as const;
const voice = await speech();
const seconds = (samples: Float32Array, from: number, to: number) =>
  samples.subarray(from * RATE, to * RATE);
const heard = async (input: Float32Array, settings: EarInput, resources?: Resources) =>
  (await render(input, RATE, settings, resources)).samples;

const heap = createChainHeap(2 ** 23);

/** Measures the sound every 8 ms, and visits each fine spectrum's powers. */
function mapSpectra<Result>(input: Float32Array, visit: (powers: Float32Array, frame) => Result) {
  const spectrum = new FineSpectrum(heap);
  const samples = heap.copy(join(new Float32Array(384), input));
  return Array.from({ length: Math.floor(input.length / 128) }, (_, index) => {
    const frame = { samples, end: 512 + 128 * index };
    spectrum.measure(frame);
    return visit(spectrum.powers, frame);
  });
}

describe('the noise tracker', () => {
  const windowEnergy = windowOf(ANALYSES.causal).reduce((sum, w) => sum + w * w, 0);
  /** How far its last estimate, in the mean over bins, lies from white noise of this RMS. */
  function errorDb(input: Float32Array, level: number) {
    const tracker = new NoiseTracker(heap);
    mapSpectra(input, (powers, frame) => tracker.update(powers, frame));
    const errors = tracker.estimate.map(
      (power) => 10 * Math.log10(power / level ** 2 / windowEnergy),
    );
    return Math.abs(errors.reduce((sum, error) => sum + error) / errors.length);
  }

  test('finds white noise under speech that runs from the first sample', () => {
    const noise = whiteNoise(voice.length, 0.02);
    expect(
      errorDb(
        voice.map((sample, n) => sample + noise[n]),
        0.02,
      ),
    ).toBeLessThan(2.5);
  });

  test.each([10, -10, 60, -60, Infinity])('follows a step of %d dB within 3 s', (stepDb) => {
    const before = whiteNoise(3 * RATE, 0.001 * 10 ** (-stepDb / 20), 2);
    expect(errorDb(join(before, whiteNoise(3 * RATE, 0.001)), 0.001)).toBeLessThan(2);
  });
});

test('a fine spectrum pools into the powers of ACE’s envelopes', async () => {
  const noise = whiteNoise(4 * RATE);
  const { stages } = await render(noise, RATE, { strategy: 'ace' }, { stages: true });
  const [pooling, bands] = [new Pooling(heap, BAND_RESPONSES), heap.floats(BAND_COUNT)];
  const pooled = mapSpectra(noise, (powers) => {
    pooling.process(powers, bands);
    return bands.slice();
  });
  for (const [band, envelope] of stages![0].envelopes.entries()) {
    const pooledDb = levelDb(pooled.map((powers) => Math.sqrt(powers[band])));
    expect(Math.abs(pooledDb - levelDb(envelope))).toBeLessThan(0.3);
  }
});

describe('the fit of one spectrum', () => {
  const flatOver = (from: number, to: number) =>
    Array.from({ length: 256 }, (_, bin) => (bin >= from && bin < to ? 1 / (to - from) : 1e-7));
  const total = (part: Float32Array) => part.reduce((sum, cell) => sum + cell);

  test('gives each dictionary its share of sounds that do not overlap', () => {
    const amount = fc.double({ min: 0.1, max: 10, noNaN: true });
    const [low, middle, high] = [flatOver(0, 40), flatOver(40, 100), flatOver(100, 256)];
    fc.assert(
      fc.property(amount, amount, amount, (a, b, c) => {
        const fit = new FrameFit(heap, Float32Array.from([...low, ...middle]), {
          restart: 0.1,
          trackerWeight: 0,
        });
        fit.fadeTo(Float32Array.from({ length: 8 * 256 }, (_, cell) => high[cell % 256]));
        const spectrum = heap.copy(low.map((_, k) => a * low[k] + b * middle[k] + c * high[k]));
        for (let update = 0; update < 16; update++) fit.process(spectrum, heap.floats(256));
        expect((fit.level * total(fit.speech)) / (a + b)).toBeCloseTo(1, 2);
        expect((fit.level * total(fit.noise)) / c).toBeCloseTo(1, 2);
      }),
      { numRuns: 20 },
    );
  });

  test('leaves to speech what the tracked noise does not explain', () => {
    const flat = Float32Array.from(flatOver(0, 256));
    const fit = new FrameFit(heap, flat, { restart: 0, trackerWeight: 1 });
    for (let update = 0; update < 5; update++)
      fit.process(
        heap.copy(flat.map((cell) => 10 * cell)),
        heap.copy(flat.map((cell) => cell ** 2)),
      );
    expect(fit.level * total(fit.speech)).toBeCloseTo(9, 1);
  });
});

describe.each(STRATEGIES)('%s', (strategy) => {
  const inTraffic = async () =>
    mix(voice, await loadBundledAudio('noise-traffic'), RATE, { snrDb: 0, leadInSeconds: 2 });

  test('adds no delay to ACE', async () => {
    const resources = await loadResources({ strategy });
    expect(new Simulator(48_000, { strategy }, resources).latencySamples).toBe(
      new Simulator(48_000, { strategy: 'ace' }).latencySamples,
    );
  });

  test.each<EarInput>([
    {},
    { channels: 6, rate: 900 },
    { rate: 125, agc: true, envelope: 'vector-sum', preEmphasis: false },
    { sparse: true },
  ])('raises STOI in traffic noise with %j', async (settings) => {
    const { samples, leadInSamples } = await inTraffic();
    const stoiOf = async (chosen: EarInput) =>
      score(voice, (await heard(samples, chosen)).subarray(leadInSamples), RATE, ['stoi']).stoi!;
    expect(await stoiOf({ ...settings, strategy })).toBeGreaterThan(
      (await stoiOf({ ...settings, strategy: 'ace' })) + 0.02,
    );
  });

  test('never raises an envelope, nor lowers one by more than 30 dB', async () => {
    const { stages } = await render(
      (await inTraffic()).samples,
      RATE,
      { strategy, channels: 12 },
      { stages: true },
    );
    const { envelopes, enhanced } = stages![0];
    const gainsDb = envelopes
      .flatMap((row, channel) =>
        Array.from(row, (value, frame) => 20 * Math.log10(enhanced[channel][frame] / value)),
      )
      .sort((a, b) => a - b);
    expect(gainsDb[0]).toBeCloseTo(-30, 2);
    expect(gainsDb.at(-1)).toBeCloseTo(0, 1);
  });

  test('keeps the level of speech in quiet that starts in the middle of a word', async () => {
    const input = seconds(voice, 1.5, 2.5);
    const lossDb =
      levelDb(await heard(input, { strategy: 'ace' })) - levelDb(await heard(input, { strategy }));
    expect(lossDb).toBeLessThan(1);
  });
});

describe('the choice of dictionaries', () => {
  const strategy = 'dictionary-nmf';
  const [lowHum, highHum] = [300, 3000].map((hz) => {
    const hiss = whiteNoise(3 * RATE, 0.001, hz);
    return tone(hz, 3, RATE).map((sample, n) => sample + hiss[n]);
  });
  const own = (name: string, samples: Float32Array, options = {}) =>
    trainDictionary([samples], RATE, { name, kind: 'noise', ...options });

  test('auto follows a change of noise within 3 s, in the user’s own pool too', async () => {
    // The rule picks one of the two nearest, so each noise has two.
    const noiseDictionaries = [
      own('low 1', lowHum, { atoms: 3 }),
      own('low 2', lowHum),
      own('high 1', highHum, { atoms: 20 }),
      own('high 2', highHum),
    ];
    const simulator = new Simulator(
      RATE,
      { strategy },
      await loadResources({ strategy }, { noiseDictionaries }),
    );
    const inUseAfter = (input: Float32Array) => {
      inBlocks(simulator, input);
      return simulator.enhancers[0].read().noiseDictionary;
    };
    expect(inUseAfter(new Float32Array(RATE))).toBeUndefined();
    expect(inUseAfter(seconds(lowHum, 0, 1))).toMatch(/^low/);
    expect(inUseAfter(highHum)).toMatch(/^high/);
    expect(inUseAfter(lowHum.map((sample, n) => sample + voice[n]))).toMatch(/^low/);
  });

  test('without the tracker, the right named dictionary removes more noise than a wrong one', async () => {
    const noiseDictionaries = [own('low', lowHum), own('high', highHum)];
    const leftDb = async (noiseDictionary: string) =>
      levelDb(
        await heard(lowHum, { strategy, tracker: false, noiseDictionary }, { noiseDictionaries }),
      );
    expect(await leftDb('low')).toBeLessThan((await leftDb('high')) - 3);
  });

  test('each ear uses its own speech dictionary, also after posting to another thread', async () => {
    const speechDictionaries = [own('mine', voice, { kind: 'speech', atoms: 300 })];
    const settings = { strategy, left: {}, right: { speechDictionary: 'mine' } } as const;
    const resources = structuredClone(await loadResources(settings, { speechDictionaries }));
    const input = mix(seconds(voice, 0, 2), whiteNoise(2 * RATE), RATE, { snrDb: 5 }).samples;
    const [generic, mine] = ['generic', 'mine'].map((speechDictionary) =>
      inBlocks(new Simulator(RATE, { strategy, speechDictionary }, resources), input),
    );
    expect(largestGap(generic, mine)).toBeGreaterThan(0.001);
    expect(Math.abs(levelDb(generic) - levelDb(mine))).toBeLessThan(1);
  });

  test('a dictionary that is missing or unfit gets an error that says why', async () => {
    const noiseDictionaries = [own('old', lowHum, { analysis: ANALYSES.paper })];
    const speechDictionaries = [own('hum', lowHum)];
    await expect(loadResources({ strategy, noiseDictionary: 'kitchen' })).rejects.toThrow(
      /noiseDictionary: there is no noise dictionary "kitchen". Choose from babble/,
    );
    await expect(loadResources({ strategy }, { noiseDictionaries })).rejects.toThrow(
      /"old" was made with other analysis settings/,
    );
    await expect(
      loadResources({ strategy, speechDictionary: 'hum' }, { speechDictionaries }),
    ).rejects.toThrow(/"hum" is a noise dictionary/);
    expect(() => new Simulator(RATE, { strategy })).toThrow(/loadResources/);
  });
});

test('loaded dictionaries serve every setting that names the same ones', async () => {
  const settings = { strategy: 'dictionary-nmf' } as const;
  const resources = await loadResources(settings);
  const simulatorWith = (others) => () =>
    new Simulator(16_000, { ...settings, ...others }, resources);
  expect(simulatorWith({ tracker: false })).not.toThrow();
  expect(simulatorWith({ noiseDictionary: 'babble' })).toThrow(/loaded for exactly these settings/);
});
