import type { IAudioContext, IAudioNode } from 'standardized-audio-context';
import { joined, peak } from '../../dsp/levels.ts';
import { createWorkletNode } from '../live/worklet-node.ts';
import { RECORDER_PROCESSOR, type RecordedChunk } from '../live/worklet-protocol.ts';
import { audioOutput } from './audio-output.ts';
import { openMicrophone } from './microphone.ts';

export interface RecordedAudio {
  readonly channels: Float32Array[];
  readonly rateHz: number;
}

export interface Recording<Result = RecordedAudio> {
  readonly seconds: number;
  /** The largest sample of the last fifth of a second or so, for a meter. */
  readonly recentPeak: number;
  /** Resolves with all that was recorded, once it is stopped or reaches its longest. */
  readonly result: Promise<Result>;
  stop(): void;
}

/** Records what a node puts out, sample for sample. */
export async function record(
  source: IAudioNode<IAudioContext>,
  channels: number,
  mostSeconds: number,
): Promise<Recording> {
  const { context } = source;
  const node = await createWorkletNode(context, RECORDER_PROCESSOR, channels, {
    processorOptions: { channels },
  });
  // Its output is silent, but a browser may skip a node that leads nowhere.
  source.connect(node).connect(context.destination);
  const pieces = Array.from({ length: channels }, (): Float32Array[] => []);
  const stop = (): void => node.port.postMessage('stop');
  let length = 0;
  const result = new Promise<RecordedAudio>((resolve) => {
    node.port.onmessage = ({ data }: MessageEvent<RecordedChunk>) => {
      const count = Math.min(data.count, Math.round(mostSeconds * context.sampleRate) - length);
      data.channels.forEach((samples, channel) => pieces[channel].push(samples.subarray(0, count)));
      length += count;
      if (count < data.count) stop();
      if (!data.isLast) return;
      node.port.onmessage = null;
      node.disconnect();
      resolve({
        channels: pieces.map((channel) => joined(channel.splice(0))),
        rateHz: context.sampleRate,
      });
    };
  });
  return {
    get seconds() {
      return length / context.sampleRate;
    },
    get recentPeak() {
      return peak(pieces[0].at(-1) ?? []);
    },
    result,
    stop,
  };
}

/**
 * Records the microphone, in mono and with nothing played. Its result is undefined if the stop
 * key, another sound or `signal` cuts it short, and it rejects if the microphone is lost.
 */
export async function recordMicrophone(
  mostSeconds: number,
  signal: AbortSignal,
): Promise<Recording<RecordedAudio | undefined>> {
  const voice = await audioOutput.open({ signal });
  try {
    const recording = await record((await openMicrophone(voice)).node, 1, mostSeconds);
    void voice.silent.then(() => recording.stop());
    const result = Promise.race([recording.result, voice.stopped]).then((audio) => {
      voice.stop();
      if (voice.fault) throw voice.fault;
      return audio;
    });
    return Object.assign(Object.create(recording) as Recording, { result });
  } catch (error) {
    voice.stop();
    throw error;
  }
}
