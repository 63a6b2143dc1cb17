// What follows from a protocol: its tracks, their levels and their length.
import { withoutSettings } from '../chain/settings/edit.ts';
import type { ChosenSettings } from '../chain/settings/resolve.ts';
import type { StudyCondition } from './conditions.ts';
import type { ProtocolOf } from './design.ts';
import {
  trackProcedureOf,
  trialsPerTrack,
  variedBy,
  type ProcedureKind,
} from './procedures/procedure.ts';
import { rulesOf, type Rules } from './procedures/rules.ts';
import { settingVariableOf, variableNamed, type Variable } from './procedures/variable.ts';
import { versionOf } from './processed-audio.ts';
import type { AudioRef } from './recipe.ts';
import { taskOf, type TaskFields } from './tasks/table.ts';
import type { PlannedTrial } from './trial.ts';

type Protocol = ProtocolOf<TaskFields>;

/** Undefined where the procedure varies nothing, or names nothing that can be varied. */
export function variableOf(protocol: Protocol): Variable | undefined {
  return variableNamed(variedBy(protocol.procedure), taskOf(protocol).variablesOf?.(protocol.task));
}

export function procedureKindsOf(protocol: Protocol): readonly ProcedureKind[] {
  const { procedureKinds = ['adaptive', 'fixed', 'constant'], isSpoken } = taskOf(protocol);
  return isSpoken ? [...procedureKinds, 'live'] : procedureKinds;
}

/** A condition's settings while the variable `name` is at `level`. A setting takes it in both ears. */
export function settingsAt(
  settings: ChosenSettings,
  name: string | undefined,
  level: number | undefined,
): ChosenSettings {
  if (name === undefined || level === undefined || !settingVariableOf(name)) return settings;
  return { ...withoutSettings(settings, [name]), [name]: level };
}

/** The condition of each track in one repeat. A task that compares conditions has one track, with none. */
export function armsOf(protocol: Protocol): (number | null)[] {
  return taskOf(protocol).comparesConditions ? [null] : [...protocol.conditions.keys()];
}

export function procedureOf(protocol: Protocol, condition: number | null = null): Rules {
  const roundLength = taskOf(protocol).roundLengthOf?.(protocol) ?? 1;
  const procedure = trackProcedureOf(protocol, condition, roundLength);
  return rulesOf(procedure, variableOf(protocol), taskOf(protocol).guessRateOf?.(protocol));
}

/** Null for quiet. `variedDb` is the procedure's SNR, if it varies that. */
export function snrOf({ snrDb }: StudyCondition, variedDb: number | null): number | null {
  return snrDb === 'quiet' ? null : (snrDb ?? variedDb);
}

/** What a trial records of its track's level. One that compares conditions has their SNR, if they share it. */
export function pointOf(
  { procedure, conditions }: Protocol,
  condition: number | null,
  level: number | null,
): Pick<PlannedTrial, 'snrDb' | 'value'> {
  const variesSnr = variedBy(procedure) === 'snr';
  const variedDb = variesSnr ? level : null;
  const heard = condition === null ? conditions : [conditions[condition]];
  const snrsDb = heard.map((each) => snrOf(each, variedDb));
  const snrDb = new Set(snrsDb).size === 1 ? snrsDb[0] : variedDb;
  return variesSnr || level === null ? { snrDb } : { snrDb, value: level };
}

/** Undefined for a condition in quiet. */
export function maskerIn(
  { procedure, masker }: Protocol,
  condition: StudyCondition,
): AudioRef | undefined {
  const hasNoise = snrOf(condition, variedBy(procedure) === 'snr' ? 0 : null) !== null;
  return hasNoise ? (condition.masker ?? masker) : undefined;
}

/** Each masker that is played, once. */
export function maskersOf(protocol: Protocol): AudioRef[] {
  const all = protocol.conditions.flatMap((condition) => maskerIn(protocol, condition) ?? []);
  return [...new Map(all.map((masker) => [`${masker.source} ${masker.name}`, masker])).values()];
}

/** Every recording that the task may play, in each version that is heard. A live talker needs none. */
export function targetsOf(protocol: Protocol): AudioRef[] {
  if (protocol.procedure.kind === 'live') return [];
  const task = taskOf(protocol);
  const originals = task.audioOf(protocol.task);
  // A trial that compares conditions may hold a reference, which is of none.
  const all = [
    ...protocol.conditions.map(({ audio }) => audio),
    ...(task.comparesConditions ? [undefined] : []),
  ];
  return [...new Map(all.map((audio) => [JSON.stringify(audio), audio])).values()].flatMap(
    (audio) => (audio ? originals.map((each) => versionOf(each, audio)) : originals),
  );
}

export function trackCount(protocol: Protocol): number {
  return armsOf(protocol).length * protocol.repeats;
}

/** The trials of practice and in quiet, which come before the first track. */
export function warmUpCount(protocol: Protocol): number {
  return armsOf(protocol).length * (protocol.practiceTrials + protocol.quietTrials);
}

/** Without the repeats of a first sentence. Tracks that end at a reversal may take fewer. */
export function trialCount(protocol: Protocol): number {
  return warmUpCount(protocol) + trackCount(protocol) * trialsPerTrack(procedureOf(protocol));
}

export function minutesOf(protocol: Protocol, trials: number = trialCount(protocol)): number {
  return (trials * taskOf(protocol).trialSecondsOf(protocol)) / 60;
}
