import { html, type TemplateResult } from 'lit';
import type { LiveSound } from '../../src/browser/live/live-sound.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/level-meter.ts';
import '../shared/message-box.ts';
import '../shared/microphone-picker.ts';

/** It reads the sound before any condition, and so tells nothing of them. */
export function inputMeter({ readings }: LiveSound): TemplateResult {
  return html`<div class="row">
    <span class="help">Input</span><level-meter .levelDbFs=${readings?.inputDbFs}></level-meter>
  </div>`;
}

/** The tester's microphone controls between the trials of a live test. */
export function microphoneCheck(live: LiveSound, start: () => void): TemplateResult {
  const isOn = live.source !== undefined;
  return html`<microphone-picker
      .isOpen=${live.confirmed !== undefined}
      @device=${() => isOn && start()}
    ></microphone-picker>
    <div>
      <button @click=${() => (isOn ? live.stop() : start())}>
        ${isOn ? html`${ICONS.stop}Stop the microphone` : html`${ICONS.play}Try the microphone`}
      </button>
    </div>
    ${inputMeter(live)}
    <message-box kind="warning" .text=${live.notice}></message-box>`;
}
