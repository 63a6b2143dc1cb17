import type { TaskFields } from '../../../src/study/tasks/table.ts';
import { AnswerView } from './answer-view.ts';

/** A group of buttons, one press of which gives its `value` as the answer. */
export abstract class OnePressView<Fields = TaskFields> extends AnswerView<Fields> {
  protected answer = '';

  protected get buttons(): HTMLButtonElement[] {
    return [...this.renderRoot.querySelectorAll('button')];
  }

  /** The group, since a focused button would be favoured, and a stray key would choose it. */
  protected override focusFirst(): void {
    this.renderRoot.querySelector<HTMLElement>('[tabindex]')!.focus({ preventScroll: true });
  }

  /** A later click of a run was not aimed at this trial. */
  protected press(event: MouseEvent): void {
    if (event.detail > 1) event.preventDefault();
    else this.answer = (event.currentTarget as HTMLButtonElement).value;
  }

  /** The left and right arrows step round the buttons. From the group, they go to button `first`. */
  protected moveFocus(event: KeyboardEvent, first: number): void {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const { buttons } = this;
    const from = buttons.indexOf(event.target as HTMLButtonElement);
    buttons.at(from < 0 ? first : (from + step) % buttons.length)!.focus();
  }
}
