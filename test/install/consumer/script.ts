import { readFileSync, writeFileSync } from 'node:fs';
import { decodeAudio, encodeWav, render, Simulator, type SettingsInput } from 'basilar';
import { electrodogramFigures, figureToSvg } from 'basilar/figures';

// @ts-expect-error The types know the strategies.
export const misspelt: SettingsInput = { strategy: 'aec' };

const { channels, rateHz } = await decodeAudio(readFileSync('speech.flac'), 'speech.flac');
const { samples, stages } = await render(
  channels,
  rateHz,
  { strategy: 'dictionary-nmf' },
  { stages: true },
);
writeFileSync(
  'library.svg',
  figureToSvg(electrodogramFigures(stages), { width: 600, height: 200 }),
);
writeFileSync('library.wav', encodeWav({ channels: [samples], rateHz }, { mark: 'simulation' }));
console.log(new Simulator(48_000, { strategy: 'ace' }).latencySamples);
