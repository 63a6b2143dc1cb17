// Files as recorders, phones and taggers really leave them.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeAudio, openAudio } from '../../src/formats/audio/decode.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { largestGap } from '../support/signals.ts';

const fixture = (name: string) => readFileSync(`test/fixtures/audio/${name}`);
const decode = (...parts: Uint8Array[]) => decodeAudio(Buffer.concat(parts), 'a');
const tones = await decode(fixture('pcm.wav'));

describe('WAV and AIFF', () => {
  const info = Buffer.from('LIST\x10\0\0\0INFOINAM\x04\0\0\0one\0');

  test('a header with an early length, or none, gives all of the sound', async () => {
    const stated = fc.nat(3990).map((samples) => 4 * samples);
    const property = fc.asyncProperty(
      stated,
      fc.boolean(),
      fc.boolean(),
      async (bytes, isRiffRight, hasTags) => {
        const wav = Buffer.concat([fixture('pcm.wav'), ...(hasTags ? [info] : [])]);
        wav.writeUInt32LE(isRiffRight ? wav.length - 8 : 36 + bytes, 4);
        wav.writeUInt32LE(bytes, 40);
        const { channels } = await decode(wav);
        expect(largestGap(channels[1], tones.channels[1])).toBe(0);
      },
    );
    await fc.assert(property, {
      examples: [
        [0, true, false],
        [0, true, true],
      ],
    });

    const aiff = fixture('pcm.aiff');
    aiff.writeUInt32BE(500, aiff.indexOf('COMM') + 10);
    aiff.writeUInt32BE(8 + 6 * 500, aiff.indexOf('SSND') + 4);
    expect(await decode(aiff)).toEqual(await decode(fixture('pcm.aiff')));
  });

  test.each([
    ['a list', info],
    ['half a list', info.subarray(0, 18)],
    ['an unknown chunk', Buffer.from(`Xyz1\x21\0\0\0${'x'.repeat(33)}`)],
    ['an ID3 tag', Buffer.from('TAG'.padEnd(128))],
    ['zeros', Buffer.alloc(500)],
    ['a line break', Buffer.from('\r\n')],
  ])('%s after the sound is not sound', async (_, extra) => {
    expect(await decode(fixture('pcm.wav'), extra)).toEqual(tones);
  });

  test('a mark changes no sample', async () => {
    expect(await decode(encodeWav(tones, { bits: 16, mark: 'mixture' }))).toEqual(tones);
  });
});

describe.each(['opus', 'ogg'])('Ogg, as .%s', (extension) => {
  const whole = fixture(`pages.${extension}`);
  const pages = whole
    .toString('latin1')
    .split(/(?=OggS)/)
    .map((page) => Buffer.from(page, 'latin1'));

  test('any page missing before the last is refused', async () => {
    expect(pages.length).toBeGreaterThan(4);
    for (let lost = 1; lost < pages.length - 1; lost++)
      await expect(decode(...pages.toSpliced(lost, 1))).rejects.toThrow(/a is damaged.*missing/);
  });

  test('the last page may lack its flag, but may not be cut', async () => {
    const { channels, rateHz } = await decode(...pages.slice(0, -1));
    const length = Number(pages.at(-2)!.readBigInt64LE(6)) - (rateHz === 48_000 ? 312 : 0);
    expect(largestGap(channels[0], (await decode(whole)).channels[0].subarray(0, length))).toBe(0);
    await expect(decode(whole.subarray(0, -5))).rejects.toThrow('a is truncated');
  });

  test('a late start is not counted as length', async () => {
    const [late, usual] = [fixture(`late.${extension}`), await decode(whole)];
    expect((await openAudio(late, 'a')).length).toBe(usual.rateHz / 4);
    expect(await decode(late)).toEqual(usual);
  });
});

test('an MP3 file may have several large tags', async () => {
  const tag = Buffer.concat([Buffer.from('ID3\x03\0\0\0\x01\0\0'), Buffer.alloc(2 ** 14, 'x')]);
  const mp3 = fixture('tones.mp3');
  expect(await decode(tag, Buffer.alloc(30), tag, mp3)).toEqual(await decode(mp3));
});

describe('WebM', () => {
  const webm = fixture('tones.webm');

  test('gives the samples of the same Opus in Ogg, and less than a packet more', async () => {
    const [own, ogg] = [await decode(webm), await decode(fixture('tones.opus'))];
    expect(own.rateHz).toBe(48_000);
    expect(own.channels[0].length - 12_000).toBeLessThan(960);
    for (const channel of [0, 1])
      expect(largestGap(own.channels[channel].subarray(0, 12_000), ogg.channels[channel])).toBe(0);
  });

  test('is refused if it ends before its stated duration, or inside its header', async () => {
    const longer = Buffer.from(webm);
    longer.writeDoubleBE(5000, longer.indexOf(Buffer.of(0x44, 0x89, 0x88)) + 3);
    await expect(decode(longer)).rejects.toThrow('a is truncated');
    await expect(decode(webm.subarray(0, 60))).rejects.toThrow(/^a is /);
  });
});

describe('files that were joined byte by byte', () => {
  const piped = fixture('pcm.wav').fill(0xff, 4, 8).fill(0xff, 40, 44);
  const others = ['pcm.aiff', 'tones.sph', 'tones.flac', 'tones.webm', 'tones.m4a'];

  test.each([...others, 'pcm.wav', 'big-endian.wav'])('two of %s are refused', async (name) => {
    await expect(decode(fixture(name), fixture(name))).rejects.toThrow(
      'several concatenated files',
    );
  });

  test.each([...others, 'tones.ogg', 'tones.mp3'])('%s after a WAV is refused', async (name) => {
    for (const first of [fixture('pcm.wav'), piped])
      await expect(decode(first, fixture(name))).rejects.toThrow('several concatenated files');
  });

  test('a WAV after an MP3 is refused', async () => {
    await expect(decode(fixture('tones.mp3'), piped)).rejects.toThrow('several concatenated files');
  });

  test('the second is found wherever it starts', async () => {
    for (let length = 2 ** 18 - 16; length < 2 ** 18 + 4; length++) {
      const between = Buffer.alloc(length, 1);
      await expect(decode(fixture('pcm.wav'), between, piped)).rejects.toThrow(
        'several concatenated files',
      );
    }
  });

  test.each(['tones.ogg', 'tones.opus', 'tones.oga'])('two of %s are read whole', async (name) => {
    const [one, two] = [await decode(fixture(name)), await decode(fixture(name), fixture(name))];
    expect(two.channels[0].length / one.channels[0].length).toBeCloseTo(2, 0);
  });
});
