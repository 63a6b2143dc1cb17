// Checking what a user wrote in a protocol, with errors that name the field.
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { capitalised } from '../base/phrases.ts';

export const MOST_NAME_LENGTH = 120;
export const MOST_TEXT_LENGTH = 500;
export const nameSchema = z.string().trim().normalize().min(1, 'give a name').max(MOST_NAME_LENGTH);

/** The path of a field, and what is wrong with it. */
export type Fault = readonly [path: (string | number)[], problem: string];

/** A fault in one field of a design, so that a form can point at it. */
export class FieldError extends InputError {
  constructor(
    readonly field: string,
    readonly problem: string,
  ) {
    super(`${field}: ${problem}`);
  }
}

const TYPE_REMEDIES: Readonly<Record<string, string | undefined>> = {
  number: 'give a number',
  int: 'give a whole number',
  string: 'give a text in quotation marks',
  boolean: 'give true or false',
  array: 'give a list in square brackets',
  object: 'give an object in curly brackets',
};

/** The remedy for a value that does not fit. Other faults keep the schema's own words. */
function plainMessageOf(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type') return TYPE_REMEDIES[issue.expected];
  if (issue.code === 'too_big' && typeof issue.input !== 'number')
    return `use at most ${issue.maximum}${typeof issue.input === 'string' ? ' characters' : ''}`;
  if (typeof issue.input !== 'number') return undefined;
  if (issue.code === 'too_big') return `${issue.input} is too high. Use at most ${issue.maximum}`;
  if (issue.code !== 'too_small') return undefined;
  return `${issue.input} is too low. Use ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}`;
}

/** Parses what a user gave, or throws a `FieldError` for the first field at fault. */
export function parseFields<Output>(schema: z.ZodType<Output>, raw: unknown): Output {
  const { data, error } = schema.safeParse(raw, { error: plainMessageOf });
  if (!error) return data;
  const [{ path, message }] = error.issues;
  const sentence = capitalised(message).replace(/\.?$/, '.');
  throw path.length === 0
    ? new InputError(sentence)
    : new FieldError(z.core.toDotPath(path), sentence);
}

/** Runs a step of a schema's transform, whose `InputError` becomes an issue at `path`. */
export function asIssue<Output>(
  context: z.core.$RefinementCtx,
  path: Fault[0],
  step: () => Output,
): Output {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    context.addIssue({ code: 'custom', path, message: error.message });
    return z.NEVER;
  }
}

/** A schema from a parser whose faults are `InputError`s. */
export function schemaOf<Output>(parse: (raw: unknown) => Output): z.ZodType<Output> {
  return z.unknown().transform((raw, context) => asIssue(context, [], () => parse(raw)));
}

/** The places of the first two equal keys. */
export function firstRepeat(keys: readonly string[]): [number, number] | undefined {
  const places = new Map<string, number>();
  for (const [place, key] of keys.entries()) {
    if (places.has(key)) return [places.get(key)!, place];
    places.set(key, place);
  }
  return undefined;
}

/** Gives some fields of an unchecked object their standard names. Anything else is passed on, for the schema to refuse. */
export function renamed(given: unknown, names: Readonly<Record<string, string>>): unknown {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) return given;
  const entries = Object.entries(given);
  const others = entries.filter(([key]) => Object.hasOwn(names, key));
  return Object.fromEntries([
    ...entries.filter((entry) => !others.includes(entry)),
    ...others.map(([key, value]) => [names[key], value]),
  ]);
}
