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
  'procedure.variable': ['Vary', '', 'What changes from trial to trial. The conditions set everything else.'],
  'procedure.scale': ['Scale', '', 'On a log scale, steps multiply and means are geometric.'],
  'procedure.harder': ['Harder', '', 'Which way the task gets harder.'],
  'procedure.down': ['Rule', '', 'Consecutive correct responses before the task gets harder, and the score at the threshold.'],
  'procedure.trials': ['Trials', 'per track', 'Where items come in rounds, this is rounded up to whole ones.'],
  'procedure.reversals': ['Reversals', 'per track', 'The track ends after this many reversals.'],
  'procedure.start': ['First level', '', 'Choose a slightly easier level than the expected threshold.'],
  'procedure.step': ['Step', '', 'How far the level moves each time.'],
  'procedure.whole': ['Whole numbers', '', 'For a setting that takes no fractions.'],
  'procedure.averageFrom': ['Average from', 'trial', 'The threshold is the mean level from this trial…'],
  'procedure.averageTo': ['Average to', 'trial', '…to this one. The trial after the last is computed, but not presented.'],
  'procedure.averageReversals': ['Average the last', 'reversals', 'The threshold is their mean level. Use an even number.'],
  'procedure.min': ['Lowest level', '', 'A track that is restricted by a limit is flagged.'],
  'procedure.max': ['Highest level', '', 'A track that is restricted by a limit is flagged.'],
  'procedure.coarseTrials': ['Coarse steps', 'trials', 'How many of the first trials take the coarse step.'],
  'procedure.coarseReversals': ['Coarse steps until', 'reversal', 'From this reversal on, steps are fine.'],
  'procedure.coarseStep': ['Coarse step', '', 'Also the step of a repeated first item.'],
  'procedure.repeatFirst': ['Repeat the first item', '', 'Plays it again at an easier level until the response is correct.'],
  'procedure.levels': ['Levels', '', 'A list such as -3, 0, 3, or a range such as -6:3:6.'],
  'procedure.trialsPerLevel': ['Trials', 'per level', 'The levels come in random order.'],
  'task.kind': ['Task'],
  'task.language': ['Language', '', 'Each language has one talker.'],
  'task.gainsDb': ['Digit gains', 'dB', 'Optional: ten values, for 0 to 9, from your own norming.'],
  'task.sentences': ['Sentence table'],
  'task.passPercent': ['Pass mark', '%', 'The keywords needed for a correct trial. 66 means two of three.'],
  'task.numerals': ['Accept numerals', '', '“2” earns “two”, in English.'],
  'task.plurals': ['Accept plurals', '', '“dogs” matches “dog” and the reverse, in English.'],
  'task.voices': ['Voices', '', 'Two voices are presented in random order.'],
  'task.rootHz': ['Root', 'Hz', 'The lowest note of every contour.'],
  'task.spacingSemitones': ['Note spacing', 'semitones', 'Unless the procedure varies it.'],
  'task.recordings': ['Recordings'],
  'task.density': ['Ripple density', 'ripples/octave', 'It stays fixed while the procedure varies something else.'],
  'task.depthDb': ['Ripple depth', 'dB', 'From peak to valley.'],
  'task.differencePercent': ['F0 difference', '%', 'It stays fixed while the procedure varies something else.'],
  'task.f0Hz': ['F0', 'Hz', 'That of the two equal sounds.'],
  'task.f0RoveSemitones': ['F0 rove', '± semitones', 'F0 changes from trial to trial, so that it cannot be learnt.'],
  'task.modulationDb': ['Modulation depth', 'dB', '20 log m. It stays fixed while the procedure varies something else.'],
  'task.modulationHz': ['Modulation rate', 'Hz', 'The carrier is white noise.'],
  'task.lowHz': ['Lower edge', 'Hz', 'Of the sound’s band.'],
  'task.highHz': ['Upper edge', 'Hz', 'Of the sound’s band.'],
  'task.roveDb': ['Level rove', 'dB', 'Each sound is attenuated by up to this, after the processing.'],
  'task.azimuthsDeg': ['Sources', '°', 'Positive is right. A list, or a range such as -90:30:90.'],
  'task.screenByMidAnchor': ['Screen by the 7 kHz anchor', '', 'At 16 kHz it is nearly the reference, so this can exclude good listeners.'],
  'task.pairs': ['Pairs', '', 'Each pair is presented equally often in both orders.'],
  'task.question': ['Question', '', 'The listener sees it in every trial.'],
  masker: ['Masker', '', 'Each trial has a new segment.'],
  order: ['Order', '', 'Blocks follow a Williams design. Interleaved conditions are mixed from trial to trial.'],
  repeats: ['Repeats', 'tracks per condition', 'Every second round runs in reverse order.'],
  practiceTrials: ['Practice', 'trials per condition', 'With feedback. Listeners learn vocoded sound fast.'],
  practiceSnrDb: ['SNR of practice', 'dB', 'Easy enough to learn from.'],
  quietTrials: ['In quiet', 'trials per condition', 'A score under 70 % flags that condition’s tracks.'],
  answers: ['Answers', '', 'A tester needs a screen that the listener cannot see.'],
  seed: ['Seed', '', 'With the participant number, it determines every stimulus.'],
  headphoneCheck: ['Headphone check', '', 'Six trials that need headphones and two hearing ears.'],
  'online.consent': ['Consent text', '', 'Who runs the study, what it involves, and how the data are used. Plain text.'],
  'online.questions': ['Questions'],
  'online.idParameter': ['Identifier’s parameter', '', 'Its value in the link becomes the listener’s code.'],
  'online.completionUrl': ['Completion address', '', 'Optional: where participants go once their answers have arrived. {id} stands for their identifier.'],
  'exclude.failedHeadphoneCheck': ['Failed the headphone check'],
  'exclude.unfinished': ['Did not finish', '', 'Otherwise their finished tracks are included.'],
  'exclude.medianResponseBelowMs': ['Answered faster than', 'ms', 'The median, from the end of the sound. Empty for no rule.'],
  'exclude.scoreBelowPercent': ['Scored under', '%', 'Empty for no rule.'],
  'exclude.scoreIn': ['Score taken from', '', 'An easy condition shows who did not pay attention.'],
  listener: ['Listener’s code', '', 'One code for each person, on every computer. Not their name.'],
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
