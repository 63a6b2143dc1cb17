// What every closed-set task does, whatever its sounds are.
import { plain, rangeText } from '../../../base/phrases.ts';
import { sum } from '../../../stats/statistics.ts';
import type { ProtocolOf } from '../../design.ts';
import { trackProcedureOf, variedBy } from '../../procedures/procedure.ts';
import type { Part } from '../../recipe.ts';
import type { PlannedTrial, TrialContent } from '../../trial.ts';
import { plantThresholds } from '../logistic-listener.ts';
import type { Task } from '../task.ts';
import { nextItemIn } from './draw.ts';
import { plantConfusions } from './planting.ts';
import {
  answerOf,
  canBeEven,
  chanceOf,
  chosenIn,
  isItem,
  labelsOf,
  presentedIn,
  roundLengthOf,
  tokensIn,
  type ClosedSet,
} from './set.ts';

type OwnParts =
  | 'label'
  | 'ready'
  | 'variablesOf'
  | 'audioOf'
  | 'faultOf'
  | 'warningsOf'
  | 'summaryOf'
  | 'instructionsOf';

export interface Material<Fields> extends Pick<Task<Fields>, OwnParts> {
  setOf(fields: Fields): ClosedSet;
  /** The sound of one of the set's tokens. */
  partOf(protocol: ProtocolOf<Fields>, token: number, trial: TrialContent): Part;
  /** The share of the slots that makes a trial right. By default all. */
  passPercentOf?(fields: Fields): number;
  stimuliText(protocol: ProtocolOf<Fields>): string;
}

const USUAL: Task<unknown>['usual'] = {
  procedure: { kind: 'constant', trials: 40 },
  practiceTrials: 10,
  quietTrials: 0,
};

/** The chance that guesses get at least `least` slots right. */
function chanceOfAtLeast({ slots }: ClosedSet, least: number): number {
  const byCount = slots.reduce(
    (before, { labels: { length } }) =>
      [...before, 0].map(
        (share, right) => (share * (length - 1) + (before[right - 1] ?? 0)) / length,
      ),
    [1],
  );
  return sum(byCount.slice(least));
}

function scoringText(set: ClosedSet, leastRight: number | undefined): string {
  const { length } = set.slots;
  const choices = rangeText(set.slots.map(({ labels }) => labels.length));
  const chance = `the chance level was ${plain(100 * chanceOf(set), 1)} %`;
  if (length === 1)
    return `Listeners chose among ${choices} response buttons in a fixed layout, so ${chance}.`;
  const rule = leastRight
    ? ` The staircase counted a trial as correct if at least ${leastRight} of its ${length} words ${leastRight === 1 ? 'was' : 'were'} correct.`
    : '';
  return `Listeners chose one of ${choices} words in each slot of a fixed layout. Each word was scored, and ${chance}.${rule}`;
}

export function identification<Fields>(
  material: Material<Fields>,
): Task<Fields> & Pick<Material<Fields>, 'setOf'> {
  const setIn = ({ task }: ProtocolOf<Fields>): ClosedSet => material.setOf(task);
  const leastRightIn = (protocol: ProtocolOf<Fields>): number =>
    Math.ceil(
      (setIn(protocol).slots.length * (material.passPercentOf?.(protocol.task) ?? 100)) / 100,
    );
  const rightAnswer = (protocol: ProtocolOf<Fields>, { item }: PlannedTrial): string =>
    answerOf(setIn(protocol), presentedIn(setIn(protocol), item));
  // A staircase counts trials, and a fit counts words.
  const guessRateOf = (protocol: ProtocolOf<Fields>): number =>
    protocol.procedure.kind === 'adaptive'
      ? chanceOfAtLeast(setIn(protocol), leastRightIn(protocol))
      : chanceOf(setIn(protocol));

  return {
    ...material,
    usual: USUAL,
    guessRateOf,
    roundLengthOf: (protocol) => roundLengthOf(setIn(protocol)),
    trialSecondsOf: (protocol) => 2.5 + 2 * setIn(protocol).slots.length,

    nextItem(protocol, draw) {
      const set = setIn(protocol);
      const procedure = trackProcedureOf(protocol, draw.slot.condition, roundLengthOf(set));
      return nextItemIn(set, procedure, draw);
    },
    itemOf(protocol, id) {
      const set = setIn(protocol);
      if (!isItem(set, id)) return undefined;
      const keywords = labelsOf(set, presentedIn(set, id));
      return { text: keywords.join(' '), keywords };
    },
    soundsOf: (protocol, trial) => [
      {
        speech: tokensIn(trial.item).map((token) => material.partOf(protocol, token, trial)),
        isLevelOfTarget: true,
      },
    ],
    accepts: (protocol, _, answer) => chosenIn(setIn(protocol), answer) !== undefined,
    mark(protocol, { item }, answer) {
      const chosen = chosenIn(setIn(protocol), answer)!;
      return presentedIn(setIn(protocol), item).map((label, slot) => label === chosen[slot]);
    },
    outcomeOf(protocol, marks) {
      const right = marks.filter(Boolean).length;
      return { isRight: right >= leastRightIn(protocol), right, total: marks.length };
    },
    idealAnswer: rightAnswer,

    plant(protocol, traits) {
      const set = setIn(protocol);
      if (variedBy(protocol.procedure) === undefined)
        return plantConfusions(set, protocol.conditions.length, traits);
      return plantThresholds(protocol, traits, (trial) => rightAnswer(protocol, trial), {
        variables: material.variablesOf?.(protocol.task),
        guessRate: guessRateOf(protocol),
        wrongAnswer({ item }, random) {
          const others = presentedIn(set, item).map((label, slot) => {
            const { length } = set.slots[slot].labels;
            return (label + 1 + random.integer(length - 1)) % length;
          });
          return answerOf(set, others);
        },
      });
    },

    methodsOf(protocol) {
      const set = setIn(protocol);
      const isAdaptive = protocol.procedure.kind === 'adaptive';
      const scoring = scoringText(set, isAdaptive ? leastRightIn(protocol) : undefined);
      const evenly =
        !isAdaptive && canBeEven(set)
          ? ' Each response alternative was presented equally often in a track, in random order.'
          : '';
      return `${material.stimuliText(protocol)} ${scoring}${evenly}`;
    },
  };
}
