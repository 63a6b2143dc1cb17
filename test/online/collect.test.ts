import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { request } from 'node:http';
import { zipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { Sender } from '../../src/browser/online/sender.ts';
import { siteFile } from '../../src/formats/online/site-file.ts';
import { sessionFile } from '../../src/formats/study/files.ts';
import { begin, logistic, protocolWith, sit } from '../study/support.ts';
import { CLI_PATH, workspace } from '../support/cli.ts';

const protocol = protocolWith();
const sessionText = (participant: number, own = protocol) =>
  sessionFile.write(sit(begin(own, participant), logistic([-8, -10], participant)));

/** A site as the collector sees it, without the app's code. */
function withSite() {
  const w = workspace();
  const parts = { recordings: [], dictionaries: [], ownFiles: [] };
  const paths = ['index.html', 'study.json'];
  w.write('site/index.html', 'the page');
  w.write('site/study.json', siteFile.write({ experiment: 'exp', protocol, ...parts, paths }));

  /** `prefix` is a program that runs the command. */
  async function collect(flags = '--port 0', prefix: string[] = []) {
    const args = [process.execPath, CLI_PATH, ...`study collect site -o data ${flags}`.split(' ')];
    const [program, ...rest] = [...prefix, ...args];
    const child = spawn(program, rest, { cwd: w.folder });
    onTestFinished(() => void child.kill());
    let said = '';
    child.stderr.on('data', (text) => (said += text));
    const url = String(await once(child.stdout, 'data')).trim();
    const post = async (call: string, fields: object | string = {}) => {
      const response = await fetch(`${url}api/${call}/`, {
        method: 'POST',
        headers: { 'Content-Type': 'application/json' },
        body:
          typeof fields === 'string' ? fields : JSON.stringify({ experimentID: 'exp', ...fields }),
      });
      const { error, condition } = await response.json();
      return [response.status, error ?? condition];
    };
    return { child, url, post, said: () => said };
  }
  const kept = () => fs.readdirSync(w.path('data')).filter((name) => !name.startsWith('.'));
  return { ...w, collect, kept };
}

test('it answers as DataPipe does, and keeps only sessions of its protocol', async () => {
  const w = withSite();
  const { post, url, said } = await w.collect();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect([await post('condition'), await post('condition')]).toEqual([
    [200, 0],
    [200, 1],
  ]);
  const data = sessionText(1);
  const filename = 'a.json';
  expect(await post('data', { filename, data })).toEqual([201, undefined]);
  const refused: [object | string, string][] = [
    [{ filename, data: sessionText(2) }, 'OSF_FILE_EXISTS'],
    [{ filename }, 'MISSING_PARAMETER'],
    [{ filename: ['b.json'], data }, 'MISSING_PARAMETER'],
    [{ filename, data, experimentID: 'other' }, 'EXPERIMENT_NOT_FOUND'],
    ['{"broken', 'INVALID_DATA'],
    ...['../b.json', '..\\b.json', '.b.json', w.path('b.json'), 'b\0', 'b'.repeat(300)].map(
      (name): [object, string] => [{ filename: name, data }, 'INVALID_DATA'],
    ),
    ...[
      'text',
      data.slice(0, -20),
      sessionText(1, protocolWith({ seed: 2 })),
      sessionText(1, protocolWith({ name: 'Pilot' })),
    ].map((text): [object, string] => [{ filename: 'b.json', data: text }, 'INVALID_DATA']),
  ];
  for (const [fields, code] of refused) expect(await post('data', fields)).toEqual([400, code]);
  expect(w.kept()).toEqual(['a.json']);
  expect(w.readText('data/a.json')).toBe(data);
  expect(said()).not.toContain('127.0.0.1');

  const preflight = await fetch(`${url}api/data/`, { method: 'OPTIONS' });
  expect(preflight.headers.get('access-control-allow-origin')).toBe('*');
  const files = w.list().filter((name) => /^data.*(json|\d)$/.test(name));
  expect(files).toHaveLength(3);
  w.write(
    'data.zip',
    zipSync(Object.fromEntries(files.map((name) => [name, fs.readFileSync(w.path(name))]))),
  );
  expect(await w.run('study analyse data data.zip')).toMatchObject({ code: 0, stderr: '' });
});

test('it takes the names that people choose, and JSON that is not declared as such', async () => {
  const w = withSite();
  const { post, url } = await w.collect();
  const data = sessionText(1);
  for (const filename of ['P01 (1).json', "-o'b+Zoe\u0308@lab,#2", '12:00.json', '12%3a00.json'])
    expect(await post('data', { filename, data })).toEqual([201, undefined]);
  expect(w.kept().sort()).toEqual([
    "-o'b+Zoe\u0308@lab,#2.json",
    '12%253a00.json',
    '12%3a00.json',
    'P01 (1).json',
  ]);
  const plain = await fetch(`${url}api/condition/`, {
    method: 'POST',
    body: '{"experimentID":"exp"}',
  });
  expect(await plain.json()).toMatchObject({ condition: 0 });
});

test('it serves what was published, and never data', async () => {
  const w = withSite();
  const { post, url } = await w.collect();
  await post('data', { filename: 'a.json', data: sessionText(1) });
  fs.symlinkSync(w.path('data'), w.path('site/data'), 'junction');
  expect(await (await fetch(`${url}?PROLIFIC_PID=1`)).text()).toBe('the page');
  for (const path of [
    'data/a.json',
    'a.json',
    '..%2fdata/a.json',
    'api/data/',
    'api/data/a.json',
    '%',
  ])
    expect([path, (await fetch(url + path)).status]).toEqual([path, 404]);
});

test('it refuses a folder inside the site, another study’s folder, and a folder that is no site', async () => {
  const w = withSite();
  fs.symlinkSync(w.path('site'), w.path('link'), 'junction');
  w.write('pilot/a.json', sessionText(1, protocolWith({ seed: 2 })));
  for (const [args, cause] of [
    ['site -o site', 'is inside'],
    ['site -o link/new/data', 'is inside'],
    ['site -o pilot', 'in its seed'],
    ['pilot -o data', 'not a published study'],
  ])
    expect(await w.run(`study collect ${args} --port 0`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
});

test('its limits on size, total and rate refuse', async () => {
  const w = withSite();
  const { post, url } = await w.collect('--port 0 --most-mb 1');
  // Neither body ends, so the answer cannot have waited for that.
  for (const isDeclared of [true, false]) {
    const headers = {
      'Content-Type': 'application/json',
      ...(isDeclared && { 'Content-Length': 11e6 }),
    };
    const huge = request(`${url}api/data/`, { method: 'POST', headers });
    huge.write(' '.repeat(isDeclared ? 1 : 11e6));
    expect((await once(huge, 'response'))[0].statusCode).toBe(413);
    huge.destroy();
  }

  const data = sessionText(1).padEnd(4e5);
  const answers = await Promise.all(
    ['a', 'b', 'c'].map(async (filename) => (await post('data', { filename, data }))[1]),
  );
  expect(answers.filter(Boolean)).toEqual(['SESSION_LIMIT_REACHED']);
  expect(await post('data', { filename: w.kept()[0], data })).toEqual([400, 'OSF_FILE_EXISTS']);

  let calls = 6;
  while (calls < 2100 && (await post('data'))[0] === 400) calls++;
  expect(calls).toBe(2000);
  expect(await post('condition')).toEqual([429, 'TOO_MANY_CALLS']);
});

test.skipIf(process.platform === 'win32')(
  'a write that the disk cuts short gets no acknowledgement, and leaves nothing',
  async () => {
    const w = withSite();
    const { post } = await w.collect('--port 0', ['sh', '-c', 'ulimit -f 1 && exec "$@"', 'sh']);
    const call = { filename: 'a.json', data: sessionText(1) };
    expect(await post('data', call)).toEqual([500, 'DATA_PERSIST_ERROR']);
    expect(w.list().filter((name) => /^data.*(json|drafts.)/.test(name))).toEqual([]);
  },
);

test('two collectors on one folder give no number twice, and one name once', async () => {
  const w = withSite();
  const both = [await w.collect(), await w.collect()];
  const twenty = Array.from({ length: 20 }, (_, at) => at);
  const numbers = await Promise.all(twenty.map((at) => both[at % 2].post('condition')));
  expect(new Set(numbers.map(([, number]) => number)).size).toBe(20);
  const answers = await Promise.all(
    twenty.map((at) =>
      both[at % 2].post('data', { filename: 'a.json', data: sessionText(at + 1) }),
    ),
  );
  const winners = twenty.filter((at) => answers[at][0] === 201);
  expect(winners.map((at) => sessionText(at + 1))).toEqual([w.readText('data/a.json')]);
});

test('200 participants at once, with kill -9 twice: no acknowledged session is lost, and no number is given twice', async () => {
  const w = withSite();
  let collector = await w.collect();
  const { url } = collector;
  const senders = Array.from({ length: 200 }, () => new Sender(new URL(url), 'exp'));
  const [numbers, acknowledged]: [number[], string[]] = [[], []];
  const waitingAtKills: number[] = [];
  const restart = async () => {
    waitingAtKills.push(200 - acknowledged.length);
    collector.child.kill('SIGKILL');
    await once(collector.child, 'exit');
    const onDisk = w.kept().map((name) => w.readText(`data/${name}`));
    expect(onDisk).toEqual(expect.arrayContaining(acknowledged));
    collector = await w.collect(`--port ${new URL(url).port}`);
    for (const sender of senders) sender.retryNow();
  };
  await Promise.all(
    senders.map(async (sender) => {
      const participant = await sender.takeParticipantNumber();
      const first = numbers.push(participant) === 20 && restart();
      const text = sessionText(participant);
      await sender.send('session', text);
      await Promise.all([first, acknowledged.push(text) === 100 && restart()]);
    }),
  );
  expect(waitingAtKills).toEqual([expect.toSatisfy((count) => count > 150), 100]);
  expect(new Set(numbers).size).toBe(200);
  expect(
    w
      .kept()
      .map((name) => w.readText(`data/${name}`))
      .sort(),
  ).toEqual(acknowledged.sort());
  const { code, stdout, stderr } = await w.run('study analyse data --json');
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('"n": 200');
}, 180_000);
