import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { partsOfId, pickedFile } from '../../src/base/own-files.ts';
import { fixed } from '../../src/base/phrases.ts';
import { batch } from '../../src/browser/files/batch.ts';
import {
  isOwnNoise,
  maskerAt,
  MOST_SCENE_SECONDS,
  type FilesScene,
} from '../../src/browser/files/scene.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { Job } from '../../src/browser/state/job.ts';
import { BUNDLED_RATE_HZ, DEFAULT_NOISE, MASKERS } from '../../src/formats/bundled/catalogue.ts';
import { playsChosenNoise, type Layout } from '../../src/scene/layout.ts';
import { Component } from '../shared/component.ts';
import { menuField, sliderField, type Choices } from '../shared/fields.ts';
import '../scene/optional-scene.ts';
import '../shared/message-box.ts';

const ENDINGS = ['.wav', '.flac', '.mp3', '.ogg', '.opus', '.aiff'];
const SNR_RANGE_DB = { min: -20, max: 40 };

/** Makes each recording of the batch the talker of a scene. */
@customElement('scene-options')
export class SceneOptions extends Component {
  /** It outlasts a scene that is switched off. */
  @state() private added = { noise: DEFAULT_NOISE, snrDb: 5 };
  private readonly choosing = new Job('Reading the noise', async () => {
    const file = await ownFileStore.choose(ENDINGS, ({ id }) => maskerAt(id, BUNDLED_RATE_HZ));
    this.change(batch.options.scene?.layout, file && { noise: file.id });
  });

  override render(): TemplateResult {
    const { noise, snrDb } = this.added;
    const layout = batch.options.scene?.layout;
    const isOwn = isOwnNoise(noise);
    const noises: Choices<string> = [
      ...MASKERS.map(({ name, label }) => [name, label] as const),
      ...(isOwn ? [[noise, partsOfId(noise).name] as const] : []),
      ['', 'Your own file…'],
    ];
    const isAveraged =
      layout &&
      isOwn &&
      pickedFile(noise).audio!.channels.length > 1 &&
      !playsChosenNoise(layout, 'stereo');
    const noiseWords = {
      label: 'Noise',
      help: isAveraged
        ? 'It is converted to mono, unless a masker sends it directly to the ears.'
        : undefined,
    };
    const snrWords = {
      label: 'SNR',
      unit: `${fixed(snrDb)} dB`,
      help: 'The SNR is set at the sources, before the effects of head and room.',
    };
    return html`<section class="stack" aria-labelledby="scene" ?inert=${batch.working.isBusy}>
      <h2 id="scene">Scene</h2>
      <optional-scene
        help="Each recording, of up to ${MOST_SCENE_SECONDS / 60} minutes, becomes the talker of the scene, and is heard with two ears."
        chosenNoiseLabel="The noise above"
        .layout=${layout}
        @layout-change=${({ detail }: CustomEvent<Layout | null>) => this.change(detail ?? undefined)}
      >
        <div class="stack">
          ${menuField(noiseWords, noises, noise, (name) => (name ? this.change(layout, { noise: name }) : this.choosing.run()))}
          <message-box .text=${this.choosing.problem}></message-box>
          ${sliderField(snrWords, SNR_RANGE_DB, snrDb, (db) => this.change(layout, { snrDb: db }))}
        </div>
      </optional-scene>
    </section>`;
  }

  private change(
    layout: Layout | undefined,
    changes: Partial<Omit<FilesScene, 'layout'>> = {},
  ): void {
    this.added = { ...this.added, ...changes };
    batch.options = { ...batch.options, scene: layout && { layout, ...this.added } };
  }
}
