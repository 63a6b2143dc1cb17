// The methods text, written from the protocol and from what the sessions recorded.
import { counted, firstFew, listed, rangeText } from '../../base/phrases.ts';
import { maskerLabelOf, voiceSharedWith } from '../../formats/study/bundled.ts';
import { LEAD_IN_SECONDS } from '../../scene/scene.ts';
import { attritionText, hasOnlyBegun } from '../../study/by-link.ts';
import { hasImplant } from '../../study/conditions.ts';
import { inSentence, RAU, SRT } from '../../study/measure.ts';
import { soundChangesIn, versionsOf } from '../../study/notices.ts';
import { armsOf, maskerIn, maskersOf, procedureOf } from '../../study/plan.ts';
import { trialsPerTrack } from '../../study/procedures/procedure.ts';
import { FLAGS, flagsOf } from '../../study/procedures/track.ts';
import { hasVersions } from '../../study/processed-audio.ts';
import type { Protocol } from '../../study/protocol.ts';
import type { AudioRef, Recipe } from '../../study/recipe.ts';
import type { StudyResults, TrackRecord } from '../../study/results.ts';
import { listenerCountOf, testTrialsOf, type Session } from '../../study/session.ts';
import {
  marginSecondsOf,
  STIMULUS_LEVEL_DB_FS,
  STIMULUS_RATE_HZ,
  stimulusRateHzOf,
} from '../../study/stimulus.ts';
import { taskOf } from '../../study/tasks/table.ts';
import { recipeOf } from '../../study/trial-sounds.ts';
import { SCENE_SNR_TEXT } from '../scene-words.ts';
import { anovaText } from './anova-text.ts';
import { conditionsText } from './conditions-text.ts';
import { exclusionText } from './exclusion-text.ts';
import { orderText } from './order-text.ts';
import { procedureText } from './procedure-text.ts';

const RAU_TEXT =
  'Scores were also converted to rationalised arcsine units (RAU; Studebaker, 1985), from each listener’s counts over all repeats.';

function listenersText(sessions: readonly Session[]): string {
  const listeners = counted(listenerCountOf(sessions), 'listener');
  const versions = versionsOf(sessions);
  const changes = soundChangesIn(sessions);
  const each = versions.map((version) => {
    const trials = sessions
      .flatMap((session) => session.trials)
      .filter(({ appVersion }) => appVersion === version);
    return versions.length > 1 ? `${version} (${counted(trials.length, 'trial')})` : version;
  });
  const differ =
    changes.length > 0 ? ` The sound of these versions differs for ${changes.join('; ')}.` : '';
  if (sessions[0].isSimulated)
    return `These data are simulated: Basilar ${listed(each)} generated the responses of ${listeners}, and no sound was played. The following describes the study that was simulated.`;
  const isVocoded = sessions[0].protocol.conditions.some(hasImplant);
  return `${listeners} ${isVocoded ? 'heard cochlear-implant simulations made' : 'took a listening test run'} with Basilar ${listed(each)}.${differ}`;
}

function maskerText(protocol: Protocol, masker: AudioRef): string {
  const shared =
    voiceSharedWith(protocol, masker) && ', which contained the voice of the digits’ talker';
  return maskerLabelOf(masker) + (shared ?? '');
}

/** `recipe` is that of any of its sounds. */
function stimulusText(protocol: Protocol, recipe: Recipe): string {
  if (protocol.procedure.kind === 'live') {
    return 'A talker read each prompt into a microphone, without added noise, and the sound was processed in real time, with its level slowly and automatically matched to that of ACE.';
  }
  const rateHz = Math.max(...protocol.conditions.map(({ settings }) => stimulusRateHzOf(settings)));
  const raised =
    rateHz > STIMULUS_RATE_HZ
      ? ` Where necessary, carriers were generated at up to ${rateHz / 1000} kHz.`
      : '';
  const isVocoded = protocol.conditions.some(hasImplant);
  const processed = `was ${isVocoded ? 'processed' : 'rendered'} at ${STIMULUS_RATE_HZ / 1000} kHz${isVocoded ? ' with new carriers in each trial' : ''}.${raised}`;
  const maskers = maskersOf(protocol).map((masker) => maskerText(protocol, masker));
  const hasNoise = maskers.length > 0;
  const hasQuiet = protocol.conditions.some((condition) => !maskerIn(protocol, condition));
  const hasScene = protocol.conditions.some(({ scene }) => scene);
  return [
    hasNoise
      ? `${hasQuiet ? 'In the conditions with noise, a' : 'A'} new segment of the masker (${maskers.join('; ')}) was added at an SNR that was based on the active level of the target, and the mixture ${processed} The masker was processed for ${LEAD_IN_SECONDS} s before the target, and was presented for ${marginSecondsOf(recipe)} s before and after it.`
      : `No noise was added. Each sound ${processed}`,
    ...(hasNoise && hasQuiet ? ['In quiet, the sound alone was treated in the same way.'] : []),
    `All stimuli had the same RMS level${recipe.attenuationDb === undefined ? '' : ' before roving'}${hasQuiet ? ', excluding leading and trailing silence' : ''}.`,
    ...(hasScene ? ['That level was measured in the louder ear.'] : []),
    ...(hasVersions(protocol) && protocol.conditions.some(({ scene }) => !scene)
      ? [
          `Any stereo recording${hasScene ? ' outside a scene' : ''} was presented with one channel to each ear. Both channels had the same gain, which was determined by the louder ear${hasNoise ? '. The SNR referred to that ear, and the masker was the same in both ears' : ''}.`,
        ]
      : []),
    ...(hasScene && hasNoise ? [SCENE_SNR_TEXT] : []),
  ].join(' ');
}

function courseText(protocol: Protocol, tracks: readonly TrackRecord[]): string {
  const { practiceTrials, quietTrials, repeats } = protocol;
  const isMarked = tracks.some(({ trials }) => trials.some(({ marks }) => marks.length > 0));
  const [inEach, each] = taskOf(protocol).comparesConditions
    ? ['', '']
    : [' in each condition', ' per condition'];
  const warmUp = [
    ...(practiceTrials > 0
      ? [`${counted(practiceTrials, 'practice trial')}${isMarked ? ' with feedback' : ''}`]
      : []),
    ...(quietTrials > 0 ? [`${counted(quietTrials, 'trial')} in quiet`] : []),
  ];
  const finished = tracks.filter(({ track }) => !track.next).length;
  return (
    `${warmUp.length > 0 ? `After ${listed(warmUp)}${inEach}, a` : 'A'} session had ${counted(repeats, 'track')}${each}, presented without feedback and without identifying the condition.` +
    (finished < tracks.length
      ? ` Of ${counted(tracks.length, 'planned track')}, ${finished} ${finished === 1 ? 'was' : 'were'} completed.`
      : '')
  );
}

/** The conditions that do not follow a procedure which varies the SNR. */
function heldSnrText(protocol: Protocol): string {
  const held = armsOf(protocol).filter(
    (at) => procedureOf(protocol, at).kind !== procedureOf(protocol).kind,
  );
  if (held.length === 0) return '';
  const names = firstFew(held.map((at) => `“${protocol.conditions[at!].name}”`));
  return `In ${listed(names)}, however, the SNR was not varied: a track had ${counted(trialsPerTrack(procedureOf(protocol)), 'trial')}, and gave only percent correct.`;
}

function looksText(sessions: readonly Session[]): string {
  const deeds = {
    results: 'The tester viewed the order, conditions and results of',
    file: 'The tester exported a file that names the conditions for',
  };
  return Object.entries(deeds)
    .flatMap(([kind, deed]) => {
      const seen = sessions.flatMap(({ participant, looks = [] }) => {
        const counts = looks.flatMap((look) => (look.kind === kind ? `${look.afterTrials}` : []));
        const noun = counts.join() === '1' ? 'trial' : 'trials';
        return counts.length > 0
          ? `participant ${participant} after ${listed(counts)} ${noun}`
          : [];
      });
      return seen.length > 0
        ? `${deed} ${counted(seen.length, 'unfinished session')} (${seen.join('; ')}).`
        : [];
    })
    .join(' ');
}

function headphoneText(sessions: readonly Session[]): string {
  const checked = sessions.filter(({ headphoneCheck }) => headphoneCheck);
  // Version 0.1.0 had another rule, and recorded no attempts.
  const rules = {
    'all six trials correct, within two attempts': checked.filter(
      (each) => each.headphoneAttempts.length > 0,
    ),
    'five of six trials correct, with any number of attempts': checked.filter(
      (each) => each.headphoneAttempts.length === 0,
    ),
  };
  return Object.entries(rules)
    .filter(([, own]) => own.length > 0)
    .map(([rule, own]) => {
      const passed = own.filter(({ headphoneCheck }) => headphoneCheck!.passed).length;
      return `A Huggins-pitch headphone check (${rule}) was passed in ${passed} of ${counted(own.length, 'session')}.`;
    })
    .join(' ');
}

function levelText({ procedure }: Protocol, sessions: readonly Session[]): string {
  const levels = sessions.flatMap(({ level }) => level ?? []);
  const readings = levels.flatMap(({ meterDbSpl }) => meterDbSpl ?? []);
  if (levels.length === 0 || procedure.kind === 'live')
    return 'The level was set to be comfortable.';
  return readings.length === levels.length
    ? `The level was ${rangeText(readings)} dB SPL, as measured with a sound level meter.`
    : `The level was set to be comfortable (${rangeText(levels.map(({ volumeDb }) => volumeDb + STIMULUS_LEVEL_DB_FS))} dBFS, not calibrated).`;
}

function analysisText({ protocol, tracks, measures }: StudyResults): string {
  const finished = tracks.filter(
    ({ flags, track }) => !flags.includes('incomplete') && track.levels.length > 0,
  );
  const flagged = finished.filter(({ flags }) => flags.length > 0).length;
  const rules = [
    ...flagsOf(procedureOf(protocol)).map((flag) => FLAGS[flag]),
    ...(protocol.quietTrials > 0 ? [FLAGS.quiet] : []),
  ];
  const threshold = measures.some(({ measure }) => measure === SRT.measure)
    ? 'An SRT'
    : 'A threshold';
  const exclusion = `${threshold} was excluded if ${rules.join(', or if ')} (${flagged} of ${counted(finished.length, 'track')}).`;
  const compared = measures.filter(
    ({ measure, comparisons }) => measure !== RAU.measure && comparisons.length > 0,
  );
  const baselines =
    new Set(compared.map(({ baseline }) => baseline)).size > 1
      ? listed(compared.map(({ name, baseline }) => `“${baseline}” for the ${inSentence(name)}`))
      : `“${compared.at(0)?.baseline}”`;
  const tests = `With the listener as the unit of analysis, each condition was compared with ${baselines} by a two-sided paired t test, with Holm’s correction.`;
  const isTested = measures.some(({ comparisons }) => comparisons.some(({ p }) => p !== undefined));
  return [
    ...(finished.some(
      ({ estimate, flags }) =>
        estimate !== undefined || flags.includes('fit') || flags.includes('short'),
    )
      ? [exclusion]
      : []),
    ...(measures.some(({ measure }) => measure === RAU.measure) ? [RAU_TEXT] : []),
    ...(isTested ? [tests] : []),
    anovaText(measures),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Paragraphs with an empty line between them. Sessions that never reached a test trial do not count. */
export function methodsOf(results: StudyResults): string {
  const { protocol } = results;
  const sessions = results.sessions.filter((session) => testTrialsOf(session).length > 0);
  if (sessions.length === 0) {
    const none = results.sessions.length > 0 && 'No listener has answered a test trial yet.';
    return [attritionText(results.allSessions), exclusionText(results), none]
      .filter(Boolean)
      .join(' ');
  }
  const tracks = results.tracks.filter(({ session }) => sessions.includes(session));
  const trials = sessions.flatMap(testTrialsOf);
  const judged =
    results.exclusions.length > 0
      ? results.allSessions.filter((session) => !hasOnlyBegun(session))
      : sessions;
  return [
    [
      attritionText(results.allSessions),
      listenersText(judged),
      taskOf(protocol).methodsOf(protocol, trials),
      stimulusText(protocol, recipeOf(protocol, trials[0])),
      levelText(protocol, sessions),
      headphoneText(judged),
      exclusionText(results),
    ],
    [conditionsText(protocol, trials)],
    [
      courseText(protocol, tracks),
      looksText(sessions),
      orderText(protocol, sessions),
      procedureText(protocol),
      heldSnrText(protocol),
      analysisText(results),
    ],
  ]
    .map((sentences) => sentences.filter(Boolean).join(' '))
    .join('\n\n');
}
