import { IdleInputFill } from './idle-input.ts';
import { blocksOf } from './live-chain.ts';
import { PowerMeter, TalkerMeter } from './meters.ts';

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

  /** Each input is stereo, or has no channels while nothing plays into it. The result is reused. */
  process(
    source: readonly Float32Array[],
    noise: readonly Float32Array[],
    isMicrophone = false,
  ): readonly Float32Array[] {
    const { blocks } = this;
    for (let side = 0; side < blocks.length; side++) {
      if (side < source.length) blocks[side].set(source[side]);
      else blocks[side].fill(0);
    }
    if (isMicrophone) this.fill.process();
    this.source.process(blocks);
    this.talker.update();
    for (let side = 0; side < noise.length; side++) {
      const block = blocks[side];
      const added = noise[side];
      for (let n = 0; n < block.length; n++) block[n] += added[n];
    }
    return blocks;
  }
}
