import type { Figure } from '../../reports/figure.ts';
import { figuresOnCanvas, type ImageSize } from '../../reports/image.ts';
import { figureToSvg } from '../../reports/svg.ts';
import { download } from './download.ts';

/** Offers a figure as SVG or PNG, by the name's extension. */
export async function downloadFigure(figure: Figure, name: string, size: ImageSize): Promise<void> {
  if (name.endsWith('.svg')) return download(name, figureToSvg(figure, size), 'image/svg+xml');
  const canvas = figuresOnCanvas(
    [figure],
    size,
    (width, height) => new OffscreenCanvas(width, height),
  );
  download(name, await canvas.convertToBlob());
}
