import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { format } from 'prettier';
import { describe, expect, test } from 'vitest';
import { buildManual, chapterOf } from '../scripts/manual.ts';
import { SETTING_NAMES } from '../src/chain/settings/table.ts';
import { describeValues, formatSetting } from '../src/chain/settings/values.ts';
import { flagOf } from '../src/cli/settings-options.ts';
import { SETTING_GROUPS } from '../src/implant/setting-spec.ts';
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

test.each([
  ['README.md', ['vocoded.wav']],
  [
    'docs/overview.md',
    ['vocoded.wav', 'stages.mat', 'electrodogram.svg', join('results', 'report.html')],
  ],
])('the commands in %s run', async (page, outputs) => {
  const folder = await folderWithRecordings();
  const commands = blocksOf(page, 'sh').flatMap((block) => block.match(/(?<=^basilar ).*/gm) ?? []);
  for (const command of commands)
    expect(await folder.run(command), command).toMatchObject({ code: 0 });
  expect(folder.list()).toEqual(expect.arrayContaining(outputs));
});

test.each(['docs/overview.md', 'docs/library.md'])(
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

describe('the manual', () => {
  const { chapters, files } = buildManual();

  test('reaches every page of docs/ from the README’s table', () => {
    expect(files.map((file) => join(file))).toEqual(expect.arrayContaining(PAGES));
  });

  test.each(Object.keys(chapters))('has no dead link or image in %s', (name) => {
    const dead = [...chapters[name].matchAll(/href="#\/manual\/([^"#]*)#?([^"]*)"/g)].filter(
      ([, chapter, anchor]) => anchor && !chapters[chapter].includes(` id="${decodeURI(anchor)}"`),
    );
    const images = chapters[name].match(/(?<=<img src=")[^"]+/g) ?? [];
    expect(dead.map(([link]) => link)).toEqual([]);
    expect(images.filter((path) => !path.startsWith('docs/images/') || !existsSync(path))).toEqual(
      [],
    );
  });

  test('has every chapter and heading that the README links to', () => {
    const links = readFileSync('README.md', 'utf8').match(/(?<=\]\()(?!https?:)[^)]+/g)!;
    const dead = links.filter((link) => {
      const [file, anchor] = link.split('#');
      return (
        !existsSync(file) || (anchor && !chapters[chapterOf(file)].includes(` id="${anchor}"`))
      );
    });
    expect(dead).toEqual([]);
  });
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
    'Each setting is a control on the page and a flag of the command. In the library, in files and in links, its name is that of the flag in camelCase, so `--nmf-mode` is `nmfMode`. With fewer channels, the default maxima and rank are reduced automatically. Values that you give must not exceed the number of channels.',
    'For two ears, `left` and `right` contain the settings that are different for each ear, as in `{ "strategy": "ace", "right": { "hearing": "residual" } }`. The command has [`--left` and `--right`](cli.md).',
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
