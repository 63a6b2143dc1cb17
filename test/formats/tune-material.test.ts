import { expect, test } from 'vitest';
import { readMaterial } from '../../src/browser/tune/material.ts';
import { encodeWav, type EncoderOptions } from '../../src/formats/audio/encode-wav.ts';
import { whiteNoise } from '../support/signals.ts';

function picked(path: string, options?: EncoderOptions) {
  const wav = encodeWav({ channels: [whiteNoise(8000)], rateHz: 16_000 }, options);
  return { path, file: new File([wav], path.split('/').at(-1)!) };
}

const read = (...files: ReturnType<typeof picked>[]) =>
  readMaterial(files, 'speech', { signal: new AbortController().signal, report() {} });

test('the Tune page takes no output in a folder for clean speech', async () => {
  const output = picked('s/ace/a.wav', { mark: 'simulation' });
  expect(await read(output, picked('s/a.wav'))).toMatchObject({
    recordings: [{ name: 'a.wav' }],
    notices: [expect.stringMatching(/skipped the files.*s\/ace\/a\.wav/)],
  });
  await expect(read(output)).rejects.toThrow('not clean speech');
  expect((await read(picked('b.wav', { mark: 'mixture' }))).recordings).toHaveLength(1);
});
