// What can be told of an export before any rendering, and without loading its writer.
import { InputError } from '../../base/errors.ts';
import { MOST_CELLS } from '../../chain/given-stages.ts';
import { resolveEars, SIDES, type SettingsInput } from '../../chain/settings/resolve.ts';
import { frameRateHzOf } from '../../implant/bands.ts';

export const STAGE_FORMATS = ['json', 'npz', 'mat', 'csv'] as const;
export type StageFormat = (typeof STAGE_FORMATS)[number];

const EXTENSION = /(?:\.[^./\\]*)?$/;

export function stageFormatOf(path: string): StageFormat {
  const format = STAGE_FORMATS.find((each) => path.toLowerCase().endsWith(`.${each}`));
  if (format) return format;
  throw new InputError(
    `${path} does not name an export format. End its name in .json, .npz, .mat or .csv.`,
  );
}

/** One ear's file: `path` itself, or for two ears NAME.left.EXT and NAME.right.EXT. */
export function earPath(path: string, ear: number, earCount: number): string {
  return earCount === 1 ? path : path.replace(EXTENSION, `.${SIDES[ear]}$&`);
}

/** The files that an export to `path` will make: one for each ear with an implant. */
export function exportPaths(path: string, settings: SettingsInput): string[] {
  return resolveEars(settings).flatMap(({ hearing }, ear, { length }) =>
    hearing === 'implant' ? earPath(path, ear, length) : [],
  );
}

/** How many values each stage has for a second of sound. 0 if no ear has an implant. */
export function cellsPerSecond(settings: SettingsInput): number {
  return resolveEars(settings)
    .filter(({ hearing }) => hearing === 'implant')
    .reduce((sum, { channels, rate }) => sum + channels * frameRateHzOf(rate), 0);
}

/** Refuses to keep the stages of a recording, called `name`, that has none or too many. */
export function checkStageSize(settings: SettingsInput, seconds: number, name: string): void {
  const mostSeconds = MOST_CELLS / cellsPerSecond(settings);
  if (mostSeconds === Infinity) {
    throw new InputError(
      `No ear has an implant, so ${name} has no stages. Set hearing to implant.`,
    );
  }
  if (seconds <= mostSeconds) return;
  throw new InputError(
    `${name} is too long for exports and plots, which are limited to ${Math.floor(mostSeconds / 60)} minutes at these settings. Cut it into parts.`,
  );
}
