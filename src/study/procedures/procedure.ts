// How a track chooses the level of its variable: the kinds of procedure, and the presets.
import { z } from 'zod';
import { renamed, type Fault } from '../fields.ts';

const MOST_TRIALS = 200;
const MOST_REVERSALS = 50;
export const MOST_DOWN = 5;
const trials = z.int().min(1).max(MOST_TRIALS);
const reversals = z.int().min(2).max(MOST_REVERSALS);
/** `snr`, one of the task's own variables, or a setting. The protocol checks each level against its range. */
const variable = z.string().default('snr');
const level = z.number();
const step = z.number().positive();

const scaleFields = {
  variable,
  /** On a log scale, steps multiply and means are geometric. */
  scale: z.enum(['linear', 'log']).default('linear'),
  /** Which levels are harder. By default the variable says. */
  harder: z.enum(['lower', 'higher']).optional(),
};

const adaptiveFields = z.strictObject({
  kind: z.literal('adaptive'),
  ...scaleFields,
  /** How many right answers in a row make it harder. One wrong answer makes it easier. */
  down: z.int().min(1).max(MOST_DOWN).default(1),
  /** With `reversals`, the most that a track may take. */
  trials,
  /** The track ends at this reversal. */
  reversals: reversals.optional(),
  start: level,
  min: level,
  max: level,
  step,
  /** Whether levels are rounded to whole numbers. A built-in setting that needs it always is. */
  whole: z.boolean().optional(),
  /** The steps are `coarseStep` after the first `coarseTrials` trials, and before reversal `coarseReversals`. */
  coarseTrials: z.int().min(0).max(MOST_TRIALS).default(0),
  coarseReversals: z.int().min(0).max(MOST_REVERSALS).default(0),
  coarseStep: step.optional(),
  /** Whether the first item is played again, `coarseStep` easier each time, until it is right. */
  repeatFirst: z.boolean().default(false),
  /** The threshold is the mean level of these trials. Trial `trials + 1` is computed, not played. */
  averageFrom: trials.optional(),
  averageTo: z.int().min(2).optional(),
  /** Or it is the mean level of this many reversals, the last ones. */
  averageReversals: reversals.optional(),
});
export type AdaptiveProcedure = z.output<typeof adaptiveFields>;

export function hasCoarseSteps(procedure: AdaptiveProcedure): boolean {
  return procedure.coarseTrials > 0 || procedure.coarseReversals > 0 || procedure.repeatFirst;
}

function* stepFaults(procedure: AdaptiveProcedure): Generator<Fault> {
  const { start, min, max, scale, coarseStep, coarseTrials, coarseReversals } = procedure;
  if (min >= max) yield [['max'], `use more than the lowest level, ${min}`];
  if (start < min || start > max) yield [['start'], `use ${min} to ${max}, the track’s limits`];
  if (coarseTrials > 0 && coarseReversals > 0)
    yield [
      ['coarseReversals'],
      'the large first steps can end after a number of trials or of reversals, not both. Set one of them to 0',
    ];
  if (hasCoarseSteps(procedure) && coarseStep === undefined)
    yield [['coarseStep'], 'give the size of the first steps'];
  if (scale === 'linear') return;
  for (const field of hasCoarseSteps(procedure)
    ? (['step', 'coarseStep'] as const)
    : (['step'] as const)) {
    if (procedure[field]! <= 1)
      yield [[field], 'on a log scale a step is a factor. Use more than 1, such as 1.41'];
  }
}

function* averageFaults(procedure: AdaptiveProcedure): Generator<Fault> {
  const { averageFrom, averageTo, averageReversals, coarseReversals } = procedure;
  if (averageReversals !== undefined) {
    const needed = procedure.reversals ?? coarseReversals + averageReversals;
    if ((averageFrom ?? averageTo) !== undefined)
      yield [
        ['averageReversals'],
        'the threshold can be averaged over reversals or over a window of trials, not both. Remove one',
      ];
    if (averageReversals % 2 === 1)
      yield [
        ['averageReversals'],
        'use an even number, so that peaks and valleys have equal weight',
      ];
    if (coarseReversals + averageReversals > needed)
      yield [
        ['reversals'],
        `use at least ${coarseReversals + averageReversals}, which is the reversals with large steps plus those that are averaged`,
      ];
    const fewest = Math.ceil(((needed + 1) * (procedure.down + 1)) / 2);
    if (procedure.trials < fewest)
      yield [['trials'], `${needed} reversals need at least ${fewest} trials. Allow more trials`];
  } else if (procedure.reversals !== undefined || averageFrom === undefined) {
    yield [
      ['averageReversals'],
      'say how many reversals to average or, in a track of fixed length, give averageFrom and averageTo',
    ];
  } else if (averageTo === undefined || averageTo > procedure.trials + 1) {
    yield [
      ['averageTo'],
      `use at most ${procedure.trials + 1}, one more than the number of trials`,
    ];
  } else if (averageFrom >= averageTo) {
    yield [['averageFrom'], `use a trial before the last, ${averageTo}`];
  }
}

const adaptiveSchema = adaptiveFields.superRefine((given, context) => {
  for (const [path, message] of [...stepFaults(given), ...averageFaults(given)])
    context.addIssue({ code: 'custom', path, message });
});

const fixedSchema = z.strictObject({
  kind: z.literal('fixed'),
  ...scaleFields,
  levels: z
    .array(level)
    .min(1, 'give at least one level')
    .max(20)
    .refine((levels) => new Set(levels).size === levels.length, 'give each level once'),
  trialsPerLevel: trials,
});

/** Nothing is varied: each condition says whether it has noise. */
const constantSchema = z.strictObject({ kind: z.literal('constant'), trials });

/** A talker reads prompts into the microphone, so there is no SNR to set. */
const liveSchema = z.strictObject({ kind: z.literal('live'), trials });

/** The names that these fields had in version 1, which varied only the SNR. */
const SNR_NAMES = {
  startSnrDb: 'start',
  minSnrDb: 'min',
  maxSnrDb: 'max',
  stepDb: 'step',
  coarseStepDb: 'coarseStep',
  snrsDb: 'levels',
  trialsPerSnr: 'trialsPerLevel',
};

/** A file that is written by hand may name a preset. */
export const procedureSchema = z.preprocess(
  (given): unknown =>
    typeof given === 'string'
      ? (PROCEDURES[given as ProcedureName] ?? given)
      : renamed(given, SNR_NAMES),
  z.discriminatedUnion('kind', [adaptiveSchema, fixedSchema, constantSchema, liveSchema]),
);

export type Procedure = z.output<typeof procedureSchema>;
export type ProcedureKind = Procedure['kind'];

/** Chosen: limits so wide that only a listener who cannot do the task meets them. */
const STAIRCASE = {
  kind: 'adaptive',
  variable: 'snr',
  scale: 'linear',
  down: 1,
  start: 4,
  min: -30,
  max: 30,
  step: 2,
  coarseTrials: 0,
  coarseReversals: 0,
  coarseStep: 4,
  repeatFirst: false,
  averageFrom: 5,
} as const;

export const PROCEDURES = {
  /** After Smits's digits-in-noise test. */
  digits: { ...STAIRCASE, trials: 24, averageTo: 25 },
  /** After Plomp and Mimpen. It starts below most listeners' SRT, and climbs to it. */
  plomp: { ...STAIRCASE, trials: 13, start: -8, repeatFirst: true, averageTo: 14 },
  /** After the Hearing in Noise Test. */
  hint: { ...STAIRCASE, trials: 20, coarseTrials: 4, averageTo: 21 },
  /** The step and limits are the sparse-NMF paper's. It gives no length, start or window. */
  paper: {
    ...STAIRCASE,
    trials: 16,
    start: 10,
    min: -1,
    max: 10,
    step: 1,
    averageFrom: 7,
    averageTo: 17,
  },
} as const satisfies Record<string, AdaptiveProcedure>;

export type ProcedureName = keyof typeof PROCEDURES;

/** The preset that a procedure equals, if any. */
export function presetNameOf(procedure: Procedure): ProcedureName | undefined {
  const fields: Record<string, unknown> = procedure;
  return (Object.keys(PROCEDURES) as ProcedureName[]).find((name) =>
    Object.keys({ ...fields, ...PROCEDURES[name] }).every(
      (field) => fields[field] === PROCEDURES[name][field as 'kind'],
    ),
  );
}

/** How many different items a track takes or, if it ends at a reversal, may take. */
export function trialsPerTrack(procedure: Procedure): number {
  return procedure.kind === 'fixed'
    ? procedure.levels.length * procedure.trialsPerLevel
    : procedure.trials;
}

export function endsAtReversal(procedure: Procedure): boolean {
  return procedure.kind === 'adaptive' && procedure.reversals !== undefined;
}

/** The name of what it varies, if anything. */
export function variedBy(procedure: Procedure): string | undefined {
  return 'variable' in procedure ? procedure.variable : undefined;
}

/** The levels that it names, each with the path of its field. */
export function namedLevelsOf(procedure: Procedure): [path: (string | number)[], level: number][] {
  if (procedure.kind === 'fixed') return procedure.levels.map((each, at) => [['levels', at], each]);
  if (procedure.kind !== 'adaptive') return [];
  return (['start', 'min', 'max'] as const).map((field) => [[field], procedure[field]]);
}

/** With its trials rounded up to whole rounds, in each of which every item comes once. */
function inWholeRounds(procedure: Procedure, roundLength: number): Procedure {
  const whole = (count: number): number => Math.ceil(count / roundLength) * roundLength;
  if (procedure.kind === 'constant') return { ...procedure, trials: whole(procedure.trials) };
  if (procedure.kind !== 'fixed') return procedure;
  return { ...procedure, trialsPerLevel: whole(procedure.trialsPerLevel) };
}

/** What one track follows. A condition that holds its own SNR has as many trials as those in which the SNR is varied. */
export function trackProcedureOf(
  {
    procedure,
    conditions,
  }: {
    readonly procedure: Procedure;
    readonly conditions: readonly { readonly snrDb?: unknown }[];
  },
  condition: number | null,
  roundLength: number,
): Procedure {
  const whole = inWholeRounds(procedure, roundLength);
  const holdsSnr = condition !== null && conditions[condition].snrDb !== undefined;
  return holdsSnr && variedBy(whole) === 'snr'
    ? { kind: 'constant', trials: trialsPerTrack(whole) }
    : whole;
}
