import { parseSettings, type ChosenSettings } from '../chain/settings/resolve.ts';
import { upgradeSettings } from '../chain/settings/upgrade.ts';
import { SavedFile } from './saved-file.ts';

/** The chosen settings, as the app saves them and `--settings` reads them. */
export const settingsFile = new SavedFile<ChosenSettings>({
  kind: 'settings',
  version: 2,
  upgrade: (fields) => upgradeSettings(parseSettings(fields)),
  schema: { parse: parseSettings },
  mostBytes: 1e6,
  headerIsOptional: true,
});
