import type { IAudioBufferSourceNode, IAudioContext, IGainNode } from 'standardized-audio-context';
import { checkFinite, joined, peak, scaled } from '../../dsp/levels.ts';
import { resample } from '../../dsp/resampler.ts';
import type { Voice } from './audio-output.ts';
import { gainNodeOf, glide } from './gain.ts';

/** One array a channel: one for both ears, or the left and the right. */
export type Sound = readonly Float32Array[];

export interface Sounds {
  readonly sounds: readonly Sound[];
  readonly rateHz: number;
}

export interface Playback {
  readonly positionSeconds: number;
  /** Resolves with whether it was heard to its end. */
  readonly ended: Promise<boolean>;
  /** Switches to another of the sounds, in step and without a click. */
  select(index: number): void;
}

export interface PlayOptions {
  readonly selected?: number;
  readonly loop?: boolean;
  readonly fromSeconds?: number;
  /** Switches through a moment of silence, as a blind test must: a cross-fade between equal sounds cannot be heard. */
  readonly dips?: boolean;
}

const FADE_IN_SECONDS = 0.02;
/** ITU-R BS.1534's raised cosine, out and then in. It is drawn as straight lines, which no timing can make overlap. */
const DIP = { seconds: 0.005, lines: 8 };
/** Chosen: far enough ahead that the audio thread has not passed it. */
const DIP_LEAD_SECONDS = 0.03;

function halfDip({ gain }: IGainNode<IAudioContext>, startTime: number, from: 0 | 1): void {
  gain.setValueAtTime(from, startTime);
  for (let line = 1; line <= DIP.lines; line++) {
    const share = line / DIP.lines;
    const risen = Math.sin((Math.PI * share) / 2) ** 2;
    gain.linearRampToValueAtTime(Math.abs(from - risen), startTime + share * DIP.seconds);
  }
}

/** Each switch waits for the one before it to end. */
function dipperOf(faders: readonly IGainNode<IAudioContext>[], first: number): Playback['select'] {
  let [heard, freeTime] = [first, 0];
  return (chosen) => {
    const time = Math.max(freeTime, faders[0].context.currentTime + DIP_LEAD_SECONDS);
    halfDip(faders[heard], time, 1);
    halfDip(faders[chosen], time + DIP.seconds, 0);
    [heard, freeTime] = [chosen, time + 2 * DIP.seconds];
  };
}

/** A source node that holds the sound at the context's rate: the browser's own resampling is coarse. */
export function bufferSourceOf(
  context: IAudioContext,
  sound: Sound,
  rateHz: number,
): IAudioBufferSourceNode<IAudioContext> {
  const channels = sound.map((samples) => resample(samples, rateHz, context.sampleRate));
  const buffer = context.createBuffer(
    channels.length,
    Math.max(1, channels[0].length),
    context.sampleRate,
  );
  channels.forEach((samples, channel) => buffer.getChannelData(channel).set(samples));
  const source = context.createBufferSource();
  source.buffer = buffer;
  return source;
}

/** Plays one of several sounds that run in step. If one would pass full scale, all are turned down together. */
export function startPlayback(
  voice: Voice,
  { sounds, rateHz }: Sounds,
  { selected = 0, loop = false, fromSeconds = 0, dips = false }: PlayOptions,
): Playback {
  for (const samples of sounds.flat()) checkFinite(samples, 'The sound');
  const headroom = 1 / Math.max(1, ...sounds.flat().map(peak));
  const { context } = voice;
  const length = Math.max(...sounds.map((sound) => sound[0].length));
  const tracks = sounds.map((sound, index) => {
    const channels = sound.map((samples) => {
      const lowered = headroom < 1 ? scaled(samples, headroom) : samples;
      // Loops stay in step only if they are equally long.
      return samples.length < length
        ? joined([lowered, new Float32Array(length - samples.length)])
        : lowered;
    });
    const source = bufferSourceOf(context, channels, rateHz);
    const fader = gainNodeOf(context, index === selected ? 1 : 0);
    source.loop = loop;
    source.connect(fader).connect(voice.input);
    return { source, fader };
  });

  // The fade is over before the first sample, unless the sound is joined in the middle.
  const startTime = context.currentTime + (fromSeconds > 0 ? 0 : 2 * FADE_IN_SECONDS);
  voice.fadeIn(FADE_IN_SECONDS);
  for (const { source } of tracks) source.start(startTime, fromSeconds);
  void voice.silent.then(() => tracks.forEach(({ source }) => source.stop()));

  const seconds = length / rateHz;
  const finished = Promise.all(
    tracks.map(({ source }) => new Promise((resolve) => (source.onended = resolve))),
  );
  const faders = tracks.map(({ fader }) => fader);
  return {
    get positionSeconds() {
      const position = fromSeconds + Math.max(0, context.currentTime - startTime);
      return loop ? position % seconds : Math.min(position, seconds);
    },
    ended: Promise.race([finished, voice.stopped]).then(Boolean),
    select: dips
      ? dipperOf(faders, selected)
      : (chosen) => faders.forEach((fader, index) => glide(fader, index === chosen ? 1 : 0)),
  };
}
