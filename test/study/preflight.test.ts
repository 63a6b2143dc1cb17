import { describe, expect, it } from 'vitest';
import { clamp, joined, scaled } from '../../src/dsp/levels.ts';
import { checkFilesPresent, matchFiles } from '../../src/study/match-files.ts';
import { toRecording } from '../../src/study/own-recording.ts';
import { ownRecordingsOf, warningsOf } from '../../src/study/preflight.ts';
import { protocolWith, sentences } from './support.ts';

const tone = (amplitude: number) => ({
  rateHz: 44_100,
  channels: [
    Float32Array.from({ length: 44_100 }, (_, n) => clamp(amplitude * Math.sin(n / 7), -1, 1)),
  ],
});

describe('before a study starts', () => {
  it('matches the table’s names to files as people give them', () => {
    const names = [
      'S1.WAV',
      's2',
      'list2\\s1b.wav',
      'C:\\bkb\\s4.wav',
      'Mu\u0308ller.flac',
      'list9/s5.wav',
    ];
    const paths = [
      'in/s1.wav',
      'in/s2.flac',
      'in/list2/s1b.wav',
      's4.wav',
      'in/Müller.flac',
      'in/list1/s5.wav',
    ];
    expect([...matchFiles(names, paths).values()]).toEqual(paths.slice(0, 5));
  });

  it('does not guess between files', () => {
    expect(() => matchFiles(['01.wav'], ['a/01.wav', 'b/01.wav'])).toThrow(
      '01.wav could be a/01.wav or b/01.wav',
    );
    expect(() => matchFiles(['a/01.wav', 'b/01.wav'], ['01.wav'])).toThrow('would both be 01.wav');
  });

  it('names missing files', () => {
    const files = ownRecordingsOf(
      protocolWith({ task: sentences(2, 24), masker: { source: 'own', name: 'pub.wav' } }),
    );
    expect(() => checkFilesPresent(files.keys(), new Set(['s1.wav']))).toThrow(
      'missing: s2.wav, s3.wav, s4.wav, s5.wav, s6.wav and 43 others',
    );
  });

  it('tells clipped from loud, and refuses silence', () => {
    expect(toRecording(tone(1.2), 'a', 'sentence')).toMatchObject({
      seconds: 1,
      isClipped: true,
    });
    expect(toRecording(tone(1), 'a', 'sentence').isClipped).toBe(false);
    expect(() => toRecording(tone(0), 'a.wav', 'sentence')).toThrow('a.wav is silent');
  });

  it.each(['sentence', 'masker'] as const)(
    'refuses a %s that is only DC, dithered or not',
    (role) => {
      for (const step of [0, 2 ** -15]) {
        const channels = [new Float32Array(44_100).map((_, n) => 0.01 + step * ((n % 3) - 1))];
        expect(() => toRecording({ channels, rateHz: 44_100 }, 'dc.wav', role)).toThrow(
          'dc.wav contains only a DC offset',
        );
      }
      expect(toRecording(tone(1e-5), 'faint.wav', role).seconds).toBe(1);
    },
  );

  it('passes on what was done to a recording, and measures a masker without its silence', () => {
    const [sound] = tone(0.1).channels;
    const gap = new Float32Array(12 * 44_100);
    const left = joined([sound, gap, sound]);
    const facts = toRecording(
      { rateHz: 44_100, channels: [left, scaled(left, -1)] },
      'pub.wav',
      'masker',
    );
    expect(facts.seconds).toBeCloseTo(2, 1);
    expect(
      warningsOf(
        protocolWith({ masker: { source: 'own', name: 'pub.wav' } }),
        new Map([['pub.wav', facts]]),
      ),
    ).toEqual([
      expect.stringMatching(/pub.wav: The channels cancel.*\npub.wav: 12.0 s of silence/),
      expect.stringContaining('less than 10 s of sound'),
      expect.stringContaining('is stereo, and is mixed down to mono'),
    ]);
    const knock = { rateHz: 44_100, channels: [joined([sound.subarray(0, 8820), gap])] };
    expect(() => toRecording(knock, 'knock.wav', 'masker')).toThrow(
      'knock.wav has only 0.2 s of sound',
    );
  });

  it('warns of two conditions that sound the same', () => {
    const conditions = ['ace', 'cis'].map((strategy) => ({
      name: strategy,
      settings: { strategy, channels: 8 },
    }));
    expect(warningsOf(protocolWith({ conditions }), new Map())).toEqual([
      expect.stringContaining('ace and cis sound the same'),
    ]);
  });

  it('warns where a setting has moved only some conditions to the filter bank', () => {
    const warningsAt = (others = {}) => {
      const conditions = [16, 160].map((envelopeCutoffHz) => ({
        name: `${envelopeCutoffHz} Hz`,
        settings: { strategy: 'cis', envelopeCutoffHz, ...others },
      }));
      return warningsOf(protocolWith({ conditions }), new Map());
    };
    expect(warningsAt()).toEqual([
      expect.stringContaining('the FFT for “16 Hz”, and the filter bank for “160 Hz”'),
    ]);
    expect(warningsAt({ analysis: 'filter-bank' })).toEqual([]);
  });

  it('warns of clipping, a keyword that is not in its sentence, and no spare sentences', () => {
    const material = sentences(2, 24);
    material.sentences[1].keywords[0] = 'dog';
    expect(
      warningsOf(
        protocolWith({ material }),
        new Map([['s3.wav', { seconds: 2, isClipped: true }]]),
      ),
    ).toEqual([
      expect.stringMatching(/Clipped.*s3\.wav/),
      expect.stringContaining('“The cat sat on mat2”'),
      expect.stringContaining('Spare sentences: 0'),
    ]);
  });
});
