import { describe, expect, it } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { gainToDb, rms } from '../../src/dsp/levels.ts';
import { methodsOf } from '../../src/reports/study/methods.ts';
import { checkFilesPresent, matchFiles } from '../../src/study/match-files.ts';
import { toRecording } from '../../src/study/own-recording.ts';
import { checkOwnAudio, ownRecordingsOf, warningsOf } from '../../src/study/preflight.ts';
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
    expect([...ownRecordingsOf(protocol).keys()].filter((name) => name.includes('1'))).toEqual(
      names,
    );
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
    expect(gainToDb(rms(heard))).toBeCloseTo(-26, 1);
  });

  describe('in stereo', () => {
    // The right ear is 6 dB softer, 0.5 ms later and inverted, so the mean of the two would be far from either.
    const left = noise(1);
    const right = left.map((_, n) => -0.5 * left.at(n - 8)!);
    const file = toRecording({ channels: [left, right], rateHz: 16_000 }, 'a', 'target');
    const earsIn = async (changes: object, condition: number, own = file) => {
      const study = protocolWith({ ...fields, ...changes });
      const { snrDb = null } = study.conditions[condition] as { snrDb?: number };
      const recipe = recipeOf(study, { item: '1', condition, snrDb, seed: 1 });
      const { ears } = await renderStimulus(recipe, async ({ source }, channel) =>
        source === 'own' ? (own.stereo?.[channel!] ?? own.samples) : noise(9),
      );
      return ears;
    };

    it.each([0, 1])('keeps its differences of level and time, in condition %i', async (at) => {
      const ears = (await earsIn({}, at)).map((ear) => ear.subarray(8000, 24_000));
      expect(gainToDb(rms(ears[0]))).toBeCloseTo(-26, 1);
      for (const n of [100, 5000, 15_000]) expect(ears[1][n + 8]).toBeCloseTo(-ears[0][n] / 2, 3);
    });

    it('gets the same masker in both ears, at the SNR of the louder', async () => {
      const conditions = [{ name: 'A', audio: { suffix: 'a' }, snrDb: 10 }];
      const ears = await earsIn({ conditions }, 0);
      expect(ears[1].subarray(0, 7000)).toEqual(ears[0].subarray(0, 7000));
      const riseDb = gainToDb(
        rms(ears[0].subarray(8000, 24_000)) / rms(ears[0].subarray(1000, 7000)),
      );
      expect(riseDb).toBeCloseTo(10 * Math.log10(11), 0);
    });

    it('is one sound for both ears if it is mono, or if the study has no versions', async () => {
      const mono = toRecording({ channels: [left], rateHz: 16_000 }, 'a', 'target');
      expect(await earsIn({}, 1, mono)).toHaveLength(1);
      expect(await earsIn({ conditions: fields.conditions.slice(0, 1) }, 0)).toHaveLength(1);
    });

    it('is refused in a scene', () => {
      const conditions = [{ name: 'A', audio: { folder: 'wiener' }, scene: {} }];
      const facts = new Map([[names[1], file]]);
      expect(() => checkOwnAudio(protocolWith({ ...fields, conditions }), facts)).toThrow(
        /scene of “A”.*stereo: wiener\/s1\.\*\. Remove the scene/,
      );
    });
  });

  it('is described truly in the methods', () => {
    const methods = methodsOf(analyseSessions([sit(begin(protocol), () => true)]));
    expect(methods).toMatch(
      /“Folder”: Its recordings had been processed elsewhere \(folder .*16 kHz.*not processed further\./,
    );
    expect(methods).not.toMatch(/carrier|implant/);
  });

  it('has its losses stated, as is a version that is the original', () => {
    const mono = toRecording({ channels: [noise(1)], rateHz: 16_000 }, 'a', 'target');
    const wide = toRecording({ channels: [noise(2), noise(3)], rateHz: 44_100 }, 'b', 'target');
    const facts = new Map([mono, wide, mono].map((each, at) => [names[at], each]));
    expect(warningsOf(protocol, facts)).toEqual(
      expect.arrayContaining([
        expect.stringMatching(/^Stereo files, such as wiener\/s1\.\*, .* such as s1.wav/),
        expect.stringMatching(/above 8 kHz is lost: wiener\/s1\.\*\.$/),
        expect.stringMatching(/^s1.wav and s1_dnn\.\* contain the same sound/),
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
