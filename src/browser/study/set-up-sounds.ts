// The sounds before the first trial. Neither passes through a condition.
import { dbToGain, rms, scaled } from '../../dsp/levels.ts';
import {
  headphoneExample,
  headphoneTrial,
  intervalAt,
  type HeadphoneTrial,
} from '../../study/headphone-check.ts';
import { STIMULUS_LEVEL_DB_FS, STIMULUS_RATE_HZ } from '../../study/stimulus.ts';
import { loadBundledAudio } from '../sound/bundled-audio.ts';
import type { Sounds } from '../sound/playback.ts';
import { Player } from '../sound/player.ts';
import { tracked } from '../state/tracked.ts';

const FOLLOW_MS = 80;

/** Steady noise at the level of every trial, for the ear or a meter. */
export async function levelNoise(): Promise<Sounds> {
  const noise = await loadBundledAudio('noise-speech-shaped');
  const samples = scaled(noise, dbToGain(STIMULUS_LEVEL_DB_FS) / rms(noise));
  return { sounds: [[samples]], rateHz: STIMULUS_RATE_HZ };
}

/** The sounds of the headphone check. A round that is stopped is played afresh. */
export class HeadphoneRun {
  readonly player = new Player();
  /** The interval that is being played, from 0. */
  @tracked sounding: number | undefined;
  @tracked hasHeardExample = false;
  /** The right answer, once a round has been heard to its end. */
  @tracked private target: number | undefined;

  get stage(): 'idle' | 'playing' | 'answering' {
    if (this.player.heard !== undefined) return 'playing';
    return this.target === undefined ? 'idle' : 'answering';
  }

  async playExample(): Promise<void> {
    if (await this.sound(headphoneExample())) this.hasHeardExample = true;
  }

  async play(): Promise<void> {
    // Unseeded, so that a second try has other answers.
    const trial = headphoneTrial(crypto.getRandomValues(new Uint32Array(1))[0]);
    if (await this.sound(trial)) this.target = trial.target;
  }

  /** Whether the answer is right. */
  answer(interval: number): boolean {
    const isRight = interval === this.target;
    this.target = undefined;
    return isRight;
  }

  /** Whether it was played to its end. */
  private async sound({ ears }: HeadphoneTrial): Promise<boolean> {
    const timer = setInterval(() => {
      const seconds = this.player.positionSeconds;
      this.sounding = seconds === undefined ? undefined : intervalAt(seconds);
    }, FOLLOW_MS);
    const isWhole = await this.player.play(() => ({ sounds: [ears], rateHz: STIMULUS_RATE_HZ }));
    clearInterval(timer);
    this.sounding = undefined;
    return isWhole;
  }
}
