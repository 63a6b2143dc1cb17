import { parseSettings, resolveEars, type ChosenSettings } from '../../chain/settings/resolve.ts';
import { Undoable } from '../state/undoable.ts';

/** The one owner of the settings that Listen plays. They are always valid, and the URL is a view of them. */
class AppSettings extends Undoable<ChosenSettings> {
  /** Replaces them all, or throws an `InputError` and changes nothing. */
  override set(settings: ChosenSettings, control?: string): void {
    resolveEars(settings);
    super.set(parseSettings(settings), control);
  }
}

export const appSettings = new AppSettings({});
