import wasm from './generated/files.ts';
import { Heap } from './heap.ts';

/** A `byteOffset` in the heap. */
type Pointer = number;

/** Each is described where it is written, in `assembly/files.ts`. */
interface FileKernels {
  crc32(register: number, bytes: Pointer, count: number, table: Pointer): number;
  spreadRow(row: Pointer, count: number, valueBytes: number, sink: Pointer, stride: number): void;
}

export function createFilesHeap(capacityBytes: number): Heap<FileKernels> {
  return new Heap(wasm, capacityBytes);
}
