import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { copyPathOf } from '../../base/own-files.ts';
import { counted } from '../../base/phrases.ts';
import { FILE_SETTINGS, withHashes } from '../../chain/settings/files.ts';
import { parseNumberList } from '../../experiments/lists.ts';
import type { WavOptions } from '../../formats/audio/encode-wav.ts';
import { hasAudioExtension } from '../../formats/audio/recognise.ts';
import { writeCsv } from '../../formats/csv.ts';
import { dictionaryFile } from '../../formats/dictionary-file.ts';
import { studyWarningsOf } from '../../formats/study/bundled.ts';
import type { SettingName } from '../../implant/settings.ts';
import { conditionFilesOf } from '../../scene/layout.ts';
import { checkFilesPresent, matchFiles } from '../../study/match-files.ts';
import { checkOwnAudio } from '../../study/preflight.ts';
import { stimulusRateHzOf } from '../../study/stimulus.ts';
import { APP_VERSION, soundChangesAmong } from '../../study/versions.ts';
import { readSaved } from '../input.ts';
import { listAudio } from '../list-audio.ts';
import { say, sayNotice } from '../messages.ts';
import { checkWavName, Outputs, writeDraft } from '../output.ts';
import { WorkerPool } from '../pool.ts';
import { withProgress } from '../progress.ts';
import { pickOwnFile } from '../setting-files.ts';
import type { RecordingFile, Shared } from '../workers/study.ts';
import { readStimuli, type Planned } from './stimuli.ts';

/** Chosen: about as many as render in the time that a thread takes to start. */
const STIMULI_A_THREAD = 30;
/** Far above the rounding of the logged gain, and the differences between browsers. */
const GAIN_TOLERANCE_DB = 0.01;
/** Chosen: between versions, a trial that sounds the same still moves by hundredths of a dB. */
const VERSION_TOLERANCE_DB = 0.1;

/** Each setting that takes a file has an option that picks such files. */
interface RenderOptions extends Readonly<Partial<Record<SettingName, readonly string[]>>> {
  readonly output: string;
  readonly trial?: number;
  readonly session?: string;
  readonly audio?: readonly string[];
  readonly dictionary?: readonly string[];
  readonly participant?: number;
  readonly snr?: string;
  readonly sentences?: string;
  readonly sampleRate?: number;
  readonly bits: WavOptions['bits'];
  readonly jobs: number;
  readonly force?: boolean;
}

async function recordingFilesOf(
  stimuli: readonly Planned[],
  versions: readonly string[],
  { audio, output }: RenderOptions,
): Promise<Map<string, RecordingFile>> {
  const used = stimuli.flatMap(({ recipe: { speech, masker, snrDb } }) =>
    snrDb === null ? speech : [...speech, masker],
  );
  const names = new Set(used.filter(({ source }) => source === 'own').map(({ name }) => name));
  if (names.size === 0) return new Map();
  if (!audio)
    throw new InputError(
      `These trials play your own audio, such as ${[...names][0]}. Give its folder with --audio.`,
    );
  const paths = matchFiles(
    new Set([...names, ...versions]),
    (await listAudio(audio, output)).map(({ path }) => path),
  );
  checkFilesPresent(names, paths);
  const maskers = new Set(
    stimuli.flatMap(({ recipe }) => (recipe.snrDb === null ? [] : recipe.masker.name)),
  );
  return new Map(
    [...names].map((name) => [
      name,
      { path: paths.get(name)!, role: maskers.has(name) ? 'masker' : 'target' },
    ]),
  );
}

function isOfOtherVersion({ appVersion = APP_VERSION }: Planned): boolean {
  return appVersion !== APP_VERSION;
}

function gainErrorDb({ loggedGainDb }: Planned, gainDb: number): number {
  return Math.abs(gainDb - (loggedGainDb ?? gainDb));
}

/** Says how far the trials that another version played may be from what was heard. */
function versionNoticeOf(
  stimuli: readonly Planned[],
  gainsDb: readonly number[],
): string | undefined {
  const others = stimuli.filter(isOfOtherVersion);
  if (others.length === 0) return undefined;
  const versions = [...new Set(others.map(({ appVersion }) => appVersion!))];
  const changes = soundChangesAmong(
    [...versions, APP_VERSION],
    others.map(({ recipe }) => recipe),
  );
  const moved = stimuli.filter(
    (each, place) => gainErrorDb(each, gainsDb[place]) > VERSION_TOLERANCE_DB,
  );
  return [
    `Basilar ${versions.join(' and ')} played ${counted(others.length, 'trial')} of these, and ${APP_VERSION} cannot reproduce exactly what was heard.`,
    ...(changes.length > 0 ? [`The sound differs for ${changes.join('; ')}.`] : []),
    ...(moved.length > 0
      ? [
          `The gain differs from the logged gain in ${counted(moved.length, 'trial')}, first in trial ${moved[0].index}. This also happens if the audio files are not those of the session.`,
        ]
      : []),
    'For the exact sound, use the version that played them, with a file that it exported.',
  ].join(' ');
}

/** One rate for all the files, so that it tells nothing of their conditions. */
function fileRateHzOf(stimuli: readonly Planned[], givenHz: number | undefined): number {
  const settings = new Set(stimuli.map(({ recipe }) => recipe.settings));
  const neededHz = Math.max(...[...settings].map(stimulusRateHzOf));
  if (givenHz !== undefined && givenHz < neededHz)
    sayNotice(
      `Some stimuli are generated at ${neededHz} Hz. Files at ${givenHz} Hz lose any carriers above ${givenHz / 2} Hz.`,
    );
  return givenHz ?? neededHz;
}

export async function renderTrials(source: string, options: RenderOptions): Promise<void> {
  const { output, trial, dictionary = [], snr, sentences, sampleRate, bits, force } = options;
  const snrsDb = snr === undefined ? undefined : parseNumberList(snr, '--snr');
  const scenePaths: string[] = [];
  const {
    planned: all,
    protocol,
    versions = [],
  } = await readStimuli(source, { ...options, snrsDb }, scenePaths);
  const pickedPaths = FILE_SETTINGS.flatMap((name) => options[name] ?? []);
  const picked = await Promise.all(pickedPaths.map(pickOwnFile));
  const stimuli = all
    .filter(({ index }) => trial === undefined || index === trial)
    .map(({ recipe, ...rest }) => ({
      ...rest,
      recipe: { ...recipe, settings: withHashes(recipe.settings, picked) },
    }));
  const scenes = stimuli.flatMap(({ recipe }) => recipe.scene ?? []);
  const copies = [
    ...new Set(stimuli.flatMap(({ recipe }) => conditionFilesOf(recipe.settings, recipe.scene))),
  ];
  if (stimuli.length === 0) {
    throw new InputError(
      all.length === 0
        ? `${source} holds no trials that can be rendered. A live trial has no recording.`
        : `${source} has no trial ${trial}. Give --trial ${all[0].index} to ${all.at(-1)!.index}.`,
    );
  }

  const shared: Shared = {
    recordings: await recordingFilesOf(stimuli, versions, options),
    dictionaries: await Promise.all(dictionary.map((path) => readSaved(path, dictionaryFile))),
    rateHz: fileRateHzOf(all, sampleRate),
    bits,
  };
  const isOneFile = hasAudioExtension(output);
  if (isOneFile) checkWavName(output);
  if (isOneFile && stimuli.length > 1) {
    // No option chooses among the sounds of one trial.
    const remedy = stimuli.some(({ columns }) => columns?.sound)
      ? 'Name a folder'
      : `Choose one with --trial${trial ? ' and --snr' : ''}, or name a folder`;
    throw new InputError(
      `${output} is one file, and there are ${stimuli.length} stimuli. ${remedy}.`,
    );
  }
  const paths = isOneFile
    ? [output]
    : [...stimuli.map(({ file }) => file), ...copies.map(copyPathOf), 'stimuli.csv'].map((name) =>
        join(output, name),
      );
  const recordings = [...shared.recordings.values()];
  const inputs = [
    source,
    sentences ?? [],
    dictionary,
    pickedPaths,
    scenePaths,
    recordings.map(({ path }) => path),
  ].flat();
  const jobs = Math.min(options.jobs, Math.ceil(stimuli.length / STIMULI_A_THREAD));
  const pool = new WorkerPool<typeof import('../workers/study.ts')>('study', jobs, shared);
  try {
    const facts = await pool.map(recordings, (file) => pool.run('checkRecording', file));
    const byName = new Map([...shared.recordings.keys()].map((name, at) => [name, facts[at]]));
    if (protocol) checkOwnAudio(protocol, byName);
    const warnings = protocol
      ? studyWarningsOf(protocol, byName)
      : facts.flatMap(({ notice }) => notice ?? []);
    for (const warning of warnings) sayNotice(warning);
    await new Outputs({ force, inputs }).produce(paths, async (drafts) => {
      const rows = await withProgress('Rendering', stimuli.length, (advance) =>
        pool.map(stimuli, async (planned, place) => {
          const { file, index, recipe, loggedGainDb, appVersion, columns } = planned;
          const { outputGainDb: gainDb, earSnrsDb } = await pool.run('renderToFile', {
            recipe,
            draft: drafts[place],
          });
          if (!isOfOtherVersion(planned) && gainErrorDb(planned, gainDb) > GAIN_TOLERANCE_DB) {
            throw new InputError(
              `Trial ${index} differs from the sound that was played: its gain is ${gainDb.toFixed(2)} dB, and ${loggedGainDb!.toFixed(2)} dB was logged. Use the session’s own audio and dictionaries.`,
            );
          }
          advance();
          return {
            file,
            index,
            ...columns,
            snr_db: recipe.snrDb,
            output_gain_db: gainDb,
            ...(scenes.length > 0 && { snr_left_db: earSnrsDb?.[0], snr_right_db: earSnrsDb?.[1] }),
            ...(copies.length > 0 && {
              own_files: conditionFilesOf(recipe.settings, recipe.scene)
                .map(({ id }) => id)
                .join('|'),
            }),
            ...(appVersion && { logged_gain_db: loggedGainDb, heard_under: appVersion }),
          };
        }),
      );
      const notice = versionNoticeOf(
        stimuli,
        rows.map((row) => row.output_gain_db),
      );
      if (notice) sayNotice(notice);
      if (isOneFile) return;
      for (const [at, { bytes }] of copies.entries())
        await writeDraft(drafts[stimuli.length + at], bytes);
      await writeDraft(
        drafts.at(-1)!,
        writeCsv(Object.keys(rows[0]), rows, { byteOrderMark: true }),
      );
    });
  } finally {
    await pool.close();
  }
  if (!isOneFile) say(`Wrote ${counted(stimuli.length, 'WAV file')} and stimuli.csv to ${output}.`);
}
