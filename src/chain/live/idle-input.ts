import { Ramp } from '../../dsp/ramp.ts';
import { blocksOf, silence } from './live-chain.ts';

// All chosen. A head shadows speech by under 20 dB, so a channel 25 dB down has no microphone on it.
const IDLE_SHARE = 10 ** -2.5;
const LIVE_SHARE = 10 ** -1.5;
/** Each channel's peak power falls this slowly, so that a pause in the speech changes nothing. */
const HOLD_SECONDS = 20;
const FADE_SECONDS = 0.02;
/** −200 dBFS: where a peak rests, so that it never holds a denormal. */
const LEAST_POWER = 1e-20;

/** Where a microphone is on one input of a stereo interface, gives its sound to both channels. */
export class IdleInputFill {
  /** The channel that stands for both, or −1 while both are live. */
  private onlyChannel = -1;
  private readonly peaks = new Float64Array(2).fill(LEAST_POWER);
  private readonly keep: number;
  private readonly filled: readonly Float32Array[];
  /** For the left channel alone, the right alone, and both. */
  private readonly routes: readonly { fader: Ramp; inputs: Float32Array[] }[];

  /** It reads `blocks`, a stereo pair that the caller refills. */
  constructor(
    private readonly blocks: readonly Float32Array[],
    rateHz: number,
  ) {
    const [left, right] = blocks;
    this.keep = Math.exp(-left.length / (HOLD_SECONDS * rateHz));
    this.filled = blocksOf(2, left.length);
    this.routes = [[left], [right], [left, right]].map((inputs) => ({
      fader: new Ramp(inputs.length - 1, Math.round(FADE_SECONDS * rateHz)),
      inputs,
    }));
  }

  /** Rewrites the blocks in place. */
  process(): void {
    const { blocks, peaks, filled, routes } = this;
    for (let side = 0; side < 2; side++) {
      const block = blocks[side];
      let power = LEAST_POWER;
      for (let n = 0; n < block.length; n++) power += block[n] * block[n];
      if (power < Infinity) peaks[side] = Math.max(power, this.keep * peaks[side]);
    }
    const louder = peaks[0] >= peaks[1] ? 0 : 1;
    const share = peaks[1 - louder] / peaks[louder];
    if (share < IDLE_SHARE) this.onlyChannel = louder;
    else if (share > LIVE_SHARE) this.onlyChannel = -1;

    silence(filled);
    const chosen = this.onlyChannel < 0 ? 2 : this.onlyChannel;
    for (let route = 0; route < routes.length; route++) {
      routes[route].fader.moveTo(route === chosen ? 1 : 0);
      routes[route].fader.addTo(routes[route].inputs, filled);
    }
    for (let side = 0; side < 2; side++) blocks[side].set(filled[side]);
  }
}
