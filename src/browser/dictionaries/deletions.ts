import { effect, untracked } from '@preact/signals-core';
import { SIDES, type ChosenSettings } from '../../chain/settings/resolve.ts';
import type { Settings } from '../../implant/settings.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { appSettings } from '../shell/app-settings.ts';
import { tracked } from '../state/tracked.ts';
import { dictionaryStore, earsWithDictionaries } from './store.ts';

/** Takes a dictionary out of Listen's settings when any tab deletes it. A name that this tab never saw stored stays, and gets its error. */
class Deletions {
  @tracked private last: { readonly text: string; readonly left: ChosenSettings } | undefined;

  constructor() {
    let known: readonly Dictionary[] = [];
    effect(() => {
      const { dictionaries } = dictionaryStore;
      const gone = known.filter(({ name }) => !dictionaries.some((each) => each.name === name));
      known = dictionaries;
      untracked(() => gone.forEach((dictionary) => this.dropFromListen(dictionary)));
    });
  }

  /** That Listen was running a deleted dictionary. It lasts until the settings change. */
  get notice(): string | undefined {
    return this.last?.left === appSettings.value ? this.last.text : undefined;
  }

  private dropFromListen({ name, kind }: Dictionary): void {
    const setting = `${kind!}Dictionary` as const;
    const without = (chosen: Partial<Settings>): Partial<Settings> =>
      chosen[setting] === name ? { ...chosen, [setting]: undefined } : chosen;
    const before = appSettings.value;
    const sides = SIDES.map((side) => [side, before[side] && without(before[side])]);
    appSettings.set({ ...without(before), ...Object.fromEntries(sides) });
    const text = `Listen used “${name}”, which was deleted, and now does without it.`;
    if (earsWithDictionaries(before).some((ear) => ear[setting] === name))
      this.last = { text, left: appSettings.value };
  }
}

export const deletions = new Deletions();
