// Blind tuning of λ by ear. An item is “recording/condition”, by their places from 1, and in a
// comparison “recording/condition/λ”. An answer is the place of the chosen sound, from 1.
import { z } from 'zod';
import { counted } from '../../../base/phrases.ts';
import { Random } from '../../../base/random.ts';
import { baselineOf } from '../../../chain/condition.ts';
import { withoutSettings } from '../../../chain/settings/edit.ts';
import { resolveEars } from '../../../chain/settings/resolve.ts';
import { lambdaAt, PAPER_SCHEDULE } from '../../../implant/schedule.ts';
import { median } from '../../../stats/statistics.ts';
import { soundKeyOf } from '../../conditions.ts';
import type { ProtocolOf } from '../../design.ts';
import { parseFields, type Fault } from '../../fields.ts';
import { variedBy } from '../../procedures/procedure.ts';
import type { Trial, TrialContent } from '../../trial.ts';
import { itemInRounds, peersOf } from '../rounds.ts';
import type { Task } from '../task.ts';
import {
  isPlaceAmong,
  numbersIn,
  OPINION,
  opinionFaultOf,
  recordedItemOf,
  recordingIds,
  recordingsSchema,
  recordingsText,
  speechOf,
} from './common.ts';

/** Chosen: the control's positions. They reach well past the sparse-NMF paper's 0.2, so that its range is no hint. */
export const LAMBDAS = Array.from({ length: 17 }, (_, step) => step / 50);

export const tuningSchema = z.strictObject({
  kind: z.literal('tuning'),
  recordings: recordingsSchema,
});
export type Tuning = z.output<typeof tuningSchema>;
type Protocol = ProtocolOf<Tuning>;

export function isComparison({ item }: Pick<TrialContent, 'item'>): boolean {
  return numbersIn(item).length === 3;
}

export function conditionIn({ item }: TrialContent): number {
  return numbersIn(item)[1] - 1;
}

/** What each place plays: a λ, or null for ACE. The control's direction is drawn for each trial, so that a position tells nothing. */
export function optionsIn(trial: TrialContent): (number | null)[] {
  const options = isComparison(trial) ? [numbersIn(trial.item)[2], null] : LAMBDAS;
  return new Random(trial.seed, 'direction').uniform() < 0.5 ? options : options.toReversed();
}

/** Where the control starts, from 0. */
export function startIn({ seed }: TrialContent): number {
  return new Random(seed, 'start').integer(LAMBDAS.length);
}

export function choiceIn(trial: Trial): number | null {
  return optionsIn(trial)[Number(trial.answer) - 1];
}

/** The λ of each adjustment among the trials. */
export function adjustedIn(trials: readonly Trial[]): number[] {
  return trials.filter((trial) => !isComparison(trial)).map((trial) => choiceIn(trial)!);
}

/** Without the rounding error of a mean of two. */
export function medianLambda(lambdas: readonly number[]): number {
  return Number(median(lambdas).toFixed(4));
}

/** The protocol's check makes sure of fixed SNRs. Half of the trials at each adjust, and half compare. */
export function planOf({ procedure }: Protocol): { snrsDb: number[]; adjustments: number } {
  const { levels = [], trialsPerLevel = 0 } = procedure.kind === 'fixed' ? procedure : {};
  return { snrsDb: levels.toSorted((a, b) => a - b), adjustments: Math.ceil(trialsPerLevel / 2) };
}

function* faultsOf(protocol: Protocol): Generator<Fault> {
  const { procedure, conditions } = protocol;
  if (variedBy(procedure) !== 'snr')
    yield [
      ['procedure', 'variable'],
      'λ is tuned separately at each SNR. Let the procedure vary the SNR',
    ];
  const keys = conditions.map(({ settings }) => soundKeyOf(withoutSettings(settings, ['lambda'])));
  for (const [at, { name, settings, snrDb }] of conditions.entries()) {
    if (!resolveEars(settings).some(({ hearing, sparse }) => hearing === 'implant' && sparse))
      yield [
        ['conditions'],
        `“${name}” has no sparse NMF, so it has no λ to tune. Remove it. The task adds ACE itself`,
      ];
    if (resolveEars(settings).some(({ lambda }) => lambda === 'auto'))
      yield [
        ['conditions', at, 'settings'],
        'the listener sets λ, so it cannot follow a schedule. Switch auto off',
      ];
    if (snrDb !== undefined)
      yield [
        ['conditions', at, 'snrDb'],
        'λ is tuned at the procedure’s SNRs. Remove the SNR of this condition',
      ];
    if (keys[at] !== keys[0])
      yield [
        ['conditions', at, 'settings'],
        'one schedule is tuned, so conditions may differ only in their masker or scene. Tune other settings in a separate study',
      ];
  }
  if (conditions.length > 2 * planOf(protocol).adjustments)
    yield [
      ['procedure', 'trialsPerLevel'],
      `each round uses one condition, so some conditions would never be presented. Use at least ${conditions.length}`,
    ];
}

export const tuning: Task<Tuning> = {
  ...OPINION,
  label: 'Tuning λ by ear',
  usual: {
    procedure: { kind: 'fixed', levels: [0, 5, 10], trialsPerLevel: 6 },
    practiceTrials: 0,
    quietTrials: 0,
  },
  ready: {
    tuning: {
      about: 'Blind tuning of λ by ear, for sentences in babble at 0, 5 and 10 dB.',
      protocol: {
        name: 'Tuning by ear',
        task: { kind: 'tuning' },
        conditions: [{ name: 'Sparse NMF', settings: { strategy: 'sparse-nmf' } }],
      },
    },
  },

  procedureKinds: ['fixed'],
  lambdas: LAMBDAS,

  roundLengthOf: () => 2,
  trialSecondsOf: () => 25,
  faultOf: (protocol) => [...faultsOf(protocol)].at(0) ?? opinionFaultOf(protocol),

  // Each round of the procedure holds every SNR once, so all adjustments come before any comparison.
  nextItem(protocol, draw) {
    const { phase, snrDb } = draw.slot;
    const answered = draw.answered.map((each) => ({
      ...each,
      item: String(numbersIn(each.item)[0]),
      // One round of recordings serves all SNRs, so that they come again as late as they can.
      snrDb,
    }));
    const recording = itemInRounds(recordingIds(protocol.task), protocol.procedure, {
      ...draw,
      answered,
    });
    const peers = peersOf(protocol.procedure, draw);
    const item = `${recording}/${(peers.length % protocol.conditions.length) + 1}`;
    return phase === 'test' && peers.length >= planOf(protocol).adjustments
      ? `${item}/${medianLambda(adjustedIn(peers))}`
      : item;
  },
  itemOf: ({ task, conditions }, id) =>
    /^\d+\/\d+(\/0(\.\d+)?)?$/.test(id) && numbersIn(id)[1] - 1 in conditions
      ? recordedItemOf(task, id)
      : undefined,
  soundsOf({ task, conditions }, trial) {
    const condition = conditionIn(trial);
    const shared = withoutSettings(conditions[condition].settings, ['lambda']);
    return optionsIn(trial).map((lambda) => ({
      speech: speechOf(task, trial.item),
      condition,
      settings: lambda === null ? baselineOf(shared) : { ...shared, lambda },
      label: lambda === null ? 'ACE' : `λ ${lambda}`,
    }));
  },
  accepts: (_, trial, answer) => isPlaceAmong(optionsIn(trial).length, answer),
  idealAnswer: () => '1',

  measuresOf: () => [],
  plant(protocol, given) {
    const { snrsDb } = planOf(protocol);
    const traits = parseFields(
      z.strictObject({
        lambdas: z
          .array(z.number().min(0).max(LAMBDAS.at(-1)!))
          .length(snrsDb.length, 'give one for each SNR, from the lowest')
          .default(snrsDb.map((snrDb) => lambdaAt(PAPER_SCHEDULE, snrDb))),
        sd: z.number().min(0).default(0.03),
        /** The chance of choosing one's own λ over ACE. */
        preferred: z.number().min(0).max(1).default(0.8),
      }),
      given ?? {},
    );
    const schedule = snrsDb.map((snrDb, at) => ({ snrDb, lambda: traits.lambdas[at] }));
    return {
      traits,
      expected: {},
      listener: (random) => (trial) => {
        const options = optionsIn(trial);
        if (isComparison(trial)) {
          const wantsAce = random.uniform() >= traits.preferred;
          return String(options.findIndex((option) => (option === null) === wantsAce) + 1);
        }
        const wanted = lambdaAt(schedule, trial.snrDb!) + traits.sd * random.gaussian();
        const misses = options.map((option) => Math.abs(option! - wanted));
        return String(misses.indexOf(Math.min(...misses)) + 1);
      },
    };
  },

  summaryOf: (fields) => `tuning by ear on ${recordingsText(fields)}`,
  instructionsOf: () =>
    'First, move a control to the position where the speech is easiest to follow. Later, you will hear two sounds and choose the one that is easier to follow. Take as much time as you need.',
  methodsOf(protocol) {
    const { adjustments } = planOf(protocol);
    return [
      `The task was to tune λ by ear, on ${recordingsText(protocol.task)}.`,
      `In the first ${counted(adjustments, 'trial')} at each SNR, the listener moved an unlabelled control to the position where the speech was easiest to follow. The control set λ from 0 to ${LAMBDAS.at(-1)} in steps of ${LAMBDAS[1]}, and its starting position and direction were random.`,
      `In the other ${adjustments}, the listener chose between the median of those settings and ACE, which were presented in random order.`,
      'All sounds of a trial were made from the same recording and the same segment of the masker, and were looped synchronously.',
      ...(protocol.conditions.length > 1
        ? ['The conditions alternated between rounds, and their results were pooled.']
        : []),
    ].join(' ');
  },
};
