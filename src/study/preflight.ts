// What could spoil a study, found before the first listener sits down.
import { InputError, naming } from '../base/errors.ts';
import { MOST_NAMED, someOf } from '../base/phrases.ts';
import { checkFinite, peak, rms } from '../dsp/levels.ts';
import { playsChosenNoise, type Layout } from '../scene/layout.ts';
import { maskerOf, noiseRecordingOf, recordingOf } from '../scene/recording.ts';
import { checkSelfMasking, fingerprintOf } from '../scene/self-masking.ts';
import { withoutOffset } from '../scene/silence.ts';
import { speechOf } from '../scene/speech.ts';
import { heardSettingsOf, mixedAnalysisNotices, soundKeyOf } from './conditions.ts';
import { firstRepeat } from './fields.ts';
import { maskerIn, maskersOf, targetsOf } from './plan.ts';
import { FILE_EXTENSION, versionStemOf } from './processed-audio.ts';
import type { Protocol } from './protocol.ts';
import type { AudioRef } from './recipe.ts';
import { STIMULUS_RATE_HZ } from './stimulus.ts';
import { taskOf } from './tasks/table.ts';

export const LONGEST_SECONDS = { target: 30, masker: 600 };
/** Chosen: a shorter masker gives every trial much the same excerpt. */
const SHORTEST_MASKER_SECONDS = 10;
/** Chosen: with less than this between its silences, a file is a few knocks, not a noise. */
const LEAST_LEFT_SECONDS = 1;
/** Chosen: two steps of 16 bits, which is what dither adds to a constant. */
const DITHER_PEAK = 2 ** -14;
/** Chosen: three samples running at the peak of a loud file mean that it was cut off there. */
const CLIPPED_RUN = 3;
const CLIPPED_PEAK = 0.98;
/** Chosen: longer than the resampler rings. */
const CLICK_SECONDS = 0.02;

export type Role = keyof typeof LONGEST_SECONDS;

export interface RecordingFacts {
  /** For a masker, without the silence that is cut out. */
  readonly seconds: number;
  readonly isClipped: boolean;
  /** What version 0.1.0 stored has none. */
  readonly fingerprint?: string;
  /** Of a target's file, before it was made mono at the trials' rate. */
  readonly original?: { readonly rateHz: number; readonly isStereo: boolean };
  /** A stereo masker's two channels, in whatever form they are kept. */
  readonly stereo?: readonly unknown[] | undefined;
  /** What was done to it that the user should know. */
  readonly notice?: string | undefined;
}

/** One of the user's recordings, ready for trials. */
export interface OwnRecording extends RecordingFacts {
  readonly samples: Float32Array;
  readonly stereo?: readonly Float32Array[] | undefined;
}

function isClipped(samples: Float32Array): boolean {
  const highest = peak(samples);
  if (highest < CLIPPED_PEAK) return false;
  let run = 0;
  return samples.some((sample) => {
    // Sixteen bits reach one step further down than up.
    run = Math.abs(sample) >= highest - 2 ** -15 ? run + 1 : 0;
    return run === CLIPPED_RUN;
  });
}

/** Judged before resampling, which makes a click of each end of a DC offset. */
function hasSound(samples: Float32Array, rateHz: number): boolean {
  const varying = withoutOffset(samples, rateHz);
  return peak(varying) > DITHER_PEAK || rms(varying) > rms(samples) / 2;
}

function checkSound(channels: readonly Float32Array[], rateHz: number, name: string): void {
  for (const channel of channels) checkFinite(channel, name);
  if (channels.some((channel) => hasSound(channel, rateHz))) return;
  const fault = channels.some((channel) => peak(channel) > 0)
    ? 'holds only a DC offset'
    : 'is silent';
  throw new InputError(`${name} ${fault}. Give a recording with sound.`);
}

/** It goes through the steps of a trial, so that what would stop a session is refused now. */
export function toRecording(
  audio: { readonly channels: readonly Float32Array[]; readonly rateHz: number },
  name: string,
  role: Role,
): OwnRecording {
  const { channels, rateHz } = audio;
  checkSound(channels, rateHz, name);
  const recording = (role === 'masker' ? noiseRecordingOf : recordingOf)(
    audio,
    name,
    STIMULUS_RATE_HZ,
  );
  const { samples } = recording;
  const facts = {
    samples,
    isClipped: channels.some(isClipped),
    fingerprint: fingerprintOf(samples),
  };
  if (role === 'target') {
    naming(name, () => speechOf(samples, STIMULUS_RATE_HZ));
    const isStereo = channels.slice(1).some((each) => each.some((x, n) => x !== channels[0][n]));
    const seconds = samples.length / STIMULUS_RATE_HZ;
    return { ...facts, seconds, notice: recording.notice, original: { rateHz, isStereo } };
  }
  const { masker, notice } = maskerOf(recording, STIMULUS_RATE_HZ);
  const seconds = masker.samples.length / STIMULUS_RATE_HZ;
  if (masker.skippedSeconds > 0 && seconds < LEAST_LEFT_SECONDS) {
    throw new InputError(
      `${name} has only ${seconds.toFixed(1)} s of sound once its silence is cut out. Give a masker with ${SHORTEST_MASKER_SECONDS} s or more.`,
    );
  }
  return { ...facts, seconds, notice, ...(recording.stereo && { stereo: recording.stereo }) };
}

/** `toRecording`, for samples that were resampled for trials before they were checked. */
export function recheckRecording(samples: Float32Array, name: string, role: Role): OwnRecording {
  const click = CLICK_SECONDS * STIMULUS_RATE_HZ;
  checkSound([samples.subarray(click, -click)], STIMULUS_RATE_HZ, name);
  return toRecording({ channels: [samples], rateHz: STIMULUS_RATE_HZ }, name, role);
}

function ownNamesAmong(audio: readonly AudioRef[]): string[] {
  return audio.flatMap(({ source, name }) => (source === 'own' ? name : []));
}

/** The user's files that a protocol plays. */
export function ownFilesOf(protocol: Protocol): Map<string, Role> {
  return new Map<string, Role>([
    ...ownNamesAmong(targetsOf(protocol)).map((name) => [name, 'target'] as const),
    ...ownNamesAmong(maskersOf(protocol)).map((name) => [name, 'masker'] as const),
  ]);
}

/** A path, and the same without one leading folder, without two, and so on. */
function endingsOf(path: string): string[] {
  const parts = path.normalize().toLowerCase().split(/[/\\]/);
  return parts.map((_, first) => parts.slice(first).join('/'));
}

function indexed(
  paths: readonly string[],
  keysOf: (path: string) => string[],
): Map<string, Set<string>> {
  const index = new Map<string, Set<string>>();
  for (const path of paths) {
    for (const key of keysOf(path).flatMap((each) => [each, each.replace(FILE_EXTENSION, '')])) {
      index.set(key, (index.get(key) ?? new Set<string>()).add(path));
    }
  }
  return index;
}

/**
 * The path that each of a table's file names stands for. Case, the kind of slash and a missing
 * extension do not matter, nor do leading folders that only one side has. A name without a match is left out.
 * A processed version must be in its very folder, and its file never stands in for an original.
 */
export function matchFiles(names: Iterable<string>, paths: readonly string[]): Map<string, string> {
  const all = [...names];
  const versions = matchAmong(all.filter(versionStemOf), paths);
  const taken = new Set(versions.values());
  const originals = matchAmong(
    all.filter((name) => !versionStemOf(name)),
    paths.filter((path) => !taken.has(path)),
  );
  return new Map([...originals, ...versions]);
}

function matchAmong(names: readonly string[], paths: readonly string[]): Map<string, string> {
  const byEnding = indexed(paths, endingsOf);
  const byWhole = indexed(paths, (path) => endingsOf(path).slice(0, 1));
  const matches = new Map<string, string>();
  for (const name of names) {
    const stem = versionStemOf(name);
    const [whole, ...shorter] = endingsOf(stem ?? name);
    const found = [
      ...(byWhole.get(whole) ??
        byEnding.get(whole) ??
        (stem ? [] : shorter).map((ending) => byWhole.get(ending)).find(Boolean) ??
        []),
    ];
    if (found.length > 1) {
      throw new InputError(
        `${name} could be ${found[0]} or ${found[1]}. Give its folder and extension in the table.`,
      );
    }
    if (found.length === 1) matches.set(name, found[0]);
  }
  const claimed = new Map<string, string>();
  for (const [name, path] of matches) {
    if (claimed.has(path)) {
      throw new InputError(
        `${claimed.get(path)} and ${name} would both be ${path}. Give the folder that holds them both.`,
      );
    }
    claimed.set(path, name);
  }
  return matches;
}

export function checkFilesPresent(
  names: Iterable<string>,
  present: { has(name: string): boolean },
): void {
  const missing = [...names].filter((name) => !present.has(name));
  if (missing.length > 0) {
    throw new InputError(
      `Audio is missing: ${someOf(missing)}. ${missing.some(versionStemOf) ? 'Add the whole folder that holds them, or correct the condition’s folder or suffix' : 'Add the files, or correct their names in the table'}.`,
    );
  }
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

/** `checkSelfMasking` of each target that is also a masker. */
export function checkOwnMaskers(
  protocol: Protocol,
  facts: ReadonlyMap<string, RecordingFacts>,
): void {
  for (const masker of ownNamesAmong(maskersOf(protocol))) {
    const twin = twinOf(protocol, masker, facts);
    if (twin) checkSelfMasking(twin, scenesWith(protocol, masker));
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
    yield `${masker} has under ${SHORTEST_MASKER_SECONDS} s of sound, so listeners may learn it. Give a longer masker.`;
  if (stereo && !scenes.some((scene) => scene && playsChosenNoise(scene, 'stereo')))
    yield `${masker} is stereo, and is made mono. To keep its two channels, give the conditions a scene whose masker is stereo.`;
}

/** What trials lose of audio that was processed elsewhere, and versions that are no different. */
function* versionWarnings(
  targets: readonly string[],
  facts: ReadonlyMap<string, RecordingFacts>,
): Generator<string> {
  const versions = targets.filter(versionStemOf);
  const stereo = versions.filter((name) => facts.get(name)?.original?.isStereo);
  if (stereo.length > 0)
    yield `Stereo, and made mono, so that all differences between the ears are lost: ${someOf(stereo)}.`;
  const wide = versions.filter(
    (name) => (facts.get(name)?.original?.rateHz ?? 0) > STIMULUS_RATE_HZ,
  );
  if (wide.length > 0)
    yield `Resampled to ${STIMULUS_RATE_HZ / 1000} kHz, so that all above ${STIMULUS_RATE_HZ / 2000} kHz is lost: ${someOf(wide)}.`;
  const twins = firstRepeat(targets.map((name) => facts.get(name)?.fingerprint ?? name));
  if (twins && versions.length > 0)
    yield `${twins.map((at) => targets[at]).join(' and ')} hold the same sound. Check that each folder holds its own version.`;
}

/** Faults that leave a study possible, as far as there are `facts` of its files. */
export function warningsOf(
  protocol: Protocol,
  facts: ReadonlyMap<string, RecordingFacts>,
): string[] {
  const warnings = mixedAnalysisNotices(protocol.conditions);
  const files = ownFilesOf(protocol);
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
    warnings.push(`${a} and ${b} sound the same, so they can differ only by chance.`);
  }
  const notices = [...files.keys()].flatMap((name) => facts.get(name)?.notice ?? []);
  // The masker's notice is the last, and is always shown.
  warnings.push(...notices.slice(-MOST_NAMED));
  if (notices.length > MOST_NAMED)
    warnings.push(`The channels cancel in ${notices.length - MOST_NAMED} more files.`);
  const clipped = [...files.keys()].filter((name) => facts.get(name)?.isClipped);
  if (clipped.length > 0)
    warnings.push(`Clipped, and so distorted in every condition: ${someOf(clipped)}.`);
  for (const masker of ownNamesAmong(maskersOf(protocol)))
    warnings.push(...ownMaskerWarnings(protocol, masker, facts));
  warnings.push(
    ...versionWarnings(
      [...files.keys()].filter((name) => files.get(name) === 'target'),
      facts,
    ),
  );
  return [...warnings, ...(taskOf(protocol).warningsOf?.(protocol) ?? [])];
}
