import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { readWeights } from '../../src/strategies/neural/weights-file.ts';
import { workspace } from '../support/cli.ts';
import { BUNDLED_WEIGHTS } from '../support/neural.ts';
import { largestGap, levelDb, whiteNoise } from '../support/signals.ts';

const bundled = readFileSync(BUNDLED_WEIGHTS);
const dataStart = 8 + bundled.readUInt32LE();

/** A sound safetensors file, with a checksum that fits. */
function edited(edit: (header: any, data: Buffer) => unknown) {
  const header = JSON.parse(bundled.subarray(8, dataStart).toString());
  const data = Buffer.from(bundled.subarray(dataStart));
  edit(header, data);
  if (header.__metadata__)
    header.__metadata__.sha256 = createHash('sha256').update(data).digest('hex');
  const text = Buffer.from(JSON.stringify(header));
  return Buffer.concat([new Uint8Array(BigUint64Array.of(BigInt(text.length)).buffer), text, data]);
}

const withExitBiases = (value: number) =>
  edited((header, data) => {
    const [start, end] = header['exit.bias'].data_offsets;
    // The first 22 are the logits without look-ahead.
    for (let at = start; at < Math.min(end, start + 4 * 22); at += 4) data.writeFloatLE(value, at);
  });

test.each([
  ['empty', new Uint8Array(), 'is damaged, or is not a safetensors file'],
  ['text', Buffer.from('version https://git-lfs.github.com/spec/v1'), 'is not a safetensors file'],
  ['cut short', bundled.subarray(0, -1000), 'is damaged: its data does not match its checksum'],
  [
    'another program’s',
    edited((header) => delete header.__metadata__),
    'does not hold weights for Basilar',
  ],
  ['newer', edited((header) => (header.__metadata__.version = '2')), 'newer version (2)'],
  [
    'wider',
    edited((header) => (header['mix.weight'].shape = [128, 512])),
    'a different shape: mix.weight is I8 [128,512], and should be I8 [256,256]',
  ],
  [
    'short of a layer',
    edited((header) => delete header['layers.2.weight_hh_l0']),
    'layers.2.weight_hh_l0 is missing',
  ],
  [
    'diverged',
    withExitBiases(NaN),
    'exit.bias contains a value that is too large or is not a number',
  ],
])('a file that is %s is refused with the cause', (_, bytes, cause) => {
  expect(() => readWeights(bytes, 'w.safetensors')).toThrow(cause);
});

test('a change to any byte of the data is found, and one to the header never crashes', () => {
  const place = fc.oneof(fc.nat(dataStart - 1), fc.nat(bundled.length - 1));
  fc.assert(
    fc.property(place, fc.integer({ min: 1, max: 255 }), (at, flip) => {
      const bytes = Buffer.from(bundled);
      bytes[at] ^= flip;
      let fault: unknown;
      try {
        readWeights(bytes, 'w.safetensors');
      } catch (error) {
        fault = error;
      }
      if (fault || at >= dataStart) expect(fault).toBeInstanceOf(InputError);
    }),
    { numRuns: 40 },
  );
});

test('the command uses the weights that it is given, and names damaged ones', async () => {
  const w = workspace();
  w.writeWav('noise.wav', whiteNoise(16_000));
  w.write('open.safetensors', withExitBiases(100));
  w.write('cut.safetensors', bundled.subarray(0, 100_000));
  const heard = async (flags: string) => {
    expect((await w.run(`process noise.wav -o out.wav --force ${flags}`)).code).toBe(0);
    return (await w.readAudio('out.wav')).channels[0];
  };
  const ace = await heard('--strategy ace');
  expect(levelDb(await heard('--strategy neural'))).toBeLessThan(levelDb(ace) - 10);
  expect(largestGap(await heard('--strategy neural --weights open.safetensors'), ace)).toBe(0);

  const refused = await w.run(
    'process noise.wav -o bad.wav --strategy neural --weights cut.safetensors',
  );
  expect(refused.stderr).toContain('cut.safetensors is damaged');
  expect(w.list()).not.toContain('bad.wav');
});
