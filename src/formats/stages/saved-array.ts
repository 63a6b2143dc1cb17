// What the readers of .npz and .mat share.
import { InputError } from '../../base/errors.ts';
import { checkShape, MOST_CELLS } from '../../chain/given-stages.ts';

/** A file's variables. Each is unpacked only when it is called for, so others can be of any kind. */
export type Variables = ReadonlyMap<string, () => unknown>;

/** The largest stage as doubles, and its header. */
const MOST_VARIABLE_BYTES = 8 * MOST_CELLS + 1e4;
/** Chosen: far more than a schedule or a list of edges holds. */
const MOST_PLAIN_VALUES = 10_000;

/** Call it with the size that a file declares, before unpacking. */
export function checkVariableSize(name: string, bytes: number): void {
  if (bytes <= MOST_VARIABLE_BYTES) return;
  throw new InputError(
    `${name} unpacks to ${Math.round(bytes / 1e6)} MB, and a stage holds at most ${MOST_CELLS / 1e6} million values. Cut it into parts.`,
  );
}

/** Numbers of any type, in C's order or in Fortran's. */
export class SavedArray {
  constructor(
    private readonly name: string,
    private readonly shape: readonly number[],
    private readonly values: ArrayLike<number | bigint | boolean>,
    private readonly isFortranOrder: boolean,
  ) {
    if (shape.reduce((count, size) => count * size, 1) !== values.length)
      throw new InputError(`${name} is truncated or damaged. Save it again.`);
  }

  /** As a stage. */
  rows(): Float32Array[] {
    checkShape(this.name, this.shape);
    return this.rowsOf(Float32Array);
  }

  /** As a number, a list, or a list of rows. MATLAB has only matrices, so sizes of 1 do not count. */
  plain(): number | number[] | number[][] {
    const { name, shape, values } = this;
    if (values.length > MOST_PLAIN_VALUES || shape.length > 2)
      throw new InputError(`${name} has the shape ${shape.join(' × ')}. Give a number or a list.`);
    if (values.length === 1) return Number(values[0]);
    if (values.length === 0 || shape.includes(values.length)) return Array.from(values, Number);
    return this.rowsOf(Array<number>);
  }

  private rowsOf<Row extends Record<number, number>>(Kind: new (length: number) => Row): Row[] {
    const { values } = this;
    const [height, width] = this.shape;
    const [down, across] = this.isFortranOrder ? [1, height] : [width, 1];
    return Array.from({ length: height }, (_, index) => {
      const row: Record<number, number> = new Kind(width);
      for (let at = 0; at < width; at++) row[at] = Number(values[index * down + at * across]);
      return row as Row;
    });
  }
}
