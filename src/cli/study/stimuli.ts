// What `study render` is asked for, from a session, a trials.csv or a protocol.
import { InputError } from '../../base/errors.ts';
import { memoise } from '../../base/memoise.ts';
import type { Cell } from '../../formats/csv.ts';
import { parseJson } from '../../formats/saved-file.ts';
import { protocolFile, sessionFile } from '../../formats/study/files.ts';
import { readTrialsTable } from '../../formats/study/played-trials.ts';
import { describedSentenceTable } from '../../formats/study/sentence-table.ts';
import { textOf } from '../../formats/text.ts';
import type { Layout } from '../../scene/layout.ts';
import { conditionNameIn } from '../../study/conditions.ts';
import { MOST_CONDITIONS } from '../../study/design.ts';
import { playlistOf } from '../../study/playlist.ts';
import { ownRecordingsOf } from '../../study/preflight.ts';
import { versionStemOf } from '../../study/processed-audio.ts';
import { withSentences, type Protocol } from '../../study/protocol.ts';
import type { Recipe } from '../../study/recipe.ts';
import { taskOf } from '../../study/tasks/table.ts';
import { soundsOf, type LabelledRecipe } from '../../study/trial-sounds.ts';
import type { PlannedTrial } from '../../study/trial.ts';
import { readSaved } from '../input.ts';
import { say } from '../messages.ts';
import { withSceneFiles } from '../scene-options.ts';

export interface Planned {
  readonly file: string;
  /** The trial's place in its session, from 1. */
  readonly index: number;
  readonly recipe: Recipe;
  readonly loggedGainDb?: number | null | undefined;
  /** The version of Basilar that played it, if it was played. */
  readonly appVersion?: string | undefined;
  /** What else stimuli.csv says of it. */
  readonly columns?: Readonly<Record<string, Cell>>;
}

interface Stimuli {
  readonly planned: readonly Planned[];
  /** Only for trials that are yet to be played. */
  readonly protocol?: Protocol;
  /** All the study's processed versions, played here or not, so that none is taken for an original. */
  readonly versions?: readonly string[];
}

interface Choices {
  readonly session?: string | undefined;
  readonly participant?: number | undefined;
  readonly snrsDb?: readonly number[] | undefined;
  readonly sentences?: string | undefined;
}

export function readText(path: string): Promise<string> {
  return readSaved(path, {
    checkSize: (bytes) => sessionFile.checkSize(bytes, path),
    read: textOf,
  });
}

type Facts = Omit<Planned, 'file' | 'recipe'>;

/** One file a sound. Only the first sound's gain was logged. */
function plannedFilesOf(sounds: readonly LabelledRecipe[], facts: Facts, suffix = ''): Planned[] {
  const stem = `trial-${String(facts.index).padStart(4, '0')}${suffix}`;
  if (sounds.length === 1) return [{ ...facts, file: `${stem}.wav`, recipe: sounds[0].recipe }];
  return sounds.map(({ label, recipe }, place) => ({
    ...facts,
    file: `${stem}_${place + 1}.wav`,
    recipe,
    loggedGainDb: place === 0 ? facts.loggedGainDb : undefined,
    columns: { ...facts.columns, sound: label },
  }));
}

function columnsOf(protocol: Protocol, planned: PlannedTrial): Record<string, Cell> {
  const { phase, track, trial, item, value } = planned;
  const { text, keywords, list } = taskOf(protocol).itemOf(protocol, item)!;
  const condition = conditionNameIn(protocol, planned.condition);
  const columns = {
    phase,
    track,
    trial,
    condition,
    item,
    list,
    text,
    keywords: keywords.join('|'),
  };
  return value === undefined ? columns : { ...columns, value };
}

function suffixOf({ snrDb, value }: PlannedTrial): string {
  return `${snrDb === null ? '_quiet' : `_${snrDb}dB`}${value === undefined ? '' : `_${value}`}`;
}

function versionsIn(protocol: Protocol): string[] {
  return [...ownRecordingsOf(protocol).keys()].filter(versionStemOf);
}

/** The table comes in before the protocol is checked, so that its task need hold no sentences of its own. */
async function protocolIn(text: string, path: string, tablePath?: string): Promise<Protocol> {
  if (!tablePath) return protocolFile.read(text, path);
  const { sentences, columns } = await readSaved(tablePath, describedSentenceTable);
  say(`${tablePath}: ${columns}`);
  return protocolFile.fromJson(withSentences(parseJson(text, path) as object, sentences), path);
}

function fromProtocol(protocol: Protocol, { participant = 1, snrsDb }: Choices): Stimuli {
  const planned = playlistOf(protocol, participant, snrsDb).flatMap((versions, place) =>
    versions.flatMap((trial) => {
      const facts = { index: place + 1, columns: columnsOf(protocol, trial) };
      return plannedFilesOf(soundsOf(protocol, trial), facts, suffixOf(trial));
    }),
  );
  return { planned, protocol, versions: versionsIn(protocol) };
}

function fromSession(text: string, path: string): Stimuli {
  const { protocol, trials } = sessionFile.read(text, path);
  if (protocol.procedure.kind === 'live') return { planned: [] };
  const planned = trials.flatMap((trial, place) =>
    plannedFilesOf(soundsOf(protocol, trial), {
      index: place + 1,
      columns: columnsOf(protocol, trial),
      loggedGainDb: trial.outputGainDb,
      appVersion: trial.appVersion,
    }),
  );
  return { planned, versions: versionsIn(protocol) };
}

function fromTable(text: string, path: string, wanted: string | undefined): Planned[] {
  const all = readTrialsTable(text, path);
  const rows = all.filter(
    ({ session, listener }) => wanted === undefined || wanted === session || wanted === listener,
  );
  if (all.length > 0 && new Set(rows.map(({ session }) => session)).size !== 1) {
    const sessions = new Set(all.map(({ session, listener }) => `${listener} (${session})`));
    throw new InputError(
      `Choose one session of ${path} with --session, by its listener or its id: ${[...sessions].join(', ')}.`,
    );
  }
  return rows.flatMap(({ index, sounds, outputGainDb, appVersion }) =>
    plannedFilesOf(sounds, { index, loggedGainDb: outputGainDb, appVersion }),
  );
}

async function plannedIn(path: string, choices: Choices): Promise<Stimuli> {
  const text = await readText(path);
  const isJson = text.trimStart().startsWith('{');
  if (isJson && !text.includes(`"${sessionFile.format}"`))
    return fromProtocol(await protocolIn(text, path, choices.sentences), choices);
  if ((choices.participant ?? choices.snrsDb ?? choices.sentences) !== undefined) {
    throw new InputError(
      `${path} holds trials that were played, and --participant, --snr and --sentences are for a protocol. Leave them out.`,
    );
  }
  return isJson ? fromSession(text, path) : { planned: fromTable(text, path, choices.session) };
}

/** A scene's head and responses are read from beside the file, and their paths are added to `scenePaths`. */
export async function readStimuli(
  path: string,
  choices: Choices,
  scenePaths: string[],
): Promise<Stimuli> {
  const opened = memoise(MOST_CONDITIONS, (scene: Layout) =>
    withSceneFiles(scene, path, scenePaths),
  );
  const found = await plannedIn(path, choices);
  const withFiles = await Promise.all(
    found.planned.map(async (planned) => {
      const { recipe } = planned;
      return recipe.scene
        ? { ...planned, recipe: { ...recipe, scene: await opened(recipe.scene) } }
        : planned;
    }),
  );
  return { ...found, planned: withFiles };
}
