import { css, html, LitElement, type TemplateResult } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { appSettings } from '../../src/browser/app-settings.ts';
import { LiveSound } from '../../src/browser/live-sound.ts';
import { droppedFiles } from '../../src/browser/pick-files.ts';
import { messageOf } from '../../src/dsp/errors.ts';
import type { Heard } from '../../src/implant/live/comparison.ts';
import { resolveEars, SIDES } from '../../src/implant/settings/resolve.ts';
import { SETTINGS, type Settings } from '../../src/implant/settings/table.ts';
import { shiftNotices } from '../../src/implant/vocoder/places.ts';
import type { LiveClip, NoiseLoop } from '../../src/scene/live.ts';
import { isShortcut } from '../shared/events.ts';
import '../shared/message-box.ts';
import { baseStyles } from '../shared/styles.ts';
import { watch } from '../shared/watch.ts';
import './lambda-control.ts';
import './live-plots.ts';
import type { LivePlots } from './live-plots.ts';
import './live-status.ts';
import './noise-panel.ts';
import type { NoiseChoice } from './noise-panel.ts';
import './pulse-inspector.ts';
import { ReadingLoop } from './reading-loop.ts';
import './record-control.ts';
import './settings-panel.ts';
import { FIRST_EXAMPLE, type SourceChoice, type SourcePanel } from './source-panel.ts';
import { strategyLabelOf } from './strategy-label.ts';

const KEYS: Readonly<Record<string, Heard>> = { a: 'ace', u: 'unprocessed' };

/** The decoders are not needed until something is played. */
function material(): Promise<typeof import('../../src/browser/live-material.ts')> {
  return import('../../src/browser/live-material.ts');
}

async function clipOf(choice: SourceChoice): Promise<LiveClip> {
  const { loadClip, loadExample } = await material();
  return choice.kind === 'file'
    ? loadClip(choice.file)
    : loadExample((choice.kind === 'example' ? choice : FIRST_EXAMPLE).talker);
}

/** Live listening: a source, the λ slider, the comparison with ACE, and what the implant is doing. */
@customElement('listen-page')
export class ListenPage extends LitElement {
  static override styles = [
    baseStyles,
    css`
      .hear button {
        flex: 1 0 auto;
      }
      /* One column: the two side stacks dissolve, so that λ and the plots can come before the settings. */
      @media (max-width: 59.99rem) {
        .with-sidebar > .stack {
          display: contents;
        }
        .later {
          order: 1;
        }
      }
    `,
  ];

  private readonly sound = new LiveSound();
  private readonly readings = new ReadingLoop(this, this.sound, (readings) =>
    this.plots.show(readings),
  );
  @state() private choice: SourceChoice = FIRST_EXAMPLE;
  @state() private noise: NoiseChoice = { noise: undefined, snrDb: 5 };
  @state() private noiseProblem: string | undefined;
  @query('live-plots') private plots!: LivePlots;
  @query('source-panel') private sources!: SourcePanel;
  private noiseLoop: NoiseLoop | undefined;

  constructor() {
    super();
    watch(this, this.sound, appSettings);
    this.sound.setSettings(appSettings.value);
    appSettings.subscribe(() => this.sound.setSettings(appSettings.value));
    this.addEventListener(
      'drop',
      (event) =>
        void droppedFiles(event).then(([first]) => first && this.sources.playFile(first.file)),
    );
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('keydown', this.onKey);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('keydown', this.onKey);
    this.sound.stop();
  }

  override render(): TemplateResult {
    const { sound } = this;
    const wanted = appSettings.value;
    // While there is sound, the plots and labels show only what the worklet has confirmed.
    const shown = sound.confirmed ?? wanted;
    const ears = resolveEars(shown);
    const playing = sound.confirmed !== undefined;
    const takesLambda = resolveEars(wanted).some(
      (ear, index) =>
        ear.sparse && ear.hearing === 'implant' && wanted[SIDES[index]]?.lambda === undefined,
    );
    return html`<h1 class="visually-hidden">Listen</h1>
      <div class="with-sidebar">
        <div class="stack">
          <section class="card stack" aria-label="Source">
            <div class="row apart">
              <h2>Source</h2>
              <span class="help" role="status">${this.stateInWords()}</span>
            </div>
            <source-panel
              .active=${sound.source && this.choice}
              .playing=${playing}
              @start=${({ detail }: CustomEvent<SourceChoice>) => this.start(detail)}
              @stop=${() => sound.stop()}
              @microphone-gain=${({ detail }: CustomEvent<number>) => sound.setMicrophoneGain(detail)}
            ></source-panel>
            <message-box .text=${sound.problem ?? this.noiseProblem}></message-box>
            <message-box
              kind="warning"
              .text=${[sound.notice ?? [], (this.noise.noise && this.noiseLoop?.notice) ?? [], ...new Set(ears.flatMap(shiftNotices))].flat().join('\n')}
            ></message-box>
            <noise-panel
              .choice=${this.noise}
              @choose=${({ detail }: CustomEvent<NoiseChoice>) => this.chooseNoise(detail)}
            ></noise-panel>
          </section>
          <section class="card stack later" aria-label="Meters">
            <live-status .status=${this.readings.status}></live-status>
            <record-control .sound=${sound} .playing=${playing}></record-control>
          </section>
          <section class="card stack later" aria-label="Settings">
            <h2>Settings</h2>
            <settings-panel></settings-panel>
          </section>
        </div>
        <div class="stack">
          <section class="card stack" aria-label="Sparsity and comparison">
            <lambda-control
              .lambda=${wanted.lambda ?? SETTINGS.lambda.default}
              .auto=${this.readings.auto}
              .applies=${takesLambda}
              @lambda=${({ detail }: CustomEvent<Settings['lambda']>) => appSettings.update({ lambda: detail })}
            ></lambda-control>
            ${this.hearButtons(ears.find((ear) => ear.hearing === 'implant') ?? ears[0])}
          </section>
          <live-plots .settings=${shown}></live-plots>
          <pulse-inspector
            class="card later"
            .settings=${shown}
            .loadClip=${guard([this.choice], () => () => clipOf(this.choice))}
          ></pulse-inspector>
        </div>
      </div>`;
  }

  private hearButtons(ear: Settings): TemplateResult {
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
    return html`<div class="row hear" role="group" aria-label="What you hear">
      ${button('strategy', `Hear ${strategyLabelOf(ear)}`)} ${button('ace', 'Hear plain ACE', 'A')}
      ${button('unprocessed', 'Hear the input', 'U')}
    </div>`;
  }

  private stateInWords(): string {
    const { source, confirmed } = this.sound;
    if (!source) return 'Silent';
    if (!confirmed) return 'Starting…';
    return source.kind === 'microphone' ? 'The microphone is live' : 'Playing';
  }

  private start(choice: SourceChoice): void {
    // Noise that was added to a recording would come as a surprise over one's own voice.
    if (choice.kind === 'microphone' && this.choice.kind !== 'microphone')
      void this.chooseNoise({ ...this.noise, noise: undefined });
    this.choice = choice;
    this.plots.restart();
    void this.sound.start(
      choice.kind === 'microphone'
        ? { ...choice }
        : {
            kind: 'clip',
            load: () => clipOf(choice),
            loop: choice.kind === 'example' || choice.loop,
          },
    );
  }

  private async chooseNoise(choice: NoiseChoice): Promise<void> {
    const { noise } = choice;
    const isNew = noise !== this.noise.noise;
    this.noise = choice;
    this.noiseProblem = undefined;
    if (isNew) {
      const loading = noise && material().then(({ loadNoise }) => loadNoise(noise));
      const loop = await loading?.catch(
        (error: unknown) => void (this.noiseProblem = messageOf(error)),
      );
      if (this.noise.noise !== noise) return;
      if (!loop) this.noise = { ...this.noise, noise: undefined };
      this.noiseLoop = loop;
    }
    this.sound.setNoise(this.noiseLoop, this.noise.snrDb);
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    const heard = KEYS[event.key.toLowerCase()];
    if (heard && this.sound.source && isShortcut(event) && this.checkVisibility())
      this.sound.hear(this.sound.heard === heard ? 'strategy' : heard);
  };
}
