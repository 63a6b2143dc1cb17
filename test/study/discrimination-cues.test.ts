// What can tell the odd sound from the others, on the sound as it is played. TRIALS=360 prints the manual's figures.
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { fadeEnds } from '../../src/dsp/fade.ts';
import { dbToGain, gainToDb, rms } from '../../src/dsp/levels.ts';
import { mean } from '../../src/stats/statistics.ts';
import { READY_STUDIES } from '../../src/study/presets.ts';
import { parseProtocol } from '../../src/study/protocol.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { soundsOf } from '../../src/study/trial-sounds.ts';
import {
  bandDb,
  bestShare,
  centroidHz,
  endsHz,
  envelopeF0Hz,
  heardOf,
  oddest,
  profileOf,
} from '../support/observers.ts';

const TRIALS = Number(process.env.TRIALS ?? 60);
/** 3.3 standard errors above a third, which one rule in 2,000 passes by chance. */
const MOST_BY_CHANCE = 1 / 3 + 3.3 * Math.sqrt(2 / 9 / TRIALS);
/** What a 2-down 1-up track needs. */
const SUCCESS = 0.707;
const TIMEOUT_MS = 2000 * TRIALS;

const AGC = { name: 'ACE with AGC', settings: { strategy: 'ace', agc: true, levelDbSpl: 80 } };
const noAudio = () => Promise.reject(new Error('none'));

function protocolOf(name) {
  const { protocol } = READY_STUDIES.get(name);
  return parseProtocol({ ...protocol, conditions: [...protocol.conditions, AGC] });
}

async function listen(protocol, condition, value) {
  const trials = [];
  for (let seed = 0; seed < TRIALS; seed++) {
    const [odd, sounds] = [seed % 3, []];
    for (const { recipe } of soundsOf(protocol, {
      item: `${odd + 1}`,
      condition,
      snrDb: null,
      value,
      seed,
    })) {
      const [samples] = (await renderStimulus(recipe, noAudio)).ears;
      const strayDb = gainToDb(rms(samples.subarray(800, -800))) + 26 + recipe.attenuationDb;
      sounds.push({ ...heardOf(samples), strayDb });
    }
    trials.push({ odd, sounds });
  }
  return trials;
}

function sharesOf(trials, observers) {
  const shares = Object.entries(observers).map(([name, feature]) => [
    name,
    bestShare(trials, feature),
  ]);
  if (process.env.TRIALS)
    console.log(
      expect.getState().currentTestName,
      shares.map(([name, share]) => `${name} ${Math.round(100 * share)}`).join(', '),
    );
  return Object.fromEntries(shares);
}

function expectChance(trials, observers) {
  for (const [name, share] of Object.entries(sharesOf(trials, observers)))
    expect(share, name).toBeLessThan(MOST_BY_CHANCE);
  // The rove alone sets the level: no AGC or limiter has a part in it.
  const straysDb = trials.flatMap(({ sounds }) => sounds.map(({ strayDb }) => Math.abs(strayDb)));
  expect(Math.max(...straysDb)).toBeLessThan(0.005);
}

/** Three sums of sines, as simple scripts make them: without level matching, roving or skirts. */
function naive(componentsOf) {
  return Array.from({ length: 60 }, (_, seed) => {
    const random = new Random(seed, 'naive');
    const [odd, draw] = [seed % 3, random.uniform()];
    const sounds = [0, 1, 2].map((at) => {
      const samples = new Float32Array(2000);
      for (const [hz, gain, cycles] of componentsOf(at === odd, draw, random))
        for (let n = 0; n < samples.length; n++)
          samples[n] += gain * Math.sin(2 * Math.PI * ((hz * n) / 16_000 + cycles));
      return heardOf(fadeEnds(samples, 0.05, 16_000));
    });
    return { odd, sounds };
  });
}

const level = ({ levelDb }) => levelDb;
const casesOf = ({ conditions }) => conditions.map(({ name }, at) => [name, at]);

describe('spectral ripple', { timeout: TIMEOUT_MS }, () => {
  const protocol = protocolOf('spectral-ripple');
  const lowEdge = ({ powers }) => bandDb(powers, 250, 297);
  const highEdge = ({ powers }) => bandDb(powers, 5382, 6400);
  // These undo the rove.
  const relative = {
    lowEdgeToWhole: (sound) => lowEdge(sound) - level(sound),
    highEdgeToWhole: (sound) => highEdge(sound) - level(sound),
  };

  it.each(casesOf(protocol))(
    '%s, at 1 ripple an octave, is told by its shape, and not by its level',
    async (_, at) => {
      const trials = await listen(protocol, at, 1);
      expectChance(trials, { level, lowEdge, highEdge });
      const share = mean(
        trials.map(({ odd, sounds }) => Number(oddest(sounds.map(profileOf)) === odd)),
      );
      if (process.env.TRIALS) console.log(_, 'shape', share);
      expect(share).toBeGreaterThan(SUCCESS);
    },
  );

  it.each(casesOf(protocol))(
    '%s, at 8 ripples an octave, has no cue at its edges',
    async (_, at) => {
      expectChance(await listen(protocol, at, 8), { level, lowEdge, highEdge, ...relative });
    },
  );

  it.each([
    [0.25, { level }],
    [8, { highEdge }],
  ])('would be given away at %d by a naive stimulus', (density, observers) => {
    const trials = naive((isOdd, phase, random) =>
      Array.from({ length: 200 }, (_, at) => {
        const octaves = (Math.log2(6400 / 250) * at) / 199;
        const db = 15 * Math.sin(2 * Math.PI * (density * octaves + phase + (isOdd ? 0.5 : 0)));
        return [250 * 2 ** octaves, dbToGain(db), random.uniform()];
      }),
    );
    expect(Object.values(sharesOf(trials, observers))[0]).toBeGreaterThan(MOST_BY_CHANCE);
  });
});

describe('pitch', { timeout: TIMEOUT_MS }, () => {
  const protocol = protocolOf('pitch');
  const components = {
    lowest: (sound) => endsHz(sound)[0],
    highest: (sound) => endsHz(sound)[1],
    centroid: centroidHz,
  };
  const edges = {
    lowEdge: ({ powers }) => bandDb(powers, 1200, 1900),
    highEdge: ({ powers }) => bandDb(powers, 4100, 4800),
  };

  async function expectEnvelopeAlone(at, difference) {
    const trials = await listen(protocol, at, difference);
    expect(sharesOf(trials, { envelopeF0Hz }).envelopeF0Hz).toBeGreaterThan(SUCCESS);
    expectChance(trials, { level, ...edges, ...components });
  }

  it.each(casesOf(protocol))('%s, 3 % apart, is told by its envelope alone', (_, at) =>
    expectEnvelopeAlone(at, 3),
  );

  it.each(casesOf(protocol).slice(0, -1))(
    '%s, 25 % apart, is told by its envelope alone',
    (_, at) => expectEnvelopeAlone(at, 25),
  );

  // A known miss: the outermost components that ACE lets through depend on F0.
  it.fails(`${AGC.name}, 25 % apart, is told by its envelope alone`, () =>
    expectEnvelopeAlone(3, 25),
  );

  it('would be given away by a naive stimulus, with harmonics 14 to 40', () => {
    const trials = naive((isOdd, draw) =>
      Array.from({ length: 27 }, (_, at) => [
        (14 + at) * (100 + 20 * draw) * (isOdd ? 1.03 : 1),
        1,
        0,
      ]),
    );
    for (const share of Object.values(sharesOf(trials, components)))
      expect(share).toBeGreaterThan(SUCCESS);
  });
});

describe('amplitude modulation', { timeout: TIMEOUT_MS }, () => {
  const protocol = protocolOf('amplitude-modulation');
  const beat = ({ beats }) => bandDb(beats, 31, 33);

  it.each(casesOf(protocol))(
    '%s, at full depth, is told by its modulation, and not by its level',
    async (_, at) => {
      const trials = await listen(protocol, at, 0);
      expectChance(trials, { level });
      expect(sharesOf(trials, { beat }).beat).toBeGreaterThan(SUCCESS);
    },
  );
});
