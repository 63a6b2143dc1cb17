import { InputError } from '../base/errors.ts';

const NO_PERMISSION = 'permission is denied. Change its permissions, or choose another';
const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'it does not exist. Check the path',
  ENOTDIR: 'a part of its path is a file, not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: 'the disk is read-only. Choose another place',
  ENOSPC: 'the disk is full. Free some space, or choose another disk',
  EDQUOT: 'your disk quota is exceeded. Free some space, or choose another disk',
  EFBIG: 'it is larger than the disk allows a file to be. Choose another disk',
  ENAMETOOLONG: 'its name is too long. Shorten it',
  ELOOP: 'its links form a loop. Check the path',
};

/** Runs `job`, turning the operating system's errors into ones that name `path` and the remedy. */
export async function onFile<Result>(
  verb: 'read' | 'write',
  path: string,
  job: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await job();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!code || !syscall) throw error;
    const cause = CAUSES[code] ?? `the system reports ${code}. Check the disk and try again`;
    throw new InputError(`Cannot ${verb} ${path}: ${cause}.`);
  }
}
