// A protocol while it is being edited: whatever was typed, and what is wrong with it.
import { batch, computed, effect, untracked } from '@preact/signals-core';
import { InputError } from '../../base/errors.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import { studyWarningsOf } from '../../formats/study/bundled.ts';
import { checkFilesPresent } from '../../study/match-files.ts';
import { checkOwnAudio, ownRecordingsOf } from '../../study/preflight.ts';
import { parseProtocol, type Protocol } from '../../study/protocol.ts';
import { ownFileStore } from '../own-files/store.ts';
import { tracked } from '../state/tracked.ts';
import type { PickedFile } from '../transfer/pick-files.ts';
import { dictionariesFor } from './dictionaries.ts';
import { DraftSlot, type DraftRow } from './draft-store.ts';
import { ownFileCopiesFor } from './own-files.ts';
import { RecordingLoader, type Recordings } from './recordings.ts';
import { saveStudy, type Study } from './store.ts';

export type Verdict =
  | {
      readonly protocol: Protocol;
      readonly warnings: readonly string[];
      readonly fault?: undefined;
    }
  | { readonly fault: InputError };

const NOT_KEPT = 'This browser could not store the draft, so a reload will lose it.';

function verdictOf(fields: Protocol, recordings: Recordings): Verdict {
  try {
    const protocol = parseProtocol(fields);
    checkFilesPresent(ownRecordingsOf(protocol).keys(), recordings);
    checkOwnAudio(protocol, recordings);
    return { protocol, warnings: studyWarningsOf(protocol, recordings) };
  } catch (error) {
    if (error instanceof InputError) return { fault: error };
    throw error;
  }
}

/** From its first change until it is saved or discarded, it is stored with its audio. */
export class Draft {
  /** It has a protocol's shape, but its values may be out of range. */
  @tracked fields: Protocol;
  /** What an unfinished entry would change. It is stored with the fields, and shows only after a reload. */
  @tracked typed: Partial<Protocol> | undefined;
  @tracked problem: string | undefined;
  /** Which values did not fit a file of the user's. */
  @tracked misfits: readonly string[] = [];
  /** Whether discarding it would lose something. */
  hasChanges = false;
  readonly loader: RecordingLoader;
  readonly verdict = computed(() => verdictOf(this.fields, this.loader.recordings));
  private readonly stopKeeping: () => void;

  /** `note` is something to know about the study that it starts from. */
  constructor(
    readonly start: Study,
    readonly note?: string,
    readonly slot: DraftSlot = new DraftSlot(),
  ) {
    this.fields = start.protocol;
    this.loader = new RecordingLoader(start.recordings);
    const first = this.loader.recordings;
    this.stopKeeping = effect(() => {
      const { fields, typed, loader } = this;
      if (fields === start.protocol && loader.recordings === first && !typed) return;
      const study = { ...start, protocol: { ...fields, ...typed }, recordings: loader.recordings };
      this.hasChanges = true;
      slot.write({ study, note }).then(
        () => (this.problem = undefined),
        () => (this.problem = NOT_KEPT),
      );
    });
  }

  static async reopen(row: DraftRow): Promise<Draft> {
    await reopenOwnFiles(row.study.ownFiles);
    const slot = new DraftSlot(row);
    const draft = new Draft({ ...row.study, recordings: await slot.readAudio() }, row.note, slot);
    draft.hasChanges = true;
    return draft;
  }

  edit(changes: Partial<Protocol>, files?: readonly PickedFile[]): void {
    batch(() => {
      this.fields = { ...this.fields, ...changes };
      this.typed = undefined;
    });
    void this.loader.load(ownRecordingsOf(this.fields), files);
  }

  /** Keeps only the audio that the protocol plays. */
  async save(): Promise<Study> {
    const verdict = this.verdict.value;
    if (verdict.fault) throw verdict.fault;
    const wanted = ownRecordingsOf(verdict.protocol);
    const recordings = new Map([...this.loader.recordings].filter(([name]) => wanted.has(name)));
    const study = { ...this.start, protocol: verdict.protocol, recordings };
    const ownFiles = await ownFileCopiesFor(study);
    const saved = await saveStudy({
      ...study,
      ownFiles,
      dictionaries: await dictionariesFor(study),
    });
    await this.discard();
    return saved;
  }

  async discard(): Promise<void> {
    this.stopKeeping();
    this.loader.job.cancel();
    // Blocked storage holds nothing to remove.
    await this.slot.write().catch(() => undefined);
  }

  /** A protocol may name a file before the user has picked it, and without its hash. */
  followPickedFiles(): void {
    const fields = untracked(() => this.fields);
    const edits = fields.conditions.map(({ settings }) => ownFileStore.settled(settings));
    if (edits.every(({ settings }, at) => settings === fields.conditions[at].settings)) return;
    const conditions = fields.conditions.map((each, at) => ({
      ...each,
      settings: edits[at].settings,
    }));
    this.fields = { ...fields, conditions };
    this.misfits = edits.flatMap(({ notice }, at) =>
      notice ? `Condition “${conditions[at].name}”: ${notice}` : [],
    );
  }
}
