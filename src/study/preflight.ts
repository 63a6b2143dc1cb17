// What could spoil a study, found before the first listener sits down.
import { InputError } from '../base/errors.ts';
import { MOST_NAMED, someOf } from '../base/phrases.ts';
import { playsChosenNoise, type Layout } from '../scene/layout.ts';
import { checkSelfMasking } from '../scene/self-masking.ts';
import { heardSettingsOf, mixedAnalysisNotices, soundKeyOf } from './conditions.ts';
import { firstRepeat } from './fields.ts';
import { SHORTEST_MASKER_SECONDS, type RecordingFacts, type Role } from './own-recording.ts';
import { maskerIn, maskersOf, targetsOf } from './plan.ts';
import { hasVersions, versionStemOf } from './processed-audio.ts';
import type { Protocol } from './protocol.ts';
import type { AudioRef } from './recipe.ts';
import { STIMULUS_RATE_HZ } from './stimulus.ts';
import { taskOf } from './tasks/table.ts';

function ownNamesAmong(audio: readonly AudioRef[]): string[] {
  return audio.flatMap(({ source, name }) => (source === 'own' ? name : []));
}

/** The user's recordings that a protocol plays. */
export function ownRecordingsOf(protocol: Protocol): Map<string, Role> {
  return new Map<string, Role>([
    ...ownNamesAmong(targetsOf(protocol)).map((name) => [name, 'target'] as const),
    ...ownNamesAmong(maskersOf(protocol)).map((name) => [name, 'masker'] as const),
  ]);
}

/** The scenes in which one of the user's files is the masker. */
function scenesWith(protocol: Protocol, masker: string): (Layout | undefined)[] {
  return protocol.conditions
    .filter((condition) => maskerIn(protocol, condition)?.name === masker)
    .map(({ scene }) => scene);
}

/** The target that is this masker too, if there is one. */
function twinOf(
  protocol: Protocol,
  masker: string,
  facts: ReadonlyMap<string, RecordingFacts>,
): string | undefined {
  const fingerprint = facts.get(masker)?.fingerprint;
  return ownNamesAmong(targetsOf(protocol)).find(
    (name) => name === masker || (fingerprint && facts.get(name)?.fingerprint === fingerprint),
  );
}

/** Refuses a target that masks itself, and a stereo version in a scene. */
export function checkOwnAudio(
  protocol: Protocol,
  facts: ReadonlyMap<string, RecordingFacts>,
): void {
  for (const masker of ownNamesAmong(maskersOf(protocol))) {
    const twin = twinOf(protocol, masker, facts);
    if (twin) checkSelfMasking(twin, scenesWith(protocol, masker));
  }
  for (const condition of protocol.conditions.filter(({ audio, scene }) => audio && scene)) {
    const played = ownNamesAmong(targetsOf({ ...protocol, conditions: [condition] }));
    const stereo = played.filter((name) => versionStemOf(name) && facts.get(name)?.stereo);
    if (stereo.length > 0)
      throw new InputError(
        `The scene of “${condition.name}” needs a mono source, but these files are stereo: ${someOf(stereo)}. Remove the scene, or give mono files.`,
      );
  }
}

function* ownMaskerWarnings(
  protocol: Protocol,
  masker: string,
  facts: ReadonlyMap<string, RecordingFacts>,
): Generator<string> {
  const [scenes, twin] = [scenesWith(protocol, masker), twinOf(protocol, masker, facts)];
  const selfMasking = twin && scenes.includes(undefined) && checkSelfMasking(twin, [undefined]);
  if (selfMasking) yield selfMasking;
  const { seconds = Infinity, stereo } = facts.get(masker) ?? {};
  if (seconds < SHORTEST_MASKER_SECONDS)
    yield `${masker} has less than ${SHORTEST_MASKER_SECONDS} s of sound, so listeners may learn it. Give a longer masker.`;
  if (stereo && !scenes.some((scene) => scene && playsChosenNoise(scene, 'stereo')))
    yield `${masker} is stereo, and is mixed down to mono. To keep its two channels, give the conditions a scene whose masker is stereo.`;
}

/** What trials make of audio that was processed elsewhere, and versions that are no different. */
function* versionWarnings(
  targets: readonly string[],
  facts: ReadonlyMap<string, RecordingFacts>,
): Generator<string> {
  const versions = targets.filter(versionStemOf);
  const stereo = targets.filter((name) => facts.get(name)?.stereo);
  const mono = targets.filter((name) => facts.has(name) && !stereo.includes(name));
  if (stereo.length > 0 && mono.length > 0)
    yield `Stereo files, such as ${stereo[0]}, give one channel to each ear, but other files, such as ${mono[0]}, are the same in both ears. Listeners can use that difference as a cue.`;
  const mixed = versions.filter((name) => (facts.get(name)?.original?.channelCount ?? 0) > 2);
  if (mixed.length > 0) yield `Mixed down to mono from more than two channels: ${someOf(mixed)}.`;
  const wide = versions.filter(
    (name) => (facts.get(name)?.original?.rateHz ?? 0) > STIMULUS_RATE_HZ,
  );
  if (wide.length > 0)
    yield `Resampled to ${STIMULUS_RATE_HZ / 1000} kHz, so everything above ${STIMULUS_RATE_HZ / 2000} kHz is lost: ${someOf(wide)}.`;
  const twins = firstRepeat(mono.map((name) => facts.get(name)!.fingerprint ?? name));
  if (twins)
    yield `${twins.map((at) => mono[at]).join(' and ')} contain the same sound. Check that each folder contains its own version.`;
}

/** Faults that leave a study possible, as far as there are `facts` of its files. */
export function warningsOf(
  protocol: Protocol,
  facts: ReadonlyMap<string, RecordingFacts>,
): string[] {
  const warnings = mixedAnalysisNotices(protocol.conditions);
  const files = ownRecordingsOf(protocol);
  const twins = firstRepeat(
    protocol.conditions.map((each) =>
      JSON.stringify([
        soundKeyOf(heardSettingsOf(each)),
        each.scene,
        each.snrDb,
        each.audio,
        maskerIn(protocol, each),
      ]),
    ),
  );
  if (twins) {
    const [a, b] = twins.map((index) => protocol.conditions[index].name);
    warnings.push(`${a} and ${b} sound the same, so their results can differ only by chance.`);
  }
  const kept = hasVersions(protocol) ? ownNamesAmong(targetsOf(protocol)) : [];
  // A target's only notice is that its channels cancel, which they cannot where they are kept.
  const notices = [...files.keys()]
    .filter((name) => !(facts.get(name)?.stereo && kept.includes(name)))
    .flatMap((name) => facts.get(name)?.notice ?? []);
  // The masker's notice is the last, and is always shown.
  warnings.push(...notices.slice(-MOST_NAMED));
  if (notices.length > MOST_NAMED)
    warnings.push(`The channels cancel in ${notices.length - MOST_NAMED} more files.`);
  const clipped = [...files.keys()].filter((name) => facts.get(name)?.isClipped);
  if (clipped.length > 0)
    warnings.push(`Clipped, and therefore distorted in every condition: ${someOf(clipped)}.`);
  for (const masker of ownNamesAmong(maskersOf(protocol)))
    warnings.push(...ownMaskerWarnings(protocol, masker, facts));
  warnings.push(...versionWarnings(kept, facts));
  return [...warnings, ...(taskOf(protocol).warningsOf?.(protocol) ?? [])];
}
