import { IdleInputFill } from './idle-input.ts';
import { blocksOf } from './live-chain.ts';
import { PowerMeter, TalkerMeter } from './meters.ts';

export const NOISE_CHANNEL = 2;

/** Measures a live source alone, and then adds the noise to it. */
export class InputMixer {
  readonly source: PowerMeter;
  readonly talker: TalkerMeter;
  private readonly fill: IdleInputFill;
  private readonly blocks: readonly Float32Array[];

  constructor(rateHz: number, blockSamples: number) {
    this.source = new PowerMeter(rateHz, blockSamples);
    this.talker = new TalkerMeter(this.source, rateHz, blockSamples);
    this.blocks = blocksOf(2, blockSamples);
    this.fill = new IdleInputFill(this.blocks, rateHz);
  }

  /** The input is the left, the right and the noise, or has no channels while nothing plays. The result is reused. */
  process(input: readonly Float32Array[], isMicrophone = false): readonly Float32Array[] {
    const { blocks } = this;
    for (let side = 0; side < blocks.length; side++) {
      if (side < input.length) blocks[side].set(input[side]);
      else blocks[side].fill(0);
    }
    if (isMicrophone) this.fill.process();
    this.source.process(blocks);
    this.talker.update();
    for (let side = 0; side < blocks.length && input.length > NOISE_CHANNEL; side++) {
      const block = blocks[side];
      const added = input[NOISE_CHANNEL];
      for (let n = 0; n < block.length; n++) block[n] += added[n];
    }
    return blocks;
  }
}
