// Fast convolution by overlap-save, and synthesis by its transform. They allocate, so they are not for live sound.
import { memoise } from '../base/memoise.ts';
import { createConvolutionHeap } from '../kernels/convolution.ts';

/** The kernel takes powers of 4. */
const SIZES = Array.from({ length: 9 }, (_, step) => 256 * 4 ** step);
/** Keeps the real and imaginary parts out of each other's cache lines. */
const PADDING = 80;

const workspaceOf = memoise(6, (size: number, responseCount: number) => {
  const gap = size + PADDING;
  const heap = createConvolutionHeap(8 * gap * (3 + responseCount));
  const [turns, input, output, ...spectra] = Array.from({ length: 3 + responseCount }, () =>
    heap.floats(2 * gap),
  );
  for (let quarter = 4; quarter < size; quarter *= 4) {
    for (let k = 0; k < quarter; k++) {
      turns[quarter + k] = Math.cos((Math.PI * k) / (2 * quarter));
      turns[gap + quarter + k] = -Math.sin((Math.PI * k) / (2 * quarter));
    }
  }
  const shape = [size, 4 * gap, turns.byteOffset] as const;
  return { kernels: heap.kernels, gap, shape, input, output, spectra };
});

function cheapestSize(length: number, taps: number): number {
  const costOf = (size: number): number =>
    (1 + 1.5 * Math.ceil(length / (2 * (size - taps + 1)))) * size * Math.log2(size);
  return SIZES.filter((size) => size >= taps).reduce((best, size) =>
    costOf(size) < costOf(best) ? size : best,
  );
}

/** Fills `block` with the samples from `start` on, which are 0 outside the signal. */
function load(block: Float32Array, samples: Float32Array, start: number): void {
  const lead = Math.max(0, -start);
  const part = samples.subarray(start + lead, start + block.length);
  block.fill(0, 0, lead).fill(0, lead + part.length);
  block.set(part, lead);
}

/** `samples` through each response. Every result is whole: `samples.length` + the longest response − 1. */
export function convolve(
  samples: Float32Array,
  responses: readonly Float32Array[],
): Float32Array[] {
  const taps = Math.max(1, ...responses.map(({ length }) => length));
  const length = samples.length + taps - 1;
  const size = cheapestSize(length, taps);
  const hop = size - taps + 1;
  const { kernels, gap, shape, input, output, spectra } = workspaceOf(size, responses.length);
  for (const [index, response] of responses.entries()) {
    const spectrum = spectra[index].fill(0);
    for (let n = 0; n < response.length; n++) spectrum[n] = response[n] / size;
    kernels.forward(spectrum.byteOffset, ...shape);
  }
  const results = responses.map(() => new Float32Array(length));
  // A real response keeps two blocks apart that go in as real and imaginary parts.
  for (let start = 0; start < length; start += 2 * hop) {
    const blocks = [
      { at: 0, first: start },
      { at: gap, first: Math.min(length, start + hop) },
    ];
    for (const { at, first } of blocks)
      load(input.subarray(at, at + size), samples, first - (taps - 1));
    kernels.forward(input.byteOffset, ...shape);
    for (const [index, result] of results.entries()) {
      kernels.inverseOfProduct(
        input.byteOffset,
        spectra[index].byteOffset,
        output.byteOffset,
        ...shape,
      );
      for (const { at, first } of blocks) {
        const from = at + taps - 1;
        result.set(output.subarray(from, from + Math.min(hop, length - first)), first);
      }
    }
  }
  return results;
}

/** Where the kernel keeps a line: its digits in base 4 are reversed, and the last two then swapped. */
function placeOf(line: number, size: number): number {
  let place = 0;
  for (let rest = size; rest > 16; rest >>= 2, line >>= 2) place = 4 * place + (line & 3);
  return 16 * place + line;
}

/**
 * `gain` times a sum of cosines, with `first`, `first` + 1, … cycles in `size` samples, a power of 4.
 * `lines` has their complex amplitudes, as real and imaginary parts in turn.
 */
export function sumOfLines(
  size: number,
  first: number,
  lines: Float64Array,
  gain: number,
): Float32Array {
  const { kernels, gap, shape, input, output, spectra } = workspaceOf(size, 1);
  input.fill(0);
  for (let at = 0; at < lines.length; at += 2) {
    const place = placeOf(first + at / 2, size);
    input[place] = lines[at];
    input[gap + place] = lines[at + 1];
  }
  const flat = spectra[0].fill(gain, 0, gap).fill(0, gap);
  kernels.inverseOfProduct(input.byteOffset, flat.byteOffset, output.byteOffset, ...shape);
  return output.slice(0, size);
}
