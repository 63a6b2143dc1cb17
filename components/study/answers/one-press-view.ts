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

  /** The arrows step round the buttons or, in a grid of `columns`, as far as its edge. From the group, they go to button `first`. */
  protected moveFocus(event: KeyboardEvent, first: number, columns = 0): void {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const { buttons } = this;
    const from = buttons.indexOf(event.target as HTMLButtonElement);
    const to = from < 0 ? first : from + step;
    (columns > 0 ? buttons[to] : buttons.at(to % buttons.length))?.focus();
  }
}
