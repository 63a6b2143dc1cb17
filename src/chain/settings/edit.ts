// Changing settings as a form does: an earlier choice that no longer fits gives way, in that ear alone.
import {
  SettingError,
  type OwnName,
  type SettingName,
  type Settings,
} from '../../implant/settings.ts';
import { specOf } from './own.ts';
import { hasTwoEars, resolveSettings, SIDES, type ChosenSettings, type Side } from './resolve.ts';
import { parseSetting } from './values.ts';

export interface Edit {
  readonly settings: ChosenSettings;
  /** Says which earlier choices had to go back to their defaults. */
  readonly notice: string | undefined;
}

function without<Chosen extends Partial<Settings>>(
  settings: Chosen,
  names: readonly string[],
): Chosen {
  return Object.fromEntries(
    Object.entries(settings).filter(([key]) => !names.includes(key)),
  ) as Chosen;
}

/** Without these settings, whether they are shared or an ear's own. */
export function withoutSettings(before: ChosenSettings, names: readonly string[]): ChosenSettings {
  const sides = SIDES.flatMap((side) =>
    before[side] ? [[side, without(before[side], names)] as const] : [],
  );
  return without({ ...before, ...Object.fromEntries(sides) }, names);
}

/** What was chosen for one ear: the shared settings, with its own on top. */
export function chosenFor(settings: ChosenSettings, side?: Side): Partial<Settings> {
  return { ...without(settings, SIDES), ...(side && settings[side]) };
}

/** The earlier choices that must go for this ear to work. It throws where one of `kept` would have to. */
function misfitsOf(ear: Partial<Settings>, kept: readonly string[]): SettingName[] {
  try {
    resolveSettings(ear);
    return [];
  } catch (error) {
    if (!(error instanceof SettingError)) throw error;
    // T and C levels are typed in by hand, and too costly to lose.
    const name = [error.setting, error.rival ?? ''].find(
      (each): each is SettingName =>
        each in ear && !kept.includes(each) && !each.endsWith('Levels'),
    );
    if (!name) throw error;
    return [name, ...misfitsOf(without(ear, [name]), kept)];
  }
}

/** Drops what conflicts with the settings named in `kept`. What cannot be made to fit throws. */
export function fitted(wanted: ChosenSettings, kept: readonly string[]): Edit {
  const sides = hasTwoEars(wanted) ? SIDES : [undefined];
  const misfits = sides.map((side) => misfitsOf(chosenFor(wanted, side), kept));
  let settings = wanted;
  const dropped = [...new Set(misfits.flat())].map((name) => {
    const other = sides.find((_, ear) => !misfits[ear].includes(name));
    const value = other && chosenFor(settings, other)[name];
    settings = withoutSettings(settings, [name]);
    if (!other) return specOf(name).label;
    if (value !== undefined)
      settings = { ...settings, [other]: { ...settings[other], [name]: value } };
    return `${specOf(name).label} in the ${other === 'left' ? 'right' : 'left'} ear`;
  });
  const notice = `${dropped.join(' and ')} went back to the default, because of this change.`;
  return { settings, notice: dropped.length > 0 ? notice : undefined };
}

/** Sets some settings for both ears, in place of any that an ear has of its own, or for one ear. */
export function editSettings(
  before: ChosenSettings,
  changes: Partial<Settings>,
  side?: Side,
): Edit {
  const names = Object.keys(changes);
  const { left, right } = withoutSettings(before, names);
  const wanted = side
    ? { ...before, [side]: { ...before[side], ...changes } }
    : { ...before, ...changes, ...(left && { left }), ...(right && { right }) };
  return fitted(wanted, names);
}

/** `editSettings`, for one unchecked value from a control. */
export function editSetting(
  before: ChosenSettings,
  name: SettingName | OwnName,
  raw: unknown,
  side?: Side,
): Edit {
  return editSettings(before, { [name]: parseSetting(name, raw) }, side);
}
