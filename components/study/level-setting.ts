import { html, type TemplateResult } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { audioOutput, VOLUME_RANGE_DB } from '../../src/browser/sound/audio-output.ts';
import { Player } from '../../src/browser/sound/player.ts';
import { levelNoise } from '../../src/browser/study/set-up-sounds.ts';
import { fixed } from '../../src/reports/number-text.ts';
import { METER_RANGE_DB_SPL, type Level } from '../../src/study/session.ts';
import { STIMULUS_LEVEL_DB_FS } from '../../src/study/stimulus.ts';
import { Component } from '../shared/component.ts';
import { emit, valueOf } from '../shared/events.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';

/** Sets the volume for the whole session, and fires `done` with the `Level`. */
@customElement('level-setting')
export class LevelSetting extends Component {
  @query('#meter') private meter!: HTMLInputElement;
  private readonly player = new Player();

  override render(): TemplateResult {
    const level = `${fixed(STIMULUS_LEVEL_DB_FS + audioOutput.volumeDb)} dBFS`;
    const isSounding = this.player.heard !== undefined;
    return html`<form class="stack" @submit=${this.submit}>
      <p>
        Put on headphones. The noise is as loud as the test: make it as loud as someone talking to
        you, then leave the computer’s volume alone.
      </p>
      <div>
        <button type="button" @click=${() => this.player.toggle(0, levelNoise, { loop: true })}>
          ${isSounding ? html`${ICONS.stop}Stop the noise` : html`${ICONS.play}Play the noise`}
        </button>
      </div>
      <div class="field">
        <div class="row apart">
          <label class="label" for="level">Level</label
          ><span class="number" aria-hidden="true">${level}</span>
        </div>
        <input
          id="level"
          type="range"
          aria-valuetext=${level}
          min=${VOLUME_RANGE_DB.min}
          max=${VOLUME_RANGE_DB.max}
          .value=${String(audioOutput.volumeDb)}
          @input=${this.setVolume}
        />
      </div>
      <details>
        <summary>I have a sound level meter</summary>
        <div class="field">
          <label for="meter">Meter reading <span class="unit">dB SPL</span></label>
          <input
            id="meter"
            type="number"
            step="any"
            min=${METER_RANGE_DB_SPL.min}
            max=${METER_RANGE_DB_SPL.max}
            aria-describedby="meter-help"
          />
          <p id="meter-help" class="help">
            Of the noise at the headphones, unweighted. Moving the level clears it.
          </p>
        </div>
      </details>
      <message-box .text=${this.player.problem}></message-box>
      <div><button class="primary">Begin</button></div>
    </form>`;
  }

  private setVolume(event: Event): void {
    audioOutput.volumeDb = Number(valueOf(event));
    this.meter.value = '';
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    audioOutput.stopAll();
    emit<Level>(this, 'done', {
      volumeDb: audioOutput.volumeDb,
      meterDbSpl: this.meter.valueAsNumber || undefined,
    });
  }
}
