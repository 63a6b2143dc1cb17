// Makes test/fixtures/storage-v1.json.gz by using a build of 0.1.0 as a person would:
// npx tsx test/support/make-released-storage.ts FOLDER/dist/app
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { chooseFiles, click, control, fill, setTheme, startApp, waitForText } from './app.ts';
import { dumpStorage, spokenText } from './page-storage.ts';

const folder = mkdtempSync(join(tmpdir(), 'basilar-storage-'));
function written(name: string, content: string | Uint8Array) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const wav = (name: string, samples: Float32Array, rateHz = 16_000) =>
  written(name, encodeWav({ channels: [samples], rateHz }));

const app = await startApp({ folder: process.argv[2] });
const rain = await loadBundledAudio('noise-rain');
const page = await app.open('dictionaries');
await setTheme(page, 'dark');
await fill(page, 'Name', 'porch');
await chooseFiles(page, 'Choose files', [wav('porch.wav', rain)]);
await waitForText(page, 'Stored “porch”');

await click(page, 'Tune');
await chooseFiles(page, 'A file', [resolve('test/fixtures/schedule-v1.json')]);
await fill(page, 'λ of point 2', 0.05);

async function saveStudy(protocol: object, audio: string[]) {
  const shared = {
    procedure: { kind: 'fixed', snrsDb: [5], trialsPerSnr: 2 },
    headphoneCheck: false,
    practiceTrials: 0,
    quietTrials: 0,
  };
  const path = written('protocol.json', JSON.stringify({ ...shared, ...protocol }));
  await chooseFiles(page, 'Open a protocol', [path]);
  await chooseFiles(page, 'Choose the audio files', audio);
  await click(page, 'Save the study');
}

const words = ['zero', 'uno', 'due', 'tre', 'quattro'];
const audio = [wav('yard.wav', rain.subarray(0, 20_000))];
for (const [digit, word] of words.entries())
  audio.push(wav(`${word}.wav`, await loadBundledAudio(`digit-it-${digit}` as never)));
await click(page, 'Test');
await saveStudy(
  {
    name: 'Porch study',
    conditions: [
      { name: 'ACE', settings: { strategy: 'ace' } },
      { name: 'Porch', settings: { strategy: 'dictionary-nmf', noiseDictionary: 'porch' } },
    ],
    material: {
      kind: 'sentences',
      sentences: words.map((word) => ({ file: `${word}.wav`, text: word, keywords: [word] })),
    },
    masker: { source: 'own', name: 'yard.wav' },
  },
  audio,
);
for (const [listener, steps] of Object.entries({
  Done: ['right', 'wrong', 'Continue', 'right', 'right', 'Show the results'],
  Half: ['right', 'right', 'Leave the test'],
})) {
  await fill(page, 'Listener’s code', listener);
  await click(page, 'Start the session');
  await click(page, 'Begin');
  for (const step of steps) {
    if (step === 'right' || step === 'wrong') {
      const field = await control(page, 'The sentence');
      await field.type(step === 'right' ? await spokenText(page) : 'boh');
      await click(page, 'Submit');
    } else await click(page, step);
  }
  await waitForText(page, new RegExp(`Actions.* ${listener} .*(Finished|2 of 4)`));
}

// 0.1.0 took a file that holds only a DC offset, and resampled it.
await click(page, 'All studies');
await saveStudy(
  {
    name: 'Flat masker',
    conditions: [{ name: 'ACE', settings: { strategy: 'ace' } }],
    masker: { source: 'own', name: 'flat.wav' },
  },
  [wav('flat.wav', new Float32Array(52_920).fill(0.25), 44_100)],
);
await control(page, 'Start the session');

writeFileSync(
  'test/fixtures/storage-v1.json.gz',
  gzipSync(JSON.stringify(await dumpStorage(page))),
);
await app.close();
