// The sounds before the first trial. Neither passes through a condition.
import { dbToGain, rms, scaled } from '../../dsp/levels.ts';
import {
  headphoneExample,
  headphoneTrial,
  intervalAt,
  type HeadphoneTrial,
} from '../../study/headphone-check.ts';
import { STIMULUS_LEVEL_DB_FS, STIMULUS_RATE_HZ } from '../../study/stimulus.ts';
import { loadBundledAudio } from '../bundled-audio.ts';
import { Observable } from '../observable.ts';
import { play, type Playback } from '../play.ts';

const FOLLOW_MS = 80;

/** Steady noise at the level of every trial, for the ear or a meter. */
export async function playLevelNoise(): Promise<Playback> {
  const noise = await loadBundledAudio('noise-speech-shaped');
  return play([[scaled(noise, dbToGain(STIMULUS_LEVEL_DB_FS) / rms(noise))]], STIMULUS_RATE_HZ, {
    loop: true,
  });
}

/** The sounds of the headphone check. A round that is stopped is played afresh. */
export class HeadphoneRun extends Observable {
  stage: 'idle' | 'playing' | 'answering' = 'idle';
  /** The interval that is being played, from 0. */
  sounding: number | undefined;
  hasHeardExample = false;
  private target = 0;

  async playExample(): Promise<void> {
    const isHeard = await this.sound(headphoneExample());
    this.hasHeardExample ||= isHeard;
    this.show('idle');
  }

  async play(): Promise<void> {
    // Unseeded, so that a second try has other answers.
    const trial = headphoneTrial(crypto.getRandomValues(new Uint32Array(1))[0]);
    this.target = trial.target;
    this.show((await this.sound(trial)) ? 'answering' : 'idle');
  }

  /** Whether the answer is right. */
  answer(interval: number): boolean {
    this.show('idle');
    return interval === this.target;
  }

  /** Whether it was played to its end. */
  private async sound({ ears }: HeadphoneTrial): Promise<boolean> {
    this.show('playing');
    try {
      const playback = await play([ears], STIMULUS_RATE_HZ);
      const timer = setInterval(
        () => this.show('playing', intervalAt(playback.positionSeconds)),
        FOLLOW_MS,
      );
      const ending = await playback.ended;
      clearInterval(timer);
      return ending === 'finished';
    } catch (error) {
      this.show('idle');
      throw error;
    }
  }

  private show(stage: HeadphoneRun['stage'], sounding?: number): void {
    this.stage = stage;
    this.sounding = sounding;
    this.changed();
  }
}
