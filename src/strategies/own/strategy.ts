// A user's file as a strategy.
import { fileInWords, notPickedError, partsOfId } from '../../base/own-files.ts';
import { listed } from '../../base/phrases.ts';
import { choice, SWITCH, type SettingForm, type SettingSpec } from '../../implant/setting-spec.ts';
import { OWN_PREFIX, ownEntriesOf, type OwnName, type OwnValue } from '../../implant/settings.ts';
import type { Strategy } from '../strategy.ts';
import type { AnyDefinition, SettingDefinition } from './definition.ts';
import { Guard } from './guard.ts';

declare module '../../base/own-files.ts' {
  interface OpenedFile {
    /** What it exports, if it is code. */
    readonly strategy?: Strategy;
  }
}

/** As the file and `--set` spell it. */
export function bareNameOf(name: OwnName): string {
  return name.slice(OWN_PREFIX.length);
}

/** All that is known of a file without running it: enough to read and report a study's sessions. */
export function unopenedStrategy(id: string): Strategy {
  const { name } = partsOfId(id);
  return {
    name,
    label: name,
    summary: 'A strategy in a file that has not been picked.',
    method: `ACE with a custom processing stage from ${fileInWords(id)}`,
    describe(ear) {
      const values = ownEntriesOf(ear).map(([own, value]) => `${bareNameOf(own)} = ${value}`);
      return values.length > 0 ? `The custom stage had ${listed(values)}.` : '';
    },
    create() {
      throw notPickedError(id);
    },
  };
}

function formOf(setting: SettingDefinition): SettingForm {
  if ('choices' in setting) return choice(...setting.choices);
  if (!('min' in setting)) return SWITCH;
  const { min, max, whole = false } = setting;
  // A power of ten that gives a slider 100 to 1,000 steps.
  const { step = whole ? 1 : 10 ** (Math.floor(Math.log10(max - min)) - 2) } = setting;
  return { kind: 'number', min, max, step, whole };
}

function rowOf(name: string, setting: SettingDefinition): SettingSpec<OwnValue> {
  return {
    label: setting.label ?? name,
    group: 'Strategy',
    unit: 'unit' in setting ? setting.unit : undefined,
    form: formOf(setting),
    default: setting.default,
    help: setting.help ?? '',
  };
}

/** `definition` is what the file exports, and has been checked. */
export function openedStrategy(id: string, definition: AnyDefinition): Strategy {
  const fileName = partsOfId(id).name;
  const { name, label = name, summary = `The strategy in ${fileName}.`, needsParts } = definition;
  const rows = Object.entries(definition.settings ?? {}).map(([own, setting]) => [
    OWN_PREFIX + own,
    rowOf(own, setting),
  ]);
  return {
    ...unopenedStrategy(id),
    name,
    label,
    summary,
    needsParts,
    settings: Object.fromEntries(rows),
    create({ settings, frameRateHz, bandEdgesHz }) {
      const values = ownEntriesOf(settings).map(([own, value]) => [bareNameOf(own), value]);
      return new Guard(fileName, definition, {
        settings: Object.fromEntries(values),
        frameRateHz,
        bandEdgesHz: [...bandEdgesHz],
        maxima: settings.maxima,
      });
    },
  };
}
