import { messageOf } from '../../dsp/errors.ts';
import type { ChosenSettings } from '../../implant/settings/resolve.ts';
import { resourcesFor } from '../dictionaries/store.ts';
import { Observable } from '../observable.ts';
import { play, type Playback } from '../play.ts';
import type { Preview } from './preview.ts';
import { problemOf, type Source } from './source.ts';
import { createFilesPool } from './workers.ts';

const SOUNDS = ['result', 'original'] as const;
export type SoundName = (typeof SOUNDS)[number];

/** One recording under one condition, to be seen, and heard in step with its original. */
export class Inspection extends Observable {
  preview: Preview | undefined;
  isRendering = false;
  problem: string | undefined;
  heard: SoundName | undefined;
  private playback: Playback | undefined;
  /** A worker of its own, so that a click is answered while a batch fills the others. */
  private readonly pool = createFilesPool(1);
  private source: Source | undefined;
  /** These count requests, so that one that was overtaken has no effect. */
  private openings = 0;
  private playings = 0;

  get positionSeconds(): number | undefined {
    return this.playback?.positionSeconds;
  }

  /** If only the settings change, a sound that is playing goes on from where it is. */
  async open(source: Source, settings: ChosenSettings): Promise<void> {
    const opening = ++this.openings;
    if (this.isRendering) this.pool.cancel();
    if (source !== this.source) this.stop();
    Object.assign(this, { source, isRendering: true, problem: undefined });
    this.changed();
    const outcome = await resourcesFor(settings)
      .then((resources) =>
        this.pool.run((worker) => worker.preview({ source, settings, resources })),
      )
      .catch((error: unknown) => problemOf(error, source.path));
    if (opening !== this.openings) return;
    this.isRendering = false;
    if (typeof outcome === 'string') {
      Object.assign(this, { preview: undefined, problem: outcome });
      return this.stop();
    }
    this.preview = outcome;
    if (this.heard) await this.start(this.positionSeconds);
    this.changed();
  }

  /** Switches in step if the other is playing. */
  async hear(sound: SoundName): Promise<void> {
    this.heard = sound;
    this.changed();
    if (this.playback) this.playback.select(SOUNDS.indexOf(sound));
    else await this.start();
  }

  stop(): void {
    this.playings++;
    this.playback?.stop();
    this.playback = this.heard = undefined;
    this.changed();
  }

  private async start(fromSeconds = 0): Promise<void> {
    const playing = ++this.playings;
    const { preview, heard } = this;
    if (!preview || !heard) return this.stop();
    try {
      const sounds = SOUNDS.map((name) => preview[name]);
      const playback = await play(sounds, preview.rateHz, {
        selected: SOUNDS.indexOf(heard),
        fromSeconds,
      });
      if (playing !== this.playings) return playback.stop();
      this.playback = playback;
      void playback.ended.then(() => playing === this.playings && this.stop());
      this.changed();
    } catch (error) {
      this.problem = messageOf(error);
      this.stop();
    }
  }
}
