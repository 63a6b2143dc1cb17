import wasm from './generated/files.ts';
import { Heap, type Pointer } from './heap.ts';

/** Each is described where it is written, in `assembly/files.ts`. */
interface FileKernels {
  crc32(register: number, bytes: Pointer, count: number, table: Pointer): number;
  byColumn(
    rows: Pointer,
    rowCount: number,
    step: number,
    count: number,
    valueBytes: number,
    sink: Pointer,
  ): void;
}

export function createFilesHeap(capacityBytes: number): Heap<FileKernels> {
  return new Heap(wasm, capacityBytes);
}
