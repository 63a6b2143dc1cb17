import { SIDES } from '../../chain/settings/resolve.ts';
import type { Settings } from '../../implant/settings.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { appSettings, SettingsNote } from '../shell/app-settings.ts';
import { follow } from '../state/follow.ts';
import { dictionaryStore, earsWithDictionaries } from './store.ts';

/** Says that Listen was running a dictionary that has been deleted. */
export const deletionNotice = new SettingsNote<string>();

function dropFromListen({ name, kind }: Dictionary): void {
  const setting = `${kind!}Dictionary` as const;
  const without = (chosen: Partial<Settings>): Partial<Settings> =>
    chosen[setting] === name ? { ...chosen, [setting]: undefined } : chosen;
  const before = appSettings.value;
  const sides = SIDES.map((side) => [side, before[side] && without(before[side])]);
  appSettings.set({ ...without(before), ...Object.fromEntries(sides) });
  if (earsWithDictionaries(before).some((ear) => ear[setting] === name))
    deletionNotice.value = `Listen used “${name}”, which was deleted. Listen no longer uses it.`;
}

// A dictionary leaves Listen's settings when any tab deletes it. A name that this tab never saw stored stays, and gets its error.
let known: readonly Dictionary[] = [];
follow(
  () => dictionaryStore.dictionaries,
  (dictionaries) => {
    const gone = known.filter(({ name }) => !dictionaries.some((each) => each.name === name));
    known = dictionaries;
    gone.forEach(dropFromListen);
  },
);
