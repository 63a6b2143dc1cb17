import { batch, computed, effect } from '@preact/signals-core';
import { InputError } from '../../base/errors.ts';
import { loadResources } from '../../chain/resources.ts';
import { MUSIC } from '../../formats/bundled/catalogue.ts';
import type { LiveClip } from '../../scene/live.ts';
import { loadClip, loadScene, loadSentences, loadTalker } from '../live/live-material.ts';
import { LiveSound } from '../live/live-sound.ts';
import { router } from '../shell/router.ts';
import { audioOutput } from '../sound/audio-output.ts';
import { follow } from '../state/follow.ts';
import { Job } from '../state/job.ts';
import { MEMBRANE_SETTINGS, PLACES, settingsOf, type Choices } from './choices.ts';
import { stateFromQuery, stateToQuery, type ExploreState } from './link.ts';
import { TOUR, TOUR_SENTENCE, type TourStep } from './tour.ts';

const CLIPS = {
  woman: () => loadTalker('allison', TOUR_SENTENCE),
  man: () => loadTalker('librivox'),
  music: () => loadClip(MUSIC),
  sentence: () => loadSentences([TOUR_SENTENCE]),
};

export type Pending = 'place' | 'sound' | 'microphone' | 'reduction';

/** The cause is left out, since it names a file. */
function loaded<Value>(what: string, loading: Promise<Value>): Promise<Value> {
  return loading.catch(() => {
    throw new InputError(
      `The ${what} did not load. Check the connection, and press Play to try again. If that does not help, reload the page.`,
    );
  });
}

/** The Explore page's sound and tour. They follow its link, which holds all that is chosen. */
export class Explorer {
  readonly sound = new LiveSound((settings) => loaded('noise reduction', loadResources(settings)));
  private readonly linked = computed(() => stateFromQuery(router.exploreQuery));
  private readonly placeLoad = new Job('Loading the place', async (place: Choices['place']) => {
    const { layout, snrDb } = PLACES[place];
    return { scene: layout && (await loaded(place, loadScene(layout, undefined))), snrDb };
  });
  private placing: Promise<void> | undefined;

  constructor() {
    const { sound } = this;
    // The picture would not show another page's sound, nor could another page control this one's.
    follow(
      () => router.page === 'explore',
      (isShown) => (isShown ? audioOutput.stopAll() : sound.stop()),
    );
    follow(
      () => settingsOf(this.choices),
      (settings) => sound.setSettings(settings),
    );
    effect(() => {
      // On the way back to an implant, the input is heard until the implant's chain is ready.
      const isNormal = this.choices.hearing === 'normal' || sound.confirmed === MEMBRANE_SETTINGS;
      const heard = isNormal ? 'unprocessed' : 'strategy';
      if (sound.heard !== heard) sound.hear(heard);
    });
    follow(
      () => this.choices.place,
      () => void (this.placing = this.arrange()),
    );
    // A link never opens the microphone.
    follow(
      () => this.source,
      (source) => void (sound.source && (source === 'microphone' ? sound.stop() : this.start())),
    );
    follow(
      () => sound.confirmed && !this.pending && this.state.tour,
      (tour) => {
        if (!tour) return undefined;
        const next = (): void => (tour < TOUR.length ? this.goTo(tour + 1) : sound.stop());
        const timer = setTimeout(next, 1000 * TOUR[tour - 1].seconds);
        return () => clearTimeout(timer);
      },
    );
  }

  get state(): ReturnType<typeof stateFromQuery> {
    return this.linked.value;
  }

  get step(): TourStep | undefined {
    const { tour } = this.state;
    return tour === undefined ? undefined : TOUR[tour - 1];
  }

  /** The ones that are heard. */
  get choices(): Choices {
    return (this.step ?? this.state).choices;
  }

  /** What has been chosen, and cannot be heard yet. */
  get pending(): Pending | undefined {
    const { source, confirmed, isArranging } = this.sound;
    if (this.choices.place !== 'quiet' && (this.placeLoad.isBusy || isArranging)) return 'place';
    if (!source) return undefined;
    if (!confirmed) return source.kind === 'clip' ? 'sound' : 'microphone';
    const isNeural = settingsOf(this.choices).strategy === 'neural';
    return isNeural && confirmed.strategy !== 'neural' ? 'reduction' : undefined;
  }

  get problems(): (string | undefined)[] {
    return [this.sound.problem, this.placeLoad.problem];
  }

  /** Ends any tour, and goes on from the choices of its step. */
  choose(changes: Partial<Choices>): void {
    this.link({ choices: { ...this.choices, ...changes }, tour: undefined });
  }

  /** Plays a step of the tour, counted from 1. In quiet its sound starts anew, so that steps compare the same passage. */
  goTo(tour: number): void {
    if (TOUR[tour - 1].choices.place === 'quiet') this.sound.stop();
    this.link({ ...this.state, tour });
    this.play();
  }

  leaveTour(): void {
    batch(() => {
      this.sound.stop();
      this.link({ ...this.state, tour: undefined });
    });
  }

  /** For the microphone, ask about headphones first. */
  play(): void {
    if (!this.sound.source) void this.start();
  }

  private get source(): keyof typeof CLIPS | 'microphone' {
    return this.step?.sentence ? 'sentence' : this.choices.sound;
  }

  private link(state: ExploreState): void {
    router.exploreQuery = stateToQuery(state);
  }

  private start(): Promise<void> {
    const { source } = this;
    if (this.placeLoad.problem) this.placing = this.arrange();
    if (source === 'microphone') return this.sound.start({ kind: source });
    const load = async (): Promise<LiveClip> =>
      (await Promise.all([loaded('sound', CLIPS[source]()), this.placing]))[0];
    return this.sound.start({ kind: 'clip', load, loop: true });
  }

  /** Without its place, the sound would not be what the page shows. */
  private async arrange(): Promise<void> {
    const done = await this.placeLoad.run(this.choices.place);
    if (done) this.sound.setBackdrop(done.value);
    if (this.placeLoad.problem) this.sound.stop();
  }
}
