import type {
  IAudioContext,
  IAudioWorkletNode,
  IOfflineAudioContext,
} from 'standardized-audio-context';
import workletUrl from '../../../worklets/index.ts?worker&url';
import { InputError, messageOf } from '../../base/errors.ts';
import { hasEnding, partsOfId, STRATEGY_ENDINGS, type OwnFile } from '../../base/own-files.ts';
import { settingFilesOf } from '../../chain/settings/files.ts';
import type { SettingsInput } from '../../chain/settings/resolve.ts';
import { StrategyFault } from '../../strategies/own/guard.ts';
import { ADD_STRATEGY } from './worklet-protocol.ts';

export type StandardizedContext = IAudioContext | IOfflineAudioContext;
export type AnyContext = BaseAudioContext | StandardizedContext;
export type NodeFor<Context extends AnyContext> = Context extends StandardizedContext
  ? IAudioWorkletNode<Context>
  : AudioWorkletNode;

/** The modules that each context has been given, by a key of each. */
const loading = new WeakMap<AnyContext, Map<string, Promise<void>>>();

async function addModule(context: AnyContext, url: string): Promise<void> {
  if (!context.audioWorklet)
    throw new Error('this context has no AudioWorklet, which needs https or localhost');
  await context.audioWorklet.addModule(url);
}

/** A failure is forgotten, so that the next call tries again. */
function once(context: AnyContext, key: string, load: () => Promise<void>): Promise<void> {
  const modules = loading.get(context) ?? new Map<string, Promise<void>>();
  loading.set(context, modules);
  if (!modules.has(key)) {
    const forget = (error: unknown): never => {
      modules.delete(key);
      throw error;
    };
    modules.set(key, load().catch(forget));
  }
  return modules.get(key)!;
}

function addProcessors(context: AnyContext): Promise<void> {
  return once(context, workletUrl, () => addModule(context, workletUrl)).catch((error: unknown) => {
    throw new InputError(
      `The sound processor did not load (${messageOf(error)}). Check the connection, then try again.`,
    );
  });
}

async function addStrategy(context: AnyContext, file: OwnFile): Promise<void> {
  const { moduleTextOf } = await import('../../formats/own-file.ts');
  const urlOf = (text: string): string =>
    URL.createObjectURL(new Blob([text], { type: 'text/javascript' }));
  const source = urlOf(moduleTextOf(file));
  const handover = urlOf(
    `import definition from '${source}';\nglobalThis.${ADD_STRATEGY}(${JSON.stringify(file.id)}, definition);`,
  );
  try {
    await addProcessors(context);
    await addModule(context, handover);
  } catch (error) {
    throw new StrategyFault(partsOfId(file.id).name, error);
  } finally {
    for (const url of [source, handover]) URL.revokeObjectURL(url);
  }
}

/** Gives the audio thread the user's strategies that the settings name. Call it before it gets the settings. */
export async function addStrategies(context: AnyContext, settings: SettingsInput): Promise<void> {
  for (const file of settingFilesOf(settings).filter(({ id }) => hasEnding(id, STRATEGY_ENDINGS)))
    await once(context, file.id, () => addStrategy(context, file));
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
  await addProcessors(context);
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
