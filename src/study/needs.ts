// What a protocol's trials draw on, whatever its task.
import { loadResources, resourcesNamedIn } from '../chain/resources.ts';
import type { Dictionary } from '../nmf/dictionary.ts';
import { CHOSEN_NOISE, type Layout } from '../scene/layout.ts';
import { headOf } from '../scene/space/response.ts';
import { nextTrial } from './course.ts';
import { maskersOf, targetsOf } from './plan.ts';
import type { Protocol } from './protocol.ts';
import { startSession } from './session.ts';
import { soundsOf } from './trial-sounds.ts';

const ANYONE = {
  id: 'anyone',
  listener: 'anyone',
  participant: 1,
  startedAt: new Date(0).toISOString(),
  appVersion: '',
};

/** Those of the conditions, and any that the task itself gives to a trial. */
export function scenesOf(protocol: Protocol): Layout[] {
  const first = nextTrial(startSession(protocol, ANYONE))!;
  const recipes = soundsOf(protocol, first).map(({ recipe }) => recipe);
  return [...protocol.conditions, ...recipes].flatMap(({ scene }) => scene ?? []);
}

/** The ids of the bundled recordings and noises. */
export function bundledAudioOf(protocol: Protocol): string[] {
  const named = [...targetsOf(protocol), ...maskersOf(protocol)];
  const staged = scenesOf(protocol).flatMap(({ maskers }) => maskers);
  return [
    ...new Set([
      ...named.flatMap(({ source, name }) => (source === 'bundled' ? name : [])),
      ...staged.flatMap(({ sound }) => (sound === CHOSEN_NOISE ? [] : `noise-${sound}`)),
    ]),
  ];
}

/** Loads the strategies' data and the heads, which then stay loaded. It refuses what is missing. */
export async function loadNeeds(
  protocol: Protocol,
  dictionaries: readonly Dictionary[],
): Promise<void> {
  for (const { settings } of protocol.conditions)
    await loadResources(settings, resourcesNamedIn(settings, dictionaries));
  for (const { head } of scenesOf(protocol)) await headOf(head);
}
