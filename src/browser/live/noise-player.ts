import type {
  IAudioBufferSourceNode,
  IAudioContext,
  IAudioNode,
  IGainNode,
} from 'standardized-audio-context';
import { dbToGain } from '../../dsp/levels.ts';
import type { NoiseLoop } from '../../scene/live.ts';
import { gainNodeOf } from '../sound/gain.ts';
import { bufferSourceOf } from '../sound/playback.ts';
import { fade, FADED_SECONDS } from './fade.ts';

/** Chosen: added noise follows the talker's level too slowly to be heard pumping. */
const GLIDE_SECONDS = 0.15;

/** Loops one noise at a time into `sink`. Each is silent until its level is set. */
export class NoisePlayer {
  private playing:
    | {
        readonly loop: NoiseLoop;
        readonly isStereo: boolean;
        readonly source: IAudioBufferSourceNode<IAudioContext>;
        readonly fader: IGainNode<IAudioContext>;
      }
    | undefined;

  /** `phase`, from 0 to 1, is where in its loop the noise would have been at the context's start. */
  constructor(
    private readonly sink: IAudioNode<IAudioContext>,
    private readonly phase?: number,
  ) {}

  play(loop: NoiseLoop | undefined, wantsStereo = false): void {
    const isStereo = wantsStereo && loop?.stereo !== undefined;
    const { context } = this.sink;
    if (this.playing) {
      const { source, fader, ...playing } = this.playing;
      if (playing.loop === loop && playing.isStereo === isStereo) return;
      fade(fader, 0);
      source.onended = () => fader.disconnect();
      source.stop(context.currentTime + FADED_SECONDS);
      this.playing = undefined;
    }
    if (!loop) return;
    const source = bufferSourceOf(context, isStereo ? loop.stereo! : [loop.samples], loop.rateHz);
    const fader = gainNodeOf(context, 0);
    const { duration } = source.buffer!;
    source.loop = true;
    source.connect(fader).connect(this.sink);
    source.start(
      0,
      this.phase === undefined ? 0 : (this.phase * duration + context.currentTime) % duration,
    );
    this.playing = { loop, isStereo, source, fader };
  }

  setLevel(levelDbFs: number): void {
    if (this.playing) fade(this.playing.fader, dbToGain(levelDbFs), GLIDE_SECONDS);
  }
}
