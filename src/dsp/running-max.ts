/**
 * The largest of the latest values of a stream, none of them negative. It costs one comparison a
 * value and one pass for each window, by van Herk's method, and allocates nothing.
 */
export class RunningMax {
  /** The value for `addNext`. As an argument it would be boxed. */
  readonly next = new Float32Array(1);
  /** Floats that are not negative order as their bits do, and integers compare much faster. */
  private readonly nextBits = new Int32Array(this.next.buffer);
  private readonly largest = new Float32Array(1);
  private readonly largestBits = new Int32Array(this.largest.buffer);
  /** Before `slot`, this round's values. From it on, the last round's largest from there to its end. */
  private readonly values: Int32Array;
  private readonly roundMax = new Int32Array(1);
  private slot = 0;

  constructor(capacity: number) {
    this.values = new Int32Array(capacity);
  }

  get value(): number {
    this.largestBits[0] = Math.max(this.roundMax[0], this.values[this.slot]);
    return this.largest[0];
  }

  reset(): void {
    this.values.fill(0);
    this.roundMax[0] = this.slot = 0;
  }

  addNext(): void {
    const { values, roundMax } = this;
    values[this.slot] = this.nextBits[0];
    roundMax[0] = Math.max(roundMax[0], values[this.slot]);
    if (++this.slot < values.length) return;
    for (let n = values.length - 2; n >= 0; n--) values[n] = Math.max(values[n], values[n + 1]);
    roundMax[0] = this.slot = 0;
  }
}
