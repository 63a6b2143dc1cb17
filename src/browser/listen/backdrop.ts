import { CHOSEN_NOISE, DEFAULT_MASKER, playsChosenNoise, type Layout } from '../../scene/layout.ts';
import type { NoiseLoop } from '../../scene/live.ts';
import type { Backdrop } from '../live/live-graph.ts';
import type { LiveSound } from '../live/live-sound.ts';
import { appSettings } from '../shell/app-settings.ts';
import type { NoiseChoice } from '../shell/settings-query.ts';
import { follow } from '../state/follow.ts';
import { Job } from '../state/job.ts';

type SceneInputs = readonly [layout: Layout | undefined, noise: NoiseLoop | undefined];

/** The decoders are not needed until something is played. */
export function material(): Promise<typeof import('../live/live-material.ts')> {
  return import('../live/live-material.ts');
}

/** Where no masker plays the added noise, the first one takes it. */
function withChosenNoise(layout: Layout): Layout {
  if (playsChosenNoise(layout)) return layout;
  const [first = { ...DEFAULT_MASKER, place: layout.talker }, ...rest] = layout.maskers;
  return { ...layout, maskers: [{ ...first, sound: CHOSEN_NOISE }, ...rest] };
}

/** Loads the added noise and the scene that `appSettings` name, and gives them to Listen's sound. */
export class ListenBackdrop {
  /** The noise that is loaded, or loading. */
  private noise: NoiseChoice['noise'];
  private readonly noiseLoad = new Job(
    'Loading the noise',
    async (noise: NoiseChoice['noise']): Promise<NoiseLoop | undefined> =>
      noise && (await material()).loadNoise(noise),
  );
  private readonly sceneLoad = new Job(
    'Loading the maskers',
    async ([layout, noise]: SceneInputs): Promise<Omit<Backdrop, 'snrDb'>> =>
      layout ? { scene: await (await material()).loadScene(layout, noise) } : { noise },
  );

  constructor(private readonly sound: LiveSound) {
    follow(
      () => this.sceneInputs,
      (inputs) => void this.loadScene(inputs),
    );
    follow(
      () => appSettings.noise,
      ({ noise }) => void this.loadNoise(noise),
    );
  }

  get problems(): (string | undefined)[] {
    return [this.noiseLoad.problem, this.sceneLoad.problem];
  }

  get notice(): string | undefined {
    return this.noiseLoad.result?.value?.notice;
  }

  /** A new noise is also put in the scene, if there is one. */
  async choose(choice: NoiseChoice): Promise<void> {
    const isNew = choice.noise !== this.noise;
    const loading = this.loadNoise(choice.noise);
    appSettings.noise = choice;
    await loading;
    const { scene } = appSettings;
    if (isNew && scene && this.noise) appSettings.setScene(withChosenNoise(scene));
  }

  /** Loads the scene again, if that has failed. */
  retry(): void {
    if (this.sceneLoad.problem) void this.loadScene(this.sceneInputs);
  }

  private get sceneInputs(): SceneInputs {
    return [appSettings.scene, this.noiseLoad.result?.value];
  }

  private async loadNoise(noise: NoiseChoice['noise']): Promise<void> {
    if (noise !== this.noise) {
      this.noise = noise;
      await this.noiseLoad.run(noise);
      if (this.noiseLoad.problem) {
        this.noise = undefined;
        appSettings.noise = { ...appSettings.noise, noise: undefined };
      }
    }
    this.apply();
  }

  private async loadScene(inputs: SceneInputs): Promise<void> {
    await this.sceneLoad.run(inputs);
    this.apply();
  }

  /** Without its scene, the sound would not be what the page shows. */
  private apply(): void {
    const { result, problem } = this.sceneLoad;
    if (problem) this.sound.stop();
    if (result) this.sound.setBackdrop({ ...result.value, snrDb: appSettings.noise.snrDb });
  }
}
