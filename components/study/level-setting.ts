import { html, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import { audioOutput, VOLUME_RANGE_DB } from '../../src/browser/sound/audio-output.ts';
import { Player } from '../../src/browser/sound/player.ts';
import { levelNoise } from '../../src/browser/study/set-up-sounds.ts';
import { METER_RANGE_DB_SPL, type Level } from '../../src/study/session.ts';
import { STIMULUS_LEVEL_DB_FS } from '../../src/study/stimulus.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { inputField, sliderField } from '../shared/fields.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';

const METER = {
  label: 'Meter reading',
  unit: 'dB SPL',
  help: 'The unweighted level of the noise at the headphones. It is cleared if you change the level.',
};

/** Sets the volume for the whole session, and fires `done` with the `Level`. */
@customElement('level-setting')
export class LevelSetting extends Component {
  @property({ attribute: false }) offersMeter = true;
  @query('[name=meter]') private meter!: HTMLInputElement;
  private readonly player = new Player();

  override render(): TemplateResult {
    const level = `${fixed(STIMULUS_LEVEL_DB_FS + audioOutput.volumeDb)} dBFS`;
    const isSounding = this.player.heard !== undefined;
    return html`<form class="stack" @submit=${this.submit}>
      <p>
        Put on headphones. Play the noise, and make it as loud as a person who is talking to you.
        The test will have the same level. After that, do not change the computer’s volume.
      </p>
      <div>
        <button type="button" @click=${() => this.player.toggle(0, levelNoise, { loop: true })}>
          ${isSounding ? html`${ICONS.stop}Stop the noise` : html`${ICONS.play}Play the noise`}
        </button>
      </div>
      ${sliderField({ label: 'Level', unit: level }, VOLUME_RANGE_DB, audioOutput.volumeDb, (db) => this.setVolume(db))}
      <details ?hidden=${!this.offersMeter}>
        <summary>I have a sound level meter</summary>
        ${inputField(METER, { name: 'meter', type: 'number', step: 'any', ...METER_RANGE_DB_SPL })}
      </details>
      <message-box .text=${this.player.problem}></message-box>
      <div><button class="primary">Begin</button></div>
    </form>`;
  }

  private setVolume(volumeDb: number): void {
    audioOutput.volumeDb = volumeDb;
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
