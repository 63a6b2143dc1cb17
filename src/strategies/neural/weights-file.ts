// Reads the safetensors file that training/weights.py writes, and packs it for the kernel.
import { InputError } from '../../base/errors.ts';
import { sha256Of } from '../../base/sha256.ts';
import {
  BLOCK_ROWS,
  CONVOLUTIONS,
  ENTRY_COLUMNS,
  EXIT_ROWS,
  RECURRENT_LAYERS,
  WIDTH,
  type Layer,
  type Weights,
} from './shape.ts';

const FORMAT = 'basilar-neural-weights';
const VERSION = 1;
/** The file starts with the length of its header, in this many bytes. */
const LENGTH_BYTES = 8;
const ITEM_BYTES = { I8: 1, F32: 4 };
/** Chosen: far above any trained bias or scale, and low enough that no layer can overflow. */
const LARGEST_VALUE = 1000;
const REMEDY = 'Use a file that training/train.py wrote.';

interface Entry {
  readonly dtype?: unknown;
  readonly shape?: unknown;
  readonly data_offsets?: readonly [number, number];
}
type Header = Readonly<Record<string, Entry | undefined>> & {
  readonly __metadata__?: Readonly<Record<string, unknown>>;
};

class WeightsFile {
  private readonly header: Header;
  private readonly data: Uint8Array;

  constructor(
    bytes: Uint8Array,
    private readonly name: string,
  ) {
    try {
      const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      const end = LENGTH_BYTES + Number(view.getBigUint64(0, true));
      this.header = JSON.parse(new TextDecoder().decode(bytes.subarray(LENGTH_BYTES, end))) ?? {};
      this.data = bytes.subarray(end);
    } catch {
      throw new InputError(`${name} is damaged, or is not a safetensors file. ${REMEDY}`);
    }
    const { format, version, sha256 } = this.header.__metadata__ ?? {};
    if (format !== FORMAT)
      throw new InputError(`${name} does not hold weights for Basilar’s network. ${REMEDY}`);
    if (Number(version) > VERSION)
      throw new InputError(
        `${name} holds weights of a newer version (${Number(version)}) than this Basilar reads (${VERSION}). Update Basilar.`,
      );
    if (Number(version) !== VERSION) throw this.damage('it has no format version');
    if (sha256 !== sha256Of(this.data)) throw this.damage('its data does not match its checksum');
  }

  /** `pattern` is PyTorch's name for the layer's tensors, with `*` for `weight` or `bias`. */
  layer(pattern: string, rows: number, columns: number): Layer {
    const name = pattern.replace('*', 'weight');
    const matrix = this.tensor(name, 'I8', [rows, columns]);
    const scales = this.floats(`${name}.scale`, rows);
    const biases = this.floats(pattern.replace('*', 'bias'), rows);

    const blockWords = BLOCK_ROWS * (2 + columns / 4);
    const packed = new Int32Array(Math.ceil(rows / BLOCK_ROWS) * blockWords);
    const floats = new Float32Array(packed.buffer);
    const pairs = new Uint16Array(packed.buffer);
    const matrixPairs = new Uint16Array(matrix);
    for (let row = 0, from = 0; row < rows; row++) {
      const block = Math.floor(row / BLOCK_ROWS) * blockWords;
      const lane = row % BLOCK_ROWS;
      floats[block + lane] = biases[row];
      floats[block + BLOCK_ROWS + lane] = scales[row];
      const first = 2 * (block + 2 * BLOCK_ROWS) + lane;
      for (let pair = 0; pair < columns / 2; pair++)
        pairs[first + pair * BLOCK_ROWS] = matrixPairs[from++];
    }
    return { rows, columns, packed };
  }

  private floats(name: string, length: number): Float32Array {
    const values = new Float32Array(this.tensor(name, 'F32', [length]));
    if (values.every((value) => Math.abs(value) <= LARGEST_VALUE)) return values;
    throw this.damage(`${name} contains a value that is too large or is not a number`);
  }

  private tensor(name: string, type: keyof typeof ITEM_BYTES, shape: number[]): ArrayBuffer {
    const entry = this.header[name];
    const wanted = `${type} ${JSON.stringify(shape)}`;
    const found = entry ? `${String(entry.dtype)} ${JSON.stringify(entry.shape)}` : 'missing';
    if (found !== wanted)
      throw new InputError(
        `${this.name} contains a network of a different shape: ${name} is ${found}, and should be ${wanted}. ${REMEDY}`,
      );
    const bytes = this.data.subarray(entry!.data_offsets?.[0], entry!.data_offsets?.[1]);
    if (bytes.length !== shape.reduce((size, length) => size * length, ITEM_BYTES[type]))
      throw this.damage(`${name} has the wrong length`);
    return new Uint8Array(bytes).buffer;
  }

  private damage(cause: string): InputError {
    return new InputError(`${this.name} is damaged: ${cause}. Copy it again, or export it again.`);
  }
}

/** Any fault is an `InputError` that starts with `name`. */
export function readWeights(bytes: Uint8Array, name: string): Weights {
  const file = new WeightsFile(bytes, name);
  return {
    convolutions: CONVOLUTIONS.map(({ span, channels, rows }, n) =>
      file.layer(`convolutions.${n}.*`, rows, span * channels),
    ),
    entry: file.layer('entry.*', WIDTH, ENTRY_COLUMNS),
    recurrent: Array.from({ length: RECURRENT_LAYERS }, (_, n) => ({
      input: file.layer(`layers.${n}.*_ih_l0`, 3 * WIDTH, WIDTH),
      memory: file.layer(`layers.${n}.*_hh_l0`, 3 * WIDTH, WIDTH),
    })),
    mix: file.layer('mix.*', WIDTH, WIDTH),
    exit: file.layer('exit.*', EXIT_ROWS, WIDTH),
  };
}
