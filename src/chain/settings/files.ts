// The user's files that settings name.
import { InputError } from '../../base/errors.ts';
import {
  hasEnding,
  notPickedError,
  openedFile,
  partsOfId,
  type OwnFile,
} from '../../base/own-files.ts';
import type { SettingName, Settings } from '../../implant/settings.ts';
import { BUILT_IN } from '../../strategies/table.ts';
import { editSettings, fitted, type Edit } from './edit.ts';
import { unmetNeedOf } from './effect.ts';
import { resolveEars, SIDES, type ChosenSettings, type SettingsInput } from './resolve.ts';
import { SETTING_NAMES, SETTINGS } from './table.ts';

function endingsOf(name: SettingName): readonly string[] | undefined {
  const { form } = SETTINGS[name];
  return form.kind === 'choice' ? form.fileEndings : undefined;
}

export const FILE_SETTINGS = SETTING_NAMES.filter(endingsOf);

export const FILE_ENDINGS = FILE_SETTINGS.flatMap((name) => endingsOf(name)!);

/** Whether this value of the setting, or this path, stands for a file. */
export function namesFile(name: SettingName, value: unknown): value is string {
  return typeof value === 'string' && hasEnding(value.trim(), endingsOf(name));
}

/** The ids of the files that act under these settings, each once, whether they are open or not. */
export function settingFileIdsOf(settings: SettingsInput): string[] {
  const implants = resolveEars(settings).filter(({ hearing }) => hearing === 'implant');
  const ids = implants.flatMap((ear) =>
    FILE_SETTINGS.flatMap((name) => {
      const value = ear[name];
      return namesFile(name, value) && !unmetNeedOf(name, [ear]) ? value : [];
    }),
  );
  return [...new Set(ids)];
}

/** The files themselves. It refuses one that the user has not picked. */
export function settingFilesOf(settings: SettingsInput): OwnFile[] {
  return settingFileIdsOf(settings).map((id) => {
    const opened = openedFile(id);
    if (!opened) throw notPickedError(id);
    return opened.file;
  });
}

/** The settings with `file` wherever `isReplaced` holds for the id that they have. */
function withFile(
  settings: ChosenSettings,
  file: OwnFile,
  isReplaced: (id: string) => boolean,
): ChosenSettings {
  const entries = Object.entries(settings).map(([key, value]) => {
    if (SIDES.some((side) => side === key))
      return [key, withFile(value as ChosenSettings, file, isReplaced)];
    const isNamed = FILE_SETTINGS.some((name) => name === key && namesFile(name, value));
    return [key, isNamed && isReplaced(value as string) ? file.id : value];
  });
  return Object.fromEntries(entries);
}

/** Settings that were written by hand may name a file without its hash. This adds that of the picked file. */
export function withHashes(settings: ChosenSettings, picked: readonly OwnFile[]): ChosenSettings {
  return picked.reduce(
    (sofar, file) => withFile(sofar, file, (id) => id === partsOfId(file.id).name),
    settings,
  );
}

/** What puts a file to use: the setting that takes it, and the strategy that has that setting. */
export function settingsToUse(id: string): Partial<Settings> {
  const name = FILE_SETTINGS.find((each) => namesFile(each, id));
  if (!name)
    throw new InputError(`${id} cannot be used. Pick a ${FILE_ENDINGS.join(' or ')} file.`);
  const owner = BUILT_IN.find(({ settings = {} }) => name in settings);
  return { ...(owner && { strategy: owner.name }), [name]: id } as Partial<Settings>;
}

/**
 * Puts a file that was just picked in the place of `replacedId` and of its own other versions. If it
 * then acts in neither ear, both take it. The values of its own settings stay where they still fit.
 */
export function withPicked(before: ChosenSettings, file: OwnFile, replacedId?: string): Edit {
  const isReplaced = (id: string): boolean =>
    id === replacedId || partsOfId(id).name === partsOfId(file.id).name;
  const edit = fitted(withFile(before, file, isReplaced), FILE_SETTINGS);
  return settingFileIdsOf(edit.settings).includes(file.id)
    ? edit
    : editSettings(edit.settings, settingsToUse(file.id));
}
