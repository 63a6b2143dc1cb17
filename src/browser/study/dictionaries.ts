import { loadResources, resourcesNamedIn } from '../../implant/resources.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import type { Protocol } from '../../study/protocol.ts';
import { dictionaryStore } from '../dictionaries/store.ts';

/** The user's dictionaries that the conditions name: the study's own copies, and stored ones where it has none. */
export async function dictionariesFor(
  { conditions }: Protocol,
  kept: readonly Dictionary[],
): Promise<Dictionary[]> {
  const stored = (await dictionaryStore.loaded()).filter(
    ({ name }) => !kept.some((copy) => copy.name === name),
  );
  const all = [...kept, ...stored];
  const used = new Set<Dictionary>();
  for (const { settings } of conditions) {
    const named = resourcesNamedIn(settings, all);
    // Refuses a name that stands for nothing, now rather than in a trial.
    await loadResources(settings, named);
    for (const dictionary of [...named.speechDictionaries, ...named.noiseDictionaries])
      used.add(dictionary);
  }
  return [...used];
}
