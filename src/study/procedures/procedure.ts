// How a track chooses the level of its variable: the kinds of procedure, and the presets.
import { z } from 'zod';
import { renamed } from '../fields.ts';

const MOST_TRIALS = 200;
const trials = z.int().min(1).max(MOST_TRIALS);
/** `snr`, one of the task's own variables, or a setting. The protocol checks each level against its range. */
const variable = z.string().default('snr');
const level = z.number();
const step = z.number().positive();

const adaptiveSchema = z
  .strictObject({
    kind: z.literal('adaptive'),
    variable,
    trials,
    start: level,
    min: level,
    max: level,
    step,
    /** The steps after the first `coarseTrials` trials are `coarseStep`. */
    coarseTrials: z.int().min(0).max(MOST_TRIALS),
    coarseStep: step,
    /** Whether the first item is played again, `coarseStep` higher each time, until it is right. */
    repeatFirst: z.boolean(),
    /** The threshold is the mean level of these trials. Trial `trials + 1` is computed, not played. */
    averageFrom: trials,
    averageTo: z.int().min(2),
  })
  .superRefine((given, context) => {
    const need = (holds: boolean, field: string, message: string): void => {
      if (!holds) context.addIssue({ code: 'custom', path: [field], message });
    };
    const { start, min, max, averageFrom, averageTo } = given;
    need(min < max, 'max', `use more than the lowest level, ${min}`);
    need(start >= min && start <= max, 'start', `use ${min} to ${max}, the track’s limits`);
    need(averageFrom < averageTo, 'averageFrom', `use a trial before the last, ${averageTo}`);
    need(
      averageTo <= given.trials + 1,
      'averageTo',
      `use at most ${given.trials + 1}, one more than the trials`,
    );
  });

const fixedSchema = z.strictObject({
  kind: z.literal('fixed'),
  variable,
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
export type AdaptiveProcedure = z.output<typeof adaptiveSchema>;

/** Chosen: limits so wide that only a listener who cannot do the task meets them. */
const STAIRCASE = {
  kind: 'adaptive',
  variable: 'snr',
  start: 4,
  min: -30,
  max: 30,
  step: 2,
  coarseTrials: 0,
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
    Object.entries(PROCEDURES[name]).every(([field, value]) => fields[field] === value),
  );
}

/** How many different items a track takes. */
export function trialsPerTrack(procedure: Procedure): number {
  return procedure.kind === 'fixed'
    ? procedure.levels.length * procedure.trialsPerLevel
    : procedure.trials;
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
export function inWholeRounds(procedure: Procedure, roundLength: number): Procedure {
  const whole = (count: number): number => Math.ceil(count / roundLength) * roundLength;
  if (procedure.kind === 'constant') return { ...procedure, trials: whole(procedure.trials) };
  if (procedure.kind !== 'fixed') return procedure;
  return { ...procedure, trialsPerLevel: whole(procedure.trialsPerLevel) };
}
