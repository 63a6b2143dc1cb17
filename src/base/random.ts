/** The fractional part of the golden ratio in 32 bits: stepping by it visits every state. */
const STEP = 0x9e3779b9;

/** MurmurHash3's finaliser: every input bit moves about half of the output bits. */
function scramble(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A signed 32-bit hash of two integers. It holds no state, so the audio path may index it by time. */
export function hashPair(first: number, second: number): number {
  return scramble(scramble((first + STEP) | 0) ^ second);
}

/** The seed of an independent stream, such as `deriveSeed(seed, 'masker', trial)`. */
export function deriveSeed(seed: number, ...labels: readonly (string | number)[]): number {
  const text = JSON.stringify(labels);
  let hash = seed | 0;
  for (let i = 0; i < text.length; i++) hash = hashPair(hash, text.charCodeAt(i));
  return hash >>> 0;
}

/** A seeded random stream. Labels name the stream, as in `deriveSeed`. */
export class Random {
  private readonly key: number;
  private counter = 0;

  constructor(seed: number, ...labels: readonly (string | number)[]) {
    this.key = deriveSeed(seed, ...labels) | 0;
  }

  /** Uniform on [0, 1). */
  uniform(): number {
    this.counter = (this.counter + 1) | 0;
    return (hashPair(this.counter, this.key) >>> 0) / 2 ** 32;
  }

  /** Uniform on 0 … count − 1. */
  integer(count: number): number {
    return Math.floor(this.uniform() * count);
  }

  /** An index, with a probability in proportion to its weight. */
  weighted(weights: readonly number[]): number {
    let left = this.uniform() * weights.reduce((total, weight) => total + weight, 0);
    return weights.findIndex((weight) => (left -= weight) < 0);
  }

  /** Standard normal, by Box and Muller's transform. */
  gaussian(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** A copy in random order, by Fisher and Yates's shuffle. */
  shuffled<Item>(items: readonly Item[]): Item[] {
    const order = [...items];
    for (let i = order.length - 1; i > 0; i--) {
      const j = this.integer(i + 1);
      [order[i], order[j]] = [order[j], order[i]];
    }
    return order;
  }
}
