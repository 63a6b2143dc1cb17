import { InputError } from '../../base/errors.ts';
import { resourcesNamedIn } from '../../chain/resources.ts';
import { wordsOf } from '../../chain/settings/words.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { dictionaryStore, resourcesAmong } from '../dictionaries/store.ts';
import type { Study } from './store.ts';

/** The user's dictionaries that the conditions name: the study's own copies, and stored ones where it has none. */
export async function dictionariesFor({
  protocol,
  dictionaries: kept,
}: Study): Promise<Dictionary[]> {
  const stored = (await dictionaryStore.loaded()).filter(
    ({ name }) => !kept.some((copy) => copy.name === name),
  );
  const all = [...kept, ...stored];
  for (const { name, settings } of protocol.conditions) {
    // Refuses a name that stands for nothing, now rather than in a trial.
    await resourcesAmong(all, settings).catch((error: unknown) => {
      throw new InputError(`Condition “${name}”: ${wordsOf(error)}`);
    });
  }
  const named = protocol.conditions.flatMap(({ settings }) =>
    Object.values(resourcesNamedIn(settings, all)).flat(),
  );
  return [...new Set(named)];
}
