// Factors as the protocol form holds them, while they may be unfinished.
import { InputError, naming } from '../../base/errors.ts';
import { formatSetting } from '../../chain/settings/values.ts';
import type { Settings, SettingName } from '../../implant/settings.ts';
import {
  withConditionAdded,
  type Conditions,
  type StudyCondition,
  type Treatment,
} from '../../study/conditions.ts';
import { crossed, crossingOf, settingFactor, type CrossedFactor } from '../../study/crossing.ts';

/** A setting, or `snrDb`, with its values as they were typed. */
export interface TypedFactor {
  readonly setting: string;
  readonly text: string;
}
export type FactorEntry = TypedFactor | CrossedFactor;

export interface FactorEntries {
  readonly common: Treatment;
  readonly factors: readonly FactorEntry[];
}

/** What the factor is called that a list of conditions becomes. */
const LIST_FACTOR = 'Processing';

export function factorNameOf(entry: FactorEntry): string {
  return ('setting' in entry ? settingFactor(entry.setting, []) : entry).name;
}

function factorOf(entry: FactorEntry): CrossedFactor {
  if (!('setting' in entry)) return entry;
  const words = entry.text.replaceAll('−', '-').match(/[^\s,;]+/g) ?? [];
  return naming(factorNameOf(entry), () => {
    if (words.length < 2) throw new InputError('Give two or more values, separated by commas.');
    const values = words.map((word) => (Number.isNaN(Number(word)) ? word : Number(word)));
    return settingFactor(entry.setting, values);
  });
}

/** As a list of values, where that gives the very same factor. */
function entryOf(factor: CrossedFactor): FactorEntry {
  const set = factor.levels.map(({ name: _name, settings, ...rest }) =>
    Object.entries({ ...settings, ...rest }),
  );
  const isPlain = set.every((own) => own.length === 1 && typeof own[0][1] !== 'object');
  if (!isPlain || new Set(set.map(([[setting]]) => setting)).size > 1) return factor;
  const values = set.map(([[, value]]) => formatSetting(value as Settings[SettingName]));
  const entry = { setting: set[0][0][0], text: values.join(', ') };
  const namesOf = ({ name, levels }: CrossedFactor): string =>
    JSON.stringify([name, levels.map((level) => level.name)]);
  return values.some((value) => /[\s,;]/.test(value)) ||
    namesOf(factorOf(entry)) !== namesOf(factor)
    ? factor
    : entry;
}

export function entriesOf(conditions: readonly StudyCondition[]): FactorEntries | undefined {
  const crossing = crossingOf(conditions);
  return crossing && { ...crossing, factors: crossing.factors.map(entryOf) };
}

/** What a first factor is crossed with: the listed conditions as the levels of a factor, or the only one. */
export function entriesFromList(conditions: readonly StudyCondition[]): FactorEntries {
  const levelled = conditions.map((each) => ({ ...each, levels: { [LIST_FACTOR]: each.name } }));
  const { common, factors } = crossingOf(levelled)!;
  return { common, factors: conditions.length > 1 ? factors : [] };
}

/** Once the last factor is removed, what its conditions had in common becomes one condition, after `others`. */
export function uncrossed(
  common: Treatment,
  others: readonly StudyCondition[],
  baseline: string,
): Conditions {
  const added = withConditionAdded({ conditions: [...others], baseline }, common.settings);
  const conditions = added.conditions.with(-1, { ...added.conditions.at(-1)!, ...common });
  return {
    conditions,
    baseline: (conditions.find(({ name }) => name === baseline) ?? conditions[0]).name,
  };
}

/** `others` stay as they are. It throws where the entries are unfinished, or clash. */
export function conditionsFrom(
  { common, factors }: FactorEntries,
  others: readonly StudyCondition[],
  before: Conditions,
): Conditions {
  const conditions = [...others, ...crossed({ common, factors: factors.map(factorOf) })];
  const isBaseline = ({ name }: StudyCondition): boolean => name === before.baseline;
  // A renamed baseline is known by its place.
  const isSameSize = conditions.length === before.conditions.length;
  const place = isSameSize ? before.conditions.findIndex(isBaseline) : others.length;
  return { conditions, baseline: (conditions.find(isBaseline) ?? conditions.at(place)!).name };
}
