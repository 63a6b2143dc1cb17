import { html, type TemplateResult } from 'lit';
import type { PlayOptions } from '../../src/browser/sound/playback.ts';
import type { Player, SoundLoader } from '../../src/browser/sound/player.ts';
import { ICONS } from './icons.ts';

/** One button for each of a player's sounds. It starts that sound, switches to it in step, or stops it. */
export function hearButtons(
  player: Player,
  labels: readonly string[],
  load: SoundLoader,
  options?: PlayOptions,
): TemplateResult[] {
  return labels.map((label, index) => {
    const isHeard = index === player.heard;
    return html`<button aria-pressed=${isHeard} @click=${() => player.toggle(index, load, options)}>
      ${isHeard ? ICONS.stop : ICONS.play}${label}
    </button>`;
  });
}
