import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { format } from 'prettier';
import { expect, test } from 'vitest';
import { SETTING_GROUPS, SETTING_NAMES } from '../src/chain/settings/table.ts';
import { describeValues, formatSetting } from '../src/chain/settings/values.ts';
import { flagOf } from '../src/cli/settings-options.ts';
import { encodeWav, PRESETS, SETTINGS, STRATEGIES } from '../src/index.ts';
import { workspace } from './support/cli.ts';
import { readSamples, speech } from './support/signals.ts';

const PAGES = [
  'README.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
];

const blocksOf = (page: string, language: string) =>
  [
    ...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms')),
  ].map((match) => match[1]);
const table = (...rows: string[][]) =>
  [rows[0], rows[0].map(() => '---'), ...rows.slice(1)]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');

async function folderWithRecordings() {
  const folder = workspace();
  const wav = (samples: Float32Array) => encodeWav({ channels: [samples], rateHz: 16_000 });
  for (const name of ['sentences', 'node_modules']) mkdirSync(folder.path(name));
  for (const name of ['speech.wav', 'sentences/a.wav'])
    writeFileSync(folder.path(name), wav(await speech('librivox-0880')));
  writeFileSync(
    folder.path('babble.wav'),
    wav(await readSamples('assets/audio/noise-babble.flac')),
  );
  symlinkSync(resolve('.'), folder.path('node_modules/basilar'), 'junction');
  return folder;
}

test('the README’s commands run', async () => {
  const folder = await folderWithRecordings();
  const commands = blocksOf('README.md', 'sh').flatMap(
    (block) => block.match(/(?<=^basilar ).*/gm) ?? [],
  );
  for (const command of commands)
    expect(await folder.run(command), command).toMatchObject({ code: 0 });
  expect(folder.list()).toEqual(
    expect.arrayContaining([
      'vocoded.wav',
      'stages.mat',
      'electrodogram.svg',
      join('results', 'report.html'),
    ]),
  );
});

test.each(['README.md', 'docs/library.md'])(
  'the programs in %s run, and print what they say',
  async (page) => {
    const folder = await folderWithRecordings();
    expect(blocksOf(page, 'js')).not.toEqual([]);
    for (const program of blocksOf(page, 'js')) {
      const { stdout } = await promisify(execFile)(
        process.execPath,
        ['--input-type=module', '--eval', program],
        { cwd: folder.path('.'), env: {} },
      );
      expect(stdout.trim()).toMatch(
        /console\.log.* \/\/ (.*)/.exec(program)?.[1] ?? /^0\.[789]\d+$/,
      );
    }
  },
);

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const anchorsOf = (file: string) =>
    (readFileSync(file, 'utf8').match(/(?<=^#+ ).*/gm) ?? []).map((title) =>
      title
        .toLowerCase()
        .replaceAll(/[^\p{L}\p{N} -]/gu, '')
        .replaceAll(' ', '-'),
    );
  const broken = (readFileSync(page, 'utf8').match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []).filter(
    (link) => {
      const [path, anchor] = link.split('#');
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    },
  );
  expect(broken).toEqual([]);
});

test('the settings reference is the settings table', async () => {
  const groups = SETTING_GROUPS.map((group) => {
    const rows = SETTING_NAMES.filter((name) => SETTINGS[name].group === group).map((name) => {
      const { unit, help } = SETTINGS[name];
      return [
        `\`${flagOf(name)}\``,
        describeValues(name) + (unit ? ` (${unit})` : ''),
        `\`${formatSetting(SETTINGS[name].default)}\``,
        help,
      ];
    });
    return `## ${group}\n\n${table(['Flag', 'Values', 'Default', 'Meaning'], ...rows)}`;
  });
  const page = [
    '<!-- Made from the settings table by `npx vitest run --project node test/docs -u`. -->',
    '# Settings',
    'Each setting is a control on the page and a flag of the command. In the library, in files and in links its name is the flag’s in camelCase, so `--nmf-mode` is `nmfMode`. The default maxima and rank shrink to fit fewer channels; values that you give must fit.',
    'For two ears, `left` and `right` hold what each does differently, as in `{ "strategy": "ace", "right": { "hearing": "residual" } }`. The command has [`--left` and `--right`](cli.md).',
    ...groups,
    '## Strategies',
    table(
      ['Name', 'What it does'],
      ...Object.entries(STRATEGIES).map(([name, { summary }]) => [`\`${name}\``, summary]),
    ),
    '## Presets',
    table(
      ['Name', 'What it shows'],
      ...Object.entries(PRESETS).map(([name, { sentence }]) => [`\`${name}\``, sentence]),
    ),
  ].join('\n\n');
  await expect(await format(page, { parser: 'markdown' })).toMatchFileSnapshot(
    '../docs/settings.md',
  );
});
