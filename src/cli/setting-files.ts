import { Option } from 'commander';
import { InputError } from '../base/errors.ts';
import type { OwnFile } from '../base/own-files.ts';
import { namesFile } from '../chain/settings/files.ts';
import { ownRowsOf } from '../chain/settings/own.ts';
import { scheduleFile } from '../formats/schedule-file.ts';
import { isOwnName, type OwnName, type SettingName } from '../implant/settings.ts';
import type { Dictionary } from '../nmf/dictionary.ts';
import { bareNameOf } from '../strategies/own/strategy.ts';
import { readSaved } from './input.ts';

/** Names and schedules have neither a slash nor this ending, so a mistyped path is reported as one. */
const PATH = /[/\\]|\.json$/i;

/** A path on the command line is the user's own choice, so a strategy in it is run. */
export async function pickOwnFile(path: string): Promise<OwnFile> {
  const { checkOwnFileSize, openOwnFile } = await import('../formats/own-file.ts');
  return readSaved(path, {
    checkSize: checkOwnFileSize,
    read: (bytes) => openOwnFile(path, bytes),
  });
}

/** Gives `set`. */
export function setOption(): Option {
  return new Option('--set <name=value>', 'a setting of your strategy’s file; repeat it for more')
    .argParser((text, earlier?: readonly string[]) => [...(earlier ?? []), text])
    .helpGroup('Strategy:');
}

/** Reads the files that flags give in place of a setting's value. */
export class SettingFiles {
  readonly paths: string[] = [];
  readonly dictionaries: Dictionary[] = [];
  /** The settings of the strategies' files that have been read. */
  readonly ownNames = new Set<OwnName>();

  /** The setting of such a file that `key` names, with or without its prefix. */
  ownNamed(key: string): OwnName | undefined {
    return [...this.ownNames].find((name) => [name, bareNameOf(name)].includes(key.trim()));
  }

  /** One `--set`, once the strategies have been read. */
  setEntryOf(item: string): [OwnName, string] {
    const [, key, value] = /^([^=]+)=(.+)$/s.exec(item) ?? [];
    if (!key) throw new InputError(`--set ${item} has no value. Write it like power=2.`);
    const name = this.ownNamed(key);
    if (name) return [name, value];
    throw new InputError(
      this.ownNames.size > 0
        ? `--set ${item}: your strategy has no setting ${key}. It has ${[...this.ownNames].map(bareNameOf).join(', ')}.`
        : `--set ${item} needs a strategy file that has this setting. Give it with --strategy. Basilar’s own settings have flags of their own.`,
    );
  }

  /** The settings, with each path replaced by the value that stands for its content. */
  async read(
    entries: readonly [SettingName | OwnName, unknown][],
  ): Promise<Record<string, unknown>> {
    const settings: Record<string, unknown> = {};
    for (const [name, value] of entries)
      settings[name] = isOwnName(name) ? value : await this.valueOf(name, value);
    // A schedule acts only through auto, so giving one asks for that.
    if (settings.schedule !== undefined) settings.lambda ??= 'auto';
    return settings;
  }

  private async valueOf(name: SettingName, path: unknown): Promise<unknown> {
    if (namesFile(name, path)) {
      this.paths.push(path);
      const { id } = await pickOwnFile(path);
      for (const own of Object.keys(ownRowsOf(id) ?? {})) this.ownNames.add(own as OwnName);
      return id;
    }
    if (typeof path !== 'string' || !PATH.test(path)) return path;
    this.paths.push(path);
    if (name === 'schedule') return readSaved(path, scheduleFile);
    if (name !== 'speechDictionary' && name !== 'noiseDictionary') return path;
    const { dictionaryFile } = await import('../formats/dictionary-file.ts');
    // Two files may hold one name, or a bundled dictionary's. Their paths cannot clash.
    this.dictionaries.push({ ...(await readSaved(path, dictionaryFile)), name: path });
    return path;
  }
}
