import { html, type TemplateResult } from 'lit';
import { Job } from '../../../src/browser/state/job.ts';
import { download } from '../../../src/browser/transfer/download.ts';
import type { PickedFile } from '../../../src/browser/transfer/pick-files.ts';
import { readSaved } from '../../../src/browser/transfer/read-saved.ts';
import type { TextTable } from '../../../src/reports/text-table.ts';
import '../../shared/file-drop.ts';
import '../../shared/message-box.ts';
import { textTable } from '../../shared/text-table.ts';

interface Options<Table> {
  readonly label: string;
  readonly hint: string;
  readonly format: Parameters<typeof readSaved<Table>>[1];
  readonly example: { readonly name: string; text(): string };
  take(table: Table): void;
}

/** Asks for a task's CSV table, and says how its columns were read. */
export class TableDrop<Table extends { readonly columns: string }> {
  private readonly reading = new Job('Reading the table', (file: File) =>
    readSaved(file, this.options.format),
  );

  constructor(private readonly options: Options<Table>) {}

  /** It offers the example until the task has rows to preview. */
  render(preview: TextTable): TemplateResult {
    const { label, hint, example } = this.options;
    return html`<file-drop
        label=${label}
        hint=${hint}
        accept=".csv,.tsv,.txt"
        @files=${({ detail }: CustomEvent<PickedFile[]>) => this.read(detail[0].file)}
      ></file-drop>
      <message-box .text=${this.reading.problem}></message-box>
      <message-box kind="info" .text=${this.reading.result?.value.columns}></message-box>
      ${
        preview.rows.length > 0
          ? textTable(preview)
          : html`<div>
              <button
                class="quiet"
                @click=${() => download(example.name, example.text(), 'text/csv')}
              >
                Download an example table
              </button>
            </div>`
      }`;
  }

  private async read(file: File): Promise<void> {
    const table = await this.reading.run(file);
    if (table) this.options.take(table.value);
  }
}
