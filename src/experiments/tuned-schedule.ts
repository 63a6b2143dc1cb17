// A schedule with what it was tuned with, and how it is put into other settings.
import { InputError } from '../base/errors.ts';
import { chosenFor, withoutSettings } from '../chain/settings/edit.ts';
import { ownNamesOf, valueIn } from '../chain/settings/own.ts';
import {
  hasTwoEars,
  resolveEars,
  resolveSettings,
  SIDES,
  type ChosenSettings,
  type Side,
} from '../chain/settings/resolve.ts';
import { SETTING_NAMES, SETTINGS } from '../chain/settings/table.ts';
import { formatSetting } from '../chain/settings/values.ts';
import type { Schedule } from '../implant/schedule.ts';
import {
  isOwnName,
  type AnySettingName,
  type SettingName,
  type Settings,
} from '../implant/settings.ts';
import { strategyNamed } from '../strategies/table.ts';

export interface TunedSchedule {
  /** Where it came from, in words that follow “From”. */
  readonly source: string;
  /** Why some of its points may not be optima. */
  readonly warnings?: readonly string[];
  /** One ear's settings that λ was tuned with, the rest being defaults. Absent where they are not known. */
  readonly settings?: Partial<Settings> | undefined;
  readonly points: Schedule;
}

export interface SettingChange {
  /** Undefined where there is one ear. */
  readonly side: Side | undefined;
  readonly name: AnySettingName;
  readonly from: Settings[SettingName];
  readonly to: Settings[SettingName];
}

const EAR_SETTINGS = SETTING_NAMES.filter((name) => SETTINGS[name].group === 'Ear');
/** The best λ depends on all but these. */
const TUNED_SETTINGS = SETTING_NAMES.filter(
  (name) => name !== 'seed' && !EAR_SETTINGS.includes(name),
);

/** What a schedule keeps of the settings that one of its λ was tried in. */
export function tunedPartOf(settings: Partial<Settings>): Partial<Settings> {
  const implied = settings.strategy === SETTINGS.strategy.default ? ['strategy'] : [];
  return withoutSettings(settings, ['lambda', 'schedule', ...implied, ...EAR_SETTINGS]);
}

/** Those that run sparse NMF. Where none does, the implants, as long as that needs no choice between them. */
function earsToFollow(ears: readonly Settings[]): Settings[] {
  const implants = ears.filter(({ hearing }) => hearing === 'implant');
  const sparse = implants.filter((ear) => ear.sparse);
  if (sparse.length > 0) return sparse;
  if (new Set(implants.map(({ strategy }) => strategy)).size === 1) return implants;
  throw new InputError(
    implants.length === 0
      ? 'No ear has an implant, so a schedule cannot be applied. Give one ear an implant, under Ears on Listen.'
      : 'The ears have different strategies, and neither runs sparse NMF. On Listen, switch it on in the ear that is to follow the schedule.',
  );
}

function following(ear: Partial<Settings>, { settings, points }: TunedSchedule): Partial<Settings> {
  const replaced = [...TUNED_SETTINGS, ...Object.keys(ear).filter(isOwnName)];
  const base = settings ? { ...withoutSettings(ear, replaced), ...tunedPartOf(settings) } : ear;
  const { sparse, strategy: own } = resolveSettings(base);
  const strategy = own === 'ace' && !sparse ? 'sparse-nmf' : own;
  return {
    // A switch that is left on would add sparse NMF to whichever strategy is chosen next.
    ...withoutSettings(base, ['sparse']),
    ...(!strategyNamed(strategy).defaults?.sparse && { sparse: true }),
    strategy,
    lambda: 'auto',
    schedule: points,
  };
}

/** Two ears' choices as one set of settings, which shares all that they agree on. */
function joined([left, right]: readonly Partial<Settings>[]): ChosenSettings {
  const own = (Object.keys(left) as SettingName[]).filter(
    (name) => JSON.stringify(left[name]) !== JSON.stringify(right[name]),
  );
  const shared = withoutSettings(left, own);
  const names = Object.keys(shared);
  return { ...shared, left: withoutSettings(left, names), right: withoutSettings(right, names) };
}

/**
 * Makes the ears that run sparse NMF follow a schedule. A λ means what it did only with the settings
 * that it was tuned with, so those replace the ears' own. Any other ear stays as it is.
 */
export function withSchedule(
  before: ChosenSettings,
  schedule: TunedSchedule,
): { settings: ChosenSettings; changes: SettingChange[] } {
  const sides = hasTwoEars(before) ? SIDES : [undefined];
  const ears = resolveEars(before);
  const followers = earsToFollow(ears);
  const chosen = sides.map((side, at) => {
    const own = chosenFor(before, side);
    return followers.includes(ears[at]) ? following(own, schedule) : own;
  });
  const changes = sides.flatMap((side, at) => {
    const after = resolveSettings(chosen[at]);
    const own = ownNamesOf(after).filter((name) => name in ears[at]);
    return [...SETTING_NAMES, ...own]
      .map((name) => ({ side, name, from: valueIn(ears[at], name), to: valueIn(after, name) }))
      .filter(({ from, to }) => formatSetting(from) !== formatSetting(to));
  });
  if (changes.length === 0) return { settings: before, changes };
  return { settings: chosen.length === 1 ? chosen[0] : joined(chosen), changes };
}
