import type { RecordedChunk } from '../src/browser/live/worklet-protocol.ts';
import { blocksOf } from '../src/chain/live/live-chain.ts';

const CHUNK_SAMPLES = 8192;

/** Posts copies of its input, chunk by chunk, until it gets any message. */
export class RecorderProcessor extends AudioWorkletProcessor {
  private readonly chunk: RecordedChunk;

  constructor({ processorOptions }: { processorOptions: { channels: number } }) {
    super();
    this.chunk = {
      channels: blocksOf(processorOptions.channels, CHUNK_SAMPLES),
      count: 0,
      isLast: false,
    };
    this.port.onmessage = () => {
      this.chunk.isLast = true;
      this.post();
    };
  }

  process(inputs: Float32Array[][], outputs: Float32Array[][]): boolean {
    const { chunk } = this;
    if (chunk.isLast) return false;
    const { length } = outputs[0][0];
    if (chunk.count + length > CHUNK_SAMPLES) this.post();
    for (let channel = 0; channel < chunk.channels.length; channel++) {
      if (channel < inputs[0].length) chunk.channels[channel].set(inputs[0][channel], chunk.count);
      else chunk.channels[channel].fill(0, chunk.count, chunk.count + length);
    }
    chunk.count += length;
    return true;
  }

  private post(): void {
    this.port.postMessage(this.chunk);
    this.chunk.count = 0;
  }
}
