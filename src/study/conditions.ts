// Naming conditions, and editing their list so that the names and the baseline stay right.
import { someOf } from '../base/phrases.ts';
import {
  baselineOf,
  forEars,
  freeName,
  strategyLabelOf,
  type Condition,
} from '../chain/condition.ts';
import { chosenFor } from '../chain/settings/edit.ts';
import { unmetNeedOf } from '../chain/settings/effect.ts';
import { resolveEars, SIDES, type ChosenSettings } from '../chain/settings/resolve.ts';
import { SETTING_NAMES, SETTINGS } from '../chain/settings/table.ts';
import { ownEntriesOf, type Settings } from '../implant/settings.ts';
import type { Layout } from '../scene/layout.ts';
import { forTwoEars } from '../scene/scene.ts';
import { strategyNamed } from '../strategies/table.ts';
import type { ProcessedAudio } from './processed-audio.ts';
import type { AudioRef } from './recipe.ts';

/** What a condition, or a level of a factor, does to the sound. */
export interface Treatment {
  readonly settings: ChosenSettings;
  /** Without one, speech and masker are added in one channel. */
  readonly scene?: Layout | undefined;
  /** The SNR of all its trials. Without one, it is the procedure's or, if that varies something else, quiet. */
  readonly snrDb?: number | 'quiet' | undefined;
  /** In place of the study's. */
  readonly masker?: AudioRef | undefined;
  /** Where its own versions of the task's files are. */
  readonly audio?: ProcessedAudio | undefined;
}

export interface StudyCondition extends Condition, Treatment {
  /** Its level of each factor, by the factor's name. */
  readonly levels?: Readonly<Record<string, string>> | undefined;
}

/** In a scene, the settings of one ear serve both. */
export function heardSettingsOf({
  settings,
  scene,
}: Pick<StudyCondition, 'settings' | 'scene'>): ChosenSettings {
  return scene ? forTwoEars(settings) : settings;
}

export interface Conditions {
  readonly conditions: StudyCondition[];
  /** The name of the one that the others are compared with. */
  readonly baseline: string;
}

/** Undefined for a trial or a track that compares several. */
export function conditionNameIn(
  { conditions }: Conditions,
  condition: number | null,
): string | undefined {
  return condition === null ? undefined : conditions[condition].name;
}

const WITHOUT_IMPLANT = { unprocessed: 'Unprocessed', residual: 'Residual', off: 'Off' };

function nameOfEar(ear: Settings): string {
  const { hearing, strategy, sparse, lambda, channels } = ear;
  if (hearing !== 'implant') return WITHOUT_IMPLANT[hearing];
  const usualChannels = strategyNamed(strategy).defaults?.channels ?? SETTINGS.channels.default;
  return `${strategyLabelOf(ear)}${sparse ? ` λ ${lambda}` : ''}${channels === usualChannels ? '' : `, ${channels} ch`}`;
}

export function conditionNameOf(settings: ChosenSettings): string {
  return forEars(resolveEars(settings).map(nameOfEar));
}

/** A value that the FFT cannot give selects the filter bank, which then differs between conditions too. */
export function mixedAnalysisNotices(conditions: readonly Condition[]): string[] {
  const namesWhere = (test: (ear: Settings, chosen: Partial<Settings>) => boolean): string[] =>
    conditions
      .filter(({ settings }) =>
        resolveEars(settings).some(
          (ear, at) => ear.hearing === 'implant' && test(ear, chosenFor(settings, SIDES[at])),
        ),
      )
      .map(({ name }) => `“${name}”`);
  const onFft = namesWhere(({ analysis }) => analysis === 'fft');
  const moved = namesWhere(
    ({ analysis, strategy }, chosen) =>
      analysis !== (chosen.analysis ?? strategyNamed(strategy).defaults?.analysis ?? 'fft'),
  );
  if (onFft.length === 0 || moved.length === 0) return [];
  return [
    `The analysis differs between conditions. It is the FFT for ${someOf(onFft)}, and the filter bank for ${someOf(moved)}, whose settings need it. To compare them with the same analysis, set it in each condition.`,
  ];
}

/** The settings that are in force. A strategy without an enhancer is only a set of defaults. */
function chainOf(ear: Settings): unknown[] {
  const { hearing, strategy, residualCutoffHz } = ear;
  if (hearing !== 'implant') return [hearing, hearing === 'residual' && residualCutoffHz];
  const values = SETTING_NAMES.map((name) => {
    const isInForce =
      name === 'strategy' ? strategyNamed(strategy).create : !unmetNeedOf(name, [ear]);
    return isInForce ? ear[name] : null;
  });
  return [...values, ...ownEntriesOf(ear)];
}

/** Settings with equal keys sound the same, whatever they are called. */
export function soundKeyOf(settings: ChosenSettings): string {
  const [left, right = left] = resolveEars(settings).map(chainOf);
  return JSON.stringify([left, right]);
}

export function hasImplant({ settings }: Condition): boolean {
  return resolveEars(settings).some(({ hearing }) => hearing === 'implant');
}

/** The first that is plain ACE, and so its own baseline, or else the first. */
export function defaultBaselineOf(conditions: readonly Condition[]): string {
  const isAce = ({ settings }: Condition): boolean =>
    soundKeyOf(settings) === soundKeyOf(baselineOf(settings));
  return (conditions.filter(hasImplant).find(isAce) ?? conditions[0]).name;
}

/** Plain ACE with the vocoder and ears of the baseline or, if that has no implant, of the first that has. */
export function aceFor({ conditions, baseline }: Conditions): ChosenSettings {
  const implants = conditions.filter(hasImplant);
  const model = implants.find(({ name }) => name === baseline) ?? implants.at(0);
  return baselineOf(model?.settings ?? {});
}

function nameAmong(others: readonly Condition[], wanted: string): string {
  return freeName(
    wanted,
    others.map(({ name }) => name),
  );
}

/** It starts in the baseline's scene, so that only its settings differ. */
export function withConditionAdded(
  { conditions, baseline }: Conditions,
  settings: ChosenSettings,
): Conditions {
  const name = nameAmong(conditions, conditionNameOf(settings));
  const { scene } = conditions.find((each) => each.name === baseline) ?? {};
  return { conditions: [...conditions, { name, settings, ...(scene && { scene }) }], baseline };
}

/** Audio that was processed elsewhere goes by its folder and suffix, and is never called unprocessed. */
function usualNameOf({ settings, audio }: Treatment): string {
  const own = conditionNameOf(settings);
  if (!audio) return own;
  const version = [audio.folder, audio.suffix].filter(Boolean).join(' ');
  return own === WITHOUT_IMPLANT.unprocessed ? version : `${version}, ${own}`;
}

/** A name that the user has not changed follows the settings and the audio. No two are alike, since the baseline goes by its name. */
export function withConditionChanged(
  { conditions, baseline }: Conditions,
  index: number,
  changes: Partial<StudyCondition>,
): Conditions {
  const old = conditions[index];
  const isOwnName = ![old.name, old.name.replace(/ \(?\d+\)?$/, '')].includes(usualNameOf(old));
  const changed = { ...old, ...changes };
  const wanted = changes.name ?? (isOwnName ? old.name : usualNameOf(changed));
  const name = nameAmong(conditions.toSpliced(index, 1), wanted);
  const isBaseline = conditions.findIndex((each) => each.name === baseline) === index;
  return {
    conditions: conditions.with(index, { ...changed, name }),
    baseline: isBaseline ? name : baseline,
  };
}

export function withConditionRemoved(
  { conditions, baseline }: Conditions,
  index: number,
): Conditions {
  const rest = conditions.toSpliced(index, 1);
  return {
    conditions: rest,
    baseline: rest.some(({ name }) => name === baseline) ? baseline : rest[0].name,
  };
}

/** A noise vocoder with each of these numbers of channels. */
export function vocoderConditions(...counts: number[]): Condition[] {
  return counts.map((channels) => ({
    name: `${channels} channels`,
    settings: { strategy: 'filter-bank', channels },
  }));
}
