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
  index: ['The number of the trial in its session, from 1. Give it to “study render --trial”.', ({ index }) => index + 1],
  phase: ['The phase of the session: practice, quiet or test.', ({ trial }) => trial.phase],
  track: ['The number of the track in the session, from 1. It is 0 before the first track.', ({ trial }) => trial.track],
  trial: ['The number of the trial in its track, from 1.', ({ trial }) => trial.trial],
  attempt: ['The number of the presentation. It is above 1 when a first sentence is repeated until the response is correct.', ({ trial }) => trial.attempt],
  condition: ['The name of the condition. Empty if the trial compares several conditions.', ({ session, trial }) => conditionNameIn(session.protocol, trial.condition)],
  strategy: ['The strategy, or the type of hearing for an ear without an implant. It is written as left|right if the ears differ.', ({ ears }) => byEar(ears.map((ear) => (ear.hearing === 'implant' ? ear.strategy : ear.hearing)))],
  lambda: ['The λ that was used. Empty without sparse NMF.', ({ ears }) => byEar(ears.map((ear) => (hasNmf(ear) ? (ear.lambda === 'auto' ? 'auto' : rounded(ear.lambda)) : undefined)))],
  lambda_source: ['How λ was set: fixed, from the schedule at the true SNR or, in a live test, from the schedule at the estimated SNR.', lambdaSourceOf],
  snr_db: ['The active speech level relative to the masker level, before processing and without the item’s gain. Empty without noise, or if the conditions of a trial have different SNRs.', ({ trial }) => trial.snrDb],
  item: ['The task’s identifier of the item, such as the digit triplet or the position of the sentence in its table. Read it as text.', ({ trial }) => trial.item],
  list: ['The list to which the sentence belongs.', ({ item }) => item.list],
  text: ['What was presented.', ({ item }) => item.text],
  item_gain_db: ['The gain that was applied to the sentence, or to each digit.', itemGainOf],
  answer: ['The response, as it was typed or chosen. Empty if a tester scored the trial. Read it as text.', ({ trial }) => trial.answer],
  keywords: ['The keywords or digits that were scored.', ({ item }) => item.keywords.join('|')],
  marks: ['For each keyword, y if it was correct and n if it was not.', ({ trial }) => marksText(trial.marks)],
  keywords_right: ['The number of keywords that were correct.', ({ trial }) => trial.marks.filter(Boolean).length],
  keywords_total: ['The number of keywords that were scored.', ({ trial }) => trial.marks.length],
  correct: ['1 if the trial as a whole was correct, otherwise 0. Empty if the task has no correct response.', ({ session, trial }) => (trial.marks.length > 0 ? Number(outcomeOf(session.protocol, trial).isRight) : undefined)],
  response_ms: ['The time from the end of the sound to the response. If the listener plays the sounds, it is measured from when they were ready.', ({ trial }) => trial.responseMs],
  played_at: ['When the trial began, in UTC.', ({ trial }) => trial.playedAt],
  output_gain_db: ['The gain that brought the processed sound to the common level.', ({ trial }) => rounded(trial.outputGainDb)],
  level_db_fs: ['The RMS level sent to the audio device, after the volume control and before any rove. The recipe gives the rove as attenuationDb.', ({ session: { level }, isLive }) => (isLive ? undefined : level && STIMULUS_LEVEL_DB_FS + level.volumeDb)],
  level_db_spl: ['The reading of the sound level meter, if one was entered.', ({ session }) => session.level?.meterDbSpl],
  recipe: ['JSON with everything that determines the sound: recordings, masker, SNR, settings, scene and seed. A trial with several sounds lists them under sounds.', ({ sounds, isLive }) => (isLive ? undefined : recipeText(sounds))],
  app_version: ['The version of Basilar that played and scored the trial.', ({ trial }) => trial.appVersion],
  snr_left_db: ['In a scene, the SNR at the left ear before processing. snr_db is then the SNR at the sources.', ({ trial }) => rounded(trial.earSnrsDb?.[0])],
  snr_right_db: ['In a scene, the SNR at the right ear before processing.', ({ trial }) => rounded(trial.earSnrsDb?.[1])],
  variable: ['What the procedure varies: snr, a variable of the task, or a setting.', ({ session }) => variedBy(session.protocol.procedure)],
  value: ['The level of that variable in this trial, unless the variable is the SNR.', ({ trial }) => trial.value],
};

// prettier-ignore
const TRACK_COLUMNS: Columns<TrackRecord> = {
  ...SESSION_COLUMNS,
  track: ['The number of the track in the session, from 1.', ({ number }) => number],
  repeat: ['The number of this repeat of the condition, from 1.', ({ repeat }) => repeat],
  condition: ['The name of the condition. Empty if each trial compares several conditions.', ({ session, condition }) => conditionNameIn(session.protocol, condition)],
  srt_db: ['The speech reception threshold. Empty if the track is flagged.', ({ srtDb }) => rounded(srtDb)],
  flags: [`The flags of the track. Any of: ${Object.entries(FLAGS).map(([flag, meaning]) => `${flag} (${meaning})`).join(', ')}.`, ({ flags }) => flags.join(' ')],
  estimate_db: ['The estimate of the SRT, even if the track is flagged: the mean SNR of the averaging window or of the last reversals, or the midpoint of the fitted function.', ({ session, estimate }) => (variableOf(session.protocol) === SNR ? rounded(estimate) : undefined)],
  average_from: ['The first trial of the averaging window.', ({ session: { protocol: { procedure } } }) => (procedure.kind === 'adaptive' ? procedure.averageFrom : undefined)],
  average_to: ['The last trial of the averaging window. If it is one more than the number of trials, its level was computed but not presented.', ({ session: { protocol: { procedure } } }) => (procedure.kind === 'adaptive' ? procedure.averageTo : undefined)],
  reversals: ['The number of reversals within the averaging window, or the number of reversals that were averaged.', ({ reversals }) => reversals],
  limit_hits: ['The number of steps within the averaging window that were shortened by a limit.', ({ limitHits }) => limitHits],
  percent_correct: ['The percentage of keywords, or of whole digit triplets, that were correct in a non-adaptive track.', ({ percentCorrect }) => rounded(percentCorrect)],
  slope_per_db: ['The slope of the fitted psychometric function at its midpoint, as proportion correct per dB of SNR.', ({ session, slope }) => (variableOf(session.protocol) === SNR ? rounded(slope) : undefined)],
  quiet_percent: ['The percentage of keywords or single digits that were correct in quiet, in this condition.', ({ quietShare }) => (quietShare === undefined ? undefined : rounded(100 * quietShare))],
  app_version: ['The version of Basilar that played the track. It is written as old|new if the track was resumed under another version.', ({ session, trials }) => versionsOf([{ ...session, trials }]).join('|')],
  variable: ['What the procedure varies: snr, a variable of the task, or a setting.', ({ session }) => variedBy(session.protocol.procedure)],
  threshold: ['The threshold, in the unit of that variable. Empty if the track is flagged.', ({ threshold }) => rounded(threshold)],
  estimate: ['The estimate of the threshold, even if the track is flagged.', ({ estimate }) => rounded(estimate)],
  right: ['The number of correct responses from which percent_correct was computed.', ({ counts, percentCorrect }) => (percentCorrect === undefined ? undefined : counts.right)],
  total: ['The total number of responses from which percent_correct was computed.', ({ counts, percentCorrect }) => (percentCorrect === undefined ? undefined : counts.total)],
  rau: ['The score of this track in rationalised arcsine units. The statistics first pool the counts of each listener.', ({ counts, percentCorrect }) => (percentCorrect === undefined ? undefined : rounded(rauOf(counts.right, counts.total)))],
  slope: ['The slope of the fitted psychometric function at its midpoint, as proportion correct per unit of that variable or, on a log scale, per doubling.', ({ slope }) => slope && Number(slope.toPrecision(4))],
};

// prettier-ignore
const SITTING_COLUMNS: Columns<{ readonly session: Session }> = {
  ...SESSION_COLUMNS,
  started_at: ['When the session began, in UTC.', ({ session }) => session.startedAt],
  status: ['The status of the session: finished, unfinished, or out of sentences if interrupted trials left too few sentences for a track.', ({ session }) => statusOf(session)],
  trials: ['The number of trials that were answered, including practice.', ({ session }) => session.trials.length],
  app_version: ['The versions of Basilar that played the trials, written as old|new.', ({ session }) => versionsOf([session]).join('|')],
  headphone_check: ['The result of the headphone check: passed or failed. Empty without a check, or while an attempt remains.', ({ session }) => headphoneVerdictOf(session)],
  headphone_right: ['The number of correct responses, out of six, in the last attempt. In version 0.1.0, five were enough to pass.', ({ session }) => (session.headphoneCheck ?? headphoneProgressOf(session.headphoneAttempts).last)?.right],
  headphone_attempts: ['y or n for each response of the headphone check, written as first|second attempt. Version 0.1.0 did not record them.', ({ session }) => session.headphoneAttempts.map(({ marks }) => marksText(marks)).join('|')],
  looks: ['Each time that the tester viewed the results or exported the file of the unfinished session, with the number of trials answered by then, as in results:8|file:12.', ({ session }) => session.looks?.map(({ kind, afterTrials }) => `${kind}:${afterTrials}`).join('|')],
  setting: ['Where the session took place: lab, or link for a participant in a published study.', ({ session }) => (session.online ? 'link' : 'lab')],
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
