import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { gainToDb, rms } from '../../src/dsp/levels.ts';
import { decodeAudio, openAudio } from '../../src/formats/audio/decode.ts';
import { encodeWav, WavEncoder } from '../../src/formats/audio/encode-wav.ts';
import { outputStems } from '../../src/formats/output-names.ts';

const fixture = (name: string) =>
  readFileSync(new URL(`../fixtures/audio/${name}`, import.meta.url));
const TONES = [
  { hz: 440, amplitude: 0.5 },
  { hz: 1000, amplitude: 0.25 },
];
/** Each file, with the SNR in dB that its coding allows. A shift of one sample would leave 15. */
const FILES = {
  'pcm.wav': 80,
  'big-endian.wav': 80,
  'mu-law.wav': 33,
  'ima-adpcm.wav': 20,
  'ms-adpcm.wav': 25,
  'pcm.aiff': 120,
  'little-endian.aifc': 80,
  'tones.sph': 80,
  'tones.flac': 80,
  'tones.oga': 80,
  'tones.mp3': 22,
  'tones.ogg': 22,
  'tones.opus': 22,
};
const NAMES = Object.keys(FILES);

/** A file of `size` bytes that starts with `head` and is otherwise zeros. */
function sparse(head: Uint8Array, size: number) {
  const read = vi.fn(async (start: number, length: number) => {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, size - start)));
    bytes.set(head.subarray(start, start + bytes.length));
    return bytes;
  });
  return { size, read };
}

function edited(name: string, edit: (bytes: Buffer) => void) {
  const bytes = fixture(name);
  edit(bytes);
  return bytes;
}

describe('decoding', () => {
  test.each(Object.entries(FILES))(
    '%s gives its tones, on time, under any name',
    async (name, leastSnrDb) => {
      const { channels, rateHz } = await decodeAudio(fixture(name), 'misnamed.txt');
      expect(rateHz).toBe(name.endsWith('opus') ? 48_000 : 16_000);
      expect(channels).toHaveLength(2);
      if (!name.includes('adpcm')) expect(channels[0].length).toBe(rateHz / 4);
      for (const [channel, { hz, amplitude }] of TONES.entries()) {
        const error = channels[channel]
          .map((sample, n) => sample - amplitude * Math.sin((2 * Math.PI * hz * n) / rateHz))
          .subarray(0.02 * rateHz, 0.23 * rateHz);
        expect(gainToDb(amplitude / Math.SQRT2 / rms(error))).toBeGreaterThan(leastSnrDb);
      }
    },
  );

  test.each(['big-endian.wav', 'little-endian.aifc', 'tones.sph', 'tones.flac', 'tones.oga'])(
    '%s equals the WAV file exactly',
    async (name) => {
      expect(await decodeAudio(fixture(name), name)).toEqual(
        await decodeAudio(fixture('pcm.wav'), ''),
      );
    },
  );

  test('a FLAC file is untouched by those decoded before it or alongside it', async () => {
    const speech = readFileSync('assets/audio/sentence-librivox-0880.flac');
    const files = [
      speech,
      fixture('tones.flac'),
      speech.subarray(0, 20_000),
      fixture('tones.flac'),
      speech,
    ];
    const decode = (bytes: Buffer) =>
      decodeAudio(bytes, '').then(
        ({ channels }) => channels.map(rms),
        () => 'refused',
      );
    const inTurn = [];
    for (const bytes of files) inTurn.push(await decode(bytes));
    const tones = await decode(fixture('pcm.wav'));
    expect(inTurn).toEqual([inTurn[4], tones, 'refused', tones, [expect.any(Number)]]);
    expect(await Promise.all(files.map(decode))).toEqual(inTurn);
  });

  test('a Blob and an ArrayBuffer read as bytes do', async () => {
    const bytes = new Uint8Array(fixture('tones.flac'));
    const expected = await decodeAudio(bytes, '');
    expect(await decodeAudio(new Blob([bytes]), '')).toEqual(expected);
    expect(await decodeAudio(bytes.buffer, '')).toEqual(expected);
  });

  test.each(['tones.flac', 'tones.mp3', 'tones.ogg'])(
    '%s may have tags before and after it',
    async (name) => {
      const before = Buffer.concat([Buffer.from('ID3\x04\0\0\0\0\x01\0'), Buffer.alloc(128)]);
      const after = Buffer.from('TAG'.padEnd(128));
      const tagged = Buffer.concat([before, fixture(name), after]);
      expect(await decodeAudio(tagged, '')).toEqual(await decodeAudio(fixture(name), ''));
    },
  );

  test('an MP3 file may be padded, or joined to another, but may not have a hole', async () => {
    const mp3 = fixture('tones.mp3');
    const lengthOf = async (...parts: Buffer[]) =>
      (await decodeAudio(Buffer.concat(parts), 'a')).channels[0].length;
    expect(await lengthOf(mp3, Buffer.alloc(100_000))).toBe(4000);
    expect(await lengthOf(mp3, mp3)).toBeGreaterThanOrEqual(8000);
    await expect(lengthOf(Buffer.from(mp3).fill(0, 1000, 1500))).rejects.toThrow('a is damaged');
  });

  test.each([0, 0x7fff_f000, 0xffff_ffff])(
    'a piped WAV with the size %i runs to its end',
    async (size) => {
      const piped = edited('pcm.wav', (bytes) => {
        bytes.writeUInt32LE(size, 4);
        bytes.writeUInt32LE(size, 40);
      });
      expect((await decodeAudio(piped, '')).channels[0]).toHaveLength(4000);
    },
  );
});

describe('refusals name the file and the cause', () => {
  const refusal = (bytes: Parameters<typeof decodeAudio>[0]) =>
    expect(decodeAudio(bytes, 'take 1')).rejects;

  test('empty, not audio, and M4A', async () => {
    await refusal(new Uint8Array()).toThrow('take 1 is empty');
    await refusal(encodeWav({ channels: [new Float32Array()], rateHz: 8000 })).toThrow(
      'take 1 is empty',
    );
    await refusal(Buffer.from('<!doctype html><title>404</title>')).toThrow(
      'take 1 is not in an audio format',
    );
    await refusal(fixture('tones.m4a')).toThrow(/take 1 is an M4A.*Convert/);
  });

  test.each(NAMES)('%s, cut off anywhere', async (name) => {
    const bytes = fixture(name);
    const cut = async (length: number) => {
      await refusal(bytes.subarray(0, length)).toThrow('take 1 is truncated');
    };
    await cut(bytes.length - 1);
    await fc.assert(fc.asyncProperty(fc.integer({ min: 30, max: bytes.length - 1 }), cut), {
      numRuns: 15,
    });
  });

  test('a sample that is not a number', async () => {
    const channels = [Float32Array.of(0, 0.5, NaN)];
    await refusal(encodeWav({ channels, rateHz: 8000 })).toThrow('take 1 holds NaN at sample 2');
  });

  test.each(['tones.flac', 'tones.ogg', 'tones.opus'])(
    '%s with a changed byte of sound',
    async (name) => {
      const changed = edited(name, (bytes) => (bytes[bytes.length - 200] ^= 16));
      await refusal(changed).toThrow(/take 1 is (truncated or )?damaged/);
    },
  );

  test('too long to hold, from the header alone', async () => {
    const header = edited('pcm.wav', (bytes) => bytes.writeUInt32LE(3e9, 40)).subarray(0, 44);
    const source = sparse(header, 44 + 3e9);
    await refusal(source).toThrow(
      'take 1 is too long: it lasts 781 minutes or more, and the limit here is 182 minutes',
    );
    expect(source.read.mock.calls.every(([start]) => start < 44)).toBe(true);
    await expect(decodeAudio(fixture('tones.ogg'), 'a', { mostSeconds: 0.2 })).rejects.toThrow(
      'a is too long',
    );
  });

  test.each(NAMES)('%s with random changes gives sound or a refusal', async (name) => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const original = fixture(name);
    const place = fc.oneof(fc.nat(100), fc.nat(original.length - 1));
    const changes = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(changes, async (list) => {
      const bytes = new Uint8Array(original);
      for (const [at, value] of list) bytes[at] = value;
      const result = await decodeAudio(bytes, 'take 1').catch((error) => error);
      if (result instanceof Error)
        return result instanceof InputError && result.message.startsWith('take 1 ');
      return result.channels.every(
        (channel: Float32Array) =>
          channel.length === result.channels[0].length && channel.every(Number.isFinite),
      );
    });
    const usualRuns = /wav|aif|sph/.test(name) ? 300 : 20;
    await fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? usualRuns) });
  });
});

describe('encoding', () => {
  test('16 bits give the very bytes that FFmpeg wrote', async () => {
    const audio = await decodeAudio(fixture('pcm.wav'), '');
    expect(Buffer.from(encodeWav(audio, { bits: 16 }))).toEqual(fixture('pcm.wav'));
  });

  test.each([16, 24, 32] as const)(
    '%i bits come back within half a step, and clip',
    async (bits) => {
      const samples = fc.float32Array({ minLength: 1, min: -2, max: 2, noNaN: true });
      const property = fc.asyncProperty(
        samples,
        fc.integer({ min: 1, max: 3 }),
        async (first, count) => {
          const channels = Array.from({ length: count }, (_, index) =>
            first.map((x) => x / (index + 1)),
          );
          const bytes = encodeWav({ channels, rateHz: 44_100 }, { bits });
          expect(bytes.length).toBe(8 + Buffer.from(bytes).readUInt32LE(4));
          expect(bytes.length % 2).toBe(0);
          const step = bits === 32 ? 0 : 2 ** (1 - bits);
          const clipped = (x: number) => (bits === 32 ? x : Math.max(-1, Math.min(1 - step, x)));
          return (await decodeAudio(bytes, '')).channels.every((channel, index) =>
            channels[index].every((x, n) => Math.abs(channel[n] - clipped(x)) <= step / 2),
          );
        },
      );
      await fc.assert(property);
    },
  );

  test('past 4 GB the header becomes RF64 and keeps its size', async () => {
    const encoder = new WavEncoder(48_000, 1, Infinity);
    const first = Buffer.from(encoder.header);
    // Stands in for encoding 5 GB.
    Object.assign(encoder, { length: 1.25e9 });
    const last = Buffer.from(encoder.header);
    expect([first, last].map((header) => header.toString('latin1', 0, 4))).toEqual([
      'RIFF',
      'RF64',
    ]);
    expect(last.length).toBe(first.length);
    expect(last.readBigUInt64LE(20)).toBe(BigInt(last.length - 8 + 5e9));
    expect((await openAudio(sparse(last, last.length + 5e9), '')).length).toBe(1.25e9);
  });
});

test('recordings that differ only in extension or case get outputs of their own', () => {
  expect(outputStems(['a.flac', 'a.wav', 'A.WAV', 'v1.2/b', 'c.d.mp3'])).toEqual([
    'a.flac',
    'a',
    'A-2',
    'v1.2/b',
    'c.d',
  ]);
});
