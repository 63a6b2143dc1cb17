import type {
  IAudioContext,
  IAudioWorkletNode,
  IOfflineAudioContext,
} from 'standardized-audio-context';
import workletUrl from '../../../worklets/index.ts?worker&url';
import { InputError, messageOf } from '../../base/errors.ts';

export type StandardizedContext = IAudioContext | IOfflineAudioContext;
export type AnyContext = BaseAudioContext | StandardizedContext;
export type NodeFor<Context extends AnyContext> = Context extends StandardizedContext
  ? IAudioWorkletNode<Context>
  : AudioWorkletNode;

const loading = new WeakMap<AnyContext, Promise<void>>();

async function addModule(context: AnyContext): Promise<void> {
  try {
    if (!context.audioWorklet)
      throw new Error('this context has no AudioWorklet, which needs https or localhost');
    await context.audioWorklet.addModule(workletUrl);
  } catch (error) {
    loading.delete(context);
    throw new InputError(
      `The sound processor did not load (${messageOf(error)}). Check the connection, then try again.`,
    );
  }
}

/**
 * A node for one of the worklet's processors, with equally many channels in and out. A
 * standardized-audio-context context runs it on its own fallback where AudioWorklet is missing.
 */
export async function createWorkletNode<Context extends AnyContext>(
  context: Context,
  name: string,
  channels: number,
  options: AudioWorkletNodeOptions,
): Promise<NodeFor<Context>> {
  const loaded = loading.get(context) ?? Promise.resolve(context).then(addModule);
  loading.set(context, loaded);
  await loaded;
  const Node =
    context instanceof BaseAudioContext
      ? AudioWorkletNode
      : ((await import('standardized-audio-context'))
          .AudioWorkletNode as unknown as typeof AudioWorkletNode);
  const layout = {
    channelCount: channels,
    channelCountMode: 'explicit',
    outputChannelCount: [channels],
  } satisfies AudioWorkletNodeOptions;
  return new Node(context as BaseAudioContext, name, { ...layout, ...options }) as NodeFor<Context>;
}
