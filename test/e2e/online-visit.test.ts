// A participant's visit to a published study.
import { readFileSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { readCsv } from '../../src/formats/csv.ts';
import { sessionFile } from '../../src/formats/study/files.ts';
import { loadBundledDictionaries } from '../../src/nmf/bundled.ts';
import { dictionaryFile } from '../../src/formats/dictionary-file.ts';
import { paperStudy } from '../../src/study/presets.ts';
import { begin as started, protocolWith } from '../study/support.ts';
import {
  accessibilityFaults,
  chooseFiles,
  click,
  control,
  downloadOf,
  textOf,
  waitForText,
  IS_FIREFOX,
} from '../support/app.ts';
import { startDataPipe } from '../support/datapipe.ts';
import {
  awaitTrial,
  lab,
  ONE_TRIAL,
  openLink,
  press,
  siteIn,
  tabTo,
  typeAnswer,
  visitsIn,
} from '../support/online-study.ts';
import { blockStorage } from '../support/page-faults.ts';
import { sharedApp } from '../support/shared-app.ts';
import { readSamples } from '../support/signals.ts';
import { sofaBytes } from '../support/sofa.ts';
import { importSessions, oddBurst } from '../support/study-page.ts';

const app = sharedApp();

async function begin(page: Page) {
  await press(page, 'I agree to take part');
  await press(page, 'Begin');
}

async function answer(page: Page, index = 0) {
  await typeAnswer(page, 'The three digits', (await awaitTrial(page, index)).ideal);
}

describe('a published study', () => {
  it('asks for consent and answers, sends to DataPipe alone, and ends at its completion address', async () => {
    const [w, pipe] = [lab(), await startDataPipe()];
    const { url } = await w.host();
    const questions = [
      { name: 'age', text: 'Age <i>in years</i>', kind: 'number', required: true },
      { name: 'aids', text: 'Hearing aids?', kind: 'choice', choices: ['No', 'Yes'] },
      { name: 'notes', text: 'Anything else?' },
    ];
    w.write('consent.txt', 'We are <b>a lab</b>.\n\nYou may stop.');
    w.write('done.html', '<p>Back at the recruiter</p>');
    await w.publish(
      { ...ONE_TRIAL, online: { questions } },
      `--send-to ${pipe.url} --consent consent.txt --id-parameter id --completion-url ${url}done.html?code={id}`,
    );
    const link = `${url}site/?id=..%2FAb&sendTo=${url}&completionUrl=${url}`;
    const page = await openLink(app, link);
    await waitForText(page, 'We are <b>a lab</b>. You may stop.');
    expect(await accessibilityFaults(page, 'online-consent')).toEqual([]);
    await press(page, 'I do not agree');
    await waitForText(page, 'Nothing was sent or stored');
    expect(pipe.calls).toEqual([]);
    const stored = async () => [
      localStorage.length,
      sessionStorage.length,
      document.cookie,
      await indexedDB.databases(),
    ];
    expect(await page.evaluate(stored)).toEqual([0, 0, '', []]);

    // DataPipe's default validation refuses before any work is done, and costs no second number.
    pipe.requiredFields = ['trial_type'];
    await page.reload();
    await press(page, 'I agree to take part');
    await waitForText(page, 'INVALID_DATA');
    pipe.requiredFields = ['protocol'];
    await page.reload();
    await press(page, 'Continue');
    expect(await accessibilityFaults(page, 'online-questions')).toEqual([]);
    await tabTo(page, 'Age <i>in years</i>');
    await page.keyboard.type('34');
    await tabTo(page, 'No');
    await page.keyboard.press('ArrowDown');
    await tabTo(page, 'Anything else?');
    await page.keyboard.type('=1+1\n');
    await control(page, 'Begin');
    expect(await accessibilityFaults(page, 'online-level')).toEqual([]);
    await press(page, 'Begin');

    pipe.answer = [400, { error: 'OSF_UPLOAD_ERROR' }];
    await answer(page);
    await waitForText(page, 'OSF_UPLOAD_ERROR');
    expect(await accessibilityFaults(page, 'online-unsent')).toEqual([]);
    expect(await textOf(page)).not.toContain('Continue to');
    const saved = await downloadOf(page, () => press(page, 'Save my answers as a file'));
    Object.assign(pipe, { answer: undefined, answersToLose: 1 });
    await page.reload();
    await waitForText(page, 'You have finished');
    await page.waitForFunction(() => location.href.endsWith('/done.html?code=..%2FAb'));
    expect(pipe.numbersGiven).toBe(1);
    expect([...pipe.files.keys()]).toEqual([
      expect.stringMatching(/^session-1-start-[\da-f]{32}\.json$/),
      saved.name,
    ]);

    const calls = pipe.calls.length;
    await page.goto(link);
    await waitForText(page, 'already completed');
    expect(await accessibilityFaults(page, 'online-done')).toEqual([]);
    expect([pipe.calls.length, await visitsIn(page)]).toEqual([calls, []]);
    const blocked = await page.evaluate(
      (other) =>
        fetch(other, { mode: 'no-cors' }).then(
          () => false,
          () => true,
        ),
      (await w.host()).url,
    );
    expect(blocked).toBe(true);
    await expect.poll(() => app.errors.join()).toContain('connect-src blocked');
    app.errors.length = 0;

    for (const [name, text] of pipe.files) w.write(`osf/${name}`, text);
    await w.study('analyse osf -o results');
    const required = ['listener', 'question_age', 'question_aids', 'question_notes'];
    const rows = readCsv(w.readText('results/sessions.csv'), 'sessions.csv', { required });
    expect(rows.map(({ cells }) => cells)).toMatchObject([
      { listener: '../Ab', question_age: '34', question_aids: 'Yes', question_notes: '=1+1' },
    ]);
    expect(w.readText('results/sessions.csv')).toContain("'=1+1");
  });

  it('keeps tabs, people and studies apart, and counts those who stop early', async () => {
    const w = lab();
    await w.publish(ONE_TRIAL);
    // Plain http on a name that is not this computer's, as on a lab's network.
    const url = (await w.collect()).url.replace('127.0.0.1', 'lab.test');
    const second = await openLink(app, `${url}?PROLIFIC_PID=ab`);
    await waitForText(second, 'without encryption');
    const first = await openLink(app, `${url}?PROLIFIC_PID=ab`);
    await press(first, 'I agree to take part');
    await control(first, 'Begin');
    await second.bringToFront();
    await begin(second);
    await answer(second);
    await waitForText(second, 'You have finished');
    await first.bringToFront();
    await control(first, 'Continue here instead');
    expect(await textOf(first)).not.toContain('Save my answers');

    const other = await openLink(app, `${url}?PROLIFIC_PID=AB`);
    await begin(other);
    await answer(other);
    await waitForText(other, 'You have finished');

    const anonymous = await openLink(app, url);
    await press(anonymous, 'I agree to take part');
    await press(anonymous, 'Leave the test');
    await waitForText(anonymous, 'have not been sent');
    const next = await openLink(app, `${url}?PROLIFIC_PID={{%PROLIFIC_PID%}}`);
    await control(next, 'Continue my test');
    expect(await accessibilityFaults(next, 'online-who')).toEqual([]);
    await press(next, 'I am someone else');
    await press(next, 'I agree to take part');
    await control(next, 'Begin');
    await next.reload();
    await press(next, 'Begin');
    await answer(next);
    await waitForText(next, 'You have finished');

    expect(
      w.collected().map(({ participant, trials }) => `${participant}:${trials.length}`),
    ).toEqual(['1:1', '1:0', '2:1', '2:0', '3:0', '4:1', '4:0']);
    const { stdout } = await w.study('analyse data -o results');
    expect(stdout).toContain('Of 4 participants who began the study online, 1 stopped early');
    expect(stdout).not.toContain('as one listener');
    expect(w.readText('results/methods.txt')).toContain(
      'Of 4 participants who began the study online, 1 stopped early',
    );

    // Firefox's driver cannot choose a folder.
    if (IS_FIREFOX) return;
    const page = await app.open('test');
    await chooseFiles(page, 'Import a folder', [w.path('site')]);
    await waitForText(page, 'contains no sessions');
    w.write('data/notes.txt', 'Not a session.');
    await chooseFiles(page, 'Import a folder', [w.path('data')]);
    await waitForText(page, 'Of 4 participants who began the study online, 1 stopped early');
  });

  it('runs where the browser stores nothing, and says so', async () => {
    const w = lab();
    await w.publish(ONE_TRIAL);
    const page = await openLink(app, (await w.collect()).url);
    await waitForText(page, 'I agree to take part');
    await blockStorage(page);
    await page.reload();
    await begin(page);
    await waitForText(page, 'Do not reload');
    await typeAnswer(page, 'The three digits', '123');
    await waitForText(page, 'You have finished');
    expect(w.collected()[0].trials).toMatchObject([{ answer: '123' }]);
  });

  it('is not mixed with another study on its origin', async () => {
    const [w, pipe] = [lab(), await startDataPipe()];
    await w.publish(ONE_TRIAL, `--send-to ${pipe.url}`, 'a');
    await w.publish({ ...ONE_TRIAL, seed: 2 }, `--send-to ${pipe.url}`, 'b');
    const { url } = await w.host();
    for (const site of ['a', 'b'])
      await begin(await openLink(app, `${url}${site}/?PROLIFIC_PID=1`));
    const sessions = [...pipe.files].map(([name, text]) => sessionFile.read(text, name));
    expect(sessions.map(({ protocol }) => protocol.seed)).toEqual([1, 2]);
  });

  it('of digits loads under 2 MB before its first trial, and holds nothing of the researcher’s pages', async () => {
    const [w, pipe] = [lab(), await startDataPipe()];
    const { stderr } = await w.publish(paperStudy(), `--send-to ${pipe.url}`);
    expect(stderr).toMatch(/correct answers[^]*no consent text/);
    const { url, served } = await w.host();
    const page = await openLink(app, `${url}site/`);
    await begin(page);
    await press(page, 'Play the example');
    await press(page, 'Play the bursts');
    for (let round = 1; round <= 6; round++) {
      await waitForText(page, `Round ${round} of 6 1`);
      await press(page, `Burst ${await oddBurst(page)}`);
    }
    await awaitTrial(page, 0);
    const bytes = [...served.values()].reduce((sum, each) => sum + each);
    console.info(`A digit study loads ${bytes} bytes.`);
    expect(bytes).toBeGreaterThan(1e6);
    expect(bytes).toBeLessThan(2e6);

    const site = siteIn(w);
    const unasked = Object.keys(site).filter(
      (path) => !served.has(`/site/${path}`) && path !== 'third-party-notices.txt',
    );
    expect(unasked.reduce((sum, path) => sum + site[path].length, 0)).toBeLessThan(1e5);
    const code = Object.entries(site).flatMap(([path, file]) =>
      path.endsWith('.js') ? String(file) : [],
    );
    for (const words of [
      'Show the results',
      'Delete the study',
      'Download the session',
      'getUserMedia',
    ])
      expect(
        code.some((text) => text.includes(words)),
        words,
      ).toBe(false);
  });

  async function loadsUnder2Mb(condition: object) {
    const w = lab();
    await w.publish({ ...ONE_TRIAL, conditions: [{ name: 'A', settings: {}, ...condition }] });
    const page = await openLink(app, (await w.collect()).url);
    await begin(page);
    await awaitTrial(page, 0);
    const bytes = await page.evaluate(() =>
      (performance.getEntries() as { transferSize?: number }[]).reduce(
        (sum, { transferSize = 0 }) => sum + transferSize,
        0,
      ),
    );
    console.info(`With ${JSON.stringify(condition)}, the collector sends ${bytes} bytes.`);
    expect(bytes).toBeGreaterThan(1e6);
    expect(bytes).toBeLessThan(2e6);
  }

  it('of digits in a scene loads under 2 MB from the collector', () =>
    loadsUnder2Mb({ scene: {} }));

  it.fails('of digits with the neural strategy loads under 2 MB from the collector', () =>
    loadsUnder2Mb({ settings: { strategy: 'neural' } }),
  );

  it('carries own strategies, dictionaries, maskers, scenes and weights, and sheds them when published again', async () => {
    const w = lab();
    w.write('head.sofa', await sofaBytes());
    w.write('own.js', readFileSync('examples/onset-enhancer.js'));
    const { noises } = await loadBundledDictionaries();
    w.write('mine.json', dictionaryFile.write({ ...noises[0], name: 'mine' }));
    w.writeWav('rain.wav', await readSamples('assets/audio/noise-rain.flac'));
    const maskers = [
      { sound: 'noise', place: { azimuthDeg: 90 } },
      { sound: 'two-talkers', place: { azimuthDeg: -90 } },
    ];
    const conditions = [
      {
        name: 'Own',
        settings: { strategy: 'own.js', 'own.boostDb': 9 },
        scene: { head: 'head.sofa', maskers },
      },
      { name: 'Dictionary', settings: { strategy: 'dictionary-nmf', noiseDictionary: 'mine' } },
      { name: 'Neural', settings: { strategy: 'neural' }, scene: { maskers } },
    ];
    const protocol = { ...ONE_TRIAL, conditions, masker: { source: 'own', name: 'rain.wav' } };
    const { stderr } = await w.publish(protocol, '--strategy own.js --dictionary mine.json');
    expect(stderr).toMatch(/rain\.wav[^]*mine[^]*own\.js/);
    const collector = await w.collect();
    const page = await openLink(app, collector.url);
    await press(page, 'I agree to take part');
    await control(page, 'Begin');
    await collector.kill();
    await press(page, 'Begin');
    for (const index of conditions.keys()) await answer(page, index);
    await waitForText(page, 'Sending your answers');

    await w.publish(ONE_TRIAL, '--force');
    expect(Object.keys(siteIn(w)).filter((path) => /\.bin$|safetensors|talker/.test(path))).toEqual(
      [],
    );
  });
});

it('tells someone who failed the headphone check that the protocol excludes them', async () => {
  const session = started(protocolWith({ exclude: { failedHeadphoneCheck: true } }));
  const failed = { startedAt: session.startedAt, marks: Array(6).fill(false) };
  const page = await app.open('test');
  await importSessions(page, {
    ...session,
    id: 'failed',
    level: { volumeDb: -12 },
    headphoneAttempts: [failed, failed],
  });
  await click(page, 'Resume');
  await waitForText(page, 'will not use your answers');
});
