import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import {
  hasEnding,
  HEAD_ENDINGS,
  openedFile,
  partsOfId,
  pickedFile,
} from '../../src/base/own-files.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../src/browser/transfer/read-saved.ts';
import { wordsOf } from '../../src/chain/settings/words.ts';
import { MASKERS } from '../../src/formats/bundled/catalogue.ts';
import { sceneFile } from '../../src/formats/scene-file.ts';
import {
  CHOSEN_NOISE,
  DEFAULT_LAYOUT,
  DEFAULT_MASKER,
  sceneFileIdsOf,
  MOST_MASKERS,
  parseLayout,
  type Layout,
  type LayoutMasker,
} from '../../src/scene/layout.ts';
import { responseIn } from '../../src/scene/space/measured.ts';
import { headOf } from '../../src/scene/space/response.ts';
import {
  allowedPlace,
  checkRoom,
  DEFAULT_PLACE,
  isMeasured,
  KEMAR,
  type Place,
  type Room,
} from '../../src/scene/space/room.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkField, menu, menuField, type Choices } from '../shared/fields.ts';
import { fileLabelOf, ownFileRow } from '../shared/own-file-row.ts';
import { numberField, RESPONSE_ENDINGS, roomFields, type FileChooser } from './room-fields.ts';
import type { PlanSource } from './scene-plan.ts';
import '../shared/message-box.ts';
import './scene-plan.ts';

export interface SceneChange {
  /** It is valid. */
  readonly layout: Layout;
  /** Names a run of changes, such as a drag, for undo. */
  readonly control?: string | undefined;
}

const EQUALISE_WORDS = {
  label: 'Equalise the head',
  help: 'This removes the resonance of the ear canal, because an implant’s microphone is outside the canal.',
};
const SPREAD_CHOICES: Choices<'place' | 'diffuse' | 'stereo'> = [
  ['place', 'At a place'],
  ['diffuse', 'From all sides'],
  ['stereo', 'Straight to the ears'],
];
/** Where each masker starts. */
const FIRST_AZIMUTHS_DEG = [90, -90, 180, 45, -45, 135, -135, 20];

/** The layout in another room, with each source brought to a place that the room allows. */
function inRoom(layout: Layout, room: Room): Layout {
  checkRoom(room);
  const maskers = layout.maskers.map(({ place, ...rest }) => ({
    ...rest,
    place: typeof place === 'string' ? place : allowedPlace(place, room),
  }));
  return { ...layout, room, talker: allowedPlace(layout.talker, room), maskers };
}

/** Edits a scene: its plan, room, head and maskers, and its file. It fires `scene-change` with a SceneChange. */
@customElement('scene-editor')
export class SceneEditor extends Component {
  static override styles = css`
    fieldset {
      padding-top: 0.6rem;
      border-top: 1px solid var(--line);
    }
    fieldset.stack {
      gap: 0.4rem;
    }
    .sound {
      flex-wrap: nowrap;
    }
    .sound select {
      flex: 1;
      min-width: 0;
    }
    h3 {
      white-space: nowrap;
    }
    .numbers {
      display: grid;
      grid-template-columns: repeat(3, minmax(0, 1fr));
      gap: 0.5rem;
      font-size: 0.875rem;
      white-space: nowrap;
    }
    fieldset > .numbers > select {
      grid-column: 1 / -1;
    }
  `;

  @property({ attribute: false }) layout: Layout = DEFAULT_LAYOUT;
  /** What the page calls the noise that is chosen beside the scene. */
  @property() chosenNoiseLabel = 'The chosen noise';
  /** Why the last change was refused. */
  @state() private problem: string | undefined;

  override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('layout')) this.problem = undefined;
  }

  override render(): TemplateResult {
    const { layout } = this;
    const setRoom = (room: Room): unknown => this.attempt(() => inRoom(this.layout, room));
    const missing = sceneFileIdsOf(layout).filter((id) => !openedFile(id));
    return html`<div class="columns" style="--column: 17rem">
      <div class="stack">
        <scene-plan .room=${layout.room} .sources=${this.planSources()}></scene-plan>
      </div>
      <div class="stack">
        <message-box .text=${this.problem}></message-box>
        ${missing.map((id) => ownFileRow(id, () => this.chooseMissing(id)))}
        ${roomFields(layout.room, setRoom, this.choose)} ${this.headField()}
        ${checkField(EQUALISE_WORDS, layout.equalise, (equalise) => this.change({ equalise }))}
        <fieldset class="stack" aria-label="Talker">
          <h3>Talker</h3>
          <div class="numbers">
            ${this.placeFields('the talker', layout.talker, (talker) => this.change({ talker }))}
          </div>
        </fieldset>
        ${layout.maskers.map((masker, at) => this.maskerFields(masker, at))}
        <div class="row">
          <button ?disabled=${layout.maskers.length >= MOST_MASKERS} @click=${this.addMasker}>
            Add a masker
          </button>
          <button aria-label="Save scene" @click=${this.save}>Save</button>
          <button aria-label="Open scene" @click=${this.open}>Open</button>
        </div>
        ${this.storedFiles()}
      </div>
    </div>`;
  }

  private planSources(): PlanSource[] {
    const { talker, maskers } = this.layout;
    const placed = maskers.flatMap(({ place }, at): PlanSource[] => {
      if (typeof place === 'string') return [];
      const name = `Masker ${at + 1}`;
      const moveTo = (to: Place): unknown => this.changeMasker(at, { place: to }, name);
      return [{ name, mark: String(at + 1), place, moveTo }];
    });
    const moveTo = (to: Place): unknown => this.change({ talker: to }, 'Talker');
    return [{ name: 'Talker', mark: 'T', place: talker, isTalker: true, moveTo }, ...placed];
  }

  private headField(): TemplateResult {
    const { head } = this.layout;
    const stored = ownFileStore.newestForScenes
      .map(({ id }) => id)
      .filter((id) => hasEnding(id, HEAD_ENDINGS));
    const own = [...new Set([...stored, head])].filter((id) => id !== KEMAR);
    const heads: Choices<string> = [
      [KEMAR, 'KEMAR (MIT)'],
      ...own.map((id) => [id, fileLabelOf(id)] as const),
      ['', 'Your own SOFA file…'],
    ];
    const set = (id: string): unknown => this.change({ head: id });
    return menuField({ label: 'Head' }, heads, head, (id) =>
      id ? set(id) : this.choose(HEAD_ENDINGS, set),
    );
  }

  private placeFields(owner: string, place: Place, set: (place: Place) => unknown): TemplateResult {
    const distance = numberField(
      { label: 'Distance', owner, unit: 'm' },
      place.distanceM,
      (distanceM) => set({ ...place, distanceM }),
    );
    return html`${numberField({ label: 'Azimuth', owner, unit: '°' }, place.azimuthDeg, (azimuthDeg) => set({ ...place, azimuthDeg }))}
    ${isMeasured(this.layout.room) ? nothing : distance}`;
  }

  private maskerFields({ sound, place, levelDb }: LayoutMasker, at: number): TemplateResult {
    const { maskers } = this.layout;
    const owner = `masker ${at + 1}`;
    const set = (change: Partial<LayoutMasker>): unknown => this.changeMasker(at, change);
    const sounds: Choices<string> = [
      [CHOSEN_NOISE, this.chosenNoiseLabel],
      ...MASKERS.map(({ name, label }) => [name, label] as const),
    ];
    const spread = typeof place === 'string' ? place : 'place';
    return html`<fieldset class="stack" aria-label="Masker ${at + 1}">
      <div class="row apart sound">
        <h3>Masker ${at + 1}</h3>
        ${menu({ label: `Sound of ${owner}` }, sounds, sound, (name) => set({ sound: name }))}
        <button
          class="quiet"
          aria-label="Remove ${owner}"
          @click=${() => this.change({ maskers: maskers.toSpliced(at, 1) })}
        >
          ×
        </button>
      </div>
      <div class="numbers">
        ${menu({ label: `Spread of ${owner}` }, SPREAD_CHOICES, spread, (to) => set({ place: to === 'place' ? this.firstPlaceOf(at) : to }))}
        ${typeof place === 'string' ? nothing : this.placeFields(owner, place, (to) => set({ place: to }))}
        ${maskers.length > 1 ? numberField({ label: 'Level', owner, unit: 'dB' }, levelDb, (db) => set({ levelDb: db })) : nothing}
      </div>
    </fieldset>`;
  }

  private firstPlaceOf(at: number): Place {
    return allowedPlace({ ...DEFAULT_PLACE, azimuthDeg: FIRST_AZIMUTHS_DEG[at] }, this.layout.room);
  }

  /** It has the last one's sound, or the next voice if that is a talker. */
  private addMasker(): void {
    const { maskers } = this.layout;
    const last = maskers.at(-1)?.sound ?? CHOSEN_NOISE;
    const isFree = (name: string): boolean => !maskers.some(({ sound }) => sound === name);
    const voice = MASKERS.find(({ name }) => name.startsWith('talker-') && isFree(name))!.name;
    const sound = last.startsWith('talker-') ? voice : last;
    const added = { ...DEFAULT_MASKER, sound, place: this.firstPlaceOf(maskers.length) };
    this.change({ maskers: [...maskers, added] });
  }

  private changeMasker(at: number, change: Partial<LayoutMasker>, control?: string): void {
    const { maskers } = this.layout;
    this.change({ maskers: maskers.with(at, { ...maskers[at], ...change }) }, control);
  }

  private change(change: Partial<Layout>, control?: string): void {
    void this.attempt(() => ({ ...this.layout, ...change }), control);
  }

  /** Whatever comes of it, the controls then show the layout that holds. */
  private async attempt(
    make: () => Layout | undefined | Promise<Layout | undefined>,
    control?: string,
  ): Promise<void> {
    this.problem = undefined;
    try {
      const made = await make();
      if (made)
        emit(this, 'scene-change', { layout: parseLayout(made), control } satisfies SceneChange);
    } catch (error) {
      this.problem = wordsOf(error);
    }
    this.requestUpdate();
  }

  private readonly choose: FileChooser = (endings, use) =>
    this.attempt(async () => {
      const file = await ownFileStore.choose(endings, async ({ id }) =>
        endings === HEAD_ENDINGS ? headOf(id) : responseIn(id),
      );
      if (file) use(file.id);
      return undefined;
    });

  /** A link or a scene file names a user's file, but cannot hold it. */
  private chooseMissing(id: string): void {
    const endings = id === this.layout.head ? HEAD_ENDINGS : RESPONSE_ENDINGS;
    this.choose(endings, () => pickedFile(id));
  }

  private storedFiles(): TemplateResult | typeof nothing {
    const rows = ownFileStore.newestForScenes.map(({ id }) => {
      const { name } = partsOfId(id);
      return html`<div class="row apart small">
        <span style="overflow-wrap: anywhere">${name}</span>
        <button aria-label="Forget ${name}" @click=${() => ownFileStore.remove(id)}>Forget</button>
      </div>`;
    });
    if (rows.length === 0) return nothing;
    return html`<details class="fold">
      <summary>Files kept in this browser</summary>
      <div class="stack">${rows}</div>
    </details>`;
  }

  private save(): void {
    download('basilar-scene.json', sceneFile.write(this.layout), 'application/json');
  }

  private open(): void {
    void this.attempt(async () => {
      const file = (await pickFiles({ accept: '.json' })).at(0)?.file;
      return file && readSaved(file, sceneFile);
    });
  }
}
