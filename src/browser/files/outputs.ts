// What is made of each recording under each condition, and how much of it a page can hold.
import { InputError } from '../../base/errors.ts';
import { outputRateOf } from '../../batch/render-file.ts';
import type { StagePaths } from '../../batch/stage-outputs.ts';
import { resolveEars, type ChosenSettings } from '../../chain/settings/resolve.ts';
import type { WavOptions } from '../../formats/audio/encode-wav.ts';
import type { ExportFile } from '../../formats/stages/export.ts';
import { cellsPerSecond, type StageFormat } from '../../formats/stages/limits.ts';
import { pulsePeriodUs } from '../../implant/stimulation/pulses.ts';
import type { FilesScene } from './scene.ts';
import type { Source } from './source.ts';

export interface OutputOptions extends Required<WavOptions> {
  readonly stages: StageFormat | 'none';
  readonly pulses: boolean;
  readonly plots: boolean;
  readonly scene?: FilesScene | undefined;
}

export interface OutputFile {
  /** In the zip. */
  readonly folder: string;
  /** What follows the recording's name, such as `.left.npz`. */
  readonly ending: string;
  readonly blob: Blob;
}

export interface Output {
  /** The sound comes first. */
  readonly files: readonly OutputFile[];
  readonly saturatedShare: number;
  readonly notices: readonly string[];
  /** In a scene, at the left ear and at the right. */
  readonly earSnrsDb?: readonly number[] | undefined;
}

/** A zip ends at 4 GB and 65,535 files. Half of that size leaves room for the estimate's error. */
const MOST_BYTES = 2e9;
const MOST_FILES = 60_000;

// Rounded up from speech. A cell is one channel of one frame, in all four stages.
const BYTES_PER_CELL = { none: 0, npz: 13, mat: 13, json: 40, csv: 40 };
const BYTES_PER_PULSE = 20;
const BYTES_PER_PLOT = 400e3;

/** The exports that are wanted, each named by its folder in the zip. An ear without an implant has none. */
export function stagePathsOf(
  settings: ChosenSettings,
  { stages, pulses, plots }: OutputOptions,
): StagePaths | undefined {
  const paths = {
    ...(stages !== 'none' && { export: `stages.${stages}` }),
    ...(pulses && { pulses: 'pulses.csv' }),
    ...(plots && { plot: 'plots.svg' }),
  };
  return cellsPerSecond(settings) > 0 && Object.keys(paths).length > 0 ? paths : undefined;
}

export function outputFileOf({ path, chunks }: ExportFile): OutputFile {
  const [folder] = path.split('.');
  return { folder, ending: path.slice(folder.length), blob: new Blob([...chunks] as BlobPart[]) };
}

export interface Size {
  readonly bytes: number;
  readonly files: number;
}

/** An estimate. It throws where pulses are asked for and are impossible. */
export function sizeOf(
  sources: readonly Source[],
  settings: ChosenSettings,
  { bits, stages, pulses, plots }: OutputOptions,
): Size {
  const ears = resolveEars(settings);
  const implants = ears.filter(({ hearing }) => hearing === 'implant');
  const pulsesPerSecond = pulses
    ? implants.reduce((sum, ear) => sum + 1e6 / pulsePeriodUs(ear), 0)
    : 0;
  const bytesPerSecond =
    cellsPerSecond(settings) * BYTES_PER_CELL[stages] + pulsesPerSecond * BYTES_PER_PULSE;
  const bytes = sources.reduce(
    (sum, { seconds, rateHz }) =>
      sum + seconds * (bytesPerSecond + (outputRateOf(rateHz) * ears.length * bits) / 8),
    plots ? sources.length * implants.length * BYTES_PER_PLOT : 0,
  );
  const filesEach =
    1 + Number(plots) + implants.length * (Number(stages !== 'none') + Number(pulses));
  return { bytes, files: sources.length * filesEach };
}

/** Refuses, before any work, a batch that is too large. */
export function checkSize(sizes: readonly Size[]): void {
  const [bytes, files] = (['bytes', 'files'] as const).map((key) =>
    sizes.reduce((sum, size) => sum + size[key], 0),
  );
  if (bytes <= MOST_BYTES && files <= MOST_FILES) return;
  throw new InputError(
    `This would make ${files} files of about ${(bytes / 1e9).toFixed(1)} GB in all, but the page can hold at most ${MOST_FILES} files or ${MOST_BYTES / 1e9} GB. Choose fewer recordings, conditions or exports, or use the command “basilar process”.`,
  );
}
