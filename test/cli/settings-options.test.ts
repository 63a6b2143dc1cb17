import { Command } from 'commander';
import { expect, test } from 'vitest';
import { SETTING_NAMES, SETTINGS } from '../../src/chain/settings/table.ts';
import { formatSetting } from '../../src/chain/settings/values.ts';
import { addSettingsOptions, flagOf, readSettings } from '../../src/cli/settings-options.ts';
import { dictionaryFile } from '../../src/formats/dictionary-file.ts';
import { scheduleFile } from '../../src/formats/schedule-file.ts';
import { loadBundledDictionaries } from '../../src/nmf/bundled.ts';
import { workspace } from '../support/cli.ts';

function read(flags: string, ...more: string[]) {
  const command = addSettingsOptions(new Command().exitOverride());
  return readSettings(command.parse([...flags.split(' '), ...more], { from: 'user' }).opts());
}

test('every setting has a flag that takes its default', async () => {
  const flags = SETTING_NAMES.map(
    (name) => `${flagOf(name)} ${formatSetting(SETTINGS[name].default)}`,
  );
  expect((await read(flags.join(' '))).settings).toEqual(
    Object.fromEntries(SETTING_NAMES.map((name) => [name, SETTINGS[name].default])),
  );
});

test.each([
  [
    '--left implant --right residual',
    { left: { hearing: 'implant' }, right: { hearing: 'residual' } },
  ],
  ['--seed -3 --left cis --left channels=8', { seed: -3, left: { strategy: 'cis', channels: 8 } }],
  [
    '--right ace,dead-electrodes=5,9,shiftMm=2',
    { right: { strategy: 'ace', deadElectrodes: [5, 9], shiftMm: 2 } },
  ],
  [
    '--preset bilateral --seed 7 --right seed=8',
    { strategy: 'ace', seed: 7, left: {}, right: { seed: 8 } },
  ],
  ['--preset bilateral --seed 7', { strategy: 'ace', seed: 7, left: {}, right: {} }],
  ['--schedule -5:0.2', { lambda: 'auto', schedule: [{ snrDb: -5, lambda: 0.2 }] }],
])('%s', async (flags, settings) => {
  expect((await read(flags)).settings).toEqual(settings);
});

test('flags win over the settings file, which wins over the preset', async () => {
  const w = workspace();
  w.write('s.json', '{ "channels": 12, "carrier": "sine" }');
  expect(
    await read('--preset 4-channels --carrier pulse --settings', w.path('s.json')),
  ).toMatchObject({
    settings: { strategy: 'cis', channels: 12, carrier: 'pulse' },
    files: [w.path('s.json')],
  });
});

test('a schedule may be a file', async () => {
  const w = workspace();
  const points = [{ snrDb: 0, lambda: 0.3 }];
  w.write('schedule.json', scheduleFile.write({ source: '', points }));
  expect((await read('--schedule', w.path('schedule.json'))).settings).toEqual({
    lambda: 'auto',
    schedule: points,
  });
});

test('a dictionary may be a file, for one ear or both, or a bundled one’s name', async () => {
  const w = workspace();
  const { noises } = await loadBundledDictionaries();
  w.write('room.json', dictionaryFile.write(noises[0]));
  const path = w.path('room.json');
  expect(await read('--noise-dictionary rain --left', `noise-dictionary=${path}`)).toMatchObject({
    settings: { noiseDictionary: 'rain', left: { noiseDictionary: path } },
    resources: { noiseDictionaries: [{ name: path, atoms: { length: noises[0].atoms.length } }] },
    files: [path],
  });
});

test.each([
  ['--nmf-mode fast', '--nmf-mode: "fast" is not allowed. Use one of block, sliding'],
  ['--left loud', '--left: "loud" is not allowed'],
  ['--left chanels=8', 'chanels: there is no such setting'],
  ['--schedule missing.json', 'Cannot read missing.json'],
])('%s is refused by name', async (flags, message) => {
  await expect(read(flags)).rejects.toThrow(message);
});
