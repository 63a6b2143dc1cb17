// Short descriptions of a protocol.
import { DIGIT_LANGUAGES, type DigitLanguage } from '../../src/formats/bundled/catalogue.ts';
import { maskerLabelOf } from '../../src/formats/study/bundled.ts';
import { counted } from '../../src/reports/number-text.ts';
import { presetNameOf } from '../../src/study/procedure.ts';
import { minutesFor, trialCount, type Protocol } from '../../src/study/protocol.ts';

const KINDS = { adaptive: 'own staircase', fixed: 'fixed SNRs', live: 'live microphone' };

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
