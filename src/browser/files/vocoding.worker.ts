import { expose } from 'comlink';
import type { OwnFile } from '../../base/own-files.ts';
import { stagesHeldBy, type StageName } from '../../chain/given-stages.ts';
import type { Resources } from '../../chain/resources.ts';
import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import { vocode, type Vocoding } from '../../chain/vocode.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import { checkStagesFileSize, readStages } from '../../formats/stages/read.ts';

async function stagesIn(file: File, channels?: number): Promise<ReturnType<typeof readStages>> {
  checkStagesFileSize(file.size, file.name);
  return readStages(new Uint8Array(await file.arrayBuffer()), file.name, channels);
}

const api = {
  async stageNames(file: File): Promise<StageName[]> {
    return stagesHeldBy(await stagesIn(file));
  },

  async vocode(
    file: File,
    from: StageName | undefined,
    settings: ChosenSettings,
    resources: Resources,
    ownFiles: readonly OwnFile[],
  ): Promise<Vocoding> {
    await reopenOwnFiles(ownFiles);
    return vocode(await stagesIn(file, settings.channels), settings, { ...resources, from });
  },
};

export type VocodingWorker = typeof api;
expose(api);
