import type { Steps } from '../src/base/steps.ts';
import type { ChainOptions, Command, Reply } from '../src/browser/live/worklet-protocol.ts';
import { Comparison, type Heard } from '../src/chain/live/comparison.ts';
import { InputMixer } from '../src/chain/live/input-mixer.ts';
import type { Configuration } from '../src/chain/live/live-chain.ts';
import { PowerMeter } from '../src/chain/live/meters.ts';
import { earReadingsOf } from '../src/chain/live/readings.ts';
import { CHAIN_PARAMETERS, ChainHost } from './chain-host.ts';

/** The app's node: a source and a noise go in, and one side of the comparison with ACE comes out. */
export class MonitorProcessor extends AudioWorkletProcessor {
  static readonly parameterDescriptors = CHAIN_PARAMETERS;
  private readonly host: ChainHost<Comparison>;
  private stages: { readonly mixer: InputMixer; readonly output: PowerMeter } | undefined;
  private heard: Heard = 'strategy';
  /** The chain that was built last, which may still be waiting to be heard. */
  private newest: Comparison | undefined;

  constructor({ processorOptions }: { processorOptions: ChainOptions }) {
    super();
    this.host = new ChainHost(this.port, processorOptions, this.build.bind(this));
    this.port.onmessage = ({ data }: MessageEvent<Command>) => this.obey(data);
  }

  process(
    inputs: Float32Array[][],
    outputs: Float32Array[][],
    parameters: Record<string, Float32Array>,
  ): boolean {
    const { length } = outputs[0][0];
    this.stages ??= {
      mixer: new InputMixer(sampleRate, length),
      output: new PowerMeter(sampleRate, length),
    };
    const isAlive = this.host.process(
      this.stages.mixer.process(inputs[0]),
      outputs[0],
      parameters,
      this.stages.mixer.clean,
    );
    this.stages.output.process(outputs[0]);
    return isAlive;
  }

  private *build(configuration: Configuration, blockSamples: number): Steps<Comparison> {
    this.newest = yield* Comparison.build(sampleRate, blockSamples, configuration, this.heard);
    // The choice may have changed between the steps.
    this.newest.hear(this.heard);
    return this.newest;
  }

  private obey(command: Command): void {
    const { host, stages } = this;
    if (command.type === 'hear') {
      this.heard = command.heard;
      host.chain?.hear(command.heard);
      this.newest?.hear(command.heard);
    } else if (command.type !== 'read') {
      host.obey(command);
    } else {
      const readings = host.chain &&
        stages && {
          revision: host.revision,
          ears: earReadingsOf(host.chain),
          inputDbFs: stages.mixer.source.levelDbFs,
          outputDbFs: stages.output.levelDbFs,
        };
      this.port.postMessage({ type: 'readings', readings } satisfies Reply);
    }
  }
}
