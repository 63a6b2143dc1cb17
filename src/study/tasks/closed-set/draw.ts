// Which item comes next. A track is dealt from one deck: in rounds, each round's last label could be foretold.
import type { Random } from '../../../base/random.ts';
import type { Procedure } from '../../procedures/procedure.ts';
import { peersOf } from '../rounds.ts';
import type { Draw } from '../task.ts';
import {
  hasWholeSentences,
  idOf,
  presentedIn,
  roundLengthOf,
  tokensIn,
  type ClosedSet,
} from './set.ts';

/** One of what is left of `deck` or, after that, one of the least used. */
function dealt<Option>(
  options: readonly Option[],
  used: readonly Option[],
  random: Random,
  deck: readonly Option[] = [],
): Option {
  const counts = new Map(options.map((option) => [option, 0]));
  for (const option of used) if (counts.has(option)) counts.set(option, counts.get(option)! + 1);
  const fewest = Math.min(...counts.values());
  const leastUsed = options.filter((option) => counts.get(option) === fewest);
  const left = [...deck];
  for (const option of used) if (left.includes(option)) left.splice(left.indexOf(option), 1);
  const pool = left.length > 0 ? left : leastUsed;
  return pool[random.integer(pool.length)];
}

/** The trials of a track, or of each of its fixed levels. */
function deckLengthOf(procedure: Procedure, { slot }: Draw): number {
  if (slot.phase !== 'test') return 0;
  return procedure.kind === 'fixed' ? procedure.trialsPerLevel : procedure.trials;
}

/** Each deck takes the next rows of the table, so that a table of balanced lists gives balanced tracks. */
function nextSentence(set: ClosedSet, procedure: Procedure, draw: Draw, used: number[]): number {
  const { slot, participant, random } = draw;
  const [length, round] = [deckLengthOf(procedure, draw), roundLengthOf(set)];
  const levels = procedure.kind === 'fixed' ? procedure.levels : [0];
  const level = Math.max(0, levels.indexOf(slot.value ?? slot.snrDb!));
  const place = (slot.set ?? 0) * levels.length + ((level + participant) % levels.length);
  const first = place * Math.ceil(length / round) * round;
  const deck = Array.from({ length }, (_, at) => (first + at) % set.tokens.length);
  return dealt([...set.tokens.keys()], used, random, deck);
}

/** `procedure` is the track's own. */
export function nextItemIn(set: ClosedSet, procedure: Procedure, draw: Draw): string {
  const { slots, tokens } = set;
  const { random } = draw;
  const items = peersOf(procedure, draw).flatMap(({ item, attempt }) => (attempt > 1 ? [] : item));
  const used = items.flatMap(tokensIn);
  if (hasWholeSentences(set)) return idOf([nextSentence(set, procedure, draw, used)]);

  const talkers = [...new Set(tokens.map(({ talker }) => talker))];
  const heard = items.map((item) => tokens[tokensIn(item)[0]].talker);
  // The words of a sentence come from one talker.
  const talker = slots.length > 1 ? dealt(talkers, heard, random) : undefined;
  const presented = items.map((item) => presentedIn(set, item));
  const length = deckLengthOf(procedure, draw);
  return idOf(
    slots.map(({ labels }, slot) => {
      const deck = Array.from(
        { length: length - (length % labels.length) },
        (_, at) => at % labels.length,
      );
      const before = presented.map((choices) => choices[slot]);
      const label = dealt([...labels.keys()], before, random, deck);
      const fitting = [...tokens.keys()].filter((at) => {
        const token = tokens[at];
        return (
          token.slot === slot &&
          token.choices[0] === label &&
          token.talker === (talker ?? token.talker)
        );
      });
      return dealt(fitting, used, random);
    }),
  );
}
