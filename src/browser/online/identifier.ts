import { sha256Of } from '../../base/sha256.ts';
import { nameSchema } from '../../study/fields.ts';

/** What a link holds where the recruiting site has not filled it in. Everyone would share it. */
const PLACEHOLDER = /\{\{|\$\{|^%.*%$/;
const KEPT_CHARACTERS = 60;
const HASH_DIGITS = 16;

export function identifierIn(search: string, parameter: string): string | undefined {
  const identifier = new URLSearchParams(search).get(parameter) ?? '';
  return identifier.trim() === '' || PLACEHOLDER.test(identifier) ? undefined : identifier;
}

/** The listener's code. Identifiers that differ never get one code. */
export function listenerOf(identifier: string): string {
  if (nameSchema.safeParse(identifier).data === identifier && !/\p{C}/u.test(identifier))
    return identifier;
  const hash = sha256Of(new TextEncoder().encode(identifier)).slice(0, HASH_DIGITS);
  return `${identifier.replaceAll(/[^\w-]/g, '_').slice(0, KEPT_CHARACTERS)}~${hash}`;
}
