// A study's copies of the user's strategies, weights, heads and responses. Only a file that was picked in this browser becomes one.
import { naming } from '../../base/errors.ts';
import { openedFile, type OwnFile } from '../../base/own-files.ts';
import { settingFileIdsOf } from '../../chain/settings/files.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import { sceneFileIdsOf, conditionFilesOf } from '../../scene/layout.ts';
import type { Study } from './store.ts';

/** The files that the conditions name, all open: the study's copies, and picked ones where it has none. */
export async function ownFileCopiesFor({ protocol, ownFiles }: Study): Promise<OwnFile[]> {
  await reopenOwnFiles(ownFiles);
  const named = protocol.conditions.flatMap(({ name, settings, scene }) =>
    naming(`Condition “${name}”`, () => conditionFilesOf(settings, scene)),
  );
  return [...new Set(named)];
}

/** Those that the user has yet to pick. It runs nothing. */
export function unpickedIdsOf({
  protocol,
  ownFiles = [],
}: Pick<Study, 'protocol' | 'ownFiles'>): string[] {
  const named = new Set(
    protocol.conditions.flatMap(({ settings, scene }) => [
      ...settingFileIdsOf(settings),
      ...(scene ? sceneFileIdsOf(scene) : []),
    ]),
  );
  return [...named].filter((id) => !openedFile(id) && !ownFiles.some((copy) => copy.id === id));
}
