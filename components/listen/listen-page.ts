import { computed } from '@preact/signals-core';
import { css, html, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { hasEnding, STRATEGY_ENDINGS, type OwnFile } from '../../src/base/own-files.ts';
import { resourcesFor } from '../../src/browser/dictionaries/store.ts';
import { ListenBackdrop, material } from '../../src/browser/listen/backdrop.ts';
import { Meters } from '../../src/browser/listen/meters.ts';
import { LiveSound } from '../../src/browser/live/live-sound.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { appSettings, misfitNotice } from '../../src/browser/shell/app-settings.ts';
import { router } from '../../src/browser/shell/router.ts';
import { follow } from '../../src/browser/state/follow.ts';
import { Job } from '../../src/browser/state/job.ts';
import { droppedFiles, type PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { forEars, strategyLabelOf } from '../../src/chain/condition.ts';
import type { Heard } from '../../src/chain/live/comparison.ts';
import type { Edit } from '../../src/chain/settings/edit.ts';
import { settingFileIdsOf, withPicked } from '../../src/chain/settings/files.ts';
import { resolveEars, type ChosenSettings } from '../../src/chain/settings/resolve.ts';
import type { AnySettingName, Settings } from '../../src/implant/settings.ts';
import { carrierNotices } from '../../src/implant/vocoder/places.ts';
import type { LiveClip } from '../../src/scene/live.ts';
import { forTwoEars } from '../../src/scene/scene.ts';
import { Component } from '../shared/component.ts';
import { isShortcut } from '../shared/events.ts';
import { ownFileRow } from '../shared/own-file-row.ts';
import { drawReadings } from '../shared/reading-loop.ts';
import type { LivePlots } from './live-plots.ts';
import { noisePanel } from './noise-panel.ts';
import type { Replay } from './record-control.ts';
import { FIRST_EXAMPLE, type SourceChoice, type SourcePanel } from './source-panel.ts';
import { slidersOf } from './strategy-sliders.ts';
import '../shared/message-box.ts';
import './bands-view.ts';
import './lambda-control.ts';
import './live-plots.ts';
import './live-status.ts';
import './pulse-inspector.ts';
import './record-control.ts';
import './scene-panel.ts';
import './settings-panel.ts';

const KEYS: Readonly<Record<string, Heard>> = { a: 'ace', u: 'unprocessed' };

const hasScene = computed(() => appSettings.scene !== undefined);
const heardSettings = computed(() =>
  hasScene.value ? forTwoEars(appSettings.value) : appSettings.value,
);

async function clipOf(choice: SourceChoice): Promise<LiveClip> {
  const { loadClip, loadTalker } = await material();
  return choice.kind === 'file'
    ? loadClip(choice.file)
    : loadTalker((choice.kind === 'example' ? choice : FIRST_EXAMPLE).talker);
}

/** Live listening: a source, the λ slider, the comparison with ACE, and what the implant is doing. */
@customElement('listen-page')
export class ListenPage extends Component {
  static override styles = css`
    /* One column: the two side stacks dissolve, so that λ and the plots can come before the settings. */
    @media (max-width: 59.99rem) {
      .with-sidebar > .stack {
        display: contents;
      }
      .later {
        order: 1;
      }
    }
  `;

  private readonly sound = new LiveSound(resourcesFor);
  private readonly backdrop = new ListenBackdrop(this.sound);
  private readonly meters = new Meters(this.sound);
  @state() private choice: SourceChoice = FIRST_EXAMPLE;
  @query('live-plots') private plots!: LivePlots;
  @query('source-panel') private sources!: SourcePanel;
  private readonly fileLoad = new Job('Opening the file', (work: () => Promise<Edit | undefined>) =>
    work(),
  );

  constructor() {
    super();
    follow(
      () => heardSettings.value,
      (settings) => {
        this.sound.setSettings(settings);
        if (!this.fileLoad.isBusy) this.fileLoad.clear();
      },
    );
    drawReadings(this, this.sound, (readings) => {
      this.plots.show(readings);
      this.meters.take(readings);
    });
    this.addEventListener(
      'drop',
      (event) => void droppedFiles(event).then((files) => this.sources.take(files)),
    );
    addEventListener('keydown', this.onKey);
  }

  override render(): TemplateResult {
    const { sound, backdrop } = this;
    const wanted = appSettings.value;
    // While there is sound, the plots and labels show only what the worklet has confirmed.
    const shown = sound.confirmed ?? heardSettings.value;
    const ears = resolveEars(shown);
    const sliders = slidersOf(wanted);
    const playing = sound.confirmed !== undefined;
    return html`<h1 class="visually-hidden">Listen</h1>
      <div class="with-sidebar">
        <div class="stack">
          <section class="card stack" aria-label="Source">
            <div class="row apart">
              <h2>Source</h2>
              <span class="help" role="status">${this.stateInWords()}</span>
            </div>
            <p class="help">
              Are you new to implants, or do you teach about them? Try
              <a href=${router.hrefOf('explore')}>Explore</a>.
            </p>
            <source-panel
              .active=${sound.source && this.choice}
              .playing=${playing}
              @start=${({ detail }: CustomEvent<SourceChoice>) => this.start(detail)}
              @own-file=${({ detail }: CustomEvent<PickedFile>) => this.useFile(detail.file.name, () => ownFileStore.add(detail))}
              @stop=${() => sound.stop()}
            ></source-panel>
            <message-box .text=${[sound.problem, ...backdrop.problems]}></message-box>
            <message-box
              kind="warning"
              .text=${[sound.notice, backdrop.notice, ...ears.flatMap((ear) => carrierNotices(ear, sound.rateHz))]}
            ></message-box>
            ${noisePanel(appSettings.noise, (choice) => backdrop.choose(choice), appSettings.scene)}
          </section>
          <section class="card stack later" aria-label="Meters">
            <live-status .status=${this.meters.status}></live-status>
            <record-control
              .sound=${sound}
              .replay=${this.choice.kind === 'microphone' ? undefined : this.replay}
            ></record-control>
          </section>
          <section class="card stack later" aria-label="Settings">
            <settings-panel .sliders=${sliders} @file-picked=${this.playPicked}></settings-panel>
          </section>
        </div>
        <div class="stack">
          <section class="card stack" aria-label="Sparsity and comparison">
            ${this.files(wanted)} ${this.sliders(wanted, sliders)} ${this.hearButtons(ears)}
          </section>
          <scene-panel class="card"></scene-panel>
          <live-plots .settings=${shown} .playing=${playing}></live-plots>
          <bands-view class="card later" .settings=${shown} .rateHz=${sound.rateHz}></bands-view>
          <pulse-inspector
            class="card later"
            .settings=${shown}
            .loadClip=${guard([this.choice], () => () => clipOf(this.choice))}
          ></pulse-inspector>
        </div>
      </div>`;
  }

  private files(settings: ChosenSettings): TemplateResult {
    const rows = settingFileIdsOf(settings).map((id) =>
      ownFileRow(id, () => this.useFile(id, () => ownFileStore.reload(id))),
    );
    return html`${rows}
      <message-box .text=${this.fileLoad.problem}></message-box>
      <message-box
        kind="warning"
        .text=${[misfitNotice.value, ownFileStore.problem]}
      ></message-box>`;
  }

  /** A strategy's own sliders take the place of λ, unless sparse NMF follows it. */
  private sliders(settings: ChosenSettings, names: readonly AnySettingName[]): TemplateResult {
    const hasLambda = names.length === 0 || resolveEars(settings).some(({ sparse }) => sparse);
    return html`<strategy-sliders ?hidden=${names.length === 0} .names=${names}></strategy-sliders>
      <lambda-control
        ?hidden=${!hasLambda}
        .settings=${settings}
        .auto=${this.meters.auto}
        @settings-change=${({ detail }: CustomEvent<ChosenSettings>) => appSettings.set(detail, 'lambda')}
      ></lambda-control>`;
  }

  private hearButtons(ears: readonly Settings[]): TemplateResult {
    const implants = ears.filter(({ hearing }) => hearing === 'implant');
    const { sound } = this;
    const button = (heard: Heard, words: string, key?: string): TemplateResult =>
      html`<button
        aria-pressed=${sound.heard === heard}
        aria-keyshortcuts=${key ?? ''}
        ?disabled=${!sound.source}
        @click=${() => sound.hear(heard)}
      >
        ${words}${key ? html` <kbd aria-hidden="true">${key}</kbd>` : ''}
      </button>`;
    return html`<div class="row even" role="group" aria-label="What you hear">
      ${button('strategy', `Hear ${forEars(implants.map(strategyLabelOf)) || 'these ears'}`)}
      ${button('ace', 'Hear plain ACE', 'A')} ${button('unprocessed', 'Hear the input', 'U')}
    </div>`;
  }

  private stateInWords(): string {
    const { source, confirmed } = this.sound;
    if (!source) return 'Silent';
    if (!confirmed) return 'Starting…';
    return source.kind === 'microphone' ? 'The microphone is live' : 'Playing';
  }

  private async start(choice: SourceChoice, beforeSound?: () => Promise<unknown>): Promise<void> {
    // Noise that was added to a recording would come as a surprise over one's own voice.
    if (choice.kind === 'microphone' && this.choice.kind !== 'microphone')
      void this.backdrop.choose({ ...appSettings.noise, noise: undefined });
    this.choice = choice;
    this.plots.restart();
    this.backdrop.retry();
    const loop = !beforeSound && (choice.kind !== 'file' || choice.loop);
    await this.sound.start(
      choice.kind === 'microphone'
        ? { ...choice }
        : { kind: 'clip', load: () => clipOf(choice), loop },
      beforeSound,
    );
  }

  /** `id` names the file that is dropped or reloaded. */
  private async useFile(id: string, open: () => Promise<OwnFile | undefined>): Promise<void> {
    const done = await this.fileLoad.run(async () => {
      const file = await open();
      return file && withPicked(appSettings.value, file, id);
    });
    // The last version would be taken for the one that has failed.
    if (this.fileLoad.problem && hasEnding(id, STRATEGY_ENDINGS)) this.sound.stop();
    if (!done?.value) return;
    const { settings, notice } = done.value;
    appSettings.set(settings);
    misfitNotice.value = notice;
    this.playPicked();
  }

  /** A file never opens the microphone. */
  private playPicked(): void {
    if (this.sound.source) this.sound.hear('strategy');
    else void this.start(this.choice.kind === 'microphone' ? FIRST_EXAMPLE : this.choice);
  }

  private readonly replay: Replay = (beforeSound) => this.start(this.choice, beforeSound);

  private readonly onKey = (event: KeyboardEvent): void => {
    const heard = KEYS[event.key.toLowerCase()];
    if (!heard || !this.sound.source || !isShortcut(event) || !this.checkVisibility()) return;
    // A menu with the focus would take the letter as a choice.
    event.preventDefault();
    this.sound.hear(this.sound.heard === heard ? 'strategy' : heard);
  };
}
