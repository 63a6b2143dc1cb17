import type { Stages } from '../../implant/stages.ts';
import { pulsesOf } from '../../implant/stimulation/pulses.ts';
import { earPath, stageFormatOf } from './limits.ts';
import { matChunks } from './mat.ts';
import { npzChunks } from './npz.ts';
import { csvChunks, jsonChunks, pulseChunks } from './text.ts';

const WRITERS = { json: jsonChunks, npz: npzChunks, mat: matChunks, csv: csvChunks };

export interface ExportFile {
  readonly path: string;
  /** Made as they are read, once. */
  readonly chunks: Iterable<Uint8Array>;
}

function earFiles(
  ears: readonly (Stages | undefined)[],
  path: string,
  write: (stages: Stages) => Iterable<Uint8Array>,
): ExportFile[] {
  return ears.flatMap((stages, ear) =>
    stages ? { path: earPath(path, ear, ears.length), chunks: write(stages) } : [],
  );
}

/** A render's stages as JSON, .npz, .mat or CSV, by the path's extension: one file an implant. */
export function stageFiles(ears: readonly (Stages | undefined)[], path: string): ExportFile[] {
  return earFiles(ears, path, WRITERS[stageFormatOf(path)]);
}

/** A render's pulses as CSV: one file an implant. Throws if the pulses do not fit the rate. */
export function pulseFiles(ears: readonly (Stages | undefined)[], path: string): ExportFile[] {
  return earFiles(ears, path, (stages) => pulseChunks(pulsesOf(stages)));
}
