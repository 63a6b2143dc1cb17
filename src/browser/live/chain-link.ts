import { Ears } from '../../chain/ears.ts';
import type { Configuration } from '../../chain/live/live-chain.ts';
import { loadResources, type Resources } from '../../chain/resources.ts';
import {
  parseSettings,
  resolveEars,
  type ChosenSettings,
  type SettingsInput,
} from '../../chain/settings/resolve.ts';
import { LIVE_SETTINGS, SETTINGS } from '../../chain/settings/table.ts';
import { carrierBankOf } from '../../implant/vocoder/carriers.ts';
import type { Command, Reply } from './worklet-protocol.ts';

/** Checks the settings, and does on this thread all the slow work that building their chains needs. */
export async function prepareConfiguration(
  rateHz: number,
  input: SettingsInput,
  given: Resources,
  alsoFor: readonly ChosenSettings[] = [],
): Promise<Configuration> {
  const settings = parseSettings(input);
  const implants = [settings, ...alsoFor]
    .flatMap((each) => resolveEars(each))
    .filter((ear) => ear.hearing === 'implant');
  const carriers = new Map(
    implants.map((ear) => carrierBankOf(ear, rateHz)).map((bank) => [bank.key, bank]),
  );
  return {
    settings,
    resources: { ...(await loadResources(settings, given)), carriers: [...carriers.values()] },
  };
}

/** Builds the ears here, which also proves that the audio thread will be able to. */
export function latencySamplesOf(rateHz: number, { settings, resources }: Configuration): number {
  const ears = new Ears(rateHz, settings, resources);
  ears.release();
  return ears.latencySamples;
}

/** The values for a node's parameters. A setting that is a word, such as `auto`, has none. */
export function parametersOf(settings: ChosenSettings): Record<string, number> {
  const values = LIVE_SETTINGS.map((name) => [name, settings[name] ?? SETTINGS[name].default]);
  return Object.fromEntries(values.filter(([, value]) => typeof value === 'number'));
}

export function setParameters(
  node: { readonly parameters: { get(name: string): { value: number } | undefined } },
  settings: ChosenSettings,
): void {
  for (const [name, value] of Object.entries(parametersOf(settings)))
    node.parameters.get(name)!.value = value;
}

/** Those of the typed arrays anywhere in `value`. */
function buffersIn(value: unknown): ArrayBuffer[] {
  const found = new Set([value]);
  for (const each of found) {
    if (ArrayBuffer.isView(each)) found.add(each.buffer);
    else if (each instanceof Object) for (const part of Object.values(each)) found.add(part);
  }
  return [...found].filter((each) => each instanceof ArrayBuffer);
}

/** The page's end of a chain processor's port. */
export class ChainLink {
  private queue: Promise<unknown> = Promise.resolve();
  private awaited: { resolve(): void; reject(error: Error): void } | undefined;
  private end: Error | undefined;

  constructor(
    private readonly port: MessagePort,
    onReply: (reply: Reply) => void,
  ) {
    port.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.type === 'configured') this.awaited?.resolve();
      if (data.type === 'fault') this.finish(data.message);
      onReply(data);
    };
  }

  send(command: Command): void {
    this.port.postMessage(command);
  }

  /** Resolves once the new settings are the ones heard. Changes take their turns. */
  configure(configuration: Configuration | Promise<Configuration>): Promise<void> {
    const turn = Promise.all([configuration, this.queue]).then(
      ([prepared]) =>
        new Promise<void>((resolve, reject) => {
          if (this.end) throw this.end;
          this.awaited = { resolve, reject };
          // The tables are copied here and handed over, or the audio thread would copy them.
          const command: Command = structuredClone({ type: 'configure', ...prepared });
          this.port.postMessage(command, buffersIn(command));
        }),
    );
    this.queue = Promise.allSettled([this.queue, turn]);
    return turn;
  }

  close(): void {
    this.send({ type: 'close' });
    this.port.onmessage = null;
    this.finish('The node is closed.');
  }

  private finish(reason: string): void {
    this.end = new Error(reason);
    this.awaited?.reject(this.end);
  }
}
