// From what a user asked for to the list of a sweep's tasks, in an order that only their names decide.
import { InputError } from '../../base/errors.ts';
import {
  hasTwoEars,
  parseSettings,
  resolveSettings,
  settingNamed,
  type EarInput,
} from '../../chain/settings/resolve.ts';
import { formatSetting, parseSetting } from '../../chain/settings/values.ts';
import { isOwnName, type SettingName, type Settings } from '../../implant/settings.ts';
import type { LayoutInput } from '../../scene/layout.ts';
import { checkSnr } from '../../scene/scene.ts';
import type { SpeechLevel } from '../../scene/speech.ts';
import { ACE_CURVE_SNRS_DB } from '../equivalent-snr.ts';
import { expandList, parseNumberList } from '../lists.ts';
import { conditionsOf, type SweepCondition, type Variation } from './conditions.ts';
import { withHeldSettings } from './held-settings.ts';
import { designScenes, sceneVariableNamed, type SceneDesign } from './scenes.ts';

/** The sparse-NMF paper's grid, as a user would type it. */
export const PAPER_SNRS = '0,5,10';
export const PAPER_LAMBDAS = '0.01:0.01:0.2';
/** Chosen: a few hours on one core, and about 2 GB while the results are written. */
const MOST_RENDERS = 1_000_000;

/** What to sweep. The defaults are the sparse-NMF paper's grid. A setting's values may be given as text. */
export interface SweepRequest {
  readonly snrsDb?: readonly number[];
  readonly lambdas?: readonly (number | string)[];
  /** What all the conditions share. */
  readonly settings?: EarInput;
  /** Scenes by name, for a sweep with two ears. */
  readonly scenes?: Readonly<Record<string, LayoutInput>> | undefined;
  /** Other settings, or parts of the scene, to sweep in every combination, such as `{ strategy: ['cis', 'snr-gain'] }`. */
  readonly vary?: Readonly<Record<string, readonly unknown[]>>;
  readonly level?: SpeechLevel;
}

/** A request that has been checked and put in order, with the names of its material. It is plain JSON. */
export interface SweepDesign extends SceneDesign {
  readonly files: readonly string[];
  readonly noises: readonly string[];
  readonly snrsDb: readonly number[];
  readonly lambdas: readonly Settings['lambda'][];
  readonly settings: Partial<Settings>;
  readonly vary: Variation;
  readonly level: SpeechLevel;
}

/** One render to score. A null SNR is quiet. */
export interface Trial {
  readonly snrDb: number | null;
  readonly condition: number;
}

/** One sentence's trials at one SNR (`grid`), along ACE's curve, or in quiet. */
export interface SweepTask {
  readonly kind: 'grid' | 'curve' | 'quiet';
  readonly file: string;
  readonly noise: string | null;
  readonly trials: readonly Trial[];
}

export interface SweepPlan extends SweepDesign {
  readonly conditions: readonly SweepCondition[];
  /** A sentence's tasks are neighbours, so that a worker can keep its clean side. */
  readonly tasks: readonly SweepTask[];
}

function sortedNames(names: readonly string[], what: string): string[] {
  if (names.length === 0) throw new InputError(`The sweep has no ${what}. Give at least one.`);
  const sorted = names.toSorted();
  const repeated = sorted.find((name, at) => name === sorted[at + 1]);
  if (repeated === undefined) return sorted;
  throw new InputError(`The sweep has two ${what}s named ${repeated}. Rename or leave out one.`);
}

function valuesOf<Name extends SettingName>(name: Name, raw: readonly unknown[]): Settings[Name][] {
  if (raw.length === 0)
    throw new InputError(`The sweep has no value for ${name}. Give one or more.`);
  const values = raw.map((value) => parseSetting(name, value));
  return [...new Map(values.map((value) => [formatSetting(value), value])).values()];
}

/** In rising order, each once. */
export function checkedSnrs(snrsDb: readonly number[]): number[] {
  if (snrsDb.length === 0) throw new InputError('The sweep has no SNR. Give at least one.');
  snrsDb.forEach(checkSnr);
  return [...new Set(snrsDb)].sort((a, b) => a - b);
}

export function designSweep(
  files: readonly string[],
  noises: readonly string[],
  { snrsDb, lambdas, settings = {}, scenes = {}, vary = {}, level = 'active' }: SweepRequest,
): SweepDesign {
  const { lambda: variedLambdas, ...others }: Variation = Object.fromEntries(
    Object.entries(vary)
      .filter(([key]) => !sceneVariableNamed(key))
      .map(([key, raw]) => {
        const name = isOwnName(key) ? (key as SettingName) : settingNamed(key);
        return [name, valuesOf(name, raw)];
      }),
  );

  const shared = parseSettings(settings);
  if (hasTwoEars(shared))
    throw new InputError(
      'A sweep takes the settings of one ear, and these describe two ears. Leave out left and right.',
    );
  const swept = variedLambdas ?? valuesOf('lambda', lambdas ?? expandList(PAPER_LAMBDAS, 'λ'));
  const place = (lambda: Settings['lambda']): number => (lambda === 'auto' ? Infinity : lambda);
  return {
    files: sortedNames(files, 'speech file'),
    noises: sortedNames(noises, 'noise'),
    snrsDb: checkedSnrs(snrsDb ?? parseNumberList(PAPER_SNRS, 'SNR')),
    lambdas: swept.toSorted((a, b) => place(a) - place(b)),
    settings: withHeldSettings(shared, others),
    vary: others,
    level,
    ...designScenes(scenes, vary),
  };
}

export function planSweep(design: SweepDesign): SweepPlan {
  const { files, noises, snrsDb } = design;
  const conditions = conditionsOf(design.settings, design.vary, design.lambdas, design);
  const all = [...conditions.keys()];
  const baselines = all.filter((at) => conditions[at].baseline === at);
  const curveSnrsDb = ACE_CURVE_SNRS_DB.filter((snrDb) => !snrsDb.includes(snrDb));
  const perMixture = all.length * snrsDb.length + baselines.length * curveSnrsDb.length;
  const renders = files.length * noises.length * perMixture;
  if (renders > MOST_RENDERS) {
    throw new InputError(
      `The sweep needs ${renders} renders, and the limit is ${MOST_RENDERS}. Use fewer files or values, or split it by noise.`,
    );
  }

  const trialsOf = (places: readonly number[], snrDb: number | null): Trial[] =>
    places.map((condition) => ({ snrDb, condition }));
  const grids = snrsDb.map((snrDb) => trialsOf(all, snrDb));
  const curve = curveSnrsDb.flatMap((snrDb) => trialsOf(baselines, snrDb));
  const tasks = files.flatMap((file): SweepTask[] => [
    ...noises.flatMap((noise): SweepTask[] => [
      ...grids.map((trials): SweepTask => ({ kind: 'grid', file, noise, trials })),
      { kind: 'curve', file, noise, trials: curve },
    ]),
    { kind: 'quiet', file, noise: null, trials: trialsOf(baselines, null) },
  ]);
  return { ...design, conditions, tasks };
}

/** The seed that chooses each sentence's stretch of noise. */
export function seedOf({ conditions }: SweepPlan): number {
  return resolveSettings(conditions[0].settings).seed;
}

/** Which of `count` shards has a task, counting from 1. Each shard is a run of neighbours. */
export function shardIndexOf({ tasks }: SweepPlan, place: number, count: number): number {
  return 1 + Math.floor((place * count) / tasks.length);
}
