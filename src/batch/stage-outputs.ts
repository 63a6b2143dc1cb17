// The files that are made from a render's stages. Loaded only when one is asked for.
import { InputError } from '../base/errors.ts';
import { resolveEars, type ChosenSettings } from '../chain/settings/resolve.ts';
import { pulseFiles, stageFiles, type ExportFile } from '../formats/stages/export.ts';
import { checkStageSize, exportPaths, stageFormatOf } from '../formats/stages/limits.ts';
import type { Stages } from '../implant/stages.ts';
import { pulsePeriodUs } from '../implant/stimulation/pulses.ts';
import type { Figure } from '../reports/figure.ts';
import type { ImageSize } from '../reports/image.ts';

/** Each extension chooses a format. */
export interface StagePaths {
  readonly export?: string;
  readonly pulses?: string;
  readonly plot?: string;
}

/** The host's part of drawing, since a PNG needs its canvas. */
export type FigureWriter = (
  figures: readonly Figure[],
  path: string,
  size: ImageSize,
) => Promise<Uint8Array>;

/** The files that will be made. It refuses an export that its name or the settings rule out. */
export function stageFilePaths(given: StagePaths, settings: ChosenSettings): string[] {
  checkStageSize(settings, 0, 'the input');
  const paths: string[] = [];
  if (given.export !== undefined) {
    stageFormatOf(given.export);
    paths.push(...exportPaths(given.export, settings));
  }
  if (given.pulses !== undefined) {
    if (!/\.csv$/i.test(given.pulses))
      throw new InputError(
        `${given.pulses} does not end in .csv, and pulses are written as CSV. End its name in .csv.`,
      );
    for (const ear of resolveEars(settings)) if (ear.hearing === 'implant') pulsePeriodUs(ear);
    paths.push(...exportPaths(given.pulses, settings));
  }
  if (given.plot !== undefined) paths.push(given.plot);
  return paths;
}

export async function stageFilesOf(
  given: StagePaths,
  ears: readonly (Stages | undefined)[],
  writeFigure: FigureWriter,
): Promise<ExportFile[]> {
  const files = [
    ...(given.export === undefined ? [] : stageFiles(ears, given.export)),
    ...(given.pulses === undefined ? [] : pulseFiles(ears, given.pulses)),
  ];
  if (given.plot === undefined) return files;
  const { electrodogramFigures, ELECTRODOGRAM_SIZE } = await import('../reports/electrodogram.ts');
  const bytes = await writeFigure(electrodogramFigures(ears), given.plot, ELECTRODOGRAM_SIZE);
  return [...files, { path: given.plot, chunks: [bytes] }];
}
