// Publishing a study, from the page and from the command.
import { existsSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { loadBundledDictionaries } from '../../src/nmf/bundled.ts';
import { dictionaryFile } from '../../src/formats/dictionary-file.ts';
import { begin as started, protocolWith } from '../study/support.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  downloadOf,
  fill,
  waitForText,
} from '../support/app.ts';
import { lab, ONE_TRIAL, siteIn } from '../support/online-study.ts';
import { sharedApp } from '../support/shared-app.ts';
import { readSamples } from '../support/signals.ts';
import { importSessions } from '../support/study-page.ts';

const app = sharedApp();

describe('publishing', () => {
  it('gives one site from the page and from the command', async () => {
    const w = lab();
    w.writeWav('rain.wav', await readSamples('assets/audio/noise-rain.flac'));
    w.write('draft.json', JSON.stringify(ONE_TRIAL));
    const page = await app.open('test');
    await chooseFiles(page, 'Open a protocol', [w.path('draft.json')]);
    await chooseFiles(page, 'Choose a masker file', [w.path('rain.wav')]);
    await click(page, 'Participants by link');
    await fill(page, 'Consent text', 'We are a lab.');
    await fill(page, 'Completion address', 'javascript:alert(1)');
    await waitForText(page, 'Completion address: Give a complete address');
    await fill(page, 'Completion address', 'https://example.org/done');
    await click(page, 'Add a question');
    await fill(page, 'Wording of question 1', 'Hearing aids?');
    await fill(page, 'Short name of question 1', 'aids');
    await fill(page, 'Answer to question 1', 'choice');
    await fill(page, 'Choices of question 1', 'No\nYes\n');
    expect(await accessibilityFaults(page, 'online-form')).toEqual([]);
    await click(page, 'Save the study');
    await click(page, 'Publish the study');
    await waitForText(page, /correct answers.*rain\.wav/);
    expect(await accessibilityFaults(page, 'online-publish')).toEqual([]);
    await fill(page, 'Experiment ID', 'abc123');
    const zip = unzipSync((await downloadOf(page, () => click(page, 'Download the site'))).bytes);
    const protocol = await downloadOf(page, () => click(page, 'Download the protocol'));
    const fields = JSON.parse(new TextDecoder().decode(protocol.bytes));
    expect(fields.online).toMatchObject({
      consent: 'We are a lab.',
      questions: [{ choices: ['No', 'Yes'] }],
    });

    await w.publish(fields);
    const site = siteIn(w);
    expect(Object.keys(zip).sort()).toEqual(Object.keys(site).sort());
    expect(Object.keys(site).filter((path) => !site[path].equals(zip[path]))).toEqual([]);
  });

  it('lists the files that a study from imported sessions has yet to copy', async () => {
    const w = lab();
    const { noises } = await loadBundledDictionaries();
    w.write('mine.json', dictionaryFile.write({ ...noises[0], name: 'mine' }));
    const page = await app.open('dictionaries');
    await chooseFiles(page, 'Import', [w.path('mine.json')]);
    await waitForText(page, 'mine');
    await page.evaluate("location.hash = '#/test'");
    const settings = { strategy: 'dictionary-nmf', noiseDictionary: 'mine' };
    await importSessions(page, started(protocolWith({ conditions: [{ name: 'D', settings }] })));
    await click(page, 'Publish the study');
    await waitForText(page, 'Your dictionaries: mine');
  });

  it.each([
    [{ procedure: { kind: 'live', trials: 5 } }, '', 'A live test'],
    [{ answers: 'tester' }, '', 'A tester marks'],
    [{}, '--send-to http://example.org', 'unencrypted'],
    [{}, '--completion-url javascript:1', 'https://'],
    [{ masker: { source: 'own', name: 'rain.wav' } }, '', 'rain.wav'],
    [
      {
        conditions: [
          { name: 'D', settings: { strategy: 'dictionary-nmf', noiseDictionary: 'mine' } },
        ],
      },
      '',
      'mine',
    ],
  ])('refuses %j %s', async (changes, flags, cause) => {
    const w = lab();
    w.write('p.json', JSON.stringify({ ...ONE_TRIAL, ...changes }));
    const result = await w.study(`publish p.json --experiment a -o site ${flags}`);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    expect(existsSync(w.path('site'))).toBe(false);
  });
});
