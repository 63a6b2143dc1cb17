import { property } from 'lit/decorators.js';
import { Component } from '../../shared/component.ts';
import { emit } from '../../shared/events.ts';

/** The fields of one kind of task. It fires `edit` with all of them, valid or not. */
export abstract class TaskForm<Fields> extends Component {
  @property({ attribute: false }) task!: Fields;
  /** The name of what the procedure varies. */
  @property({ attribute: false }) varied: string | undefined;
  @property({ attribute: false }) fault: Error | undefined;

  protected edit(changes: Partial<Fields>): void {
    emit(this, 'edit', { ...this.task, ...changes });
  }
}
