// Each of the Explore page's controls does to rendered sound what its words say.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ARRAY_TURNS, channelPlaces } from '../../components/explore/spiral.ts';
import {
  FIRST_CHOICES,
  MEMBRANE_SETTINGS,
  MEMBRANE_SPAN,
  OPTIONS,
  PLACES,
  settingsOf,
  type Choices,
} from '../../src/browser/explore/choices.ts';
import { stateFromQuery, stateToQuery } from '../../src/browser/explore/link.ts';
import { TOUR, TOUR_SENTENCE } from '../../src/browser/explore/tour.ts';
import { render } from '../../src/chain/render.ts';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { MUSIC } from '../../src/formats/bundled/catalogue.ts';
import { bundledMaskers } from '../../src/formats/scene-file.ts';
import { speechOf } from '../../src/scene/speech.ts';
import { earScenesOf } from '../../src/scene/staged.ts';
import { bandPowerOf, levelDb, speech, tone } from '../support/signals.ts';

const maskerNamed = bundledMaskers(loadBundledAudio);
const VOICES = ['allison-followme-sorry', 'librivox-0870'];

async function heard(input: Float32Array, choices: Partial<Choices>) {
  return (await render(input, 16_000, settingsOf({ ...FIRST_CHOICES, ...choices }))).ears;
}

describe.each(['restaurant', 'classroom'] as const)('in the %s', (place) => {
  async function scenesOf(voice: string) {
    const { layout, snrDb } = PLACES[place];
    const noise = { masker: await maskerNamed('pink', 16_000), snrDb, seed: 1 };
    const target = speechOf(await speech(voice), 16_000);
    return earScenesOf(target, noise, { leadInSeconds: 2 }, { layout: layout!, maskerNamed });
  }

  test.each(VOICES)('noise reduction lowers the noise against %s at each count', async (voice) => {
    const { mixture, spoken } = (await scenesOf(voice))[1];
    for (const channels of OPTIONS.channels) {
      const contrastDb = async (reduction: Choices['reduction']) => {
        const [, right] = await heard(mixture, { channels, reduction, ears: 1 });
        const noise = right.subarray(spoken.start / 2, spoken.start);
        return levelDb(right.subarray(spoken.start, spoken.end)) - levelDb(noise);
      };
      const gainDb = (await contrastDb('on')) - (await contrastDb('off'));
      expect(gainDb).toBeGreaterThan(6);
    }
  });

  test.each(VOICES)('the second ear has a better SNR for %s than the first', async (voice) => {
    const [left, right] = await scenesOf(voice);
    expect(left.snrDb! - right.snrDb!).toBeGreaterThan(2);
  });
});

test('each step to fewer channels smears a tone over a wider band', async () => {
  const widthsHz: number[] = [];
  for (const channels of OPTIONS.channels) {
    const powerIn = bandPowerOf((await heard(tone(2500, 2, 16_000), { channels }))[1], 16_000);
    const meanOf = (weight: (hz: number) => number) => powerIn(0, 8000, weight) / powerIn(0, 8000);
    widthsHz.push(Math.sqrt(meanOf((hz) => hz ** 2) - meanOf((hz) => hz) ** 2));
  }
  for (let at = 1; at < widthsHz.length; at++)
    expect(widthsHz[at - 1] / widthsHz[at]).toBeGreaterThan(1.2);
});

test('every sound keeps its level within 3 dB at every count', async () => {
  const voices = await Promise.all(VOICES.map((voice) => speech(voice)));
  for (const input of [...voices, await loadBundledAudio(MUSIC)])
    for (const channels of OPTIONS.channels)
      for (const ear of await heard(input, { channels }))
        expect(Math.abs(levelDb(ear) - levelDb(input))).toBeLessThan(3);
});

test.each(OPTIONS.channels)('%i channels have as many electrodes, the lowest deepest', (count) => {
  const places = channelPlaces(count);
  expect(places).toEqual([...new Set(places)].toSorted((a, b) => b - a));
  expect(places.filter((turns) => turns > 0 && turns < ARRAY_TURNS)).toHaveLength(count);
});

test('the membrane is lit where Greenwood’s map has its bands', () => {
  const hzAt = (share: number) => 165.4 * (10 ** (2.1 * share) - 0.88);
  for (const [end, hz] of MEMBRANE_SETTINGS.bandRangeHz!.entries())
    expect(hzAt(MEMBRANE_SPAN[end]) / hz).toBeCloseTo(1, 1);
});

test('the tour takes about two minutes, and plays one sentence hidden, clear and as at first', () => {
  expect(Math.abs(TOUR.reduce((sum, { seconds }) => sum + seconds, 0) - 120)).toBeLessThan(10);
  const [first, clear, again] = TOUR.filter(({ sentence }) => sentence);
  expect(first).toMatchObject({ sentence: 'hidden', choices: { hearing: 'implant' } });
  expect(clear).toMatchObject({ sentence: 'shown', choices: { hearing: 'normal' } });
  expect(again.choices).toEqual(first.choices);
});

test('no step of the tour ends in the middle of its sentence', async () => {
  // It repeats, each time after half a second's pause.
  const roundSeconds = 0.5 + (await loadBundledAudio(TOUR_SENTENCE)).length / 16_000;
  for (const { seconds } of TOUR.filter(({ sentence }) => sentence))
    expect(seconds % roundSeconds).toBeLessThan(0.4);
});

test('a link keeps every state, and names what it cannot use', () => {
  const options = Object.entries(OPTIONS).map(([name, all]) => [
    name,
    fc.constantFrom<unknown>(...all),
  ]);
  const tour = fc.option(fc.integer({ min: 1, max: TOUR.length }), { nil: undefined });
  fc.assert(
    fc.property(
      fc.record({ choices: fc.record(Object.fromEntries(options)), tour }),
      (state: any) => {
        expect(stateFromQuery(stateToQuery(state))).toEqual({ ...state, unknown: [] });
      },
    ),
  );
  expect(stateFromQuery('channels=5&sound=man&tour=0&constructor=1')).toEqual({
    choices: { ...FIRST_CHOICES, sound: 'man' },
    unknown: ['channels=5', 'tour=0', 'constructor=1'],
  });
});
