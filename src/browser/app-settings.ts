import {
  parseSettings,
  resolveEars,
  type ChosenSettings,
  type SettingsInput,
} from '../implant/settings/resolve.ts';
import { Observable } from './observable.ts';

/** The settings that Listen uses and the URL holds. They are always valid. */
class AppSettings extends Observable {
  private settings: ChosenSettings = {};

  get value(): ChosenSettings {
    return this.settings;
  }

  /** Replaces them all, or throws an `InputError` and changes nothing. */
  set(input: SettingsInput): void {
    const settings = parseSettings(input);
    resolveEars(settings);
    this.settings = settings;
    this.changed();
  }

  update(changes: SettingsInput): void {
    this.set({ ...this.settings, ...changes });
  }
}

export const appSettings = new AppSettings();
