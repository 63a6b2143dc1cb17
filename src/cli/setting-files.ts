import { scheduleFile } from '../formats/schedule-file.ts';
import type { SettingName } from '../implant/settings.ts';
import type { Dictionary } from '../nmf/dictionary.ts';
import { readSaved } from './input.ts';

/** Names and schedules have neither a slash nor this ending, so a mistyped path is reported as one. */
const PATH = /[/\\]|\.json$/i;

/** Reads the files that flags give in place of a setting's value. */
export class SettingFiles {
  readonly paths: string[] = [];
  readonly dictionaries: Dictionary[] = [];

  /** The settings, with each path replaced by the value that stands for its content. */
  async read(entries: readonly [SettingName, unknown][]): Promise<Record<string, unknown>> {
    const settings: Record<string, unknown> = {};
    for (const [name, value] of entries) {
      const isPath = typeof value === 'string' && PATH.test(value);
      settings[name] = isPath ? await this.valueIn(value, name) : value;
    }
    // A schedule acts only through auto, so giving one asks for that.
    if (settings.schedule !== undefined) settings.lambda ??= 'auto';
    return settings;
  }

  private async valueIn(path: string, name: SettingName): Promise<unknown> {
    this.paths.push(path);
    if (name === 'schedule') return readSaved(path, scheduleFile);
    if (name !== 'speechDictionary' && name !== 'noiseDictionary') return path;
    const { dictionaryFile } = await import('../formats/dictionary-file.ts');
    // Two files may hold one name, or a bundled dictionary's. Their paths cannot clash.
    this.dictionaries.push({ ...(await readSaved(path, dictionaryFile)), name: path });
    return path;
  }
}
