import { InputError } from '../../base/errors.ts';
import type { Condition } from '../../chain/condition.ts';
import { settingFilesOf } from '../../chain/settings/files.ts';
import type { StageName } from '../../chain/given-stages.ts';
import { dbToGain, scaled } from '../../dsp/levels.ts';
import { activeRms } from '../../dsp/speech-level.ts';
import { NOMINAL_LEVEL_DB_FS } from '../../implant/stimulation/presentation.ts';
import { resourcesFor } from '../dictionaries/store.ts';
import type { Sounds } from '../sound/playback.ts';
import { Player } from '../sound/player.ts';
import { Job } from '../state/job.ts';
import { tracked } from '../state/tracked.ts';
import { WorkerPool } from '../state/worker-pool.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { problemOf } from './source.ts';
import type { VocodingWorker } from './vocoding.worker.ts';

export const STAGE_ENDINGS = ['.npz', '.mat', '.json', '.csv'];
export const AS_SAVED: Condition = { name: 'The file’s own settings', settings: {} };

/** Whether a file that was itself dropped among recordings is meant for the vocoder. */
export function isStagesFile({ path }: PickedFile): boolean {
  return !path.includes('/') && STAGE_ENDINGS.some((ending) => path.toLowerCase().endsWith(ending));
}

interface Request extends Condition {
  readonly file: File;
  readonly from: StageName | undefined;
}

const pool = new WorkerPool<VocodingWorker>(
  () => new Worker(new URL('./vocoding.worker.ts', import.meta.url), { type: 'module' }),
  1,
);

function refusing(file: File): (error: unknown) => never {
  return (error) => {
    throw new InputError(problemOf(error, file.name));
  };
}

/** One file of stages, turned into sound. */
class VocodedFile {
  /** The stage that the user has chosen. */
  @tracked from: StageName | undefined;
  readonly player = new Player();
  /** Its value is the stages that the file holds. */
  readonly opening = new Job('Reading the file', (file: File, { signal }) =>
    pool.run((worker) => worker.stageNames(file), signal).catch(refusing(file)),
  );
  readonly job = new Job('Vocoding', async ({ file, from, settings }: Request, { signal }) => {
    const resources = await resourcesFor(settings);
    return pool
      .run(
        (worker) => worker.vocode(file, from, settings, resources, settingFilesOf(settings)),
        signal,
      )
      .catch(refusing(file));
  });

  open(file: File): void {
    this.player.stop();
    this.job.clear();
    this.opening.clear();
    this.from = undefined;
    void this.opening.run(file);
  }

  /** Vocodes anew if anything has changed. Among several stages, it waits for the user's choice. */
  show({ name, settings }: Condition): void {
    const { from, job } = this;
    const opened = this.opening.result;
    if (!opened || (from === undefined && opened.value.length > 1)) return;
    const request = { file: opened.inputs, from, name, settings };
    if (!job.isNew(request)) return;
    this.player.stop();
    void job.run(request);
  }

  /** At the app's speech level, whatever the stage's. */
  readonly sounds = (): Sounds => {
    const { samples, rateHz } = this.job.result!.value;
    const gain = dbToGain(NOMINAL_LEVEL_DB_FS) / (activeRms(samples, rateHz) || 1);
    return { sounds: [[scaled(samples, gain)]], rateHz };
  };
}

export const vocoding = new VocodedFile();
