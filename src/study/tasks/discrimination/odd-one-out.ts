// Three sounds, of which one differs. An item's id, and an answer, is the place of that one, from 1.
import { plain, someOf } from '../../../base/phrases.ts';
import { deriveSeed, Random } from '../../../base/random.ts';
import { resolveEars } from '../../../chain/settings/resolve.ts';
import { analysisEdgesHz } from '../../../implant/band-layout.ts';
import type { Settings } from '../../../implant/settings.ts';
import type { ProtocolOf } from '../../design.ts';
import { namedLevelsOf, variedBy } from '../../procedures/procedure.ts';
import type { Variable } from '../../procedures/variable.ts';
import { RAMP_SECONDS, SOUND_SECONDS } from '../../synthesis/band.ts';
import { plantThresholds } from '../logistic-listener.ts';
import { rovedDb, roveText } from '../rove.ts';
import type { Task } from '../task.ts';

export const INTERVALS = ['1', '2', '3'];
const GUESS_RATE = 1 / INTERVALS.length;
/** Chosen: it holds a vocoder's ringing, and keeps the three sounds close enough to compare. */
const MARGIN_SECONDS = 0.05;

/** 2-down 1-up, with the mean of the last reversals. The counts are chosen, and the cap is twice a usual track. */
export const USUAL_STAIRCASE = {
  kind: 'adaptive',
  down: 2,
  reversals: 12,
  averageReversals: 8,
  coarseReversals: 3,
  trials: 80,
} as const;
export const USUAL_WARM_UP = { practiceTrials: 3, quietTrials: 0 };

type Values = Record<string, number>;

/** What makes the odd sound differ. */
export interface Cue<Fields, Name extends string> extends Pick<
  Task<Fields>,
  'label' | 'usual' | 'ready' | 'faultOf' | 'warningsOf' | 'summaryOf'
> {
  /** The variable's name. The field of that name holds its level where the procedure varies something else. */
  readonly name: Name;
  readonly synthesiser: string;
  /** How the odd one differs, for the listener. */
  readonly hint: string;
  variableOf(fields: Fields): Variable;
  /** The synthesiser's values for each interval. `odd` counts from 0. */
  valuesOf(fields: Fields, level: number, odd: number, random: Random): Values[];
  /** The sounds, in sentences of the methods text. */
  describe(fields: Fields): string;
}

/** The levels that a protocol names for one of its task's variables. */
export function levelsOf<Name extends string>(
  { procedure, task }: ProtocolOf<Record<Name, number>>,
  name: Name,
): number[] {
  return variedBy(procedure) === name
    ? namedLevelsOf(procedure).map(([, level]) => level)
    : [task[name]];
}

/** The warning, if any condition has such an implant. */
export function warningsAbout(
  { conditions }: ProtocolOf<unknown>,
  test: (ear: Settings) => boolean,
  say: (names: string) => string,
): string[] {
  const names = conditions
    .filter(({ settings }) =>
      resolveEars(settings).some((ear) => ear.hearing === 'implant' && test(ear)),
    )
    .map(({ name }) => `“${name}”`);
  return names.length > 0 ? [say(someOf(names))] : [];
}

/** An analysis that ends within the band gives it a new, sharp edge. */
export function cutBandWarnings(
  protocol: ProtocolOf<unknown>,
  lowHz: number,
  highHz: number,
): string[] {
  return warningsAbout(
    protocol,
    (ear) => analysisEdgesHz(ear)[0] > lowHz || analysisEdgesHz(ear).at(-1)! < highHz,
    (names) =>
      `The analysis of ${names} does not cover ${plain(lowHz, 0)} to ${plain(highHz, 0)} Hz, so the level at its edge may reveal the target. Narrow the task’s band, or widen the analysis.`,
  );
}

export function oddOneOut<Name extends string, Fields extends Record<Name | 'roveDb', number>>(
  cue: Cue<Fields, Name>,
): Task<Fields> {
  const { name, label, usual, ready } = cue;
  const variablesOf = (fields: Fields): Record<string, Variable> => ({
    [name]: cue.variableOf(fields),
  });
  return {
    label,
    usual,
    ready,

    guessRateOf: () => GUESS_RATE,
    variablesOf,
    audioOf: () => [],
    trialSecondsOf: () => 4.5,
    faultOf(protocol) {
      const { min, max, unit } = cue.variableOf(protocol.task);
      if (levelsOf(protocol, name).some((level) => level < min || level > max))
        return [['task', name], `use ${min} to ${max} ${unit}`];
      return cue.faultOf?.(protocol);
    },
    warningsOf: (protocol) => cue.warningsOf?.(protocol) ?? [],

    // Not in rounds, which would let a listener work out the next.
    nextItem: (_, { random }) => INTERVALS[random.integer(INTERVALS.length)],
    itemOf: (_, id) =>
      INTERVALS.includes(id) ? { text: `Sound ${id}`, keywords: [id] } : undefined,
    soundsOf({ task, procedure }, { item, value, seed }) {
      const level = variedBy(procedure) === name ? value! : task[name];
      const odd = INTERVALS.indexOf(item);
      const rove = new Random(seed, 'rove');
      return cue.valuesOf(task, level, odd, new Random(seed, 'cue')).map((values, at) => ({
        speech: [{ source: 'synthesised', name: cue.synthesiser, values, gainDb: 0 }],
        seed: deriveSeed(seed, 'interval', at),
        marginSeconds: MARGIN_SECONDS,
        isLevelOfTarget: true,
        attenuationDb: rovedDb(task.roveDb, rove),
      }));
    },
    accepts: (_protocol, _trial, answer) => INTERVALS.includes(answer),
    mark: (_, { item }, answer) => [answer === item],
    idealAnswer: (_, { item }) => item,
    answerTextOf: (answer) => `Sound ${answer}`,

    plant: (protocol, traits) =>
      plantThresholds(protocol, traits, ({ item }) => item, {
        variables: variablesOf(protocol.task),
        guessRate: GUESS_RATE,
        wrongAnswer: ({ item }, random) =>
          random.shuffled(INTERVALS).find((each) => each !== item)!,
      }),

    summaryOf: (fields) => cue.summaryOf(fields),
    instructionsOf: () =>
      `You will hear three short sounds. ${cue.hint} Choose that one. Guess if you are not sure. Ignore differences in loudness.`,
    methodsOf({ task, procedure }) {
      const variable = cue.variableOf(task);
      return [
        `Each trial had three sounds of ${1000 * SOUND_SECONDS} ms, with raised-cosine ramps of ${1000 * RAMP_SECONDS} ms. The listener chose the one that differed (the target), which was equally likely to be in each interval.`,
        cue.describe(task),
        variedBy(procedure) !== name &&
          `The ${variable.label} was ${plain(task[name])} ${variable.unit}.`,
        'Each sound was processed separately, with its own noise and its own carriers.',
        roveText(task.roveDb),
      ]
        .filter(Boolean)
        .join(' ');
    },
  };
}
