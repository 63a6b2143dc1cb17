// A study's design: everything that is the same for every listener.
import { z } from 'zod';
import { someOf } from '../base/some-of.ts';
import { resolveEars } from '../chain/settings/resolve.ts';
import { defaultBaselineOf } from './conditions.ts';
import { designSchema, type ProtocolOf } from './design.ts';
import { firstRepeat, parseFields, renamed, type Fault } from './fields.ts';
import { maskerIn, maskersOf, procedureOf, trialCount, variableOf } from './plan.ts';
import { namedLevelsOf, variedBy } from './procedures/procedure.ts';
import { taskOf, taskSchema, type TaskFields } from './tasks/table.ts';

/** About ten hours of listening. */
export const MOST_SESSION_TRIALS = 5000;

const fieldsSchema = designSchema.extend({ task: taskSchema.prefault({ kind: 'digits' }) });
const taskFieldSchema = z.looseObject({ task: fieldsSchema.shape.task });

export type ProtocolInput = Partial<z.input<typeof fieldsSchema>>;
export type Protocol = ProtocolOf<TaskFields>;

function completed(fields: z.output<typeof fieldsSchema>): Protocol {
  const protocol = { ...fields, baseline: fields.baseline ?? defaultBaselineOf(fields.conditions) };
  return {
    ...protocol,
    // Only a live talker knows what was said.
    ...(fields.procedure.kind === 'live' && { answers: 'tester' }),
    // They show what noise costs, so a study without noise has none.
    ...(maskersOf(protocol).length === 0 && { quietTrials: 0 }),
  };
}

function* conditionFaults(protocol: Protocol): Generator<Fault> {
  const { conditions, baseline, procedure } = protocol;
  const names = conditions.map(({ name }) => name);
  const twice = firstRepeat(names);
  if (twice) yield [['conditions', twice[1], 'name'], 'give each condition its own name'];
  if (!names.includes(baseline)) yield [['baseline'], `use one of ${someOf(names)}`];
  for (const [at, condition] of conditions.entries()) {
    const { scene } = condition;
    const hasNoise = maskerIn(protocol, condition) !== undefined;
    if (procedure.kind === 'live' && scene)
      yield [
        ['conditions', at, 'scene'],
        'a live talker is heard in the real room. Remove the scene',
      ];
    if (procedure.kind === 'live' && hasNoise)
      yield [['conditions', at, 'snrDb'], 'a live test adds no noise. Remove the SNR'];
    if (hasNoise && scene?.maskers.length === 0)
      yield [
        ['conditions', at, 'scene'],
        'this condition sets an SNR, so its scene needs a masker. Add one',
      ];
  }
}

function* procedureFaults(protocol: Protocol): Generator<Fault> {
  const { procedure, answers } = protocol;
  const task = taskOf(protocol);
  const variable = variableOf(protocol);
  if (variedBy(procedure) !== undefined && !variable) {
    const names = ['snr', ...Object.keys(task.variablesOf?.(protocol.task) ?? {})];
    yield [
      ['procedure', 'variable'],
      `use ${names.join(', ')} or a setting that takes a number, such as channels`,
    ];
  }
  for (const [path, level] of namedLevelsOf(procedure)) {
    if (variable && (level < variable.min || level > variable.max))
      yield [
        ['procedure', ...path],
        `use ${variable.min} to ${variable.max} ${variable.unit}`.trim(),
      ];
  }
  if (!task.isSpoken && procedure.kind === 'live')
    yield [
      ['procedure', 'kind'],
      'a live talker can read only digits or sentences. Choose another procedure',
    ];
  if (!task.isSpoken && answers === 'tester')
    yield [['answers'], 'a tester can mark only digits or sentences. Let the listener answer'];
  if (trialCount(protocol) > MOST_SESSION_TRIALS)
    yield [
      ['repeats'],
      `a session would have ${trialCount(protocol)} trials, and can have ${MOST_SESSION_TRIALS}. Use fewer conditions, repeats or trials`,
    ];
}

function* exclusionFaults(protocol: Protocol): Generator<Fault> {
  const { failedHeadphoneCheck, scoreBelowPercent, scoreIn } = protocol.exclude;
  const names = protocol.conditions.map(({ name }) => name);
  const floor = ['exclude', 'scoreBelowPercent'];
  if (failedHeadphoneCheck && !protocol.headphoneCheck)
    yield [
      ['exclude', 'failedHeadphoneCheck'],
      'this study has no headphone check. Add the check, or remove the rule',
    ];
  if (scoreIn !== undefined && !names.includes(scoreIn))
    yield [['exclude', 'scoreIn'], `use one of ${someOf(names)}`];
  if (scoreBelowPercent === undefined) {
    if (scoreIn !== undefined) yield [floor, `give the floor for ${scoreIn}`];
    return;
  }
  if (taskOf(protocol).comparesConditions)
    yield [floor, 'no answer in this task is right or wrong. Remove the floor'];
  const judged = [...names.keys()].filter((at) => names[at] === (scoreIn ?? names[at]));
  if (judged.some((at) => procedureOf(protocol, at).kind === 'adaptive'))
    yield [
      floor,
      'a staircase holds every listener near one score. Name a condition that does not adapt, or remove the floor',
    ];
}

/** Version 1 called the task `material`. */
export const protocolSchema = z
  .preprocess((given) => renamed(given, { material: 'task' }), taskFieldSchema)
  .transform((given): unknown => ({ ...taskOf(given).usual, ...given }))
  .pipe(fieldsSchema)
  .transform(completed)
  .superRefine((protocol, context) => {
    const faults = [
      ...conditionFaults(protocol),
      ...procedureFaults(protocol),
      ...exclusionFaults(protocol),
    ];
    const fault = faults.at(0) ?? taskOf(protocol).faultOf?.(protocol);
    if (fault) context.addIssue({ code: 'custom', path: fault[0], message: fault[1] });
  });

/** Checks an untrusted design and fills in its defaults. */
export function parseProtocol(raw: unknown): Protocol {
  return parseFields(protocolSchema, raw);
}

/** The first field in which two designs differ, so that their results cannot be pooled. */
export function differenceBetween(a: Protocol, b: Protocol): string | undefined {
  const design = (protocol: Protocol): Record<string, unknown> => ({
    ...protocol,
    name: '',
    online: undefined,
    conditions: protocol.conditions.map((each) => ({
      ...each,
      settings: resolveEars(each.settings),
    })),
  });
  const [first, second] = [design(a), design(b)];
  return Object.keys({ ...first, ...second }).find(
    (key) => JSON.stringify(first[key]) !== JSON.stringify(second[key]),
  );
}
