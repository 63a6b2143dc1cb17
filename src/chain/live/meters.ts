import { RunningQuantile } from '../../dsp/running-quantile.ts';

/** A sound level meter's "fast" setting. */
const METER_SECONDS = 0.125;
/** −200 dBFS: where a meter rests, so that it never holds a denormal. */
const LEAST_POWER = 1e-20;

/** The running mean power of some channels. A block that is not finite counts as silence. */
export class PowerMeter {
  power = LEAST_POWER;
  blockPower = 0;
  private readonly follow: number;

  constructor(rateHz: number, blockSamples: number) {
    this.follow = 1 - Math.exp(-blockSamples / (METER_SECONDS * rateHz));
  }

  get levelDbFs(): number {
    return 10 * Math.log10(this.power);
  }

  process(blocks: readonly Float32Array[]): void {
    let sum = 0;
    for (let channel = 0; channel < blocks.length; channel++) {
      const block = blocks[channel];
      for (let n = 0; n < block.length; n++) sum += block[n] * block[n];
    }
    this.blockPower = sum < Infinity ? sum / (blocks.length * blocks[0].length) : 0;
    this.power += this.follow * (this.blockPower + LEAST_POWER - this.power);
  }
}

// All chosen. A stretch is speech if it stands 6 dB above the quietest tenth of the last 10 s and
// is not faint. Stretches as long as a word take in the short gaps, as an active speech level does.
const STRETCH_SECONDS = 0.25;
const FLOOR_STRETCHES = 40;
const SPEECH_OVER_FLOOR = 4;
const FAINT_POWER = 1e-6;
const MEMORY_STRETCHES = 24;
/** −40 dBFS, a soft voice, so that added noise starts low. */
const FIRST_POWER = 1e-4;

/** A live talker's speech level, which holds through pauses. Added noise is set against it. */
export class TalkerMeter {
  private readonly floor = new RunningQuantile(FLOOR_STRETCHES, 0.1);
  private readonly stretchBlocks: number;
  private power = FIRST_POWER;
  private speechStretches = 0;
  private blocks = 0;
  private sum = 0;

  constructor(
    private readonly input: PowerMeter,
    rateHz: number,
    blockSamples: number,
  ) {
    this.stretchBlocks = Math.ceil((STRETCH_SECONDS * rateHz) / blockSamples);
  }

  get levelDbFs(): number {
    return 10 * Math.log10(this.power);
  }

  /** Call after each block that `input` has measured. */
  update(): void {
    this.sum += this.input.blockPower;
    if (++this.blocks < this.stretchBlocks) return;
    const power = this.sum / this.blocks;
    this.sum = this.blocks = 0;
    this.floor.next[0] = power;
    this.floor.addNext();
    if (power < Math.max(FAINT_POWER, SPEECH_OVER_FLOOR * this.floor.value)) return;
    this.speechStretches = Math.min(this.speechStretches + 1, MEMORY_STRETCHES);
    this.power += (power - this.power) / this.speechStretches;
  }
}
