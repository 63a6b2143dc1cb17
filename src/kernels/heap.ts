const PAGE_BYTES = 65_536;
/** The first kilobytes belong to the compiler, for constants. */
const RESERVED_BYTES = 4096;
const VECTOR_BYTES = 16;

/** A `byteOffset` in a heap. */
export type Pointer = number;

const compiled = new Map<Uint8Array, WebAssembly.Module>();

/**
 * A kernel module with a memory of its own, from which blocks take their buffers.
 *
 * The memory never grows, so views stay valid; pages cost nothing until they are touched. Buffers
 * start zeroed, are aligned to and padded out to whole SIMD vectors, and are freed with the heap.
 * A kernel takes a buffer as its `byteOffset`.
 */
export class Heap<Kernels> {
  readonly kernels: Kernels;
  private readonly buffer: ArrayBuffer;
  private usedBytes = RESERVED_BYTES;

  constructor(wasm: Uint8Array<ArrayBuffer>, capacityBytes: number) {
    const module = compiled.get(wasm) ?? new WebAssembly.Module(wasm);
    compiled.set(wasm, module);
    const pages = Math.ceil((RESERVED_BYTES + capacityBytes) / PAGE_BYTES);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.kernels = new WebAssembly.Instance(module, { env: { memory } }).exports as Kernels;
    this.buffer = memory.buffer;
  }

  floats(length: number): Float32Array {
    return new Float32Array(this.buffer, this.take(4 * length), length);
  }

  doubles(length: number): Float64Array {
    return new Float64Array(this.buffer, this.take(8 * length), length);
  }

  ints(length: number): Int32Array {
    return new Int32Array(this.buffer, this.take(4 * length), length);
  }

  /** A float buffer that starts as a copy of `values`. */
  copy(values: ArrayLike<number>): Float32Array {
    const floats = this.floats(values.length);
    floats.set(values);
    return floats;
  }

  /** Frees every buffer, for reuse. Their views must not be used again. */
  clear(): void {
    new Uint8Array(this.buffer, RESERVED_BYTES, this.usedBytes - RESERVED_BYTES).fill(0);
    this.usedBytes = RESERVED_BYTES;
  }

  private take(bytes: number): number {
    const offset = this.usedBytes;
    this.usedBytes += roundUp(bytes, VECTOR_BYTES);
    return offset;
  }
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
