import { extname } from 'node:path';
import { InputError } from '../base/errors.ts';
import { ELECTRODOGRAM_SIZE } from '../reports/electrodogram.ts';
import type { Figure } from '../reports/figure.ts';
import { figuresOnCanvas, type ImageSize } from '../reports/image.ts';
import { figureToSvg } from '../reports/svg.ts';

type Encoder = (figures: readonly Figure[], size: ImageSize) => Uint8Array;

async function encoderFor(path: string): Promise<Encoder> {
  const extension = extname(path).toLowerCase();
  if (extension === '.svg') return (figures, size) => Buffer.from(figureToSvg(figures, size));
  if (extension !== '.png') {
    throw new InputError(`${path} does not name a figure format. End its name in .svg or .png.`);
  }
  const { createCanvas } = await import('@napi-rs/canvas').catch(() => {
    throw new InputError(
      `${path} needs the optional package @napi-rs/canvas, which did not load. Install it, or ask for .svg.`,
    );
  });
  return (figures, size) =>
    figuresOnCanvas(figures, size, (width, height) => createCanvas(width, height)).encodeSync(
      'png',
    );
}

/** Refuses, before any work is done, a figure that could not be written. */
export async function checkFigurePath(path: string): Promise<void> {
  await encoderFor(path);
}

/** SVG or PNG, by the path's extension. */
export async function figureFileBytes(
  figures: readonly Figure[],
  path: string,
  size: ImageSize = ELECTRODOGRAM_SIZE,
): Promise<Uint8Array> {
  return (await encoderFor(path))(figures, size);
}
