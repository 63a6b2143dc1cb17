import { FONT } from './chart/style.ts';
import { SvgCanvas } from './chart/svg-canvas.ts';
import type { Figure } from './figure.ts';
import { drawOnce, sizeOf, type ImageSize } from './image.ts';
import { xml, type Markup } from './markup.ts';

/** An `<svg>` element, which is also a whole SVG file. */
export function svgElement(figures: readonly Figure[], size: ImageSize): Markup {
  const { width, height } = sizeOf(figures, size);
  const panels = figures.map((figure, index) => {
    const canvas = new SvgCanvas(width, height);
    const drawing = drawOnce(canvas, figure, { width, height }, 1, () => canvas.markup);
    return xml`<g transform="translate(0 ${index * height})">\n${drawing}</g>\n`;
  });
  const total = height * figures.length;
  return xml`<svg xmlns="http://www.w3.org/2000/svg" role="img" width="${width}" height="${total}" viewBox="0 0 ${width} ${total}" font-family="${FONT.family}">
<title>${figures.map(({ title }) => title).join('; ')}</title>
<desc>${figures.flatMap(({ caption }) => caption ?? []).join(' ')}</desc>
${panels}</svg>
`;
}

/** A vector drawing with editable text. Several figures go one above another. */
export function figureToSvg(figures: Figure | readonly Figure[], size: ImageSize = {}): string {
  return svgElement([figures].flat(), size).toString();
}
