import { sha256Of } from '../../base/sha256.ts';
import { nameSchema } from '../../study/fields.ts';

/** What a link holds where the recruiting site has not filled it in. Everyone would share it. */
const PLACEHOLDER = /\{\{|\$\{|^%.*%$/;
const KEPT_CHARACTERS = 60;
const HASH_DIGITS = 16;

/** The listener's code that a link gives, if it gives one. Identifiers that differ never get one code. */
export function listenerIn(search: string, parameter: string): string | undefined {
  const identifier = new URLSearchParams(search).get(parameter) ?? '';
  if (identifier.trim() === '' || PLACEHOLDER.test(identifier)) return undefined;
  if (nameSchema.safeParse(identifier).data === identifier && !/\p{C}/u.test(identifier))
    return identifier;
  const hash = sha256Of(new TextEncoder().encode(identifier)).slice(0, HASH_DIGITS);
  return `${identifier.replaceAll(/[^\w-]/g, '_').slice(0, KEPT_CHARACTERS)}~${hash}`;
}
