// Finding sessions among the files and zips that a user gives, and accounting for all the others.
import { InputError } from '../../base/errors.ts';
import type { Session } from '../../study/session.ts';
import { byteSourceOf, type ByteSource } from '../audio/byte-source.ts';
import { checkFileSize } from '../text.ts';
import { entriesOfZip } from '../zip.ts';
import { sessionFile } from './files.ts';

const MOST_ZIP_BYTES = 500e6;
/** A zip of exported zips is ordinary. Deeper ones could go on for ever. */
const MOST_ZIP_DEPTH = 3;
/** Basilar writes the format first. */
const HEAD_BYTES = 200;
/** Where `study collect` keeps its records, among the sessions. */
export const COLLECTOR_FOLDER = '.collector';
/** That folder, and what macOS leaves beside each file and in each zip. */
export const SYSTEM_FILE = /(^|[/\\])(\._[^/\\]*|\.DS_Store|\.collector([/\\].*)?)$/;

export type Finding =
  | { readonly kind: 'session'; readonly name: string; readonly session: Session }
  /** It might have held a session. */
  | { readonly kind: 'unread'; readonly name: string; readonly error: InputError }
  | { readonly kind: 'other'; readonly name: string };

function mentionsFormat(bytes: Uint8Array): boolean {
  return new TextDecoder().decode(bytes).includes(`"${sessionFile.format}"`);
}

function isJson(bytes: Uint8Array): boolean {
  try {
    JSON.parse(new TextDecoder().decode(bytes));
    return true;
  } catch {
    return false;
  }
}

async function findingsInZip(source: ByteSource, name: string, depth: number): Promise<Finding[]> {
  if (depth === MOST_ZIP_DEPTH)
    throw new InputError(`${name} is nested in too many zip files. Unzip it.`);
  checkFileSize(source.size, MOST_ZIP_BYTES, name, 'zip of sessions');
  const findings: Finding[] = [];
  for (const { path, size, read } of entriesOfZip(await source.read(0, source.size), name)) {
    if (SYSTEM_FILE.test(path)) continue;
    // Looking at an entry's start would inflate all of it, so only its name counts.
    if (!/\.(json|zip)$/i.test(path)) {
      findings.push({ kind: 'other', name: `${name}/${path}` });
      continue;
    }
    const entry: ByteSource = {
      size,
      read: (start, length) => byteSourceOf(read()).read(start, length),
    };
    findings.push(...(await findSessions(entry, `${name}/${path}`, { depth: depth + 1 })));
  }
  return findings;
}

/** `isNamed` is for a file that the user chose by itself: if that holds no session, it is a fault. */
export async function findSessions(
  source: ByteSource,
  name: string,
  { isNamed = false, depth = 0 } = {},
): Promise<Finding[]> {
  try {
    if (/\.zip$/i.test(name)) {
      const findings = await findingsInZip(source, name, depth);
      if (!isNamed || findings.some(({ kind }) => kind !== 'other')) return findings;
      throw new InputError(`${name} holds no sessions. Export them from the Test page.`);
    }
    const mayBeOne =
      isNamed || /\.json$/i.test(name) || mentionsFormat(await source.read(0, HEAD_BYTES));
    if (!mayBeOne) return [{ kind: 'other', name }];
    sessionFile.checkSize(source.size, name);
    const bytes = await source.read(0, source.size);
    if (!isNamed && !mentionsFormat(bytes) && isJson(bytes)) return [{ kind: 'other', name }];
    return [{ kind: 'session', name, session: sessionFile.read(bytes, name) }];
  } catch (error) {
    if (error instanceof InputError) return [{ kind: 'unread', name, error }];
    throw error;
  }
}
