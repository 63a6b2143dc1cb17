// The sounds before the first trial. Neither passes through a condition.
import { dbToGain, rms, scaled } from '../../dsp/levels.ts';
import {
  HEADPHONE_TRIALS,
  headphoneResult,
  headphoneTrial,
  intervalAt,
} from '../../study/headphone-check.ts';
import type { Session } from '../../study/session.ts';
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

/** The headphone check, round by round. A round that is stopped is played afresh. */
export class HeadphoneRun extends Observable {
  stage: 'idle' | 'playing' | 'answering' = 'idle';
  /** The interval that is being played, from 0. */
  sounding: number | undefined;
  answered = 0;
  private right = 0;
  private target = 0;

  get result(): Session['headphoneCheck'] {
    return this.answered === HEADPHONE_TRIALS ? headphoneResult(this.right) : undefined;
  }

  async play(): Promise<void> {
    // Unseeded, so that a second try has other answers.
    const { ears, target } = headphoneTrial(crypto.getRandomValues(new Uint32Array(1))[0]);
    this.target = target;
    this.show('playing');
    try {
      const playback = await play([ears], STIMULUS_RATE_HZ);
      const timer = setInterval(
        () => this.show('playing', intervalAt(playback.positionSeconds)),
        FOLLOW_MS,
      );
      const ending = await playback.ended;
      clearInterval(timer);
      this.show(ending === 'finished' ? 'answering' : 'idle');
    } catch (error) {
      this.show('idle');
      throw error;
    }
  }

  answer(interval: number): void {
    this.answered++;
    this.right += Number(interval === this.target);
    this.show('idle');
  }

  restart(): void {
    this.answered = this.right = 0;
    this.show('idle');
  }

  private show(stage: HeadphoneRun['stage'], sounding?: number): void {
    this.stage = stage;
    this.sounding = sounding;
    this.changed();
  }
}
