// The settings of a user's strategy, which only its file describes.
import { openedFile, partsOfId } from '../../base/own-files.ts';
import type { SettingRows, SettingSpec } from '../../implant/setting-spec.ts';
import {
  isOwnName,
  ownEntriesOf,
  SettingError,
  type AnySettingName,
  type OwnName,
  type OwnSettings,
  type SettingName,
  type Settings,
  type StrategyName,
} from '../../implant/settings.ts';
import { bareNameOf } from '../../strategies/own/strategy.ts';
import { isBuiltIn } from '../../strategies/table.ts';
import { SETTINGS } from './table.ts';
import { formatSetting, parseSetting } from './values.ts';

/** A setting's row. An own setting goes by its name, since several files may have it. */
export function specOf(name: SettingName | OwnName): Omit<SettingSpec, 'default' | 'help'> {
  if (!isOwnName(name)) return SETTINGS[name];
  return { label: bareNameOf(name), group: 'Strategy', form: { kind: 'choice', choices: [] } };
}

/** None for a built-in strategy, and undefined for a file that is not open. */
export function ownRowsOf(strategy: StrategyName): SettingRows<OwnSettings> | undefined {
  return isBuiltIn(strategy)
    ? {}
    : (openedFile(strategy)?.strategy?.settings as ReturnType<typeof ownRowsOf>);
}

/** The settings that the ear's strategy describes in its file, if that is open. */
export function ownNamesOf({ strategy }: Pick<Settings, 'strategy'>): OwnName[] {
  return Object.keys(ownRowsOf(strategy) ?? {}) as OwnName[];
}

/** The row of a setting of the table, or of one of `ownNamesOf` the ear. */
export function rowOf(name: AnySettingName, { strategy }: Pick<Settings, 'strategy'>): SettingSpec {
  return isOwnName(name) ? ownRowsOf(strategy)![name] : SETTINGS[name];
}

export function valueIn(ear: Settings, name: AnySettingName): Settings[SettingName] {
  return (ear as Settings & OwnSettings)[name];
}

/** The ear with every own setting of its strategy, checked. A built-in strategy has no use for any. */
export function withOwnSettings(ear: Settings): Settings {
  const rows = ownRowsOf(ear.strategy);
  if (!rows || (isBuiltIn(ear.strategy) && !Object.keys(ear).some(isOwnName))) return ear;
  const [unknown] = ownEntriesOf(ear).find(([name]) => !(name in rows)) ?? [];
  if (unknown && !isBuiltIn(ear.strategy)) {
    const names = ownNamesOf(ear).map(bareNameOf);
    throw new SettingError(
      unknown,
      `${partsOfId(ear.strategy).name} has no such setting. It has ${names.join(', ') || 'none'}.`,
    );
  }
  const own = ownNamesOf(ear).map((name) => {
    const { form, default: usual } = rows[name];
    const value = valueIn(ear, name) ?? usual;
    return [name, parseSetting(name, form.kind === 'choice' ? formatSetting(value) : value, form)];
  });
  return Object.fromEntries([...Object.entries(ear).filter(([name]) => !isOwnName(name)), ...own]);
}
