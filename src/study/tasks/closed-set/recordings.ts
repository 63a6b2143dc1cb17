// The user's own closed set: labelled recordings, words to join into matrix sentences, or whole sentences.
import { z } from 'zod';
import { groupBy } from '../../../base/group-by.ts';
import { counted } from '../../../base/phrases.ts';
import { firstRepeat, MOST_NAME_LENGTH, MOST_TEXT_LENGTH, nameSchema } from '../../fields.ts';
import { audioRefSchema, gainSchema, MOST_PARTS } from '../../recipe.ts';
import { OVERALL } from './confusions.ts';
import { identification } from './identification.ts';
import {
  answerOf,
  canBeEven,
  hasWholeSentences,
  roundLengthOf,
  SEPARATOR,
  type ClosedSet,
  type ResponseSlot,
} from './set.ts';

export const MOST_RECORDINGS = 2000;
const MOST_LABELS = 64;
const MOST_FEATURES = 30;

const optionalName = z.string().trim().normalize().max(MOST_NAME_LENGTH).default('');

export const recordingSchema = z.strictObject({
  file: audioRefSchema.shape.name,
  /** A whole sentence has one for each of `sentenceSlots`. */
  label: z.union(
    [nameSchema, z.array(nameSchema).min(2)],
    `give a text of 1 to ${MOST_NAME_LENGTH} characters, or one for each slot of a sentence`,
  ),
  /** The place of a word that is joined to others. */
  slot: optionalName,
  talker: optionalName,
  gainDb: gainSchema.default(0),
  /** The class of its label in each feature. */
  features: z.record(nameSchema, z.string('give the class as text').pipe(nameSchema)).default({}),
});
export type LabelledRecording = z.output<typeof recordingSchema>;

export const closedSetSchema = z.strictObject({
  kind: z.literal('closed-set'),
  recordings: z
    .array(recordingSchema, 'give a list of recordings, each with a file and a label')
    .min(1, 'add a table of recordings')
    .max(MOST_RECORDINGS),
  /** The names of the slots, where the recordings are whole sentences. */
  sentenceSlots: z.array(nameSchema).default([]),
  /** The share of a sentence's words that makes a trial right. */
  passPercent: z.number().positive().max(100).default(50),
});
export type OwnSet = z.output<typeof closedSetSchema>;
type Table = Pick<OwnSet, 'recordings' | 'sentenceSlots'>;

function distinct<Value>(values: readonly Value[]): Value[] {
  return [...new Set(values)];
}

/** The classes that a label's recordings give it in a feature. There should be one. */
function classesIn(recordings: readonly LabelledRecording[], feature: string): string[] {
  return distinct(
    recordings.flatMap(({ features }) =>
      Object.hasOwn(features, feature) ? features[feature] : [],
    ),
  );
}

function wordSlot(name: string, recordings: readonly LabelledRecording[]): ResponseSlot {
  const byLabel = groupBy(recordings, ({ label }) => String(label));
  const names = distinct(recordings.flatMap(({ features }) => Object.keys(features)));
  return {
    name,
    labels: [...byLabel.keys()],
    features: names.map((feature) => ({
      name: feature,
      classes: [...byLabel.values()].map((own) => classesIn(own, feature)[0]),
    })),
  };
}

function builtSet({ recordings, sentenceSlots }: Table): ClosedSet {
  const slots =
    sentenceSlots.length > 0
      ? sentenceSlots.map((name, at) => {
          return { name, labels: distinct(recordings.map(({ label }) => label[at])), features: [] };
        })
      : [...groupBy(recordings, ({ slot }) => slot)].map(([name, own]) => wordSlot(name, own));
  const tokens = recordings.map(({ label, slot: name, talker }) => {
    const slot = sentenceSlots.length > 0 ? 0 : slots.findIndex((each) => each.name === name);
    const choices = [label].flat().map((text, at) => slots[slot + at]?.labels.indexOf(text));
    return { slot, choices, talker };
  });
  return { slots, tokens };
}

const built = new WeakMap<Table, ClosedSet>();

/** Slots and labels come in the order in which the table first names them. */
export function ownSetOf(table: Table): ClosedSet {
  if (!built.has(table)) built.set(table, builtSet(table));
  return built.get(table)!;
}

function* rowFaults({ recordings, sentenceSlots }: Table): Generator<string> {
  const twice = firstRepeat(recordings.map(({ file }) => file));
  if (twice)
    yield `The recording ${recordings[twice[0]].file} is in the table twice. Give each recording one row.`;
  const hasSlots = recordings.some(({ slot }) => slot !== '');
  for (const { file, label, slot, features } of recordings) {
    if ((Array.isArray(label) ? label.length : 0) !== sentenceSlots.length)
      yield `The recording ${file} does not fit sentenceSlots. Give a whole sentence one label for each slot named there, and give any other recording one label and no sentenceSlots.`;
    if (Array.isArray(label) && (slot !== '' || Object.keys(features).length > 0))
      yield `The recording ${file} is a whole sentence, so it cannot have a slot or features. Remove them.`;
    if (hasSlots && slot === '')
      yield `The recording ${file} has no slot, but others do. Give each its slot.`;
  }
}

function* slotFaults({ recordings }: Table, slot: ResponseSlot): Generator<string> {
  const { name, labels, features } = slot;
  if (labels.length < 2 || labels.length > MOST_LABELS)
    yield `${name ? `The slot “${name}”` : 'The table'} has ${counted(labels.length, 'label')}. Give 2 to ${MOST_LABELS}.`;
  if (features.length > MOST_FEATURES)
    yield `There are too many features. Give up to ${MOST_FEATURES}.`;
  if (features.some((feature) => feature.name === OVERALL))
    yield `“${OVERALL}” is reserved for the transmitted information of the labels themselves. Rename that feature.`;
  for (const label of labels) {
    const own = recordings.filter((each) => each.slot === name && each.label === label);
    for (const feature of features) {
      const [first, second] = classesIn(own, feature.name);
      if (!first)
        yield `“${label}” has no ${feature.name}, but other labels do. Give it a class, such as “none”.`;
      if (second)
        yield `“${label}” has both “${first}” and “${second}” as its ${feature.name}. Give a label one class, or remove a column that is not a feature.`;
    }
  }
}

function* sentenceFaults(set: ClosedSet): Generator<string> {
  const { slots, tokens } = set;
  if (slots.length > MOST_PARTS) yield `There are ${slots.length} slots. Give up to ${MOST_PARTS}.`;
  if (firstRepeat(slots.map(({ name }) => name))) yield 'Two slots have the same name. Rename one.';
  const barred = slots.flatMap(({ labels }) => labels).find((text) => text.includes(SEPARATOR));
  if (barred) yield `“${SEPARATOR}” separates the words of an answer. Remove it from “${barred}”.`;
  const longest = slots.map(({ labels }) => {
    const lengths = labels.map(({ length }) => length);
    return lengths.indexOf(Math.max(...lengths));
  });
  if (answerOf(set, longest).length > MOST_TEXT_LENGTH)
    yield `A sentence could have over ${MOST_TEXT_LENGTH} characters. Shorten the labels.`;
  if (hasWholeSentences(set)) return;
  for (const [talker, own] of groupBy(tokens, (token) => token.talker)) {
    for (const [at, { labels }] of slots.entries()) {
      const said = new Set(own.flatMap(({ slot, choices }) => (slot === at ? choices : [])));
      const missing = labels.find((_, label) => !said.has(label));
      if (missing)
        yield `The talker “${talker}” has no recording of “${missing}”, and all words of a sentence come from one talker. Add the recording, or remove the talker names to allow mixed talkers.`;
    }
  }
}

/** Each check may rest on those before it, so take only the first. */
export function* tableFaults(table: Table): Generator<string, undefined> {
  yield* rowFaults(table);
  const set = ownSetOf(table);
  for (const slot of set.slots) yield* slotFaults(table, slot);
  if (set.slots.length > 1) yield* sentenceFaults(set);
}

export const closedSet = identification<OwnSet>({
  label: 'Your own closed set or matrix test',
  ready: {},
  setOf: ownSetOf,
  passPercentOf: ({ passPercent }) => passPercent,
  partOf({ task }, token) {
    const { file, gainDb } = task.recordings[token];
    return { source: 'own', name: file, gainDb };
  },
  audioOf: ({ recordings }) => recordings.map(({ file }) => ({ source: 'own', name: file })),
  faultOf({ task }) {
    const problem = tableFaults(task).next().value;
    return problem === undefined ? undefined : [['task', 'recordings'], problem];
  },
  warningsOf({ task }) {
    const set = ownSetOf(task);
    const warnings = set.slots.flatMap(({ labels }) => {
      const twins = firstRepeat(labels.map((label) => label.toLowerCase()));
      return twins
        ? `“${labels[twins[0]]}” and “${labels[twins[1]]}” differ only in case, and each gets its own button.`
        : [];
    });
    if (canBeEven(set)) return warnings;
    const remedy = hasWholeSentences(set)
      ? `A track uses consecutive rows of the table, so arrange it in lists of ${roundLengthOf(set)} sentences that each contain every word.`
      : 'Give each slot as many words as the largest slot.';
    return [...warnings, `The words may not all be presented equally often. ${remedy}`];
  },
  summaryOf(fields) {
    const { slots } = ownSetOf(fields);
    return slots.length > 1
      ? `matrix sentences of ${slots.length} words`
      : `a closed set of ${roundLengthOf(ownSetOf(fields))}`;
  },
  instructionsOf: ({ task }) =>
    ownSetOf(task).slots.length > 1
      ? 'You will hear a sentence once. The voice may sound distorted. Choose one word from each group. Guess if you are not sure.'
      : 'You will hear one sound, which may be distorted. Choose what you heard. Guess if you are not sure.',
  stimuliText({ task }) {
    const [set, { recordings }] = [ownSetOf(task), task];
    const talkers = distinct(recordings.flatMap(({ talker }) => talker || [])).length;
    const source =
      counted(recordings.length, hasWholeSentences(set) ? 'whole recording' : 'recording') +
      (talkers > 0 ? ` by ${counted(talkers, 'talker')}` : '') +
      (recordings.some(({ gainDb }) => gainDb !== 0) ? ', with a separate gain for each' : '');
    if (set.slots.length === 1) return `The stimuli were ${source}.`;
    const joined = hasWholeSentences(set)
      ? ''
      : ` The words were chosen at random${talkers > 1 ? ', from one talker per sentence,' : ''} and joined without added gaps.`;
    return `The stimuli were matrix sentences of ${set.slots.length} words, from ${source}.${joined}`;
  },
});
