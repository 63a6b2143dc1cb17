import { expect, test } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { gainToDb, rms } from '../../src/dsp/levels.ts';
import { trialAudioSource } from '../../src/formats/study/bundled.ts';
import { protocolFile } from '../../src/formats/study/files.ts';
import { methodsOf } from '../../src/reports/study/methods.ts';
import { warningsOf } from '../../src/study/preflight.ts';
import { spatialReleaseStudy } from '../../src/study/presets.ts';
import { differenceBetween } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { renderStimulus, trialScenesOf } from '../../src/study/stimulus.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, logistic, protocolWith, sit } from './support.ts';

const study = spatialReleaseStudy();
const noise = await loadBundledAudio('noise-pink');
const sides = [noise, noise.map((sample) => sample / 10)];
const source = trialAudioSource(loadBundledAudio, async (_, channel) => sides[channel ?? 0]);
const trial = { item: '123', condition: 0, snrDb: -6, seed: 1 };
const withScene = (scene, changes = {}) =>
  protocolWith({ conditions: [{ name: 'A', settings: { strategy: 'ace' }, scene }], ...changes });

test('each condition is heard in its own scene', async () => {
  const [ahead, left, right] = await Promise.all(
    [0, 1, 2].map((condition) => renderStimulus(recipeOf(study, { ...trial, condition }), source)),
  );
  const leadDb = ({ ears }) => gainToDb(rms(ears[1]) / rms(ears[0]));
  expect(Math.abs(leadDb(ahead))).toBeLessThan(1);
  expect(leadDb(left)).toBeLessThan(-3);
  expect(leadDb(right)).toBeGreaterThan(3);
  expect(right.earSnrsDb![0]! - right.earSnrsDb![1]!).toBeGreaterThan(4);
});

test('the user’s stereo masker reaches the ears as it is', async () => {
  const protocol = withScene(
    { maskers: [{ place: 'stereo' }] },
    { masker: { source: 'own', name: 'a.wav' } },
  );
  const [left, right] = await trialScenesOf(recipeOf(protocol, trial), source);
  expect(gainToDb(rms(left.noise) / rms(right.noise))).toBeCloseTo(20, 2);
});

test('scenes are saved, tell conditions and designs apart, and are described', () => {
  expect(protocolFile.read(protocolFile.write(study), 'a.json')).toEqual(study);
  expect(warningsOf(study, new Map())).toEqual([]);
  expect(differenceBetween(withScene({}), withScene({ room: 'hall' }))).toBe('conditions');
  const methods = methodsOf(analyseSessions([sit(begin(study), logistic([0, -4, -4], 1))]));
  expect(methods).toContain('The masker was “Speech-shaped noise” from 90° to the left at 1.4 m.');
});

test.each([
  [{ maskers: [] }, /needs a masker/],
  [{ maskers: [{ sound: 'choir' }] }, /no masker called “choir”/],
  [{ room: 'classroom', talker: { distanceM: 20 } }, /outside the room/],
])('a protocol with the scene %j is refused', (scene, message) => {
  const text = JSON.stringify({
    ...JSON.parse(protocolFile.write(study)),
    baseline: 'A',
    conditions: [{ name: 'A', settings: {}, scene }],
  });
  expect(() => protocolFile.read(text, 'a.json')).toThrow(message);
});
