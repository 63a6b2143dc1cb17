// Words that several parts of the Test page use.
import { counted } from '../../src/base/number-text.ts';
import { DIGIT_LANGUAGES, type DigitLanguage } from '../../src/formats/bundled/catalogue.ts';
import { maskerLabelOf } from '../../src/formats/study/bundled.ts';
import { presetNameOf } from '../../src/study/procedure.ts';
import { minutesFor, trialCount, type Protocol } from '../../src/study/protocol.ts';
import type { Question } from '../shared/dialogs.ts';

const KINDS = { adaptive: 'own staircase', fixed: 'fixed SNRs', live: 'live microphone' };

export const RECORDED =
  'The listener must not see this. It is recorded in the session, and the methods text will say so.';

/** To ask before a file shows what an unfinished session hides. */
export function downloadQuestion(what: string): Question {
  return { title: `Download ${what}?`, text: RECORDED, no: 'Cancel', yes: 'Download and record' };
}

export function lengthText(protocol: Protocol): string {
  const trials = trialCount(protocol);
  return `${counted(trials, 'trial')}, about ${counted(Math.ceil(minutesFor(trials, protocol.material.kind)), 'minute')}`;
}

export function designText({ conditions, material, masker, procedure }: Protocol): string {
  const preset = presetNameOf(procedure);
  return [
    counted(conditions.length, 'condition'),
    material.kind === 'digits'
      ? `${DIGIT_LANGUAGES[material.language as DigitLanguage]} digits`
      : counted(material.sentences.length, 'sentence'),
    ...(procedure.kind === 'live' ? [] : [maskerLabelOf(masker)]),
    preset ? `${preset} staircase` : KINDS[procedure.kind],
  ].join(' · ');
}
