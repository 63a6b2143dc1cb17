import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { appSettings } from '../../src/browser/shell/app-settings.ts';
import { MASKERS } from '../../src/formats/bundled/catalogue.ts';
import {
  CHOSEN_NOISE,
  parseLayout,
  playsChosenNoise,
  type Layout,
} from '../../src/scene/layout.ts';
import type { SceneChange } from '../scene/scene-editor.ts';
import '../scene/scene-editor.ts';
import { Component } from '../shared/component.ts';
import { checkbox } from '../shared/fields.ts';
import '../shared/message-box.ts';

/** A low voice, against the first example's high one. */
const FIRST_SOUND = 'talker-2';

/** Listen's scene, and the switch that puts the sound in it. */
@customElement('scene-panel')
export class ScenePanel extends Component {
  /** The switch brings it back. */
  private last: Layout | undefined;

  override render(): TemplateResult {
    const { scene } = appSettings;
    return html`<section class="stack" aria-label="Scene">
      <div class="row apart">
        <h2>Scene</h2>
        ${checkbox({ label: 'Place the sounds around the head' }, scene !== undefined, (isOn) => this.turn(isOn))}
      </div>
      ${scene ? this.editor(scene) : nothing}
    </section>`;
  }

  private editor(scene: Layout): TemplateResult {
    const isSilent = !appSettings.noise.noise && playsChosenNoise(scene);
    return html`<message-box
        kind="warning"
        .text=${isSilent ? 'A masker plays the added noise, and there is none. Choose one under Source, or give the masker another sound.' : undefined}
      ></message-box>
      <scene-editor
        .layout=${scene}
        chosenNoiseLabel="The added noise"
        @scene-change=${({ detail }: CustomEvent<SceneChange>) => appSettings.setScene(detail.layout, detail.control)}
      ></scene-editor>`;
  }

  private turn(isOn: boolean): void {
    this.last = appSettings.scene ?? this.last;
    const { noise } = appSettings.noise;
    // A bundled noise goes in by its name, so that the scene holds it on other pages too.
    const named = MASKERS.find(({ id }) => id === noise)?.name;
    const sound = named ?? (noise ? CHOSEN_NOISE : FIRST_SOUND);
    const first = { room: 'living-room', maskers: [{ sound, place: { azimuthDeg: 90 } }] };
    appSettings.setScene(isOn ? (this.last ?? parseLayout(first)) : undefined);
  }
}
