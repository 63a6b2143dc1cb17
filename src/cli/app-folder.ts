import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../base/errors.ts';

/** The built app, which lies beside the built command. */
export function appFolder(): string {
  const folder = fileURLToPath(new URL(/* @vite-ignore */ '../app', import.meta.url));
  if (existsSync(join(folder, 'index.html'))) return folder;
  throw new InputError(`The app is missing from ${folder}. Run npm run build, or install again.`);
}
