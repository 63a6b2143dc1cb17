// Reads a head from a SOFA file (AES69). Its HDF5 library is 4 MB, so it is loaded on demand.
import type { Dataset, File } from 'h5wasm';
import { InputError } from '../base/errors.ts';
import { checkFinite, peak } from '../dsp/levels.ts';
import { LEAST_RATE_HZ, MOST_RATE_HZ } from '../dsp/rates.ts';
import { forEachEar, type Measurement } from '../scene/space/head.ts';
import { directionOf, wrappedDeg } from '../scene/space/room.ts';

const CONVENTION = 'SimpleFreeFieldHRIR';
const PATH = '/head.sofa';
/** Over all responses: 400 MB as the doubles that SOFA stores. */
const MOST_SAMPLES = 50e6;
/** Chosen: sound travels 34 m in this time. */
const MOST_DELAY_SECONDS = 0.1;

export interface SofaContent {
  readonly measurements: Measurement[];
  readonly rateHz: number;
}

function contentOf(file: File, name: string): SofaContent {
  const damaged = (cause: string): InputError =>
    new InputError(`${name} is not a usable SOFA file: ${cause}. Export it again.`);
  const convention = file.attrs.SOFAConventions?.value;
  if (typeof convention !== 'string') throw damaged('it names no convention');
  if (convention !== CONVENTION)
    throw new InputError(
      `${name} has the SOFA convention ${convention}, and Basilar reads only ${CONVENTION}. Convert it, or give a room’s responses as WAV files.`,
    );

  const datasetOf = (key: string): Dataset => {
    const dataset = file.get(key);
    if (dataset && 'shape' in dataset) return dataset;
    throw damaged(`it has no ${key}`);
  };
  const numbersOf = (key: string): Float32Array => {
    const numbers = new Float32Array(datasetOf(key).value as ArrayLike<number>);
    checkFinite(numbers, `${key} in ${name}`);
    return numbers;
  };
  /** A variable has a row for each measurement, or one for all. */
  const rowsOf = (key: string, width: number): ((row: number) => Float32Array) => {
    const numbers = numbersOf(key);
    if (numbers.length !== width && numbers.length !== count * width)
      throw damaged(`its ${key} has the wrong size`);
    return (row) => numbers.subarray((row * width) % numbers.length).subarray(0, width);
  };
  /** SOFA's x is ahead and its y to the left, and its azimuths count to the left. */
  const anglesOf = (key: string): ((row: number) => readonly number[]) => {
    const rows = rowsOf(key, 3);
    const isSpherical = datasetOf(key).attrs.Type?.value === 'spherical';
    return (row) => {
      const [x, y, z] = rows(row);
      if (isSpherical) return [-x, y];
      return [-Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))].map(
        (rad) => (rad * 180) / Math.PI,
      );
    };
  };

  const [count, ears, taps] = datasetOf('Data.IR').shape ?? [];
  if (!(count * taps > 0) || ears !== 2) throw damaged('it does not hold responses for two ears');
  if (2 * count * taps > MOST_SAMPLES)
    throw new InputError(
      `${name} holds over ${MOST_SAMPLES / 1e6} million samples. Shorten its responses.`,
    );
  const [rateHz] = numbersOf('Data.SamplingRate');
  if (!(Number.isInteger(rateHz) && rateHz >= LEAST_RATE_HZ && rateHz <= MOST_RATE_HZ))
    throw damaged(
      `its sample rate of ${rateHz} Hz is not from ${LEAST_RATE_HZ} to ${MOST_RATE_HZ}`,
    );
  const [responses, delays] = [rowsOf('Data.IR', 2 * taps), rowsOf('Data.Delay', 2)];
  const [sources, views] = [anglesOf('SourcePosition'), anglesOf('ListenerView')];

  const measurements = Array.from({ length: count }, (_, row): Measurement => {
    const [viewDeg, viewElevationDeg] = views(row);
    if (directionOf(viewDeg, viewElevationDeg)[1] < 0.9999)
      throw damaged(`its listener does not face along the x axis, as in ${CONVENTION}`);
    if (peak(responses(row)) === 0) throw damaged(`its response ${row + 1} is silent`);
    if (peak(delays(row)) > MOST_DELAY_SECONDS * rateHz)
      throw damaged('its Data.Delay is too long');
    const [azimuthDeg, elevationDeg] = sources(row);
    return {
      azimuthDeg: wrappedDeg(azimuthDeg),
      elevationDeg,
      ears: forEachEar((ear) => responses(row).subarray(ear * taps, (ear + 1) * taps)),
      delays: [delays(row)[0], delays(row)[1]],
    };
  });
  return { measurements, rateHz };
}

/** Any fault is an `InputError` that names the file. */
export async function readSofa(bytes: Uint8Array, name: string): Promise<SofaContent> {
  const hdf5 = await import('h5wasm');
  const module = await hdf5.ready;
  module.activate_throwing_error_handler();
  module.FS.writeFile(PATH, bytes);
  let file: File | undefined;
  try {
    file = new hdf5.File(PATH, 'r');
    return contentOf(file, name);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${name} is damaged, or is not a SOFA file. Copy it again, or choose another.`,
    );
  } finally {
    file?.close();
    module.FS.unlink(PATH);
  }
}
