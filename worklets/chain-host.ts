import { messageOf } from '../src/base/errors.ts';
import { atOnce, type Steps } from '../src/base/steps.ts';
import type { ChainOptions, Command, Reply } from '../src/browser/live/worklet-protocol.ts';
import { Changeover } from '../src/chain/live/changeover.ts';
import {
  blocksOf,
  silence,
  type Configuration,
  type LiveChain,
} from '../src/chain/live/live-chain.ts';
import { LIVE_SETTINGS, SETTINGS } from '../src/chain/settings/table.ts';
import type { NumberRange } from '../src/implant/setting-spec.ts';
import { checkStrategiesAdded } from './own-strategies.ts';

export const CHAIN_PARAMETERS = LIVE_SETTINGS.map((name) => {
  const { min, max } = SETTINGS[name].form as NumberRange;
  return { name, minValue: min, maxValue: max, defaultValue: min, automationRate: 'k-rate' };
});

const CONFIGURED: Reply = { type: 'configured' };

/**
 * What the simulator's and the monitor's processors share: building the chain, changing it, and
 * falling silent on a fault. Everything here runs on the audio thread, `obey` between quanta.
 */
export class ChainHost<Chain extends LiveChain> {
  /** Counts the completed changes of settings. */
  revision = 0;
  private changeover: Changeover<Chain> | undefined;
  private configuration: Configuration;
  private readonly controls = new Float32Array(LIVE_SETTINGS.length);
  private noInput: readonly Float32Array[] = [];
  private isAnswerDue = false;
  private state: 'running' | 'faulty' | 'closed' = 'running';

  /** The first chain is built whole in the first quantum, which shows how long a quantum is. */
  constructor(
    private readonly port: MessagePort,
    private readonly options: ChainOptions,
    private readonly build: (configuration: Configuration, blockSamples: number) => Steps<Chain>,
  ) {
    this.configuration = options;
  }

  get chain(): Chain | undefined {
    return this.changeover?.chain;
  }

  obey(command: Command): void {
    if (command.type === 'close') {
      this.state = 'closed';
      this.chain?.release();
      this.changeover = undefined;
    } else if (command.type === 'configure') {
      this.configuration = command;
      this.isAnswerDue = true;
      if (this.changeover) this.changeover.changeTo(this.stepsOf(command, this.noInput[0].length));
      else this.answer();
    }
  }

  /** Returns whether the processor should live on. */
  process(
    input: readonly Float32Array[],
    output: readonly Float32Array[],
    parameters: Record<string, Float32Array>,
    clean?: readonly Float32Array[],
  ): boolean {
    const { controls } = this;
    for (let i = 0; i < controls.length; i++) controls[i] = parameters[LIVE_SETTINGS[i]][0];
    try {
      if (this.state === 'running') {
        const changeover = this.changeover ?? this.start(output[0].length);
        // An input has no channels once its source has ended.
        changeover.process(input.length === 0 ? this.noInput : input, output, controls, clean);
        if (this.isAnswerDue && changeover.isSettled) this.answer();
      }
    } catch (error) {
      this.fail(error);
    }
    if (this.state !== 'running') silence(output);
    return this.state !== 'closed';
  }

  private *stepsOf(configuration: Configuration, blockSamples: number): Steps<Chain> {
    checkStrategiesAdded(configuration.settings);
    yield;
    return yield* this.build(configuration, blockSamples);
  }

  private start(blockSamples: number): Changeover<Chain> {
    const { channels } = this.options;
    this.noInput = blocksOf(channels, blockSamples);
    this.changeover = new Changeover(
      sampleRate,
      atOnce(this.stepsOf(this.configuration, blockSamples)),
      channels,
      blockSamples,
    );
    return this.changeover;
  }

  private answer(): void {
    this.isAnswerDue = false;
    this.revision++;
    this.port.postMessage(CONFIGURED);
  }

  private fail(error: unknown): void {
    this.state = 'faulty';
    this.port.postMessage({ type: 'fault', message: messageOf(error) } satisfies Reply);
  }
}
