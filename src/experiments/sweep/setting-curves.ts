// A sweep's scores against each setting that it varies, with all else held still.
import { groupBy } from '../../base/group-by.ts';
import { SETTINGS } from '../../chain/settings/table.ts';
import type { SettingName } from '../../implant/settings.ts';
import { labelOf, nameOf, type SweepCondition } from './conditions.ts';
import type { SweepPlan } from './plan.ts';
import { sceneVariablesOf } from './scenes.ts';
import type { Cell, Variant } from './summary.ts';

/** A variant's cell at each SNR, with the λ that a comparison gives it. */
export interface Entry {
  readonly label: string;
  readonly cells: readonly Cell[];
}

export interface SettingCurves {
  /** A setting's name, or that of a part of the scene. */
  readonly setting: string;
  /** What its conditions share, such as “Sparse NMF, λ 0.13”. */
  readonly label: string;
  readonly isBaseline: boolean;
  /** The setting's values, as text: numbers in rising order, then the rest as they were given. */
  readonly values: readonly string[];
  /** `[SNR][value]`. ACE has one more row, in quiet. */
  readonly cells: readonly (readonly Cell[])[];
}

/** The one λ at which conditions are compared: the settings' own, or else the sparse-NMF paper's choice. */
export function chosenLambdaOf({ settings: { lambda } }: SweepPlan): number {
  return typeof lambda === 'number' ? lambda : (SETTINGS.lambda.default as number);
}

/** Every variant, those that sweep λ being taken at the swept value nearest to `lambda`. */
export function entriesAt(variants: readonly Variant[], lambda: number): Entry[] {
  return variants.map(({ cells }) => {
    const gaps = cells[0].map(({ condition }) => Math.abs(Number(condition.lambda) - lambda) || 0);
    const nearest = gaps.indexOf(Math.min(...gaps));
    return {
      label: cells[0][nearest].condition.name,
      cells: cells.map((curve) => curve[nearest]),
    };
  });
}

/** A varied value, where it is a number. */
export function numberOf({ settings, varied }: SweepCondition, name: string): number | undefined {
  const value = settings[name as SettingName] ?? Number(varied[name]);
  return Number.isFinite(value) ? (value as number) : undefined;
}

/** For each varied setting, one set of curves for every strategy and value of the other settings. */
export function settingCurvesOf({
  plan,
  variants,
}: {
  readonly plan: SweepPlan;
  readonly variants: readonly Variant[];
}): SettingCurves[] {
  const all = entriesAt(variants, chosenLambdaOf(plan)).map(({ cells }, at) => ({
    condition: cells[0].condition,
    isBaseline: variants[at].isBaseline,
    cells: variants[at].isBaseline ? [...cells, variants[at].quiet] : cells,
  }));
  const parts = sceneVariablesOf(plan).filter((name) => name !== 'ear');
  return [...Object.keys(plan.vary), ...parts].flatMap((setting) => {
    const rankOf = ({ condition }: (typeof all)[number]): number =>
      numberOf(condition, setting) ?? Number.MAX_VALUE;
    const groups = groupBy(
      all.filter(({ condition }) => setting in condition.varied),
      ({ condition }) => nameOf(labelOf(condition, setting), condition.lambda),
    );
    return [...groups]
      .filter(([, members]) => members.length > 1)
      .map(([label, unsorted]) => {
        const members = unsorted.toSorted((a, b) => rankOf(a) - rankOf(b));
        return {
          setting,
          label,
          isBaseline: members[0].isBaseline,
          values: members.map(({ condition }) => condition.varied[setting]),
          cells: members[0].cells.map((_, row) => members.map(({ cells }) => cells[row])),
        };
      });
  });
}
