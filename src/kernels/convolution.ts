import wasm from './generated/convolution.ts';
import { Heap, type Pointer } from './heap.ts';

/** Each is described where it is written, in `assembly/convolution.ts`. */
// prettier-ignore
interface ConvolutionKernels {
  forward(signal: Pointer, size: number, gap: number, turns: Pointer): void;
  inverseOfProduct(first: Pointer, second: Pointer, sink: Pointer, size: number, gap: number, turns: Pointer): void;
}

export function createConvolutionHeap(capacityBytes: number): Heap<ConvolutionKernels> {
  return new Heap(wasm, capacityBytes);
}
