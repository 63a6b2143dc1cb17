// A report: one HTML file with no scripts, which needs nothing else to open or print.
import type { Figure } from './figure.ts';
import type { ImageSize } from './image.ts';
import { html, type Content, type Markup } from './markup.ts';
import { svgElement } from './svg.ts';
import type { TextTable } from './text-table.ts';

export { html, type Content, type Markup };

/** Such as −1.5, 12 %, ≥ +2.5 or 0.71 ± 0.02 (n = 9), or a dash for a missing one. */
const NUMERIC = /^(?:[<>≤≥]? ?[-−+]? ?\d*\.?\d[^\p{L}]*(?:dB|s|\(n = \d+\))?|[–—]?)$/u;

/** A column that holds only numbers, formatted or not, is set to the right. */
export function table(
  headings: readonly string[],
  rows: readonly (readonly Content[])[],
  caption?: string,
): Markup {
  const isNumeric = (cell: Content): boolean =>
    typeof cell === 'string' ? NUMERIC.test(cell) : typeof cell === 'number' || !cell;
  const classes = headings.map((_, column) =>
    rows.every((row) => isNumeric(row[column])) ? 'number' : 'text',
  );
  return html`<div class="scroll" tabindex="0">
    <table>
      ${
        caption &&
        html`<caption>
          ${caption}
        </caption>`
      }
      <thead>
        <tr>
          ${headings.map((text, i) => html`<th scope="col" class="${classes[i]}">${text}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map((cell, i) => html`<td class="${classes[i]}">${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
}

export function tableBlock({ headings, rows, caption, notes = [] }: TextTable): Content {
  if (rows.length === 0) return false;
  return html`${table(headings, rows, caption)}${notes.map((note) => html`<p>${note}</p>`)}`;
}

export function figureBlock(figure: Figure, size: ImageSize = {}): Markup {
  return html`<figure>
    ${svgElement([figure], size)}${figure.caption && html`<figcaption>${figure.caption}</figcaption>`}
  </figure>`;
}

/** Smaller figures, side by side where there is room. */
export function figureGrid(figures: readonly Figure[]): Markup {
  return html`<div class="grid">
    ${figures.map((figure) => figureBlock(figure, { width: 460, height: 330 }))}
  </div>`;
}

/** The whole file, with `title` as its heading. Start `body`'s own headings at `<h2>`. */
export function reportPage(title: string, body: Content): string {
  // prettier-ignore
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>
  body { margin: 0; background: #fff; color: #1b2224; font: 1rem/1.5 system-ui, sans-serif; }
  main { max-width: 60rem; margin: auto; padding: 1.5rem 1rem 3rem; }
  h1 { font-size: 1.6rem; line-height: 1.2; }
  h2 { margin-top: 2.2rem; border-bottom: 1px solid #d9dedd; font-size: 1.2rem; break-after: avoid; }
  p, li, figcaption { max-width: 78ch; overflow-wrap: anywhere; }
  a { color: #0a6b73; }
  pre { white-space: pre-wrap; overflow-wrap: anywhere; }
  figure { margin: 1rem 0; break-inside: avoid; }
  figcaption, footer { color: #556165; font-size: 0.875rem; }
  footer { margin-top: 3rem; }
  svg { display: block; max-width: 100%; height: auto; }
  .grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); gap: 0 1.5rem; }
  .scroll { margin: 1rem 0; overflow-x: auto; }
  table { border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
  caption { padding-bottom: 0.3rem; font-weight: 600; text-align: start; }
  th, td { padding: 0.3rem 0.7rem; border-bottom: 1px solid #d9dedd; text-align: start; }
  th { border-color: #7f8b8e; }
  .number { text-align: end; }
  td.number { white-space: nowrap; }
</style>
</head>
<body>
<main>
<h1>${title}</h1>
${body}
<footer>Made by Basilar, a research simulation. It is not a medical device.</footer>
</main>
</body>
</html>
`.toString();
}
