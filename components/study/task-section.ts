import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { html as staticHtml } from 'lit/static-html.js';
import { designSchema } from '../../src/study/design.ts';
import { variedBy } from '../../src/study/procedures/procedure.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import { taskOf, TASKS, type TaskFields, type TaskKind } from '../../src/study/tasks/table.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { menuField } from '../shared/fields.ts';
import { wordsAt } from './field-words.ts';
import { TASK_FORMS } from './task-forms/table.ts';

const KINDS = Object.entries(TASKS).map(([kind, { label }]) => [kind as TaskKind, label] as const);
const usualSchema = designSchema.pick({
  procedure: true,
  practiceTrials: true,
  quietTrials: true,
  answers: true,
});

/** The choice of task, and that task's form. It fires `edit` with changes to the `Protocol`, valid or not, and `files` with audio that the form has named. */
@customElement('task-section')
export class TaskSection extends Component {
  @property({ attribute: false }) fields!: Protocol;
  @property({ attribute: false }) fault: Error | undefined;
  /** Each kind as it was last, so that a look at another loses nothing. */
  private readonly kept = new Map<TaskKind, Protocol>();

  override render(): TemplateResult {
    const { task } = this.fields;
    const { tag, help } = TASK_FORMS[task.kind];
    return html`<div class="stack">
      <div class="columns">
        ${menuField({ ...wordsAt('task.kind'), help }, KINDS, task.kind, (kind) => this.choose(kind))}
      </div>
      ${staticHtml`<${tag} .task=${task} .varied=${variedBy(this.fields.procedure)} .fault=${this.fault} @edit=${this.editTask} @files=${this.passFiles}></${tag}>`}
    </div>`;
  }

  private editTask({ detail }: CustomEvent<TaskFields>): void {
    emit<Partial<Protocol>>(this, 'edit', { task: detail });
  }

  private passFiles({ detail }: CustomEvent<unknown>): void {
    emit(this, 'files', detail);
  }

  /** The procedure and the practice stay only between tasks that have the same usual ones. */
  private choose(kind: TaskKind): void {
    const { fields } = this;
    this.kept.set(fields.task.kind, fields);
    const { usual } = TASKS[kind];
    const { task, procedure, practiceTrials, quietTrials, answers } = this.kept.get(kind) ?? {
      task: TASK_FORMS[kind].first,
      ...usualSchema.parse(usual),
    };
    const course = usual !== taskOf(fields).usual && {
      procedure,
      practiceTrials,
      quietTrials,
      answers,
    };
    emit<Partial<Protocol>>(this, 'edit', { task, ...course });
  }
}
