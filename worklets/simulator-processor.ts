import type { ChainOptions, Command } from '../src/browser/live/worklet-protocol.ts';
import { LiveEars } from '../src/chain/live/live-ears.ts';
import { CHAIN_PARAMETERS, ChainHost } from './chain-host.ts';

/** The library's node: one or two ears and nothing else. */
export class SimulatorProcessor extends AudioWorkletProcessor {
  static readonly parameterDescriptors = CHAIN_PARAMETERS;
  private readonly host: ChainHost<LiveEars>;

  constructor({ processorOptions }: { processorOptions: ChainOptions }) {
    super();
    this.host = new ChainHost(this.port, processorOptions, (configuration) =>
      LiveEars.build(sampleRate, configuration),
    );
    this.port.onmessage = ({ data }: MessageEvent<Command>) => this.host.obey(data);
  }

  process(
    inputs: Float32Array[][],
    outputs: Float32Array[][],
    parameters: Record<string, Float32Array>,
  ): boolean {
    return this.host.process(inputs[0], outputs[0], parameters);
  }
}
