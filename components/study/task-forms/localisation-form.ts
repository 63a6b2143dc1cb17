import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { LAYOUTS_DEG, type Localisation } from '../../../src/study/tasks/localisation.ts';
import { choiceButtons } from '../../shared/fields.ts';
import { wordsAt } from '../field-words.ts';
import { numberField, numberListField } from '../fields.ts';
import { TaskForm } from './task-form.ts';

const LAYOUTS = [
  [LAYOUTS_DEG.arc.join(), 'Front arc'],
  [LAYOUTS_DEG.circle.join(), 'Full circle'],
] as const;

@customElement('localisation-form')
export class LocalisationForm extends TaskForm<Localisation> {
  override render(): TemplateResult {
    const { task, fault } = this;
    const place = (azimuthsDeg: number[]): void => this.edit({ azimuthsDeg });
    return html`<div class="stack">
      ${choiceButtons('Usual sources', LAYOUTS, task.azimuthsDeg.join(), (list) => place(list.split(',').map(Number)))}
      <div class="columns">
        ${numberListField(wordsAt('task.azimuthsDeg', fault), task.azimuthsDeg, place)}
        ${(['lowHz', 'highHz', 'roveDb'] as const).map((name) =>
          numberField(wordsAt(`task.${name}`, fault), task[name], (value) =>
            this.edit({ [name]: value }),
          ),
        )}
      </div>
    </div>`;
  }
}
