// Installs the package as a user would, outside the checkout, and uses every part of it.
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import puppeteer from 'puppeteer-core';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CHROME_FLAGS, findChrome } from '../../scripts/find-chrome.ts';
import { Simulator } from '../../src/chain/simulator.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'basilar-install-')));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

const shell = (command: string, cwd: string) =>
  execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });
const filesIn = (folder: string) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.statSync(join(folder, name)).isFile());

/** Each command line, with a file that it must write or words that it must print. */
const COMMANDS: [string, string | RegExp][] = [
  ['process speech -o processed --jobs 2 --export stages.npz --plot plots.png', 'plots/a.png'],
  ['process speech.flac -o command.wav --strategy dictionary-nmf', 'command.wav'],
  ['vocode stages/a.npz --from selected -o vocoded.wav', 'vocoded.wav'],
  ['process speech.flac -o neural.wav --strategy neural', 'neural.wav'],
  ['room -o room.wav --azimuth 45 --rt60 0.6', 'room.wav'],
  ['mix speech.flac talker-2 --snr 0 --noise-azimuth 90 -o scene.wav', 'scene.wav'],
  ['pipe', /^$/],
  ['mix speech.flac babble --snr 5 -o noisy.wav', 'noisy.wav'],
  ['score speech.flac noisy.wav --json', /"stoi": 0\.\d/],
  ['sweep --speech speech --snr 5 --lambda 0.1,0.2 -o sweep', 'sweep/report.html'],
  ['strategy check node_modules/basilar/examples/onset-enhancer.js', /Allocation/],
  [
    'sweep --speech speech --snr 5 --strategy node_modules/basilar/examples/spaced-maxima.js --vary penaltyDb=3,9 --jobs 2 -o own',
    'own/rows.csv',
  ],
  ['enhance noisy.wav -o enhanced.wav', 'enhanced.wav'],
  ['dictionary train noises/rain.flac --atoms 4 -o rain.json', 'rain.json'],
  ['dictionary affinity rain.json rain.json --json', /"cosine"/],
  ['dictionary select rain.json', /rain/],
  [
    'dictionary evaluate --speech speech --noises noises --atoms 4 -o evaluation',
    'evaluation/report.html',
  ],
  ['study ready', /vowels/],
  ['study simulate --tracks 50 --json', /"biasDb"/],
  ['study analyse fixtures/session-v1.json -o analysis', 'analysis/report.html'],
  ['study render fixtures/protocol-v1.json --trial 1 --snr 0 -o trial.wav', 'trial.wav'],
  ['study publish fixtures/protocol-v1.json --experiment test -o site', 'site/study.json'],
];

const SOURCES = {
  'a packed tarball': () => {
    shell(`npm pack --ignore-scripts --pack-destination "${scratch}"`, ROOT);
    return join(
      scratch,
      fs.readdirSync(scratch).find((name) => name.endsWith('.tgz'))!,
    );
  },
  // A repository of the working tree, so that changes are tested before they are committed.
  'a git URL': () => {
    const repository = join(scratch, 'repository');
    for (const name of shell('git ls-files -z --cached --others --exclude-standard', ROOT).split(
      '\0',
    )) {
      if (name && fs.existsSync(join(ROOT, name)))
        fs.cpSync(join(ROOT, name), join(repository, name));
    }
    const identity = '-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false';
    shell(`git init -q && git add -A && git ${identity} commit -qm test`, repository);
    return `git+${pathToFileURL(repository).href}`;
  },
};

async function openPage(url: string) {
  const browser = await puppeteer.launch({
    executablePath: await findChrome(),
    args: CHROME_FLAGS,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url);
  return page;
}

describe.each(Object.entries(SOURCES))('installed from %s', (source, specifier) => {
  const project = join(scratch, `project with ${source}`);
  const command = join(project, 'node_modules/.bin/basilar');
  const basilar = (args: string) => shell(`"${command}" ${args}`, project);

  beforeAll(() => {
    const copy = (from: string, to: string) =>
      fs.cpSync(join(ROOT, from), join(project, to), { recursive: true });
    copy('test/install/consumer', '.');
    copy('test/fixtures', 'fixtures');
    copy('assets/audio/sentence-librivox-0880.flac', 'speech.flac');
    for (const [name, id] of Object.entries({ a: '0870', b: '0890', c: '0920', d: '0930' }))
      copy(`assets/audio/sentence-librivox-${id}.flac`, `speech/${name}.flac`);
    for (const name of ['rain', 'wind', 'traffic'])
      copy(`assets/audio/noise-${name}.flac`, `noises/${name}.flac`);
    fs.writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    shell(`npm install --no-audit --no-fund --prefer-offline "${specifier()}"`, project);
  });

  test.each(COMMANDS)('basilar %s', (args, expected) => {
    const printed = basilar(args);
    if (expected instanceof RegExp) expect(printed).toMatch(expected);
    else expect(fs.statSync(join(project, expected)).size).toBeGreaterThan(1000);
  });

  test('those, with the two servers, are all the commands', () => {
    const leavesOf = (parent: string): string[] => {
      const listed = basilar(`${parent} --help`)
        .split('\nCommands:\n')[1]
        ?.match(/^ {2}(?!help)[a-z]+/gm);
      return listed?.flatMap((name) => leavesOf(`${parent} ${name.trim()}`.trim())) ?? [parent];
    };
    expect(
      leavesOf('').filter((leaf) => !COMMANDS.some(([args]) => args.startsWith(leaf))),
    ).toEqual(['serve', 'study collect']);
  });

  test('basilar study collect serves the published site, and keeps what it sends', async () => {
    const server = spawn(command, 'study collect site -o data --port 0'.split(' '), {
      cwd: project,
    });
    onTestFinished(() => void server.kill());
    const page = await openPage(String(await once(server.stdout, 'data')).trim());
    await (await page.waitForSelector('>>> button.primary', { visible: true }))!.click();
    await page.waitForSelector('>>> level-setting', { visible: true });
    expect(filesIn(join(project, 'data'))).toContainEqual(
      expect.stringMatching(/^session-1-start/),
    );
  });

  test('the clients lie beside the command that they call', () => {
    const files = filesIn(join(project, 'node_modules/basilar/clients'));
    expect(files.sort()).toEqual(['basilar.m', 'basilar.py']);
  });

  test('basilar serve gives the whole app', async () => {
    const server = spawn(command, ['serve', '--port', '0'], { cwd: project });
    onTestFinished(() => void server.kill());
    const url = String(await once(server.stdout, 'data')).trim();
    const app = join(project, 'node_modules/basilar/dist/app');
    expect(filesIn(app).length).toBe(filesIn(join(ROOT, 'dist/app')).length);
    for (const name of filesIn(app)) {
      const served = Buffer.from(await (await fetch(url + name)).arrayBuffer());
      expect(served.equals(fs.readFileSync(join(app, name))), name).toBe(true);
    }
    expect(await (await fetch(`${url}third-party-notices.txt`)).text()).toMatch(
      /codec-parser \d[^]*?LESSER GENERAL/,
    );
    expect(() => basilar(`serve --port ${new URL(url).port}`)).toThrow(/Port \d+ is in use/);

    const page = await openPage(url);
    await page.waitForSelector('>>> ::-p-text(Play example)');
  });

  test('the library is typed, and in Node gives what the command does', () => {
    const tsc = `"${join(ROOT, 'node_modules/.bin/tsc')}" --strict --target es2023`;
    const nodeTypes = `--typeRoots "${join(ROOT, 'node_modules/@types')}" --types node`;
    shell(`${tsc} --module nodenext ${nodeTypes} script.ts`, project);
    // As in Vite's templates. TypeScript 7 rejects standardized-audio-context's own declarations.
    shell(`${tsc} --module preserve --skipLibCheck --noEmit page.ts`, project);
    expect(Number(shell('node script.js', project))).toBe(
      new Simulator(48_000, { strategy: 'ace' }).latencySamples,
    );
    const [library, fromCommand] = ['library.wav', 'command.wav'].map((name) =>
      fs.readFileSync(join(project, name)),
    );
    expect(library.equals(fromCommand)).toBe(true);
    expect(fs.readFileSync(join(project, 'library.svg'), 'utf8')).toContain('</svg>');
  });

  test.each(['development', 'production'])(
    'the library and the node work in Vite, in %s',
    async (mode) => {
      const config = { root: project, configFile: false, logLevel: 'error' } as const;
      const address = { host: '127.0.0.1', port: 0 };
      if (mode === 'production') await build(config);
      const server = await (mode === 'production'
        ? preview({ ...config, preview: address })
        : (await createServer({ ...config, server: address })).listen());
      onTestFinished(() => server.close());

      const page = await openPage(server.resolvedUrls!.local[0]);
      await page.waitForFunction('window.compare');
      const { level, difference } = (await page.evaluate('compare()')) as Record<string, number>;
      expect(level).toBeGreaterThan(0.01);
      expect(difference).toBeLessThan(1e-5);
    },
  );
});
