import type { IAudioContext, IAudioNode } from 'standardized-audio-context';
import { InputError, messageOf } from '../../base/errors.ts';
import { tracked } from '../state/tracked.ts';
import { declareAudioSession } from './audio-context.ts';
import type { Voice } from './audio-output.ts';

/** The browser's voice processing, which would reshape the very envelopes under study. */
const PROCESSING = {
  echoCancellation: 'echo cancellation',
  noiseSuppression: 'noise suppression',
  autoGainControl: 'automatic gain',
} as const;

const REMEDIES: Readonly<Record<string, string>> = {
  NotAllowedError:
    'The microphone is blocked. Allow it in the site settings beside the address bar, then try again.',
  NotFoundError: 'No microphone was found. Plug one in, then try again.',
  OverconstrainedError: 'That microphone is no longer there. Plug it in, or choose another.',
  NotReadableError:
    'The microphone could not be opened. Close other programs that use it, then try again.',
};

/** It is not reopened unasked: the headphones may have gone with it. */
const LOSSES = {
  ended: 'The microphone was disconnected. Plug it in, then start it again.',
  mute: 'The microphone was muted, or another program took it. Unmute it, then start it again.',
};

class MicrophoneChoice {
  /** Undefined leaves it to the system. */
  @tracked deviceId: string | undefined;
  @tracked gainDb = 0;
}

/** The microphone that every page uses. */
export const microphoneChoice = new MicrophoneChoice();

export interface Microphone {
  readonly node: IAudioNode<IAudioContext>;
  /** Set if the browser would not turn its own processing off. */
  readonly notice: string | undefined;
}

export interface MicrophoneName {
  readonly id: string;
  readonly label: string;
}

/** A system may hide an unplugged microphone by switching to another, which is often beside a loudspeaker. */
async function stopOnUnplugging(voice: Voice, deviceId: string | undefined): Promise<void> {
  const candidates = (await listMicrophones()).filter(({ id }) => !deviceId || id === deviceId);
  const check = async (): Promise<void> => {
    const ids = (await listMicrophones()).map(({ id }) => id);
    if (candidates.some(({ id }) => !ids.includes(id))) voice.stop(new InputError(LOSSES.ended));
  };
  navigator.mediaDevices.addEventListener('devicechange', check, { signal: voice.signal });
}

/** It closes with the voice, and stops the voice with a fault if it is unplugged or muted. */
export async function openMicrophone(voice: Voice): Promise<Microphone> {
  // Browsers leave this out of a page that came over plain http.
  if (!navigator.mediaDevices) {
    throw new InputError(
      'Browsers allow the microphone only over https or on localhost. Open the page that way to use the microphone. Examples and files play without it.',
    );
  }
  declareAudioSession('play-and-record');
  const { deviceId } = microphoneChoice;
  const off = Object.fromEntries(Object.keys(PROCESSING).map((name) => [name, false]));
  const stream = await navigator.mediaDevices
    .getUserMedia({ audio: { ...off, ...(deviceId && { deviceId: { exact: deviceId } }) } })
    .catch((error: unknown) => {
      throw new InputError(
        REMEDIES[(error as Error).name] ??
          `The microphone could not be opened (${messageOf(error)}). Try another one, or another browser.`,
      );
    });
  const [track] = stream.getAudioTracks();
  void voice.silent.then(() => track.stop());
  for (const [event, message] of Object.entries(LOSSES))
    track.addEventListener(event, () => voice.stop(new InputError(message)));
  void stopOnUnplugging(voice, deviceId);
  const actual = track.getSettings();
  const stillOn = Object.entries(PROCESSING).flatMap(([name, words]) =>
    actual[name as keyof typeof PROCESSING] ? [words] : [],
  );
  const notice =
    stillOn.length > 0
      ? `This browser keeps its ${stillOn.join(' and ')} on, which changes the sound. For measurements, use another browser or microphone.`
      : undefined;
  return { node: voice.context.createMediaStreamSource(stream), notice };
}

/** The microphones that the page may name: none until one has been allowed. */
export async function listMicrophones(): Promise<MicrophoneName[]> {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return devices
    .filter(({ kind, label }) => kind === 'audioinput' && label !== '')
    .map(({ deviceId, label }) => ({ id: deviceId, label }));
}
