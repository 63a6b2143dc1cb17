// A closed set: the labels that a listener chooses among, and the sounds that they stand for.
import { groupBy } from '../../../base/group-by.ts';
import { mean } from '../../../stats/statistics.ts';

export interface Feature {
  readonly name: string;
  /** The class of each of its slot's labels. */
  readonly classes: readonly string[];
}

/** One choice of an answer. A matrix sentence has several. */
export interface ResponseSlot {
  readonly name: string;
  /** In the order of their buttons. */
  readonly labels: readonly string[];
  /** For each label, the heights of the notes that its button shows. */
  readonly shapes?: readonly (readonly number[])[];
  readonly features: readonly Feature[];
}

/** One sound. It holds a label for `slot` or, as a whole sentence, one for every slot. */
export interface Token {
  readonly slot: number;
  /** Places among the slots' labels. */
  readonly choices: readonly number[];
  readonly talker: string;
}

export interface ClosedSet {
  readonly slots: readonly ResponseSlot[];
  readonly tokens: readonly Token[];
}

/** Stands between the labels of an answer that has several. */
export const SEPARATOR = '|';

export function hasWholeSentences({ tokens }: ClosedSet): boolean {
  return tokens[0]?.choices.length > 1;
}

/** The trials in which each label of the largest slot comes once. */
export function roundLengthOf({ slots }: ClosedSet): number {
  return Math.max(1, ...slots.map(({ labels }) => labels.length));
}

/** Whether a round can hold each slot's labels equally often. Whole sentences must stand in such rounds. */
export function canBeEven(set: ClosedSet): boolean {
  const round = roundLengthOf(set);
  if (!hasWholeSentences(set)) return set.slots.every(({ labels }) => round % labels.length === 0);
  const lists = groupBy(set.tokens.entries(), ([at]) => Math.floor(at / round));
  return [...lists.values()].every((list) =>
    set.slots.every(({ labels }, slot) =>
      labels.every(
        (_, label) =>
          list.filter(([, { choices }]) => choices[slot] === label).length * labels.length ===
          round,
      ),
    ),
  );
}

/** The share of labels that guessing gets right. */
export function chanceOf({ slots }: ClosedSet): number {
  return mean(slots.map(({ labels }) => 1 / labels.length));
}

/** An item's id is its tokens' places from 1, such as 3+14+27. */
export function idOf(tokens: readonly number[]): string {
  return tokens.map((token) => token + 1).join('+');
}

export function tokensIn(id: string): number[] {
  return id.split('+').map((number) => Number(number) - 1);
}

/** Whether the tokens of `id` fill each slot in turn. */
export function isItem({ slots, tokens }: ClosedSet, id: string): boolean {
  const own = tokensIn(id);
  return (
    own.every((token, at) => tokens[token]?.slot === at) &&
    own.flatMap((token) => tokens[token].choices).length === slots.length
  );
}

/** The label that was presented in each slot. */
export function presentedIn({ tokens }: ClosedSet, id: string): number[] {
  return tokensIn(id).flatMap((token) => tokens[token].choices);
}

export function labelsOf({ slots }: ClosedSet, choices: readonly number[]): string[] {
  return choices.map((choice, slot) => slots[slot].labels[choice]);
}

export function answerOf(set: ClosedSet, choices: readonly number[]): string {
  return labelsOf(set, choices).join(` ${SEPARATOR} `);
}

/** Undefined unless the answer has one label of each slot. */
export function chosenIn({ slots }: ClosedSet, answer: string): number[] | undefined {
  const given = slots.length > 1 ? answer.split(` ${SEPARATOR} `) : [answer];
  const choices = slots.map(({ labels }, slot) => labels.indexOf(given[slot]));
  return given.length === slots.length && !choices.includes(-1) ? choices : undefined;
}
