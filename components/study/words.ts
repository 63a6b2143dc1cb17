// Words that several parts of the Test page use.
import { counted } from '../../src/base/phrases.ts';
import { maskerLabelOf } from '../../src/formats/study/bundled.ts';
import { maskersOf, minutesOf, trialCount } from '../../src/study/plan.ts';
import { endsAtReversal, presetNameOf } from '../../src/study/procedures/procedure.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import type { Question } from '../shared/dialogs.ts';

const KINDS = {
  adaptive: 'own staircase',
  fixed: 'fixed levels',
  constant: 'nothing varied',
  live: 'live microphone',
};

export const RECORDED =
  'The listener must not see this. It is recorded in the session, and the methods text will say so.';

/** To ask before a file shows what an unfinished session hides. */
export function downloadQuestion(what: string): Question {
  return { title: `Download ${what}?`, text: RECORDED, no: 'Cancel', yes: 'Download and record' };
}

export function lengthText(protocol: Protocol): string {
  const trials = trialCount(protocol);
  const most = endsAtReversal(protocol.procedure) ? 'At most ' : '';
  return `${most}${counted(trials, 'trial')}, about ${counted(Math.ceil(minutesOf(protocol)), 'minute')}`;
}

export function designText(protocol: Protocol): string {
  const { conditions, task, procedure } = protocol;
  const preset = presetNameOf(procedure);
  return [
    counted(conditions.length, 'condition'),
    taskOf(protocol).summaryOf(task),
    ...maskersOf(protocol).map(maskerLabelOf),
    preset ? `${preset} staircase` : KINDS[procedure.kind],
  ].join(' · ');
}
