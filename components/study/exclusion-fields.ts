// The protocol's exclusion rules, in its form.
import { html, nothing, type TemplateResult } from 'lit';
import type { Protocol } from '../../src/study/protocol.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { checkField, menuField } from '../shared/fields.ts';
import { wordsAt } from './field-words.ts';
import { textField } from './fields.ts';

type Rules = Protocol['exclude'];

export function exclusionFields(
  protocol: Protocol,
  fault: Error | undefined,
  set: (exclude: Rules) => void,
): TemplateResult {
  const { exclude, conditions } = protocol;
  const check = (name: 'failedHeadphoneCheck' | 'unfinished'): TemplateResult =>
    checkField(wordsAt(`exclude.${name}`, fault), exclude[name], (isOn) =>
      set({ ...exclude, [name]: isOn }),
    );
  const limit = (name: 'scoreBelowPercent' | 'medianResponseBelowMs'): TemplateResult =>
    textField(
      wordsAt(`exclude.${name}`, fault),
      String(exclude[name] ?? ''),
      (typed) => {
        const next = { ...exclude, [name]: typed === '' ? undefined : Number(typed) };
        set(next.scoreBelowPercent === undefined ? { ...next, scoreIn: undefined } : next);
      },
      'number',
    );
  const hasFloor = exclude.scoreBelowPercent !== undefined;
  // A condition that was renamed stays on view, with its fault.
  const names = new Set([
    ...conditions.map(({ name }) => name),
    exclude.scoreIn ?? conditions[0].name,
  ]);
  const places = [
    ['', 'All test trials'] as const,
    ...Array.from(names, (name) => [name, name] as const),
  ];
  return html`<div class="columns">
    ${check('failedHeadphoneCheck')} ${check('unfinished')} ${limit('medianResponseBelowMs')}
    ${hasFloor || !taskOf(protocol).comparesConditions ? limit('scoreBelowPercent') : nothing}
    ${hasFloor ? menuField(wordsAt('exclude.scoreIn', fault), places, exclude.scoreIn ?? '', (name) => set({ ...exclude, scoreIn: name || undefined })) : nothing}
  </div>`;
}
