// Opens a file that a setting or a scene names: a user's strategy, weights, head or recording.
import { z } from 'zod';
import { InputError, messageOf } from '../base/errors.ts';
import {
  HASH_DIGITS,
  hasEnding,
  HEAD_ENDINGS,
  keepOpened,
  openedFile,
  partsOfId,
  STRATEGY_ENDINGS,
  type OpenedFile,
  type OwnFile,
} from '../base/own-files.ts';
import { sha256Of } from '../base/sha256.ts';
import { Head } from '../scene/space/head.ts';
import type { AnyDefinition } from '../strategies/own/definition.ts';
import { SOURCE_NAME } from '../strategies/own/guard.ts';
import { openedStrategy } from '../strategies/own/strategy.ts';
import { BUILT_IN } from '../strategies/table.ts';
import { decodeAudio } from './audio/decode.ts';
import { hasAudioExtension } from './audio/recognise.ts';
import { readSofa } from './sofa.ts';
import { checkFileSize, textOf } from './text.ts';

/** Chosen: room for a small network's weights, written out as numbers. */
const MOST_BYTES = 20e6;
/** Chosen: room for a head that was measured at every second degree. */
const MOST_SOUND_BYTES = 200e6;

const described = { label: z.string().optional(), help: z.string().optional() };
const numberSchema = z
  .strictObject({
    ...described,
    min: z.number(),
    max: z.number(),
    default: z.number(),
    step: z.number().positive().optional(),
    whole: z.boolean().optional(),
    unit: z.string().optional(),
  })
  .refine(({ min, max }) => min < max, 'min must be below max')
  .refine(
    ({ min, max, whole, default: usual }) =>
      usual >= min && usual <= max && (!whole || Number.isInteger(usual)),
    'the default must be one of the allowed values',
  );
const switchSchema = z.strictObject({ ...described, default: z.boolean() });
const menuSchema = z
  .strictObject({
    ...described,
    choices: z.array(z.string().regex(/^[a-z\d-]+$/, 'use lower-case letters, digits and hyphens')),
    default: z.string(),
  })
  .refine((menu) => menu.choices.includes(menu.default), 'the default must be one of the choices');

const isFree = (word: string): boolean =>
  !BUILT_IN.some(({ name, label }) => word === name || word === label);

const definitionSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][\w-]*$/i, 'use a letter, and then letters, digits and hyphens')
    .refine(isFree, 'a built-in strategy has that name'),
  label: z.string().min(1).refine(isFree, 'a built-in strategy has that label').optional(),
  summary: z.string().optional(),
  settings: z
    .record(
      // With its prefix, it must fit the name of a MATLAB field.
      z.string().regex(/^[a-z]\w{0,26}$/i),
      z.union([numberSchema, switchSchema, menuSchema], {
        error:
          'give min, max and a default number; or a default of true or false; or choices and a default. Only label, help, unit, step and whole may be added',
      }),
    )
    .optional(),
  needsParts: z.boolean().optional(),
  create: z.function(),
});

export function checkOwnFileSize(bytes: number, name: string): void {
  const isSound = hasEnding(name, HEAD_ENDINGS) || hasAudioExtension(name);
  checkFileSize(bytes, isSound ? MOST_SOUND_BYTES : MOST_BYTES, name, 'file of your own');
}

/** A strategy's file as the text of a module, named so that a fault's line can be found. */
export function moduleTextOf({ id, bytes }: OwnFile): string {
  return `${textOf(bytes, partsOfId(id).name)}\n//# sourceURL=${SOURCE_NAME}`;
}

async function definitionIn(file: OwnFile): Promise<AnyDefinition> {
  const { name } = partsOfId(file.id);
  const url = `data:text/javascript;charset=utf-8,${encodeURIComponent(moduleTextOf(file))}`;
  const module = await import(/* @vite-ignore */ url).catch((error: unknown) => {
    const reason = messageOf(error).replaceAll(url, name);
    throw new InputError(
      `${name} did not load (${reason}). It must be one JavaScript module, with no imports. “node --check” finds the line of a syntax error.`,
    );
  });
  if (module.default === undefined)
    throw new InputError(`${name} has no default export. Write “export default { … }”.`);
  const [issue] = definitionSchema.safeParse(module.default).error?.issues ?? [];
  if (!issue) return module.default;
  const place = issue.path.join('.') || 'its export';
  throw new InputError(`${name} is not a strategy, because of ${place}: ${issue.message}.`);
}

async function opened(file: OwnFile): Promise<OpenedFile> {
  const { id, bytes } = file;
  const { name } = partsOfId(id);
  if (hasEnding(name, STRATEGY_ENDINGS))
    return { file, strategy: openedStrategy(id, await definitionIn(file)) };
  if (hasEnding(name, HEAD_ENDINGS)) {
    const { measurements, rateHz } = await readSofa(bytes, name);
    return { file, head: new Head(measurements, rateHz) };
  }
  if (hasAudioExtension(name)) return { file, audio: await decodeAudio(bytes, name) };
  return { file };
}

/**
 * Makes a file known to this thread, and gives the `id` that a setting takes for it. A .js or .mjs
 * file is run, so call this only for a file that the user has picked.
 */
export async function openOwnFile(path: string, content: Uint8Array | string): Promise<OwnFile> {
  const { name } = partsOfId(path.replace(/^.*[/\\]/s, ''));
  checkOwnFileSize(content.length, name);
  const bytes =
    typeof content === 'string' ? new TextEncoder().encode(content) : new Uint8Array(content);
  const file: OwnFile = { id: `${name}#${sha256Of(bytes).slice(0, HASH_DIGITS)}`, bytes };
  if (!openedFile(file.id)) keepOpened(await opened(file));
  return file;
}
