import { messageOf } from '../../dsp/errors.ts';
import type { AuditionRequest, Take } from '../../experiments/audition.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import { Observable } from '../observable.ts';
import { play, type Playback } from '../play.ts';
import { createTunePool } from './workers.ts';

/** A worker of its own, so that a click is answered while a sweep fills the others. */
const pool = createTunePool(1);

/** Renders the takes of a mixture and loops them in step, with one of them heard. */
export class TakePlayer extends Observable {
  /** Empty while they are being rendered. */
  takes: readonly Take[] = [];
  selected = 0;
  playback: Playback | undefined;
  problem: string | undefined;
  /** Counts requests, so that one that was overtaken or stopped makes no sound. */
  private turn = 0;

  async open(request: AuditionRequest, selected: number): Promise<void> {
    this.stop();
    const { turn } = this;
    Object.assign(this, { takes: [], selected, problem: undefined });
    this.changed();
    try {
      const takes = await pool.run((worker) => worker.audition(request));
      if (turn !== this.turn) return;
      this.takes = takes;
      await this.play();
    } catch (error) {
      this.problem = messageOf(error);
    }
    this.changed();
  }

  /** Switches in step if the sound is playing, and starts it if not. */
  async hear(selected: number): Promise<void> {
    this.selected = selected;
    if (this.playback) this.playback.select(selected);
    else await this.play().catch((error: unknown) => (this.problem = messageOf(error)));
    this.changed();
  }

  stop(): void {
    this.turn++;
    this.playback?.stop();
    this.playback = undefined;
  }

  private async play(): Promise<void> {
    const turn = ++this.turn;
    const sounds = this.takes.map(({ samples }) => [samples]);
    const playback = await play(sounds, PROCESSOR_RATE_HZ, { selected: this.selected, loop: true });
    if (turn !== this.turn) return playback.stop();
    this.playback = playback;
    void playback.ended.then(() => {
      if (this.playback === playback) this.playback = undefined;
      this.changed();
    });
  }
}
