// A study's design: everything that is the same for every listener.
import { z } from 'zod';
import { resolveEars } from '../chain/settings/resolve.ts';
import { DEFAULT_LAYOUT } from '../scene/layout.ts';
import { defaultBaselineOf } from './conditions.ts';
import { withFactorsCrossed } from './crossing.ts';
import { designSchema, type ProtocolOf } from './design.ts';
import { parseFields, renamed } from './fields.ts';
import { maskersOf } from './plan.ts';
import { faultOf } from './protocol-faults.ts';
import type { Sentence } from './tasks/sentences/sets.ts';
import { taskOf, taskSchema, type TaskFields } from './tasks/table.ts';

const fieldsSchema = designSchema.extend({ task: taskSchema.prefault({ kind: 'digits' }) });
const taskFieldSchema = z.looseObject({ task: fieldsSchema.shape.task });

export type ProtocolInput = Partial<
  z.input<typeof fieldsSchema> & z.input<typeof withFactorsCrossed>
>;
export type Protocol = ProtocolOf<TaskFields>;

function completed(fields: z.output<typeof fieldsSchema>): Protocol {
  const protocol = { ...fields, baseline: fields.baseline ?? defaultBaselineOf(fields.conditions) };
  return {
    ...protocol,
    ...(taskOf(protocol).placesTarget && {
      // In the schema's order, in which protocols are compared and saved.
      conditions: fields.conditions.map(({ name, settings, scene = DEFAULT_LAYOUT, ...rest }) => ({
        name,
        settings,
        scene,
        ...rest,
      })),
    }),
    // Only a live talker knows what was said.
    ...(fields.procedure.kind === 'live' && { answers: 'tester' }),
    // They show what noise costs, so a study without noise has none.
    ...(maskersOf(protocol).length === 0 && { quietTrials: 0 }),
  };
}

function withTaskNamed(given: unknown): unknown {
  // Version 1 called it that.
  return renamed(given, { material: 'task' });
}

export const protocolSchema = z
  .preprocess(withTaskNamed, taskFieldSchema)
  .transform((given): unknown => ({ ...taskOf(given).usual, ...given }))
  .pipe(withFactorsCrossed)
  .pipe(fieldsSchema)
  .transform(completed)
  .superRefine((protocol, context) => {
    const fault = faultOf(protocol);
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

/** An unchecked protocol with these sentences in place of any task. A task of sentences keeps its rules of scoring. */
export function withSentences(given: object, sentences: readonly Sentence[]): object {
  const { task, ...rest } = withTaskNamed(given) as { task?: { kind?: unknown } };
  const rules = task?.kind === 'sentences' && task;
  return { ...rest, task: { ...rules, kind: 'sentences', sentences } };
}
