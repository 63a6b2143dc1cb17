import { html, type PropertyValues, type TemplateResult } from 'lit';
import { playerOf } from '../../shared/hear-buttons.ts';
import { ICONS } from '../../shared/icons.ts';
import '../../shared/message-box.ts';
import { AnswerView } from './answer-view.ts';

/** A self-paced trial: its sounds loop in step, and the listener switches among them. */
export abstract class SwitchingView<Fields> extends AnswerView<Fields> {
  protected readonly player = playerOf(this);
  /** The places that have sounded. */
  protected readonly heard = new Set<number>();

  protected override get waitingText(): string {
    return 'One moment…';
  }

  protected override willUpdate(changes: PropertyValues<AnswerView>): void {
    if (changes.has('isOpen') && !this.isOpen) this.player.stop();
  }

  override render(): TemplateResult {
    const { heard, isLoading, problem } = this.player;
    if (heard !== undefined && !isLoading) this.heard.add(heard);
    return html`${super.render()}<message-box .text=${problem}></message-box>`;
  }

  protected hear(place: number): void {
    if (this.player.heard !== undefined) this.player.select(place);
    else void this.player.play(() => this.offered!, { selected: place, loop: true, dips: true });
  }

  /** It starts that sound, switches to it, or stops it. */
  protected soundButton(place: number, label: unknown): TemplateResult {
    const isHeard = place === this.player.heard;
    return html`<button
      type="button"
      aria-pressed=${isHeard}
      @click=${() => (isHeard ? this.player.stop() : this.hear(place))}
    >
      ${isHeard ? ICONS.stop : ICONS.play}${label}
    </button>`;
  }
}
