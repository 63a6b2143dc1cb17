import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { gainToDb, rms } from '../../src/dsp/levels.ts';
import { methodsOf } from '../../src/reports/study/methods.ts';
import { checkFilesPresent, matchFiles } from '../../src/study/match-files.ts';
import { toRecording } from '../../src/study/own-recording.ts';
import { ownFilesOf, warningsOf } from '../../src/study/preflight.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { begin, protocolWith, sentences, sit } from './support.ts';

const fields = {
  task: sentences(3, 1),
  procedure: { kind: 'constant', trials: 1 },
  conditions: [
    { name: 'Original', settings: { hearing: 'unprocessed' } },
    { name: 'Folder', audio: { folder: './wiener/' } },
    { name: 'Suffix', audio: { suffix: '_dnn' } },
  ],
};
const protocol = protocolWith(fields);
const names = ['s1.wav', 'wiener/s1.*', 's1_dnn.*'];

function noise(seed: number, gain = 0.1) {
  const random = new Random(seed, 'noise');
  return Float32Array.from({ length: 16_000 }, () => gain * random.gaussian());
}

describe('audio that was processed elsewhere', () => {
  it('is found in its own folder or by its suffix, in any format', () => {
    expect([...ownFilesOf(protocol).keys()].filter((name) => name.includes('1'))).toEqual(names);
    const paths = ['all/plain/s1.wav', 'all/Wiener/s1.flac', 'all/plain/s1_dnn.wav'];
    expect([...matchFiles(names, paths).values()]).toEqual(paths);
  });

  it('never takes the original for a version, nor a version for the original', () => {
    expect([...matchFiles(names, ['wiener/s1.wav']).keys()]).toEqual(['wiener/s1.*']);
    expect(() => checkFilesPresent(names, matchFiles(names, ['s1.wav']))).toThrow(
      'Audio is missing: wiener/s1.* and s1_dnn.*. Add the whole folder',
    );
  });

  it('is played unprocessed, at the common level', async () => {
    const version = noise(1, 0.001);
    const recipe = recipeOf(protocol, { item: '1', condition: 1, snrDb: null, seed: 1 });
    expect(recipe.speech[0].name).toMatch(/^wiener\//);
    const [ear] = (await renderStimulus(recipe, async () => version)).ears;
    const heard = ear.subarray(8000, 24_000);
    const product = heard.reduce((total, sample, n) => total + sample * version[n], 0);
    expect(product / 16_000 / rms(heard) / rms(version)).toBeGreaterThan(0.999);
    expect(gainToDb(rms(ear))).toBeCloseTo(-26, 1);
  });

  it('is described truly in the methods', () => {
    const methods = methodsOf(analyseSessions([sit(begin(protocol), () => true)]));
    expect(methods).toMatch(
      /“Folder”: Its recordings had been processed elsewhere \(folder .*mono at 16 kHz.*not processed further\./,
    );
    expect(methods).not.toMatch(/carrier|implant/);
  });

  it('has its losses stated, as is a version that is the original', () => {
    const mono = toRecording({ channels: [noise(1)], rateHz: 16_000 }, 'a', 'target');
    const wide = toRecording({ channels: [noise(2), noise(3)], rateHz: 44_100 }, 'b', 'target');
    const facts = new Map([mono, wide, mono].map((each, at) => [names[at], each]));
    expect(warningsOf(protocol, facts)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^Stereo, and made mono.*: wiener\/s1\.\*\.$/),
        expect.stringMatching(/above 8 kHz is lost: wiener\/s1\.\*\.$/),
        expect.stringMatching(/^s1.wav and s1_dnn\.\* hold the same sound/),
      ]),
    );
  });

  it.each([
    [{ task: { kind: 'digits' } }, /Only your own recordings/],
    [{ conditions: [{ name: 'A', audio: {} }] }, /Give a folder, a suffix or both/],
    [
      { conditions: [{ name: 'A', audio: { suffix: 'a' }, settings: { channels: 8 } }] },
      /Name a strategy/,
    ],
  ])('is refused with the cause: %j', (changes, message) => {
    expect(() => protocolWith({ ...fields, ...changes })).toThrow(message);
  });
});
