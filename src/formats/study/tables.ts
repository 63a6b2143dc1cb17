// The tidy tables that every study has.
import { resolveEars } from '../../chain/settings/resolve.ts';
import type { Settings } from '../../implant/settings.ts';
import { rauOf } from '../../stats/rau.ts';
import { conditionNameIn } from '../../study/conditions.ts';
import { outcomeOf, statusOf } from '../../study/course.ts';
import { headphoneProgressOf } from '../../study/headphone-attempts.ts';
import { versionsOf } from '../../study/notices.ts';
import { onlineOf } from '../../study/online.ts';
import { variableOf } from '../../study/plan.ts';
import { variedBy } from '../../study/procedures/procedure.ts';
import { FLAGS } from '../../study/procedures/track.ts';
import { SNR } from '../../study/procedures/variable.ts';
import { trackRecordsOf, type StudyResults, type TrackRecord } from '../../study/results.ts';
import { hasFailedHeadphoneCheck, type Session } from '../../study/session.ts';
import { earsOf, STIMULUS_LEVEL_DB_FS } from '../../study/stimulus.ts';
import { taskOf } from '../../study/tasks/table.ts';
import type { Item } from '../../study/tasks/task.ts';
import { soundsOf, type LabelledRecipe } from '../../study/trial-sounds.ts';
import type { Trial } from '../../study/trial.ts';
import { writeCsv, type Cell } from '../csv.ts';
import { recipeText } from './played-trials.ts';
import {
  factorColumns,
  rounded,
  SESSION_COLUMNS,
  standingColumns,
  tidyTable,
  type Columns,
  type TidyTable,
} from './tidy-table.ts';

interface TrialRow {
  readonly session: Session;
  readonly index: number;
  readonly trial: Trial;
  readonly item: Item;
  readonly sounds: readonly LabelledRecipe[];
  /** A live trial cannot be rendered again. */
  readonly isLive: boolean;
  /** None in a trial that compares conditions. */
  readonly ears: readonly Settings[];
}

/** One value where the ears agree, or the left's and the right's. */
function byEar(values: readonly Cell[]): Cell {
  return new Set(values).size === 1 ? values[0] : values.join('|');
}

function marksText(marks: readonly boolean[]): string {
  return marks.map((mark) => (mark ? 'y' : 'n')).join('');
}

function headphoneVerdictOf(session: Session): Cell {
  if (session.headphoneCheck?.passed) return 'passed';
  return hasFailedHeadphoneCheck(session) ? 'failed' : undefined;
}

function hasNmf({ hearing, sparse }: Settings): boolean {
  return hearing === 'implant' && sparse;
}

function itemGainOf({ sounds: [{ recipe }] }: TrialRow): Cell {
  const gainsDb = recipe.speech.map(({ gainDb }) => gainDb);
  return new Set(gainsDb).size === 1 ? gainsDb[0] : JSON.stringify(gainsDb);
}

function lambdaSourceOf({ trial, sounds, isLive }: TrialRow): Cell {
  const auto = isLive ? 'schedule at estimated SNR' : 'schedule at true SNR';
  const ears = trial.condition === null ? [] : resolveEars(sounds[0].recipe.settings);
  return byEar(
    ears.map((ear) => (hasNmf(ear) ? (ear.lambda === 'auto' ? auto : 'fixed') : undefined)),
  );
}

// prettier-ignore
const TRIAL_COLUMNS: Columns<TrialRow> = {
  ...SESSION_COLUMNS,
  index: ['The trial’s place in its session, from 1. “study render --trial” takes it.', ({ index }) => index + 1],
  phase: ['practice, quiet or test.', ({ trial }) => trial.phase],
  track: ['The track’s place in the session, from 1; 0 before the first.', ({ trial }) => trial.track],
  trial: ['The trial’s place in its track, from 1.', ({ trial }) => trial.trial],
  attempt: ['Above 1 where a first sentence is repeated until it is right.', ({ trial }) => trial.attempt],
  condition: ['The condition’s name. Empty where a trial compares several.', ({ session, trial }) => conditionNameIn(session.protocol, trial.condition)],
  strategy: ['The strategy, or the hearing of an ear without an implant; left|right where the ears differ.', ({ ears }) => byEar(ears.map((ear) => (ear.hearing === 'implant' ? ear.strategy : ear.hearing)))],
  lambda: ['The λ in force. Empty without sparse NMF.', ({ ears }) => byEar(ears.map((ear) => (hasNmf(ear) ? (ear.lambda === 'auto' ? 'auto' : rounded(ear.lambda)) : undefined)))],
  lambda_source: ['fixed, or whether the schedule was read at the true SNR or, live, at the estimated one.', lambdaSourceOf],
  snr_db: ['Active speech level over masker level before processing, without the item’s gain. Empty without noise, or where a trial’s conditions differ in it.', ({ trial }) => trial.snrDb],
  item: ['The task’s id of the item, such as the digit triplet or the sentence’s place in its table. Read it as text.', ({ trial }) => trial.item],
  list: ['The sentence’s list.', ({ item }) => item.list],
  text: ['What was presented.', ({ item }) => item.text],
  item_gain_db: ['The gain of the sentence, or of each digit.', itemGainOf],
  answer: ['As it was typed or chosen; empty where a tester marked. Read it as text.', ({ trial }) => trial.answer],
  keywords: ['The keywords or digits that were scored.', ({ item }) => item.keywords.join('|')],
  marks: ['y or n for each keyword.', ({ trial }) => marksText(trial.marks)],
  keywords_right: ['How many were right.', ({ trial }) => trial.marks.filter(Boolean).length],
  keywords_total: ['How many there were.', ({ trial }) => trial.marks.length],
  correct: ['1 if the trial as a whole was right, otherwise 0. Empty where no answer is right or wrong.', ({ session, trial }) => (trial.marks.length > 0 ? Number(outcomeOf(session.protocol, trial).isRight) : undefined)],
  response_ms: ['From the end of the sound to the answer or, where the listener plays the sounds, from when they were ready.', ({ trial }) => trial.responseMs],
  played_at: ['When the trial began, in UTC.', ({ trial }) => trial.playedAt],
  output_gain_db: ['The gain that brought the processed sound to the common level.', ({ trial }) => rounded(trial.outputGainDb)],
  level_db_fs: ['The RMS level sent to the device, after the volume and before any rove, which the recipe gives as attenuationDb.', ({ session: { level }, isLive }) => (isLive ? undefined : level && STIMULUS_LEVEL_DB_FS + level.volumeDb)],
  level_db_spl: ['The meter reading, where one was entered.', ({ session }) => session.level?.meterDbSpl],
  recipe: ['JSON with all that decides the sound: recordings, masker, SNR, settings, scene and seed. A trial with several has them under sounds.', ({ sounds, isLive }) => (isLive ? undefined : recipeText(sounds))],
  app_version: ['The version of Basilar that played and marked the trial.', ({ trial }) => trial.appVersion],
  snr_left_db: ['In a scene, the SNR at the left ear before processing. snr_db is then that of the sources.', ({ trial }) => rounded(trial.earSnrsDb?.[0])],
  snr_right_db: ['The same at the right ear.', ({ trial }) => rounded(trial.earSnrsDb?.[1])],
  variable: ['What the procedure varies: snr, a variable of the task, or a setting.', ({ session }) => variedBy(session.protocol.procedure)],
  value: ['Its level in this trial, where it is not the SNR.', ({ trial }) => trial.value],
};

// prettier-ignore
const TRACK_COLUMNS: Columns<TrackRecord> = {
  ...SESSION_COLUMNS,
  track: ['The track’s place in the session, from 1.', ({ number }) => number],
  repeat: ['Which repeat of its condition it is, from 1.', ({ repeat }) => repeat],
  condition: ['The condition’s name. Empty where each trial compares several.', ({ session, condition }) => conditionNameIn(session.protocol, condition)],
  srt_db: ['The speech reception threshold. Empty if the track is flagged.', ({ srtDb }) => rounded(srtDb)],
  flags: [`Any of: ${Object.entries(FLAGS).map(([flag, meaning]) => `${flag} (${meaning})`).join(', ')}.`, ({ flags }) => flags.join(' ')],
  estimate_db: ['The mean SNR of the averaging window, or of the last reversals, or the fitted midpoint, even if flagged.', ({ session, estimate }) => (variableOf(session.protocol) === SNR ? rounded(estimate) : undefined)],
  average_from: ['The first trial of the averaging window.', ({ session: { protocol: { procedure } } }) => (procedure.kind === 'adaptive' ? procedure.averageFrom : undefined)],
  average_to: ['Its last trial. One past the trials played is computed, not played.', ({ session: { protocol: { procedure } } }) => (procedure.kind === 'adaptive' ? procedure.averageTo : undefined)],
  reversals: ['The turns within the window, or the reversals that were averaged.', ({ reversals }) => reversals],
  limit_hits: ['How often a limit shortened a step within the window.', ({ limitHits }) => limitHits],
  percent_correct: ['Of keywords, or of whole digit triplets, in a track that does not adapt.', ({ percentCorrect }) => rounded(percentCorrect)],
  slope_per_db: ['The fitted function’s slope at its midpoint, as a proportion per dB of SNR.', ({ session, slope }) => (variableOf(session.protocol) === SNR ? rounded(slope) : undefined)],
  quiet_percent: ['The keywords or single digits right in quiet, in this condition.', ({ quietShare }) => (quietShare === undefined ? undefined : rounded(100 * quietShare))],
  app_version: ['The version of Basilar that played the track; old|new where it was resumed under another.', ({ session, trials }) => versionsOf([{ ...session, trials }]).join('|')],
  variable: ['What the procedure varies: snr, a variable of the task, or a setting.', ({ session }) => variedBy(session.protocol.procedure)],
  threshold: ['The threshold, in that variable’s unit. Empty if the track is flagged.', ({ threshold }) => rounded(threshold)],
  estimate: ['The same, even if flagged.', ({ estimate }) => rounded(estimate)],
  right: ['How many answers percent_correct counts as right.', ({ counts, percentCorrect }) => (percentCorrect === undefined ? undefined : counts.right)],
  total: ['How many it counts in all.', ({ counts, percentCorrect }) => (percentCorrect === undefined ? undefined : counts.total)],
  rau: ['This track’s score in rationalised arcsine units. The statistics pool a listener’s counts first.', ({ counts, percentCorrect }) => (percentCorrect === undefined ? undefined : rounded(rauOf(counts.right, counts.total)))],
  slope: ['The fitted function’s slope at its midpoint, as a proportion per unit of that variable or, on a log scale, per doubling.', ({ slope }) => slope && Number(slope.toPrecision(4))],
};

// prettier-ignore
const SITTING_COLUMNS: Columns<{ readonly session: Session }> = {
  ...SESSION_COLUMNS,
  started_at: ['When the session began, in UTC.', ({ session }) => session.startedAt],
  status: ['finished, unfinished, or out of sentences where interrupted trials left too few for a track.', ({ session }) => statusOf(session)],
  trials: ['How many trials were answered, with practice.', ({ session }) => session.trials.length],
  app_version: ['The versions of Basilar that played them, as old|new.', ({ session }) => versionsOf([session]).join('|')],
  headphone_check: ['passed or failed. Empty without a check, or while an attempt is left.', ({ session }) => headphoneVerdictOf(session)],
  headphone_right: ['How many of six were right in the last attempt. Under 0.1.0, five passed.', ({ session }) => (session.headphoneCheck ?? headphoneProgressOf(session.headphoneAttempts).last)?.right],
  headphone_attempts: ['y or n for each answer, as first|second attempt. 0.1.0 did not record them.', ({ session }) => session.headphoneAttempts.map(({ marks }) => marksText(marks)).join('|')],
  looks: ['Each time that the tester saw its results or exported its file while it was unfinished, with the trials answered by then, as results:8|file:12.', ({ session }) => session.looks?.map(({ kind, afterTrials }) => `${kind}:${afterTrials}`).join('|')],
  setting: ['lab, or link for a participant in a published study.', ({ session }) => (session.online ? 'link' : 'lab')],
};

/** `sessions.csv` has a column for each name of a question. */
function sittingColumnsOf(sessions: readonly Session[]): typeof SITTING_COLUMNS {
  const columns = { ...SITTING_COLUMNS };
  for (const { name, text } of sessions.flatMap(({ protocol }) => onlineOf(protocol).questions)) {
    columns[`question_${name}`] ??= [
      `The answer to “${text}”`,
      ({ session: { protocol, online } }) =>
        online?.replies?.[onlineOf(protocol).questions.findIndex((each) => each.name === name)],
    ];
  }
  return { ...columns, ...standingColumns(sessions) };
}

function trialColumnsOf(sessions: readonly Session[]): Columns<TrialRow> {
  const factors = factorColumns(sessions, ({ trial }: TrialRow) => trial.condition);
  return { ...TRIAL_COLUMNS, ...factors, ...standingColumns(sessions) };
}

function trackColumnsOf(sessions: readonly Session[]): Columns<TrackRecord> {
  const factors = factorColumns(sessions, ({ condition }: TrackRecord) => condition);
  return { ...TRACK_COLUMNS, ...factors, ...standingColumns(sessions) };
}

function trialRowsOf(session: Session): TrialRow[] {
  const { protocol } = session;
  return session.trials.map((trial, index) => {
    const [sounds, isLive] = [soundsOf(protocol, trial), protocol.procedure.kind === 'live'];
    const [{ recipe }] = sounds;
    const heard = isLive ? resolveEars(recipe.settings) : earsOf(recipe);
    const item = taskOf(protocol).itemOf(protocol, trial.item)!;
    return {
      session,
      index,
      trial,
      item,
      sounds,
      isLive,
      ears: trial.condition === null ? [] : heard,
    };
  });
}

export function trialsTable(sessions: readonly Session[]): string {
  return tidyTable(trialColumnsOf(sessions), sessions.flatMap(trialRowsOf)).text;
}

/** Tracks that were never begun have no row. */
export function tracksTable({ allSessions }: StudyResults): string {
  return tidyTable(
    trackColumnsOf(allSessions),
    allSessions.flatMap(trackRecordsOf).filter(({ trials }) => trials.length > 0),
  ).text;
}

export function sessionsTable(sessions: readonly Session[]): string {
  return tidyTable(
    sittingColumnsOf(sessions),
    sessions.map((session) => ({ session })),
  ).text;
}

export function columnsTable(
  sessions: readonly Session[] = [],
  own: Readonly<Record<string, TidyTable>> = {},
): string {
  const tables: [string, Columns<never>][] = [
    ['trials.csv', trialColumnsOf(sessions)],
    ['tracks.csv', trackColumnsOf(sessions)],
    ['sessions.csv', sittingColumnsOf(sessions)],
    ...Object.entries(own).map(([file, { columns }]): [string, Columns<never>] => [file, columns]),
  ];
  const rows = tables.flatMap(([file, columns]) =>
    Object.entries(columns).map(([column, [meaning]]) => ({ file, column, meaning })),
  );
  return writeCsv(['file', 'column', 'meaning'], rows, { byteOrderMark: true });
}

/** All of a study's tables, with its task's `own`. The large ones are written only when they are asked for. */
export function tidyFilesOf(
  results: StudyResults,
  own: Readonly<Record<string, TidyTable>>,
): (readonly [name: string, text: () => string])[] {
  const { allSessions } = results;
  return [
    ['trials.csv', () => trialsTable(allSessions)],
    ['tracks.csv', () => tracksTable(results)],
    ['sessions.csv', () => sessionsTable(allSessions)],
    ...Object.entries(own).map(([name, { text }]) => [name, () => text] as const),
    ['columns.csv', () => columnsTable(allSessions, own)],
  ];
}
