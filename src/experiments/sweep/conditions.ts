// The settings that a sweep compares: every combination of what it varies, each with its ACE baseline.
import { namedCombinationsOf } from '../../base/combinations.ts';
import { InputError } from '../../base/errors.ts';
import { notPickedError } from '../../base/own-files.ts';
import { baselineOf, type Condition } from '../../chain/condition.ts';
import { ownRowsOf, specOf } from '../../chain/settings/own.ts';
import { resolveSettings } from '../../chain/settings/resolve.ts';
import { formatSetting } from '../../chain/settings/values.ts';
import {
  isOwnName,
  SettingError,
  type SettingName,
  type Settings,
  type StrategyName,
} from '../../implant/settings.ts';
import { carrierKeyOf } from '../../implant/vocoder/carriers.ts';
import type { Ear } from '../../measures/better-ear.ts';
import type { Layout } from '../../scene/layout.ts';
import { LAMBDA_NAMES } from '../../strategies/sparse-nmf/lambda-names.ts';
import { strategyNamed } from '../../strategies/table.ts';
import { sceneCountOf, sceneVariableOf, sweptScenesOf, type SceneDesign } from './scenes.ts';

export type Variation = { readonly [Name in SettingName]?: readonly Settings[Name][] };

export interface SweepCondition extends Condition {
  readonly settings: Partial<Settings>;
  readonly strategy: StrategyName;
  /** Null where sparse NMF is off. */
  readonly lambda: number | 'auto' | null;
  /** The values of the varied settings, other than the strategy, that apply to it; and of its scene and ear. */
  readonly varied: Readonly<Record<string, string>>;
  /** Both are absent from a sweep of one channel. */
  readonly layout?: Layout;
  readonly ear?: Ear;
  /** Conditions that differ only in a fixed λ share a label, and form one curve. */
  readonly label: string;
  /** The place of plain ACE with the same analysis and vocoder, which may be its own. */
  readonly baseline: number;
  /** Whether it has its baseline's carriers. Without them, their waveforms cannot be compared. */
  readonly sharesCarriers: boolean;
}

const MOST_CONDITIONS = 10_000;

function keeping(
  settings: Partial<Settings>,
  isKept: (name: SettingName) => boolean,
): Partial<Settings> {
  return Object.fromEntries(
    Object.entries(settings).filter(([name]) => isKept(name as SettingName)),
  );
}

/** Each file of the user's takes only the own settings that it has. */
function withItsOwn(settings: Partial<Settings>): Partial<Settings> {
  const { strategy = 'ace' } = settings;
  const rows = ownRowsOf(strategy);
  if (!rows) throw notPickedError(strategy);
  return keeping(settings, (name) => !isOwnName(name) || name in rows);
}

/** Conditions are told apart by their labels, and a setting that no strategy has is a mistake. */
function checkOwnStrategies(shared: Partial<Settings>, vary: Variation): void {
  const strategies = vary.strategy ?? [shared.strategy ?? 'ace'];
  const labels = strategies.map((strategy) => strategyNamed(strategy).label);
  const repeated = labels.find((label, at) => labels.indexOf(label) < at);
  if (repeated)
    throw new InputError(
      `Two strategies of the sweep have the label ${repeated}. Change it in one file.`,
    );
  const unknown = Object.keys({ ...shared, ...vary }).find(
    (name) =>
      isOwnName(name) && !strategies.some((strategy) => name in (ownRowsOf(strategy) ?? {})),
  );
  if (unknown) throw new SettingError(unknown, 'no strategy of the sweep has this setting.');
}

/** Of a setting, or of anything else that a sweep varies. */
export function variableLabel(name: string): string {
  return (sceneVariableOf(name) ?? specOf(name as SettingName)).label;
}

/** That label within a sentence, such as “basal shift” or “NMF mode”. */
export function settingWords(name: string): string {
  return variableLabel(name).replace(/^[A-Z](?=[a-z])/, (initial) => initial.toLowerCase());
}

/** The unit that a number of this setting is written with. A count or a list needs none. */
export function unitOf(name: string): string | undefined {
  if (sceneVariableOf(name)) return sceneVariableOf(name)!.unit;
  const { form, unit } = specOf(name as SettingName);
  return form.kind === 'number' && name !== 'channels' && name !== 'maxima' ? unit : undefined;
}

/** Such as “basal shift 3 mm”, from the value as `formatSetting` writes it. */
export function settingPhrase(name: string, text: string): string {
  if (name === 'ear') return `${text} ear`;
  const unit = Number.isFinite(Number(text)) && unitOf(name);
  return `${settingWords(name)} ${text}${unit ? `${unit === '°' ? '' : ' '}${unit}` : ''}`;
}

/** Such as “noise azimuth 90°”. It is empty where a sweep has one scene. */
export function sceneLabelOf({ varied }: Pick<SweepCondition, 'varied'>): string {
  return Object.entries(varied)
    .filter(([name]) => name !== 'ear' && sceneVariableOf(name))
    .map(([name, text]) => settingPhrase(name, text))
    .join(', ');
}

/** Such as “Sparse NMF, basal shift 3 mm”. `omitted` is a varied setting to leave out. */
export function labelOf(
  { strategy, lambda, varied }: Pick<SweepCondition, 'strategy' | 'lambda' | 'varied'>,
  omitted?: string,
): string {
  const isSparse = lambda !== null;
  const isSwitched = isSparse !== (strategyNamed(strategy).defaults?.sparse ?? false);
  const switched = isSwitched && !('sparse' in varied) && { sparse: formatSetting(isSparse) };
  const values = Object.entries({ ...switched, ...varied });
  const words = values
    .filter(([name]) => name !== omitted)
    .map(([name, text]) => settingPhrase(name, text));
  if (lambda === 'auto') words.push(LAMBDA_NAMES.estimate);
  return [strategyNamed(strategy).label, ...words].join(', ');
}

/** A condition's name: its curve's label, and its λ. */
export function nameOf(label: string, lambda: SweepCondition['lambda']): string {
  return typeof lambda === 'number' ? `${label}, λ ${lambda}` : label;
}

function describe(settings: Partial<Settings>, vary: Variation): Omit<SweepCondition, 'baseline'> {
  const ear = resolveSettings(settings);
  const { strategy, sparse, lambda, hearing } = ear;
  if (hearing !== 'implant') {
    throw new SettingError('hearing', `a sweep compares implants, not ${hearing}. Leave it out.`);
  }
  const shown = Object.entries(keeping(settings, (name) => name in vary && name !== 'strategy'));
  const varied = Object.fromEntries(shown.map(([name, value]) => [name, formatSetting(value)]));
  const condition = { settings, strategy, lambda: sparse ? lambda : null, varied };
  const sharesCarriers = carrierKeyOf(ear) === carrierKeyOf(resolveSettings(baselineOf(settings)));
  const label = labelOf(condition);
  return { ...condition, name: nameOf(label, condition.lambda), label, sharesCarriers };
}

/** Each condition in each scene, for each ear. A condition's ears are neighbours, since one render serves them. */
function inScenes(plain: readonly SweepCondition[], design: SceneDesign): SweepCondition[] {
  const ears = design.varyScene!.ear as readonly Ear[];
  return sweptScenesOf(design).flatMap(({ layout, varied: own }, sceneAt) =>
    plain.flatMap((condition) =>
      ears.map((ear, earAt) => {
        const varied = { ...condition.varied, ...own, ear };
        const label = labelOf({ ...condition, varied });
        const baseline = (sceneAt * plain.length + condition.baseline) * ears.length + earAt;
        return {
          ...condition,
          varied,
          label,
          name: nameOf(label, condition.lambda),
          baseline,
          layout,
          ear,
        };
      }),
    ),
  );
}

/** Each baseline comes before the conditions that it serves. λ is swept wherever sparse NMF is on. */
export function conditionsOf(
  shared: Partial<Settings>,
  vary: Variation,
  lambdas: readonly Settings['lambda'][],
  scenes: SceneDesign = {},
): SweepCondition[] {
  const count = Object.values(vary).reduce(
    (sofar, { length }) => sofar * length,
    lambdas.length * sceneCountOf(scenes),
  );
  if (count > MOST_CONDITIONS) {
    throw new InputError(
      `The sweep has ${count} conditions, and the limit is ${MOST_CONDITIONS}. Vary fewer values.`,
    );
  }
  const conditions: SweepCondition[] = [];
  const places = new Map<string, number>();
  const add = (settings: Partial<Settings>, baseline?: number): number => {
    const condition = describe(settings, vary);
    if (!places.has(condition.name)) {
      places.set(condition.name, conditions.length);
      conditions.push({ ...condition, baseline: baseline ?? conditions.length });
    }
    return places.get(condition.name)!;
  };

  for (const combination of namedCombinationsOf<unknown>(vary)) {
    const settings = withItsOwn({ ...shared, ...combination });
    const baseline = add(baselineOf(settings));
    const { sparse, strategy } = resolveSettings(settings);
    if (sparse) {
      for (const lambda of lambdas) add({ ...settings, lambda }, baseline);
    } else if (strategy !== 'ace') {
      const isUsed = (name: SettingName): boolean =>
        name === 'sparse' || specOf(name).group !== 'Sparse NMF';
      add(keeping(settings, isUsed), baseline);
    }
  }
  checkOwnStrategies(shared, vary);
  return scenes.scenes ? inScenes(conditions, scenes) : conditions;
}
