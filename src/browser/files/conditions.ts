import { naming } from '../../dsp/errors.ts';
import { settingsFile } from '../../formats/settings-file.ts';
import { PRESETS } from '../../implant/presets.ts';
import { resolveEars, type ChosenSettings } from '../../implant/settings/resolve.ts';
import { appSettings } from '../app-settings.ts';
import { Observable } from '../observable.ts';
import { readSaved } from '../read-saved.ts';

export interface Condition {
  readonly name: string;
  readonly settings: ChosenSettings;
}

const LISTEN_NAME = 'Listen’s settings';

export const PRESET_CONDITIONS = Object.values(PRESETS).map(({ label, sentence, settings }) => ({
  name: label,
  sentence,
  settings,
}));

/** The conditions on offer, each with a name of its own, and which of them are ticked. */
class Conditions extends Observable {
  /** From the form and from settings files. */
  own: readonly Condition[] = [];
  private readonly ticked = new Set([LISTEN_NAME]);

  get listen(): Condition {
    return { name: LISTEN_NAME, settings: appSettings.value };
  }

  get chosen(): Condition[] {
    return this.all.filter(({ name }) => this.ticked.has(name));
  }

  private get all(): Condition[] {
    return [this.listen, ...this.own, ...PRESET_CONDITIONS];
  }

  tick(name: string, isTicked: boolean): void {
    if (isTicked) this.ticked.add(name);
    else this.ticked.delete(name);
    this.changed();
  }

  /** Adds and ticks a condition, or puts it in `replaced`'s place. A name in use gets a number. */
  save({ name: wanted, settings }: Condition, replaced?: Condition): void {
    const taken = new Set(this.all.filter((each) => each !== replaced).map(({ name }) => name));
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} ${copy}`;
    const condition = { name, settings };
    this.own = replaced
      ? this.own.with(this.own.indexOf(replaced), condition)
      : [...this.own, condition];
    if (replaced) this.ticked.delete(replaced.name);
    this.tick(name, true);
  }

  /** The file is taken as it is, as `--settings` takes it. */
  async open(file: File): Promise<void> {
    const settings = await readSaved(file, settingsFile);
    naming(file.name, () => resolveEars(settings));
    this.save({ name: file.name.replace(/(?<=.)\.json$/i, ''), settings });
  }

  remove(condition: Condition): void {
    this.own = this.own.filter((each) => each !== condition);
    this.tick(condition.name, false);
  }
}

export const conditions = new Conditions();
