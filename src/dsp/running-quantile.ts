/**
 * An exact quantile, by nearest rank, of the latest values of a stream.
 *
 * The window is kept as two binary heaps that meet at the quantile: the values up to it with the
 * largest on top, and the values above it, negated. A new value takes the place of the oldest, so
 * an update is O(log n) at worst and allocates nothing.
 */
export class RunningQuantile {
  /** The value for `addNext`. Where `add` is not inlined its argument is boxed, and this is not. */
  readonly next: Float32Array;
  /** Heap positions 1 … capacity are the lower heap's; the upper heap's follow after `upperBase`. */
  private readonly keys: Float32Array;
  private readonly slotAt: Int32Array;
  private readonly positionOf: Int32Array;
  private readonly upperBase: number;
  private lowerSize = 0;
  private upperSize = 0;
  private oldestSlot = 0;

  constructor(
    readonly capacity: number,
    private readonly fraction: number,
  ) {
    this.upperBase = capacity + 1;
    this.keys = new Float32Array(2 * this.upperBase);
    this.next = this.keys.subarray(0, 1);
    this.slotAt = new Int32Array(2 * this.upperBase);
    this.positionOf = new Int32Array(capacity);
  }

  /** 0 until a value has been added. */
  get value(): number {
    return this.keys[1];
  }

  /** Small enough to be inlined, so that the value is not boxed on its way in. */
  add(value: number): void {
    this.keys[0] = value;
    this.addNext();
  }

  reset(): void {
    this.lowerSize = this.upperSize = this.oldestSlot = 0;
    this.keys[1] = 0;
  }

  /** Puts `next`, which is `keys[0]`, in the place of the oldest value. */
  addNext(): void {
    const { keys, slotAt, upperBase } = this;
    const slot = this.oldestSlot;
    this.oldestSlot = slot + 1 === this.capacity ? 0 : slot + 1;

    const count = this.lowerSize + this.upperSize;
    if (count < this.capacity) {
      const growLower = this.lowerSize < Math.ceil(this.fraction * (count + 1));
      this.positionOf[slot] = growLower ? ++this.lowerSize : upperBase + ++this.upperSize;
    }
    const position = this.positionOf[slot];
    keys[position] = position > upperBase ? -keys[0] : keys[0];
    this.settle(position, slot);

    if (this.upperSize > 0 && keys[1] > -keys[upperBase + 1]) {
      const lowerKey = keys[1];
      const lowerSlot = slotAt[1];
      keys[1] = -keys[upperBase + 1];
      keys[upperBase + 1] = -lowerKey;
      this.settle(1, slotAt[upperBase + 1]);
      this.settle(upperBase + 1, lowerSlot);
    }
  }

  /** Sifts the key at `position`, which belongs to `slot`, up or down its heap. */
  private settle(position: number, slot: number): void {
    const { keys } = this;
    const base = position > this.upperBase ? this.upperBase : 0;
    const size = base === 0 ? this.lowerSize : this.upperSize;
    const key = keys[position];
    let node = position - base;
    for (; node > 1 && keys[base + (node >> 1)] < key; node >>= 1) {
      this.move(base + (node >> 1), base + node);
    }
    for (let child = 2 * node; child <= size; node = child, child *= 2) {
      if (child < size && keys[base + child + 1] > keys[base + child]) child++;
      if (keys[base + child] <= key) break;
      this.move(base + child, base + node);
    }
    keys[base + node] = key;
    this.slotAt[base + node] = slot;
    this.positionOf[slot] = base + node;
  }

  private move(from: number, to: number): void {
    this.keys[to] = this.keys[from];
    this.slotAt[to] = this.slotAt[from];
    this.positionOf[this.slotAt[to]] = to;
  }
}
