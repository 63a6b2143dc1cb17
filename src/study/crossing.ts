// From factors to the conditions that cross them, and back for the form.
import { z } from 'zod';
import { combinationsOf } from '../base/combinations.ts';
import { InputError, naming } from '../base/errors.ts';
import { plain } from '../base/phrases.ts';
import { chosenFor, withoutSettings } from '../chain/settings/edit.ts';
import { specOf } from '../chain/settings/own.ts';
import { mergeSettings, parseSettings, resolveEars, SIDES } from '../chain/settings/resolve.ts';
import { valueInWords } from '../chain/settings/words.ts';
import type { AnySettingName, SettingName, Settings } from '../implant/settings.ts';
import type { Treatment, StudyCondition } from './conditions.ts';
import { MOST_CONDITIONS, treatmentFields } from './design.ts';
import { cellCountOf, factorsOf, levelInWords } from './factors.ts';
import {
  asIssue,
  firstRepeat,
  MOST_NAME_LENGTH,
  nameSchema,
  parseFields,
  schemaOf,
} from './fields.ts';

export type Level = Treatment & { readonly name: string };

export interface CrossedFactor {
  readonly name: string;
  readonly levels: readonly Level[];
}

export interface Crossing {
  /** What every condition has, unless one of its levels says otherwise. */
  readonly common: Treatment;
  readonly factors: readonly CrossedFactor[];
}

/** A level's settings need to make sense only together with the others. */
const treatmentSchema = z.strictObject({
  ...treatmentFields,
  settings: schemaOf(parseSettings).default({}),
});

/** `setting` may also be `snrDb`. The values are unchecked. */
export function settingFactor(setting: string, values: readonly unknown[]): CrossedFactor {
  if (setting === 'snrDb') {
    const levels = values.map((value) => {
      const snrDb = parseFields(treatmentFields.snrDb.unwrap(), value);
      return { name: snrDb === 'quiet' ? snrDb : `${plain(snrDb)} dB`, settings: {}, snrDb };
    });
    return { name: 'SNR', levels };
  }
  if (SIDES.some((side) => side === setting))
    throw new InputError(
      'An ear is not a setting. To vary it, give named levels that set that ear.',
    );
  const levels = values.map((value) => {
    const settings = parseSettings({ [setting]: value });
    const [[name, parsed]] = Object.entries(settings) as [AnySettingName, Settings[SettingName]][];
    return { name: valueInWords(name, parsed), settings };
  });
  return { name: specOf(setting as SettingName).label, levels };
}

const twoOrMore = <Item extends z.ZodType>(item: Item): z.ZodArray<Item> =>
  z.array(item).min(2, 'give two or more levels').max(MOST_CONDITIONS);

const factorSchema = z
  .strictObject({
    name: nameSchema.optional(),
    setting: z.string().optional(),
    values: twoOrMore(z.unknown()).optional(),
    levels: twoOrMore(treatmentSchema.extend({ name: nameSchema })).optional(),
  })
  .transform(({ name, setting, values, levels }, context) =>
    asIssue(context, [], (): CrossedFactor => {
      if (setting && values && !levels)
        return { ...settingFactor(setting, values), ...(name && { name }) };
      if (name && levels && !setting && !values) return { name, levels };
      throw new InputError('Give a setting and its values, or a name and levels.');
    }),
  );

/** What a factor decides, in words. A setting counts for each ear that it reaches. */
function claimsOf({ levels }: CrossedFactor): string[] {
  return levels.flatMap(({ settings, scene, snrDb, masker, audio }) => [
    ...Object.entries({ scene, SNR: snrDb, masker, audio }).flatMap(([words, value]) =>
      value === undefined ? [] : `the ${words}`,
    ),
    ...SIDES.flatMap((side) =>
      Object.keys(chosenFor(settings, side)).map((name) => `${name} ${side}`),
    ),
  ]);
}

function checkFactors(factors: readonly CrossedFactor[]): void {
  if (cellCountOf(factors) > MOST_CONDITIONS) {
    throw new InputError(
      `These factors make ${cellCountOf(factors)} conditions, but a study is limited to ${MOST_CONDITIONS}. Use fewer levels.`,
    );
  }
  for (const [at, factor] of factors.entries()) {
    const names = factor.levels.map(({ name }) => name);
    const twice = firstRepeat(names);
    if (twice) throw new InputError(`${factor.name} has “${names[twice[0]]}” twice. Give it once.`);
    for (const earlier of factors.slice(0, at)) {
      const clash = claimsOf(factor).find((claim) => claimsOf(earlier).includes(claim));
      if (clash) {
        throw new InputError(
          `${earlier.name} and ${factor.name} both set ${clash.replace(/ (left|right)$/, '')}. Let only one factor set it.`,
        );
      }
      if (earlier.name === factor.name)
        throw new InputError(`Two factors are called ${factor.name}. Rename one.`);
    }
  }
}

export function withLevel(before: Treatment, level: Level): Treatment {
  const { name: _, settings, ...rest } = level;
  const base = withoutSettings(before.settings, Object.keys(chosenFor(settings)));
  const given = Object.entries(rest).filter(([, value]) => value !== undefined);
  return { ...before, ...Object.fromEntries(given), settings: mergeSettings(base, settings) };
}

export function crossed({ common, factors }: Crossing): StudyCondition[] {
  checkFactors(factors);
  return combinationsOf(factors.map(({ levels }) => levels)).map((own) => {
    const levels = own.map(({ name }, at) => [factors[at].name, name] as const);
    const name = levels.map((level) => levelInWords(...level)).join(', ');
    if (name.length > MOST_NAME_LENGTH)
      throw new InputError(`The name “${name}” is too long. Give the levels shorter names.`);
    const treatment = own.reduce(withLevel, common);
    naming(`Condition “${name}”`, () => resolveEars(treatment.settings));
    return { name, ...treatment, levels: Object.fromEntries(levels) };
  });
}

/** A protocol that is written by hand may give `factors` and `common`. Their conditions come after any that it lists. */
export const withFactorsCrossed = z
  .looseObject({
    conditions: z.array(z.unknown()).default([]),
    common: treatmentSchema.optional(),
    factors: z.array(factorSchema).min(1, 'add a factor').max(MOST_CONDITIONS).optional(),
  })
  .transform(({ common, factors, ...rest }, context): unknown => {
    if (!factors && !common) return rest;
    return asIssue(context, ['factors'], () => {
      if (!factors)
        throw new InputError('Add factors, or remove “common”, which is used only with factors.');
      const more = crossed({ common: common ?? { settings: {} }, factors });
      return { ...rest, conditions: [...rest.conditions, ...more] };
    });
  });

type Fields = Readonly<Record<string, unknown>>;
const NESTED = ['settings', ...SIDES];

/** The fields in which all agree, and which `known` does not have already. */
function agreed(all: readonly Fields[], known: Fields = {}): Fields {
  return Object.fromEntries(
    Object.entries(all[0]).flatMap(([key, value]) => {
      const values = all.map((each) => each[key]);
      if (values.includes(undefined)) return [];
      if (!NESTED.includes(key)) {
        const isAgreed = new Set(values.map((each) => JSON.stringify(each))).size === 1;
        return isAgreed && JSON.stringify(known[key]) !== JSON.stringify(value)
          ? [[key, value]]
          : [];
      }
      const inner = agreed(values as Fields[], known[key] as Fields | undefined);
      const isNews = key === 'settings' || !known[key] || Object.keys(inner).length > 0;
      return isNews ? [[key, inner]] : [];
    }),
  );
}

/** What `treatment` has that `common` has not. */
export function beyond(common: Treatment, treatment: Treatment): Treatment {
  return agreed([{ ...treatment }], { ...common }) as unknown as Treatment;
}

function treatmentsOf(conditions: readonly StudyCondition[]): Fields[] {
  return conditions.map((each) => ({ ...each, name: undefined, levels: undefined }));
}

/** The inverse of `crossed`. Undefined where conditions were given their levels by hand, and are more than the sum of them. */
export function crossingOf(all: readonly StudyCondition[]): Crossing | undefined {
  const conditions = all.filter(({ levels }) => levels);
  if (conditions.length === 0) return undefined;
  const common = agreed(treatmentsOf(conditions));
  const factors = factorsOf(conditions).map(({ name, levels }) => ({
    name,
    levels: levels.map((level) => {
      const own = conditions.filter((each) => each.levels![name] === level);
      return { name: level, ...agreed(treatmentsOf(own), common) };
    }),
  }));
  const crossing = { common, factors } as unknown as Crossing;
  try {
    const [given, again] = [conditions, crossed(crossing)].map(treatmentsOf);
    const isSame =
      given.length === again.length &&
      given.every((each, at) => JSON.stringify(agreed([each], again[at])) === '{"settings":{}}');
    return isSame ? crossing : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
