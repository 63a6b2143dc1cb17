// The scenes of a sweep: each that was given, with every combination of the parts that are varied.
import { namedCombinationsOf } from '../../base/combinations.ts';
import { InputError, naming } from '../../base/errors.ts';
import { EARS, type Ear } from '../../measures/better-ear.ts';
import { LAYOUT_PARTS, layoutPartNamed, withParts } from '../../scene/layout-parts.ts';
import {
  CHOSEN_NOISE,
  DEFAULT_LAYOUT,
  parseLayout,
  playsChosenNoise,
  type Layout,
  type LayoutInput,
} from '../../scene/layout.ts';

/** Both are absent from a sweep of one channel. */
export interface SceneDesign {
  /** By name. */
  readonly scenes?: Readonly<Record<string, Layout>> | undefined;
  /** The values of the scene's parts that are varied, and of `ear`. */
  readonly varyScene?: Readonly<Record<string, readonly string[]>> | undefined;
}

export interface SweptScene {
  readonly layout: Layout;
  /** What tells it from the others: the values of the varied parts, and its name among several. */
  readonly varied: Readonly<Record<string, string>>;
}

/** The part of a scene that `key` names, or `ear`. */
export function sceneVariableNamed(key: string): string | undefined {
  return key.trim() === 'ear' ? 'ear' : layoutPartNamed(key);
}

/** The words for a varied thing that is no setting. */
export function sceneVariableOf(name: string): { label: string; unit?: string } | undefined {
  return LAYOUT_PARTS[name] ?? { ear: { label: 'Ear' }, scene: { label: 'Scene' } }[name];
}

/** Takes what concerns the scene out of `vary`. Varying any of it gives the sweep a scene. */
export function designScenes(
  scenes: Readonly<Record<string, LayoutInput>>,
  vary: Readonly<Record<string, readonly unknown[]>>,
): SceneDesign {
  const varied = Object.entries(vary).flatMap(([key, raw]) => {
    const name = sceneVariableNamed(key);
    if (name && raw.length === 0)
      throw new InputError(`The sweep has no value for ${name}. Give one or more.`);
    return name ? [[name, [...new Set(raw.map(String))]] as const] : [];
  });
  const given = Object.entries(scenes).map(([name, scene]) => [
    name,
    naming(name, () => parseLayout(scene)),
  ]);
  if (given.length + varied.length === 0) return {};
  const varyScene: Record<string, readonly string[]> = { ear: EARS, ...Object.fromEntries(varied) };
  const unknown = varyScene.ear.find((ear) => !EARS.includes(ear as Ear));
  if (unknown) throw new InputError(`There is no ear called “${unknown}”. Use ${EARS.join(', ')}.`);
  return {
    scenes: given.length > 0 ? Object.fromEntries(given) : { scene: DEFAULT_LAYOUT },
    varyScene,
  };
}

/** How many times the scenes and the ears multiply a sweep's conditions. */
export function sceneCountOf({ scenes, varyScene = {} }: SceneDesign): number {
  const count = scenes ? Object.keys(scenes).length : 1;
  return Object.values(varyScene).reduce((sofar, { length }) => sofar * length, count);
}

export function sweptScenesOf({ scenes = {}, varyScene }: SceneDesign): SweptScene[] {
  const { ear: _, ...parts } = varyScene ?? {};
  return Object.entries(scenes).flatMap(([scene, base], _at, all) =>
    namedCombinationsOf(parts).map((values) => {
      const layout = withParts(base, values);
      if (playsChosenNoise(layout))
        return { layout, varied: { ...(all.length > 1 && { scene }), ...values } };
      throw new InputError(
        `No masker of the scene plays the sweep’s noise. Give one masker the sound “${CHOSEN_NOISE}”, and choose the noise separately from the scene.`,
      );
    }),
  );
}

/** The names of what differs between the scenes, and `ear`. */
export function sceneVariablesOf(design: SceneDesign): string[] {
  const [first] = sweptScenesOf(design);
  return first ? [...Object.keys(first.varied), 'ear'] : [];
}
