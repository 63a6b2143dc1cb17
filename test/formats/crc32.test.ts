import { crc32 as reference } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crc32 } from '../../src/formats/crc32.ts';
import { whiteNoise } from '../support/signals.ts';

const bytes = new Uint8Array(whiteNoise(150_000, 1).buffer);

test('the checksum is zlib’s, for any length and wherever the bytes are cut', () => {
  const length = fc.oneof(
    fc.integer({ min: 4790, max: 4850 }),
    fc.nat(20),
    fc.integer({ min: 300, max: 340 }),
    fc.nat(300_000),
  );
  fc.assert(
    fc.property(length, length, (first, second) => {
      const crc = crc32(bytes.subarray(first, first + second), crc32(bytes.subarray(0, first)));
      expect(crc).toBe(reference(bytes.subarray(0, first + second)));
    }),
  );
});
