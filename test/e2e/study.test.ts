import { readFileSync } from 'node:fs';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import type { Page } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { peak } from '../../src/dsp/levels.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { sessionFile } from '../../src/formats/study/files.ts';
import { withHeadphoneAnswer, type Session } from '../../src/study/session.ts';
import { begin, logistic, NOW, protocolWith, sit } from '../study/support.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  fill,
  textOf,
  waitForText,
} from '../support/app.ts';
import { workspace } from '../support/cli.ts';
import { spokenText, storedSessions } from '../support/page-storage.ts';
import { emptiedApp } from '../support/shared-app.ts';
import { oddBurst, tapSound } from '../support/study-page.ts';

const app = emptiedApp();
const storedSession = async (page: Page) => (await storedSessions(page))[0];

describe('the Test page', () => {
  it('takes a listener through a study of own sentences, a reload and the export, and the CLI renders what was played', async () => {
    const w = workspace();
    // Fourteen brief “sentences” keep the test short.
    const files = Array.from({ length: 14 }, (_, index) => `s${index}.wav`);
    for (const [index, file] of files.entries())
      w.writeWav(
        `audio/${file}`,
        await loadBundledAudio(`digit-${index < 10 ? 'it' : 'fr'}-${index % 10}`),
      );
    w.write(
      'list.csv',
      `\uFEFFfile;text;keywords\r\n${files.map((file, index) => `${file};Müller says w${index};Müller w${index}\r\n`).join('')}`,
    );

    const page = await app.open('test?lambda=auto', tapSound);
    await click(page, 'New study');
    await fill(page, 'Step', -2);
    await waitForText(page, 'Step: -2 is too low');
    for (const [name, value] of Object.entries({
      Step: 2,
      Trials: 6,
      'Average from': 2,
      'First SNR': -2,
      Practice: 0,
      'In quiet': 0,
      Task: 'sentences',
    }))
      await fill(page, name, value);

    await chooseFiles(page, 'Choose the sentence table', [w.path('list.csv')]);
    await waitForText(page, /Columns used: file from “file”.*Audio is missing: s0.wav/);
    await chooseFiles(
      page,
      'Choose the audio files',
      files.map((file) => w.path(`audio/${file}`)),
    );
    await waitForText(page, '14 of 14 files found');
    expect(await accessibilityFaults(page, 'test-protocol')).toEqual([]);
    await click(page, 'Save the study');
    await fill(page, 'Listener’s code', 'AB');
    await click(page, 'Start the session');
    await click(page, 'Begin');
    await click(page, 'Play the example');
    await control(page, 'Play the bursts');
    expect(await accessibilityFaults(page, 'test-headphones')).toEqual([]);
    await click(page, 'Play the bursts');
    for (let round = 1; round <= 6; round++) {
      await waitForText(page, `Round ${round} of 6 1`);
      await click(page, `Burst ${await oddBurst(page)}`);
    }
    await click(page, 'Continue');

    const odd = ['he said "no, thanks"', '=1+1', '<b>', '007'];
    const typed: string[] = [];
    let halfHeard = '';
    let played = { rateHz: 0, samples: [0] };
    for (let index = 1; index <= 12; index++) {
      if (index === 7) await click(page, 'Continue');
      if (index === 9) {
        await expect
          .poll(async () => (await storedSession(page)).playing?.trial, { timeout: 20_000 })
          .toBe(3);
        halfHeard = await spokenText(page);
        await page.reload();
        await control(page, 'Continue');
        expect((await storedSession(page)).trials).toHaveLength(8);
        await click(page, 'Continue');
      }
      // In trial 2, Enter is still held from the answer before, past the end of the sound.
      const field = await control(page, 'The sentence');
      if (index === 2) for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
      await page.keyboard.up('Enter');
      expect(`${await textOf(page)} ${await page.title()} ${page.url()}`).not.toMatch(
        /ACE|NMF|λ|lambda|SNR|dB|Müller/,
      );
      if (index === 10)
        played = await page.evaluate(() => ({
          rateHz: (window as any).played.sampleRate,
          samples: [...(window as any).played.getChannelData(0)],
        }));

      typed.push(index % 2 === 0 ? (odd.shift() ?? '') : await spokenText(page));
      await field.type(typed.at(-1)!);
      if (index === 1) await page.keyboard.down('Enter');
      else await (await control(page, 'Submit')).click({ count: 2 });
    }
    await click(page, 'Show the results');
    await waitForText(page, /gave the same SRT as ACE.*can detect a true difference/);
    expect(await textOf(page)).toContain('locked');

    const zip = unzipSync((await downloadOf(page, () => click(page, 'Download everything'))).bytes);
    const rows = readCsv(zip['trials.csv'], 'trials.csv', {
      required: ['track', 'trial', 'snr_db', 'answer', 'text'],
    }).map(({ cells }) => cells);
    expect(rows.map(({ track, trial, snr_db }) => `${track}.${trial} ${snr_db}`)).toEqual(
      [1, 2].flatMap((track) =>
        [1, 2, 3, 4, 5, 6].map((trial) => `${track}.${trial} ${trial % 2 ? -2 : -4}`),
      ),
    );
    expect(rows.map(({ answer }) => answer)).toEqual(typed);
    expect(new Set([halfHeard, ...rows.map(({ text }) => text)]).size).toBe(13);
    expect(sessionFile.read(zip['session.json'], 'x')).toMatchObject({
      breaks: [{ reason: 'reopened', afterTrials: 8 }],
      headphoneCheck: { right: 6, passed: true },
    });

    w.write('session.json', zip['session.json']);
    await w.run(
      `study render session.json --trial 10 --audio audio --sample-rate ${played.rateHz} -o ten.wav`,
    );
    const [again] = (await w.readAudio('ten.wav')).channels;
    expect(again).toHaveLength(played.samples.length);
    expect(peak(again)).toBeGreaterThan(0.1);
    expect(peak(again.map((sample, n) => sample - played.samples[n]))).toBeLessThan(1e-5);
  });

  it('starts the quick test in two clicks, and stops for a failed save and for a second tab', async () => {
    const page = await app.open('test', tapSound);
    expect(await accessibilityFaults(page, 'test-home')).toEqual([]);
    await click(page, 'Start the quick test');
    await click(page, 'Begin');
    await control(page, 'The three digits');
    expect(await accessibilityFaults(page, 'test-keypad')).toEqual([]);
    for (const digit of (await spokenText(page)).split(' ')) await click(page, digit);
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        IDBObjectStore.prototype.put = put;
        throw new DOMException('The disk is full', 'QuotaExceededError');
      };
    });
    await click(page, 'Submit');
    await waitForText(page, /The test has stopped.*The disk is full/);
    await click(page, 'Download the session');
    const rescued = await downloadOf(page, () => click(page, 'Download and record'));
    expect(sessionFile.read(rescued.bytes, 'x').trials).toMatchObject([
      { marks: [true, true, true] },
    ]);
    await click(page, 'Try again');
    await control(page, 'Continue');

    const other = await app.open('test');
    await click(other, 'Open Quick test:');
    await click(other, 'Resume');
    await control(other, 'Continue');
    const taken = await storedSession(other);
    await page.bringToFront();
    await waitForText(page, 'was continued in another tab');
    expect(await page.evaluate('probes.visible("button:focus").length')).toBe(0);
    expect(await storedSession(page)).toEqual(taken);
    expect(taken.trials).toHaveLength(1);
  });

  it('pools imported sessions, and deletes one only when that is confirmed', async () => {
    const w = workspace();
    const names = [1, 2, 3, 4].map((n) => {
      w.write(
        `${n}.json`,
        sessionFile.write(sit(begin(protocolWith(), n), logistic([n - 3, n - 6], n))),
      );
      return w.path(`${n}.json`);
    });
    w.write('4.zip', zipSync({ 'session.json': readFileSync(names[3]) }));
    const page = await app.open('test');
    await chooseFiles(page, 'Import sessions', [...names.slice(0, 3), names[0], w.path('4.zip')]);
    await waitForText(page, /Holm p NMF 4 −[23]\./);
    expect(await accessibilityFaults(page, 'test-results')).toEqual([]);
    const figure = await downloadOf(page, () => click(page, 'Download SRT by condition as SVG'));
    expect(strFromU8(figure.bytes)).toContain('SRT (dB)');
    for (const [choice, pairs] of [
      ['Keep it', 4],
      ['Delete for good', 3],
    ] as const) {
      await click(page, 'Delete session 2 of L2');
      await click(page, choice);
      await waitForText(page, `Holm p NMF ${pairs} `);
    }
  });

  it('resumes a session that 0.1.0 left in the browser, and says what differs', async () => {
    const file = readFileSync('test/fixtures/session-v1-unfinished.json', 'utf8');
    const page = await app.open('test', tapSound);
    await waitForText(page, 'There are no studies yet');
    await page.evaluate(async (text) => {
      const { id, revision, protocol } = JSON.parse(text);
      const request = indexedDB.open('basilar-studies');
      await new Promise((resolve) => (request.onsuccess = resolve));
      const transaction = request.result.transaction(['studies', 'sessions'], 'readwrite');
      transaction.objectStore('studies').put({
        id: 'old',
        recordings: new Map(),
        dictionaries: [],
        file: JSON.stringify({ format: 'basilar-protocol', version: 1, ...protocol }),
      });
      transaction.objectStore('sessions').put({ id, studyId: 'old', revision, file: text });
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }, file);
    await page.reload();
    await click(page, 'Open Begun');
    await waitForText(page, /has trials from Basilar 0\.1\.0.*sounds different for sparse NMF/);
    expect(await accessibilityFaults(page, 'test-earlier-version')).toEqual([]);
    await click(page, 'Resume');
    await click(page, 'Continue');
    await control(page, 'The three digits');
    expect(await spokenText(page)).toBe('1 8 0');
    for (const name of ['1', '8', '0', 'Submit', 'Leave the test']) await click(page, name);
    for (const name of ['Unblind', 'Show and record']) await click(page, name);
    await waitForText(page, /presented by versions of Basilar that sound different/);
    await click(page, 'Make a copy');
    await waitForText(
      page,
      /Babble of version 0\.1.*contains the voice that speaks the French digits/,
    );
    expect(await accessibilityFaults(page, 'test-retired-masker')).toEqual([]);
  });

  it('gives two attempts at the headphone check, whatever is reloaded', async () => {
    const w = workspace();
    const failing = Array.from({ length: 11 }).reduce<Session>(
      (each) => withHeadphoneAnswer(each, false, NOW),
      begin(protocolWith()),
    );
    w.write('s.json', sessionFile.write(failing));
    const page = await app.open('test', tapSound);
    await chooseFiles(page, 'Import sessions', [w.path('s.json')]);
    await click(page, 'Resume');
    await waitForText(page, 'Attempt 2 of 2. Round 6 of 6');
    await click(page, 'Play the bursts');
    await click(page, 'Burst 1');
    await control(page, 'Take the test anyway');
    await expect
      .poll(async () => (await storedSession(page)).headphoneAttempts[1].marks)
      .toHaveLength(6);
    await page.reload();
    await click(page, 'Take the test anyway');
    await control(page, 'Continue');
    expect((await storedSession(page)).headphoneCheck?.passed).toBe(false);
  });
});
