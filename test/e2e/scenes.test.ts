// Scenes on Tune, Files and Test. Each gives what the command gives.
import { strFromU8 } from 'fflate';
import { expect, test } from 'vitest';
import { decodeAudio } from '../../src/formats/audio/decode.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  waitForText,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { FLAC, speech, zipOf } from '../support/files-page.ts';
import { spokenText } from '../support/page-storage.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { largestGap } from '../support/signals.ts';
import { startSession } from '../support/study-page.ts';

const app = emptiedApp();

test('one tab opens every page, and Files starts from Listen’s scene', async () => {
  const page = await app.open('listen?v=2&scene={"room":"hall"}');
  for (const name of ['tune', 'test', 'dictionaries', 'files']) {
    await page.evaluate(`location.hash = '#/${name}'`);
    await page.waitForFunction(`probes.visible('${name}-page').length > 0`);
  }
  await click(page, 'Use a scene');
  expect(await (await control(page, 'Room')).evaluate(({ value }) => value)).toBe('hall');
});

test('Files puts a recording in a scene', async () => {
  const w = workspace();
  w.writeWav('in/a.wav', speech);
  const page = await app.open('files');
  await chooseFiles(page, 'Choose files', [w.path('in/a.wav')]);
  await click(page, 'Use a scene');
  await fill(page, 'Room', 'classroom');
  await fill(page, 'Noise', 'talker-2');
  await fill(page, 'Azimuth of masker 1', 90);
  await click(page, 'Process');
  const zip = await zipOf(page);
  await waitForText(page, /SNR is .* at the left ear/);
  expect(await accessibilityFaults(page, 'files-scene')).toEqual([]);

  const [{ files, earSnrsDb }] = JSON.parse(strFromU8(zip['manifest.json'])).results;
  expect(earSnrsDb[0]).toBeGreaterThan(earSnrsDb[1] + 1);
  w.write('scene.json', zip['scene.json']);
  await w.run('mix in talker-2 --snr 5 --scene scene.json -o mixed');
  await w.run('process mixed/a.wav --left implant -o heard.wav');
  const [own, command] = [await decodeAudio(zip[files[0]], 'a'), await w.readAudio('heard.wav')];
  for (const ear of [0, 1])
    expect(largestGap(own.channels[ear], command.channels[ear])).toBeLessThan(1e-4);
});

test('Tune sweeps a part of the scene, for each ear', async () => {
  const page = await app.open('tune');
  await fill(page, 'Input SNRs (dB)', '0');
  await fill(page, 'Values of λ', '0.05, 0.13');
  await click(page, 'Speech 15 bundled sentences');
  await chooseFiles(page, 'Choose speech', [FLAC]);
  await waitForText(page, '1 file of your own');
  await click(page, 'Scene none');
  await click(page, 'Use a scene');
  await click(page, 'Compare ACE, Sparse NMF');
  await fill(page, 'Also vary', 'noiseAzimuth');
  await fill(page, 'Values to try', '0, 90');
  await click(page, 'Run sweep');
  await waitForText(page, 'Finished', 120_000);
  await click(page, 'Summary in numbers');
  await waitForText(page, 'The mean SNR at each ear');
  expect(await accessibilityFaults(page, 'tune-scene')).toEqual([]);
  const { bytes } = await downloadOf(page, () => click(page, 'Rows'));
  expect(strFromU8(bytes)).toMatch(/,90,left,[\d.]+\s.*,90,right,-/);
});

test('Test runs the study of spatial release, with a scene that was edited', async () => {
  const page = await app.open('test?v=2&scene={}&snr-db=-3');
  await click(page, 'Set up Spatial release from masking');
  await click(page, 'Scene of condition 3');
  await fill(page, 'Room', 'living-room');
  await waitForText(page, 'Living room · talker 0° · noise 90°');
  await click(page, 'Headphone check');
  expect(await accessibilityFaults(page, 'test-scene')).toEqual([]);
  await click(page, 'Save the study');
  await startSession(page);
  await click(page, 'Begin');
  await (await control(page, 'The three digits')).type(await spokenText(page));
  await click(page, 'Submit');
  await waitForText(page, 'Right. It was');

  // A session takes Listen's link out of the address bar, and must give it back.
  await page.reload();
  await click(page, 'Leave the test');
  await page.waitForFunction(() => /scene=.*snr-db=-3/.test(location.hash));
});
