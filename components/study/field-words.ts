// What the page calls each field of a protocol or a session, in its forms and in its errors.
import { capitalised } from '../../src/base/phrases.ts';
import { wordsOf } from '../../src/chain/settings/words.ts';
import { FieldError } from '../../src/study/fields.ts';
import type { FieldWords } from '../shared/fields.ts';

type Words = readonly [label: string, unit?: string, help?: string];

// prettier-ignore
const FIELD_WORDS = {
  name: ['Study name', '', 'The title of the report.'],
  conditions: ['Conditions'],
  baseline: ['Baseline'],
  'procedure.kind': ['Procedure'],
  'procedure.variable': ['Vary', '', 'This changes from trial to trial. The conditions set everything else.'],
  'procedure.scale': ['Scale', '', 'On a logarithmic scale, each step is a factor, and means are geometric.'],
  'procedure.harder': ['Harder', '', 'Choose whether higher or lower levels make the task harder.'],
  'procedure.down': ['Rule', '', 'The task gets harder after this many consecutive correct responses. The percentage is the score at the threshold.'],
  'procedure.trials': ['Trials', 'per track', 'If the task presents its items in rounds, this number is rounded up to complete the last round.'],
  'procedure.reversals': ['Reversals', 'per track', 'The track ends after this many reversals.'],
  'procedure.start': ['First level', '', 'Choose a slightly easier level than the expected threshold.'],
  'procedure.step': ['Step', '', 'The level changes by this amount at each step.'],
  'procedure.whole': ['Whole numbers', '', 'Use this for a setting that accepts only whole numbers.'],
  'procedure.averageFrom': ['Average from', 'trial', 'The threshold is the mean level of a range of trials. This is the first of them.'],
  'procedure.averageTo': ['Average to', 'trial', 'This is the last of them. It can be the trial after the final one, whose level is computed but not presented.'],
  'procedure.averageReversals': ['Average the last', 'reversals', 'The threshold is their mean level. Use an even number.'],
  'procedure.min': ['Lowest level', '', 'A track that is restricted by a limit is flagged.'],
  'procedure.max': ['Highest level', '', 'A track that is restricted by a limit is flagged.'],
  'procedure.coarseTrials': ['Coarse steps', 'trials', 'This many trials at the start of a track use the coarse step.'],
  'procedure.coarseReversals': ['Coarse steps until', 'reversal', 'From this reversal on, the normal step is used.'],
  'procedure.coarseStep': ['Coarse step', '', 'This step is also used when the first item is repeated.'],
  'procedure.repeatFirst': ['Repeat the first item', '', 'The first item is played again at easier levels until the response is correct.'],
  'procedure.levels': ['Levels', '', 'Give a list such as -3, 0, 3, or a range such as -6:3:6 (first:step:last).'],
  'procedure.trialsPerLevel': ['Trials', 'per level', 'The levels come in random order.'],
  'task.kind': ['Task'],
  'task.language': ['Language', '', 'Each language has one talker.'],
  'task.gainsDb': ['Digit gains', 'dB', 'This is optional. If you have normed the digits, give ten values, for the digits 0 to 9.'],
  'task.sentences': ['Sentence table'],
  'task.passPercent': ['Pass mark', '%', 'A trial is correct if at least this percentage of its keywords is correct. 66 means two of three.'],
  'task.numerals': ['Accept numerals', '', '“2” is accepted for “two”. This works only in English.'],
  'task.plurals': ['Accept plurals', '', '“dogs” is accepted for “dog”, and “dog” for “dogs”. This works only in English.'],
  'task.voices': ['Voices', '', 'Two voices are presented in random order.'],
  'task.rootHz': ['Root', 'Hz', 'The lowest note of every contour.'],
  'task.spacingSemitones': ['Note spacing', 'semitones', 'It stays fixed while the procedure varies something else.'],
  'task.recordings': ['Recordings'],
  'task.density': ['Ripple density', 'ripples/octave', 'It stays fixed while the procedure varies something else.'],
  'task.depthDb': ['Ripple depth', 'dB', 'This is the level difference between a peak and a valley.'],
  'task.differencePercent': ['F0 difference', '%', 'It stays fixed while the procedure varies something else.'],
  'task.f0Hz': ['F0', 'Hz', 'This is the fundamental frequency of the two identical sounds.'],
  'task.f0RoveSemitones': ['F0 rove', '± semitones', 'F0 changes from trial to trial, so that it cannot be learnt.'],
  'task.modulationDb': ['Modulation depth', 'dB', 'This is 20 log m, where m is the modulation index. It stays fixed while the procedure varies something else.'],
  'task.modulationHz': ['Modulation rate', 'Hz', 'The carrier is white noise.'],
  'task.lowHz': ['Lower edge', 'Hz', 'This is the lowest frequency in the sound.'],
  'task.highHz': ['Upper edge', 'Hz', 'This is the highest frequency in the sound.'],
  'task.roveDb': ['Level rove', 'dB', 'After the processing, each sound is attenuated by a random amount up to this value.'],
  'task.azimuthsDeg': ['Sources', '°', 'Positive angles are to the right. Give a list, or a range such as -90:30:90 (first:step:last).'],
  'task.screenByMidAnchor': ['Screen by the 7 kHz anchor', '', 'At a sample rate of 16 kHz, this anchor is almost the same as the reference, so this rule can exclude good listeners.'],
  'task.pairs': ['Pairs', '', 'Each pair is presented equally often in both orders.'],
  'task.question': ['Question', '', 'The listener sees it in every trial.'],
  masker: ['Masker', '', 'Each trial uses a new segment of the masker.'],
  order: ['Order', '', 'With one condition at a time, the order follows a Williams design. Interleaved conditions are mixed from trial to trial.'],
  repeats: ['Repeats', 'tracks per condition', 'Every second repeat presents the conditions in reverse order.'],
  practiceTrials: ['Practice', 'trials per condition', 'These trials give feedback. Listeners adapt quickly to vocoded sound.'],
  practiceSnrDb: ['SNR of practice', 'dB', 'Choose an SNR that is high enough for the listener to learn the task.'],
  quietTrials: ['In quiet', 'trials per condition', 'If the score in quiet is below 70 %, the tracks of that condition are flagged.'],
  answers: ['Answers', '', 'A tester needs a screen that the listener cannot see.'],
  seed: ['Seed', '', 'With the participant number, it determines every stimulus.'],
  headphoneCheck: ['Headphone check', '', 'The check has six trials. To pass, the listener needs headphones and hearing in both ears.'],
  'online.consent': ['Consent text', '', 'Say in plain text who runs the study, what it involves, and how the data are used.'],
  'online.questions': ['Questions'],
  'online.idParameter': ['Identifier’s parameter', '', 'The value of this parameter in the link becomes the listener’s code.'],
  'online.completionUrl': ['Completion address', '', 'This is optional. Participants are sent to this address once their answers have arrived. {id} stands for their identifier.'],
  'exclude.failedHeadphoneCheck': ['Failed the headphone check'],
  'exclude.unfinished': ['Did not finish', '', 'Otherwise their finished tracks are included.'],
  'exclude.medianResponseBelowMs': ['Answered faster than', 'ms', 'This is the median response time, measured from the end of the sound. Leave it empty to apply no rule.'],
  'exclude.scoreBelowPercent': ['Scored under', '%', 'Leave it empty to apply no rule.'],
  'exclude.scoreIn': ['Score taken from', '', 'An easy condition shows who did not pay attention.'],
  listener: ['Listener’s code', '', 'Give each person one code, and use it on every computer. Do not use their name.'],
  participant: ['Participant number'],
} as const satisfies Record<string, Words>;

/** Whether the fault is in this field, or in a part of it. */
function isFaultOf(path: string, fault: unknown): fault is FieldError {
  return fault instanceof FieldError && `${fault.field}.`.replace('[', '.').startsWith(`${path}.`);
}

/** The words of the field at `path` in the protocol or the session, with the fault if it is about that field. */
export function wordsAt(path: keyof typeof FIELD_WORDS, fault?: Error): FieldWords {
  const [label, unit, help] = FIELD_WORDS[path];
  return { label, unit, help, problem: isFaultOf(path, fault) ? fault.problem : undefined };
}

function labelOf(fault: FieldError): string {
  const [, index, part] = /^conditions\[(\d+)\]\.(\w+)/.exec(fault.field) ?? [];
  const name = part === 'snrDb' ? 'SNR' : part;
  if (name) return `${capitalised(name)} of condition ${Number(index) + 1}`;
  const [, place] = /^online\.questions\[(\d+)\]/.exec(fault.field) ?? [];
  if (place) return `Question ${Number(place) + 1}`;
  return (
    Object.entries(FIELD_WORDS).find(([path]) => isFaultOf(path, fault))?.[1][0] ?? fault.field
  );
}

export function faultInWords(fault: unknown): string {
  return fault instanceof FieldError
    ? `${labelOf(fault)}: ${wordsOf(fault.problem)}`
    : wordsOf(fault);
}
