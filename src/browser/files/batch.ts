import { proxy } from 'comlink';
import { InputError } from '../../base/errors.ts';
import type { OwnFile } from '../../base/own-files.ts';
import type { Condition } from '../../chain/condition.ts';
import type { Resources } from '../../chain/resources.ts';
import { wordsOf } from '../../chain/settings/words.ts';
import { heardSettingsOf } from '../../study/conditions.ts';
import { dictionaryStore, resourcesAmong } from '../dictionaries/store.ts';
import { Job, type JobContext } from '../state/job.ts';
import { tracked } from '../state/tracked.ts';
import { download } from '../transfer/download.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { audioAmong } from '../transfer/picked-audio.ts';
import { archiveEntries } from './archive.ts';
import { checkSize, sizeOf, type Output, type OutputOptions, type Size } from './outputs.ts';
import { ResultStore, type Results } from './results.ts';
import { ownFilesFor } from './scene.ts';
import { identityOf, problemOf, sourceOf, type Source } from './source.ts';
import { createFilesPool } from './workers.ts';

const MOST_SOURCES = 10_000;
/** Shorter recordings are done before a report on them could be shown. */
const REPORTING_SECONDS = 60;
const READING_LANES = 16;
/** A smaller file is read at one go, and a larger one piece by piece in its worker. */
const WHOLE_READ_BYTES = 4e6;

type Picks = readonly (readonly PickedFile[] | Promise<PickedFile[]>)[];

interface Task {
  readonly source: Source;
  readonly results: Results;
  readonly resources: Resources;
  readonly ownFiles: readonly OwnFile[];
}

/** Does `job` for each item, `lanes` at a time. It rejects once `signal` is aborted. */
async function inLanes<Item>(
  lanes: number,
  items: readonly Item[],
  signal: AbortSignal,
  job: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = items.values();
  const lane = async (): Promise<void> => {
    for (const item of queue) {
      await job(item);
      signal.throwIfAborted();
    }
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

/** The recordings, and what has been made of them. Processing does only what is missing. */
class Batch {
  @tracked sources: readonly Source[] = [];
  @tracked options: OutputOptions = { bits: 32, stages: 'none', pulses: false, plots: false };
  /** Its value says which files were left out. */
  readonly reading = new Job('Reading the files', (picks: Picks, context) =>
    this.read(picks, context),
  );
  /** Processing, or packing the zip. Cancelling keeps what is finished. */
  readonly working = new Job('Starting', (work: (context: JobContext) => Promise<void>, context) =>
    work(context),
  );
  private picks: Picks = [];
  private readonly store = new ResultStore();
  private readonly pool = createFilesPool();

  get isBusy(): boolean {
    return this.reading.isBusy || this.working.isBusy;
  }

  /** The results of a condition, under the present options. */
  resultsOf({ settings }: Condition): Results {
    // Outcomes come too fast to be drawn one by one, so those who read them follow the progress.
    // oxlint-disable-next-line typescript/no-meaningless-void-operator
    void this.working.progress;
    return this.store.of(
      heardSettingsOf({ settings, scene: this.options.scene?.layout }),
      this.options,
    );
  }

  /** Files that come while others are being read are read with them. */
  add(picked: Picks[number]): void {
    this.picks = this.reading.isBusy ? [...this.picks, picked] : [picked];
    void this.reading.run(this.picks);
  }

  remove(sources: readonly Source[]): void {
    const removed = new Set(sources);
    this.sources = this.sources.filter((source) => !removed.has(source));
    this.reading.clear();
    this.working.clear();
  }

  process(conditions: readonly Condition[]): void {
    void this.working.run(async ({ signal, report }) => {
      const tasks = await this.plan(conditions);
      const totalSeconds = tasks.reduce((sum, { source }) => sum + source.seconds, 0);
      let [doneSeconds, doneTasks] = [0, 0];
      // Twice as many tasks as workers, so that the next file is read while one is processed.
      await inLanes(2 * this.pool.size, tasks, signal, async (task) => {
        const { source, results } = task;
        let counted = 0;
        const advance = (share: number): void => {
          doneSeconds += Math.max(0, share - counted) * source.seconds;
          counted = Math.max(share, counted);
          report(`Processed ${doneTasks} of ${tasks.length}`, doneSeconds / totalSeconds);
        };
        const outcome = await this.run(task, signal, advance).catch((error: unknown) =>
          problemOf(error, source.path),
        );
        signal.throwIfAborted();
        results.outcomes.set(source, outcome);
        doneTasks++;
        advance(1);
      });
    });
  }

  downloadZip(conditions: readonly Condition[]): void {
    const columns = conditions.map((each) => ({ ...each, ...this.resultsOf(each) }));
    const entries = archiveEntries(this.sources, columns);
    void this.working.run(async ({ signal, report }) => {
      const onProgress = proxy((share: number) => report('Packing the zip', share));
      const zip = await this.pool.run((worker) => worker.zip(entries, onProgress), signal);
      download('basilar-results.zip', zip);
    });
  }

  /** What is missing. A condition that cannot run gets its `problem`, and the others go on. */
  private async plan(conditions: readonly Condition[]): Promise<Task[]> {
    await dictionaryStore.loaded();
    const sources = this.sources.filter(({ problem }) => !problem);
    const wanted = [...new Set(conditions.map((each) => this.resultsOf(each)))];
    const columns: (Omit<Task, 'source'> & { readonly size: Size })[] = [];
    for (const results of wanted) {
      const { settings, dictionaries, options } = results;
      try {
        const size = sizeOf(sources, settings, options);
        const resources = await resourcesAmong(dictionaries, settings);
        columns.push({ results, size, resources, ownFiles: ownFilesFor(settings, options.scene) });
        results.problem = undefined;
      } catch (error) {
        results.problem = wordsOf(error);
      }
    }
    checkSize(columns.map(({ size }) => size));
    this.store.keepOnly(wanted);
    const tasks = sources.flatMap((source) => columns.map((column) => ({ source, ...column })));
    return tasks.filter(({ source, results }) => typeof results.outcomes.get(source) !== 'object');
  }

  private async run(
    { source, results: { settings, options }, resources, ownFiles }: Task,
    signal: AbortSignal,
    advance: (share: number) => void,
  ): Promise<Output> {
    const audio =
      source.audio.size < WHOLE_READ_BYTES ? await source.audio.arrayBuffer() : source.audio;
    const task = { source: { path: source.path, audio }, settings, resources, ownFiles };
    const onProgress = source.seconds > REPORTING_SECONDS ? proxy(advance) : undefined;
    return this.pool.run((worker) => worker.processJob(task, options, onProgress), signal);
  }

  private async read(
    picks: Picks,
    { signal, report }: JobContext,
  ): Promise<(string | undefined)[]> {
    const picked = (await Promise.all(picks.map(async (pick) => pick))).flat();
    const { files: audio, otherCount, notice } = await audioAmong(picked, 'toSimulate');
    signal.throwIfAborted();
    const known = new Set(this.sources.map(({ identity }) => identity));
    const fresh = audio.filter(
      (each) => !known.has(identityOf(each)) && known.add(identityOf(each)),
    );
    if (known.size > MOST_SOURCES) {
      throw new InputError(
        `That makes ${known.size} recordings, but the page accepts at most ${MOST_SOURCES}. Choose fewer, or use the command “basilar process”.`,
      );
    }
    const sources: Source[] = [];
    let done = 0;
    await inLanes(READING_LANES, [...fresh.entries()], signal, async ([index, each]) => {
      sources[index] = await sourceOf(each);
      report(`Read ${++done} of ${fresh.length}`, done / fresh.length);
    });
    this.sources = [...this.sources, ...sources];
    const skipped = [
      otherCount > 0 && `${otherCount} not audio`,
      audio.length > fresh.length && `${audio.length - fresh.length} already in the list`,
    ].filter(Boolean);
    return [skipped.length > 0 ? `Files left out: ${skipped.join(', and ')}.` : undefined, notice];
  }
}

export const batch = new Batch();
