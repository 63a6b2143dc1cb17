// A methods paragraph, written from the protocol and from what the sessions recorded.
import { LEAD_IN_SECONDS } from '../../scene/scene.ts';
import { DIGIT_LANGUAGES, type DigitLanguage } from '../../formats/bundled/catalogue.ts';
import { maskerLabelOf } from '../../formats/study/bundled.ts';
import { resolveEars, resolveSettings } from '../../implant/settings/resolve.ts';
import { SETTING_NAMES, type SettingName, type Settings } from '../../implant/settings/table.ts';
import { formatSetting } from '../../implant/settings/values.ts';
import { STRATEGIES } from '../../implant/strategies.ts';
import type { AdaptiveProcedure } from '../../study/procedure.ts';
import type { Protocol } from '../../study/protocol.ts';
import type { StudyResults } from '../../study/results.ts';
import type { Session } from '../../study/session.ts';
import {
  NOISE_ALONE_SECONDS,
  STIMULUS_LEVEL_DB_FS,
  STIMULUS_RATE_HZ,
} from '../../study/stimulus.ts';
import { FLAGS } from '../../study/track.ts';
import { counted } from '../number-text.ts';

/** These are put into words. Any other is named where it departs from its default. */
const SPELT_OUT: readonly SettingName[] = [
  'strategy',
  'maxima',
  'channels',
  'rate',
  'carrier',
  'sparse',
  'lambda',
  'schedule',
];

const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);
const signed = (value: number): string => String(value).replace('-', '−');

function rangeOf(values: readonly number[]): string {
  return [...new Set([Math.min(...values), Math.max(...values)])].map(signed).join(' to ');
}

function earText(ear: Settings, isLive: boolean): string {
  if (ear.hearing === 'residual') return `low-passed at ${ear.residualCutoffHz} Hz`;
  if (ear.hearing !== 'implant') return ear.hearing;
  const defaults = resolveSettings({ strategy: ear.strategy, channels: ear.channels });
  const others = SETTING_NAMES.filter(
    (name) =>
      !SPELT_OUT.includes(name) && formatSetting(ear[name]) !== formatSetting(defaults[name]),
  );
  const lambda =
    ear.lambda === 'auto'
      ? `λ from the schedule ${formatSetting(ear.schedule).replaceAll(',', ' ')} (dB:λ) at the ${isLive ? 'estimated' : 'true'} SNR`
      : `λ = ${ear.lambda}`;
  const { label, defaults: own } = STRATEGIES[ear.strategy];
  return [
    label +
      (ear.sparse && !own?.sparse ? ' with sparse NMF' : '') +
      (!ear.sparse && own?.sparse ? ' switched off' : ''),
    ...(ear.sparse ? [lambda] : []),
    `${ear.maxima} of ${ear.channels} channels at ${ear.rate} frames/s`,
    `${ear.carrier} carriers`,
    ...others.map((name) => `${name} ${formatSetting(ear[name])}`),
  ].join(', ');
}

function conditionsText({ conditions, procedure }: Protocol): string {
  const each = conditions.map(({ name, settings }) => {
    const [left, right] = resolveEars(settings).map((ear) =>
      earText(ear, procedure.kind === 'live'),
    );
    return `${name} (${right ? `left ear: ${left}; right ear: ${right}` : left})`;
  });
  return `The ${each.length === 1 ? 'condition was' : 'conditions were'} ${listed(each)}.`;
}

function materialText({ material, answers }: Protocol): string {
  const answered = `Answers were ${answers === 'tester' ? 'spoken, and marked by a tester' : 'typed by the listener'}`;
  if (material.kind === 'digits') {
    return `The speech was triplets of ${DIGIT_LANGUAGES[material.language as DigitLanguage]} digits, not normed for intelligibility${material.gainsDb ? ', with a gain for each digit' : ''}. ${answered}, and a trial was right if all three digits were right and in order.`;
  }
  const { sentences, numerals, plurals, passPercent } = material;
  const ignored = [
    'case',
    'punctuation',
    'spacing',
    ...(numerals ? ['the spelling of numbers'] : []),
    ...(plurals ? ['regular plurals'] : []),
  ];
  return (
    `The speech was ${sentences.length} sentences${sentences.some(({ gainDb }) => gainDb !== 0) ? ', with a gain for each' : ''}; lists rotated against conditions, and no sentence was used in two trials of a listener. ` +
    `${answered}${answers === 'tester' ? '' : ` and scored without regard to ${listed(ignored)}`}. A trial was right if ${passPercent === 100 ? 'all' : `at least ${passPercent} % of`} its keywords were.`
  );
}

function stimulusText({ procedure, masker }: Protocol): string {
  if (procedure.kind === 'live') {
    return 'A talker read each prompt into a microphone, without added noise, and the sound was processed in real time, with a slow automatic match of its level to ACE’s.';
  }
  return (
    `A fresh excerpt of the masker (${maskerLabelOf(masker)}) was added at an SNR set by active speech level, and the mixture was processed at ${STIMULUS_RATE_HZ / 1000} kHz with fresh carriers. ` +
    `The masker ran through the processing for ${LEAD_IN_SECONDS} s before the speech, and was heard for ${NOISE_ALONE_SECONDS} s before and after it. All stimuli had the same RMS level.`
  );
}

function staircaseText(procedure: AdaptiveProcedure): string {
  const {
    trials,
    startSnrDb,
    stepDb,
    coarseTrials,
    coarseStepDb,
    repeatFirst,
    minSnrDb,
    maxSnrDb,
    averageFrom,
    averageTo,
  } = procedure;
  return (
    `Each track was a 1-up 1-down staircase of ${trials} trials from ${signed(startSnrDb)} dB SNR, within ${signed(minSnrDb)} to ${signed(maxSnrDb)} dB, in steps of ` +
    `${coarseTrials > 0 ? `${coarseStepDb} dB after the first ${counted(coarseTrials, 'trial')} and then ` : ''}${stepDb} dB` +
    `${repeatFirst ? `; the first item was repeated ${coarseStepDb} dB higher until it was right` : ''}. ` +
    `The speech reception threshold (SRT) was the mean SNR of trials ${averageFrom} to ${averageTo}${averageTo > trials ? ', the last being computed but not played' : ''}.`
  );
}

function procedureText({ procedure }: Protocol): string {
  if (procedure.kind === 'adaptive') return staircaseText(procedure);
  if (procedure.kind === 'live')
    return `Each track had ${counted(procedure.trials, 'trial')}, scored as percent correct.`;
  const fit =
    ' The speech reception threshold (SRT) was the 50 % point of a logistic function fitted by Firth’s penalised likelihood.';
  return `Each track had ${counted(procedure.trialsPerSnr, 'trial')} at ${listed(procedure.snrsDb.map(signed))} dB SNR, in random order, scored as percent correct.${procedure.snrsDb.length > 1 ? fit : ''}`;
}

function orderText({ practiceTrials, quietTrials, repeats }: Protocol): string {
  const warmUp = [
    ...(practiceTrials > 0 ? [`${counted(practiceTrials, 'practice trial')} with feedback`] : []),
    ...(quietTrials > 0 ? [`${counted(quietTrials, 'trial')} in quiet`] : []),
  ];
  return (
    `${warmUp.length > 0 ? `After ${listed(warmUp)} in each condition, listeners` : 'Listeners'} completed ${counted(repeats, 'track')} a condition, ` +
    'in the order of a Williams design, blind to the condition and without feedback.'
  );
}

function levelText({ procedure, headphoneCheck }: Protocol, sessions: readonly Session[]): string {
  const levels = sessions.flatMap(({ level }) => level ?? []);
  const readings = levels.flatMap(({ meterDbSpl }) => meterDbSpl ?? []);
  const passed = sessions.filter((session) => session.headphoneCheck?.passed).length;
  const check = headphoneCheck
    ? ` A Huggins-pitch headphone check was passed in ${passed} of ${counted(sessions.length, 'session')}.`
    : '';
  if (levels.length === 0 || procedure.kind === 'live')
    return `The level was set for comfort.${check}`;
  return readings.length === levels.length
    ? `The level was ${rangeOf(readings)} dB SPL by a meter.${check}`
    : `The level was set for comfort (${rangeOf(levels.map(({ volumeDb }) => volumeDb + STIMULUS_LEVEL_DB_FS))} dBFS, not calibrated).${check}`;
}

function analysisText({ protocol, tracks, measures }: StudyResults): string {
  const finished = tracks.filter(({ flags }) => !flags.includes('incomplete'));
  const flagged = finished.filter(({ flags }) => flags.length > 0).length;
  const rules = [
    ...(protocol.procedure.kind === 'adaptive' ? [FLAGS.limit, FLAGS.reversals] : [FLAGS.fit]),
    ...(protocol.quietTrials > 0 ? [FLAGS.quiet] : []),
  ];
  const exclusion = `An SRT was left out if ${rules.join(', or if ')} (${flagged} of ${counted(finished.length, 'track')}).`;
  const tests = `With the listener as the unit, each condition was compared with ${protocol.baseline} by a two-sided paired t test, with Holm’s correction.`;
  const isTested = measures.some(({ comparisons }) => comparisons.some(({ p }) => p !== undefined));
  return [
    ...(measures.some(({ measure }) => measure === 'srtDb') ? [exclusion] : []),
    ...(isTested ? [tests] : []),
  ].join(' ');
}

export function methodsOf(results: StudyResults): string {
  const { protocol, sessions, measures } = results;
  const versions = [...new Set(sessions.map(({ appVersion }) => appVersion))];
  return [
    `${counted(measures[0].listeners.length, 'listener')} heard cochlear-implant simulations made with Basilar ${listed(versions)}.`,
    conditionsText(protocol),
    materialText(protocol),
    stimulusText(protocol),
    levelText(protocol, sessions),
    orderText(protocol),
    procedureText(protocol),
    analysisText(results),
  ]
    .join(' ')
    .trim();
}
