import type { ChainHeap } from '../kernels/chain.ts';
import { roundUp } from '../kernels/heap.ts';
import type { Enhancer } from './enhancer.ts';
import type { Frame } from './frame.ts';

/** n-of-m selection: keeps each frame's largest envelopes. Ties go to the higher channel. */
export class MaximaSelector {
  /** The envelopes, with 0 for those dropped. */
  readonly selected: Float32Array;
  /** Not 0 for the kept channels, of which there are always `maxima`, even in silence. */
  readonly chosen: Int32Array;
  private readonly wanted: Uint8Array;
  private readonly louder: Float32Array;
  private readonly channels: number;
  private readonly ring: number;
  private readonly selectedPointer: number;
  private readonly chosenPointer: number;

  /** `frame` is read at each call of `process`. A `rule` that can select chooses the channels itself. */
  constructor(
    private readonly heap: ChainHeap,
    private readonly frame: Frame,
    private readonly maxima: number,
    private readonly rule?: Enhancer,
  ) {
    const { envelopes } = frame;
    this.wanted = new Uint8Array(envelopes.length);
    this.channels = envelopes.length;
    this.selected = heap.floats(this.channels);
    this.chosen = heap.ints(this.channels);
    this.louder = heap.floats(this.channels);
    this.ring = heap.ints(2 * roundUp(this.channels, 4)).byteOffset;
    this.selectedPointer = this.selected.byteOffset;
    this.chosenPointer = this.chosen.byteOffset;
  }

  process(): void {
    this.applyRule();
    this.selectFrom(this.frame.envelopesPointer);
  }

  /** `process` for two ears, which both keep the channels that are largest in either. A dead electrode's turn is idle. */
  processWith(other: MaximaSelector): void {
    this.applyRule();
    other.applyRule();
    const { louder, chosen } = this;
    const own = this.frame.envelopes;
    const others = other.frame.envelopes;
    for (let at = 0; at < this.channels; at++) louder[at] = Math.max(own[at], others[at]);
    this.selectFrom(louder.byteOffset);
    for (let at = 0; at < this.channels; at++) {
      other.chosen[at] = chosen[at];
      this.selected[at] = chosen[at] === 0 ? 0 : Math.max(0, own[at]);
      other.selected[at] = chosen[at] === 0 ? 0 : Math.max(0, others[at]);
    }
  }

  /** What the rule passes over becomes 0. So its choice is the largest, and any turns left are idle. */
  private applyRule(): void {
    const { rule, frame, wanted } = this;
    if (!rule?.select) return;
    rule.select(frame, wanted.fill(0));
    for (let channel = 0; channel < wanted.length; channel++)
      if (wanted[channel] === 0 && frame.envelopes[channel] > 0) frame.envelopes[channel] = 0;
  }

  private selectFrom(pointer: number): void {
    this.heap.kernels.selectMaxima(
      pointer,
      this.channels,
      this.maxima,
      this.ring,
      this.selectedPointer,
      this.chosenPointer,
    );
  }
}
