import { html, nothing, type TemplateResult } from 'lit';
import { customElement, queryAll, state } from 'lit/decorators.js';
import { OPTIONS, type ChoiceName, type Choices } from '../../src/browser/explore/choices.ts';
import { Explorer } from '../../src/browser/explore/explorer.ts';
import { TOUR, TOUR_SENTENCE } from '../../src/browser/explore/tour.ts';
import type { Readings } from '../../src/chain/live/readings.ts';
import { PRESET_CAVEAT } from '../../src/chain/presets.ts';
import { SIDES, type Side } from '../../src/chain/settings/resolve.ts';
import { SENTENCES } from '../../src/formats/bundled/catalogue.ts';
import { Component } from '../shared/component.ts';
import { askForHeadphones } from '../shared/dialogs.ts';
import { choiceButtons } from '../shared/fields.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { drawReadings } from '../shared/reading-loop.ts';
import './cochlea-view.ts';
import type { CochleaView, Hearing } from './cochlea-view.ts';
import { PICTOGRAMS } from './pictograms.ts';
import { exploreStyles } from './styles.ts';
import { captionOf, optionWordsOf, pendingWordsOf, TITLES } from './words.ts';

const OF_THE_IMPLANT: readonly ChoiceName[] = ['channels', 'ears', 'reduction'];
const SENTENCE_TEXT = SENTENCES.find(({ id }) => id === TOUR_SENTENCE)!.text;

function hearingOf({ hearing, ears, channels }: Choices, side: Side): Hearing {
  if (hearing === 'normal') return hearing;
  return side === 'left' && ears === 1 ? 'none' : channels;
}

/** For families and classes: two cochleae that light up with the sound, a few large controls, and a tour. */
@customElement('explore-page')
export class ExplorePage extends Component {
  static override styles = exploreStyles;

  private readonly explorer = new Explorer();
  @state() private topic: ChoiceName = 'hearing';
  @queryAll('cochlea-view') private cochleae!: NodeListOf<CochleaView>;

  constructor() {
    super();
    drawReadings(this, this.explorer.sound, (readings) => this.light(readings));
  }

  override render(): TemplateResult {
    const { explorer } = this;
    const { choices, sound, pending } = explorer;
    const { tour, unknown } = explorer.state;
    const ignored = `Part of this link was not understood, and was left out: ${unknown.join(', ')}`;
    return html`<section class="card stage" aria-labelledby="title">
        <h1 id="title">Explore a cochlear implant</h1>
        <div class="cochleae">
          ${SIDES.map((side) => html`<cochlea-view side=${side} .hearing=${hearingOf(choices, side)}></cochlea-view>`)}
          <div class="over">
            <div role="status">
              ${pending ? html`<p class="pending">${pendingWordsOf(pending, choices)}</p>` : nothing}
            </div>
            <message-box .text=${explorer.problems}></message-box>
          </div>
        </div>
        <message-box
          kind="warning"
          .text=${[sound.notice, unknown.length > 0 ? ignored : undefined]}
        ></message-box>
        <div class="caption" role="status">${this.caption()}</div>
        <div class="row transport">
          ${tour ? html`<button ?disabled=${tour === 1} @click=${() => explorer.goTo(tour - 1)}>Previous</button>` : nothing}
          ${this.playButton()}
          ${tour ? html`<button @click=${() => explorer.goTo((tour % TOUR.length) + 1)}>${tour < TOUR.length ? 'Next' : 'Replay'}</button>` : nothing}
          <button @click=${() => (tour ? explorer.leaveTour() : explorer.goTo(1))}>
            ${tour ? 'Leave the tour' : 'Take the 2-minute tour'}
          </button>
        </div>
        <p class="caveat">${PRESET_CAVEAT}</p>
      </section>
      <section class="card controls" aria-label="Choices">
        ${(Object.keys(OPTIONS) as ChoiceName[]).map((name) => this.group(name))}
      </section>`;
  }

  override updated(): void {
    if (!this.explorer.sound.confirmed) this.light(undefined);
  }

  private caption(): TemplateResult {
    const { step, choices, state } = this.explorer;
    if (!step) return html`<p>${captionOf(choices, this.topic)}</p>`;
    return html`<p><b class="count">${state.tour} of ${TOUR.length}</b> ${step.caption}</p>
      ${step.sentence === 'shown' ? html`<p class="sentence">“${SENTENCE_TEXT}.”</p>` : nothing}`;
  }

  private playButton(): TemplateResult {
    const { sound, step } = this.explorer;
    const halt = step ? [ICONS.pause, 'Pause'] : [ICONS.stop, 'Stop'];
    const [icon, words] = sound.source ? halt : [ICONS.play, 'Play'];
    return html`<button class="primary" @click=${() => this.togglePlay()}>${icon}${words}</button>`;
  }

  private group(name: ChoiceName): TemplateResult {
    const { choices } = this.explorer;
    const options = OPTIONS[name].map(
      (value) => [value, html`${PICTOGRAMS[value]}${optionWordsOf(name, value).label}`] as const,
    );
    const isResting = choices.hearing === 'normal' && OF_THE_IMPLANT.includes(name);
    return html`<div class="group ${name} ${isResting ? 'resting' : ''}">
      <h2>${TITLES[name]}</h2>
      ${choiceButtons(TITLES[name], options, choices[name], (value) => this.choose(name, value))}
    </div>`;
  }

  /** A sound plays when it is chosen, and a choice about the implant puts the implant back. */
  private async choose(name: ChoiceName, value: Choices[ChoiceName]): Promise<void> {
    if (value === 'microphone' && !(await askForHeadphones(this))) return;
    this.topic = name;
    this.explorer.choose({
      ...(OF_THE_IMPLANT.includes(name) && { hearing: 'implant' }),
      [name]: value,
    });
    if (name === 'sound') this.explorer.play();
  }

  private async togglePlay(): Promise<void> {
    const { explorer } = this;
    if (explorer.sound.source) explorer.sound.stop();
    else if (explorer.choices.sound !== 'microphone' || (await askForHeadphones(this)))
      explorer.play();
  }

  private light(readings: Readings | undefined): void {
    this.cochleae.forEach((cochlea, ear) => cochlea.show(readings?.ears[ear]?.strategy.levels));
  }
}
