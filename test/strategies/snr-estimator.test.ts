import { expect, test } from 'vitest';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { mix } from '../../src/index.ts';
import { join, readSamples, speech } from '../support/signals.ts';
import { meanErrorDb, snrTrack } from '../support/snr-track.ts';

const talk = join(
  ...(await Promise.all(SENTENCES.map(({ id }) => speech(id.replace('sentence-', ''))))),
);
const babble = await readSamples('assets/audio/noise-babble.flac');
const at = (snrDb: number) => mix(talk, babble, 16_000, { snrDb }).samples;

test.each([0, 5, 10])('in babble at %i dB it is within 2 dB on average', (snrDb) => {
  expect(meanErrorDb(snrTrack(at(snrDb)).slice(40), snrDb)).toBeLessThan(2);
});

test.each([
  [0, 10],
  [10, 0],
])('4 s after a change from %i to %i dB, nothing of the old SNR is left', (before, after) => {
  const changed = join(at(before).subarray(0, 160_000), at(after).subarray(160_000));
  expect(snrTrack(changed).slice(139)).toEqual(snrTrack(at(after)).slice(139));
});

test('gain and frame rate hardly matter, and digital silence holds the estimate', () => {
  const input = at(5).subarray(0, 160_000);
  const usual = snrTrack(input).at(-1)!.snrDb;
  expect(snrTrack(input.map((sample) => sample / 100)).at(-1)!.snrDb).toBeCloseTo(usual, 3);
  for (const rate of [125, 900, 4000]) {
    expect(Math.abs(snrTrack(input, { rate }).at(-1)!.snrDb - usual)).toBeLessThan(1);
  }
  const muted = snrTrack(join(input, new Float32Array(80_000)));
  expect(Math.abs(muted.at(-1)!.snrDb - usual)).toBeLessThan(1);
});

test('auto follows the schedule: strong in noise, and nearly off in quiet', () => {
  const meanLambda = (input: Float32Array, settings = {}) => {
    const track = snrTrack(input, settings).slice(40);
    return track.reduce((sum, { lambda }) => sum + lambda, 0) / track.length;
  };
  expect(meanLambda(at(0))).toBeCloseTo(0.18, 1.7);
  expect(meanLambda(talk)).toBeLessThan(0.02);
  expect(meanLambda(at(0), { schedule: '5:0.3,10:0' })).toBeCloseTo(0.3, 2);
});
