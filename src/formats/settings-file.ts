import { parseSettings, type ChosenSettings } from '../chain/settings/resolve.ts';
import { upgradeSettings, upgradeSweepSettings } from '../chain/settings/upgrade.ts';
import { SavedFile } from './saved-file.ts';

function settingsFileWith(
  upgrade: (stored: ChosenSettings) => ChosenSettings,
): SavedFile<ChosenSettings> {
  return new SavedFile({
    kind: 'settings',
    version: 2,
    upgrade: (fields) => upgrade(parseSettings(fields)),
    schema: { parse: parseSettings },
    mostBytes: 1e6,
    headerIsOptional: true,
  });
}

/** The chosen settings, as the app saves them and `--settings` reads them. */
export const settingsFile = settingsFileWith(upgradeSettings);
/** The same file, as a sweep reads it: there, the levels of version 1 had another meaning. */
export const sweepSettingsFile = settingsFileWith(upgradeSweepSettings);
