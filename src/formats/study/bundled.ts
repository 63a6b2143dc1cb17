// Ties the names in a study to the audio that comes with Basilar.
import { InputError, messageOf } from '../../base/errors.ts';
import { memoise } from '../../base/memoise.ts';
import { MOST_MASKERS } from '../../scene/layout.ts';
import { FieldError } from '../../study/fields.ts';
import type { RecordingFacts } from '../../study/own-recording.ts';
import { maskersOf, targetsOf } from '../../study/plan.ts';
import { warningsOf } from '../../study/preflight.ts';
import type { Protocol } from '../../study/protocol.ts';
import type { AudioRef } from '../../study/recipe.ts';
import type { AudioSource } from '../../study/stimulus.ts';
import { DIGIT_LANGUAGES, type DigitLanguage } from '../../study/tasks/digit-languages.ts';
import {
  ALL_NOISES,
  LANGUAGES_IN_RETIRED_NOISES,
  MASKERS,
  RETIRED_NOISES,
  SENTENCES,
  type BundledAudioId,
} from '../bundled/catalogue.ts';
import { checkSounds } from '../scene-file.ts';

const KEPT_RECORDINGS = 14 + MOST_MASKERS;
const LANGUAGES = Object.keys(DIGIT_LANGUAGES);
const MASKER_IDS: readonly string[] = ALL_NOISES.map(({ id }) => id);
const DIGIT = new RegExp(`^digit-(${LANGUAGES.join('|')})-\\d$`);
const SENTENCE_IDS: readonly string[] = SENTENCES.map(({ id }) => id);

function isBundled(name: string): name is BundledAudioId {
  return MASKER_IDS.includes(name) || SENTENCE_IDS.includes(name) || DIGIT.test(name);
}

export function checkBundledAudio(protocol: Protocol): Protocol {
  const unknown = targetsOf(protocol).find(
    ({ source, name }) => source === 'bundled' && !isBundled(name),
  );
  if (unknown)
    throw new FieldError(
      'task',
      `No bundled recording is named ${unknown.name}. Use any of ${SENTENCE_IDS.join(', ')}.`,
    );
  const checkMasker = (field: string, masker: AudioRef | undefined): void => {
    if (masker?.source === 'bundled' && !MASKER_IDS.includes(masker.name))
      throw new FieldError(field, `Use one of ${MASKERS.map(({ id }) => id).join(', ')}.`);
  };
  checkMasker('masker.name', protocol.masker);
  for (const [at, { scene, masker }] of protocol.conditions.entries()) {
    checkMasker(`conditions[${at}].masker.name`, masker);
    try {
      if (scene) checkSounds(scene);
    } catch (error) {
      throw new FieldError(`conditions[${at}].scene`, messageOf(error));
    }
  }
  return protocol;
}

export function maskerLabelOf({ source, name }: AudioRef): string {
  return (source === 'bundled' && ALL_NOISES.find(({ id }) => id === name)?.label) || name;
}

/** The language of the bundled digits whose talker is in this masker too, if any. */
export function voiceSharedWith(protocol: Protocol, masker: AudioRef): string | undefined {
  if (masker.source !== 'bundled' || !RETIRED_NOISES.some(({ id }) => id === masker.name))
    return undefined;
  const language = LANGUAGES_IN_RETIRED_NOISES.find((code) =>
    targetsOf(protocol).some(
      ({ source, name }) => source === 'bundled' && name === `digit-${code}-0`,
    ),
  );
  return language && DIGIT_LANGUAGES[language as DigitLanguage];
}

export function maskerWarningsOf(protocol: Protocol): string[] {
  return maskersOf(protocol).flatMap((masker) => {
    const language = voiceSharedWith(protocol, masker);
    return language
      ? `The masker, ${maskerLabelOf(masker)}, contains the voice that speaks the ${language} digits, which can change how well it masks them. Choose another masker for a new study.`
      : [];
  });
}

/** All that is said of a study before it runs. */
export function studyWarningsOf(
  protocol: Protocol,
  facts: ReadonlyMap<string, RecordingFacts>,
): string[] {
  return [...maskerWarningsOf(protocol), ...warningsOf(protocol, facts)];
}

/** The audio of trials on one platform. It keeps the ten digits and the maskers, or the last few sentences. */
export function trialAudioSource(
  loadBundled: (id: BundledAudioId) => Promise<Float32Array>,
  loadOwn: (name: string, channel: number | undefined) => Promise<Float32Array>,
): AudioSource {
  const load = async (
    source: AudioRef['source'],
    name: string,
    channel?: number,
  ): Promise<Float32Array> => {
    if (source === 'own') return loadOwn(name, channel);
    if (isBundled(name)) return loadBundled(name);
    throw new InputError(`Basilar has no recording named ${name}. Check the file that names it.`);
  };
  const remembered = memoise(KEPT_RECORDINGS, load);
  return ({ source, name }, channel) => remembered(source, name, channel);
}
