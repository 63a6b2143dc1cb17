import { html, type TemplateResult } from 'lit';
import type { TextTable } from '../../src/reports/text-table.ts';

/** The headings of a table whose last column holds buttons. That column's heading is for screen readers alone. */
export function tableHead(headings: readonly string[], buttonsHeading: string): TemplateResult {
  return html`<thead>
    <tr>
      ${headings.map((text) => html`<th scope="col">${text}</th>`)}
      <th scope="col"><span class="visually-hidden">${buttonsHeading}</span></th>
    </tr>
  </thead>`;
}

/** Columns of numbers are set to the right. */
export function textTable({ caption, headings, rows, notes }: TextTable): TemplateResult {
  const classes = headings.map((_, column) =>
    column > 0 && rows.every((row) => !/\p{L}/u.test(row[column])) ? 'number' : '',
  );
  return html`<div class="scroll" tabindex="0" role="region" aria-label=${caption}>
      <table>
        <caption>
          ${caption}
        </caption>
        <thead>
          <tr>
            ${headings.map((text, column) => html`<th scope="col" class=${classes[column]}>${text}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${rows.map(
            (row) =>
              html`<tr>
                ${row.map((text, column) => html`<td class=${classes[column]}>${text}</td>`)}
              </tr>`,
          )}
        </tbody>
      </table>
    </div>
    ${notes?.map((note) => html`<p class="help">${note}</p>`)}`;
}
