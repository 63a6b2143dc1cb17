import { css, html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { download } from '../../src/browser/transfer/download.ts';
import type { Cell, Quantity } from '../../src/experiments/sweep/summary.ts';
import type { SweepResult } from '../../src/experiments/sweep/sweep.ts';
import type { TunedSchedule } from '../../src/experiments/tuned-schedule.ts';
import { aceCurveCsv, rowsCsv, summaryCsv } from '../../src/formats/sweep-tables.ts';
import type { Plot, PointIndex } from '../../src/reports/figure.ts';
import { QUANTITIES, quantityLabel } from '../../src/reports/sweep-figures.ts';
import { sweepNotices } from '../../src/reports/sweep-notices.ts';
import { earSnrTable, type SweepTable } from '../../src/reports/sweep-text-tables.ts';
import { viewsOf, type SweepView } from '../../src/reports/sweep-views.ts';
import { allOptimumWarnings, sweepWords, sweptSchedule } from '../../src/reports/tuning-words.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkbox, choiceButtons, menu } from '../shared/fields.ts';
import '../shared/figure-plot.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';
import { textTable } from '../shared/text-table.ts';

const MEASURES = [
  ...QUANTITIES.map((quantity) => [quantity, quantityLabel(quantity)] as const),
  ['all', 'All'] as const,
];

/** A sweep's figures and downloads. It fires `cell-select` with the `Cell` of a chosen point. */
@customElement('sweep-results')
export class SweepResults extends Component {
  static override styles = css`
    .columns {
      --column: 24rem;
      --plot-height: 16rem;
    }
    .columns > :only-child {
      --plot-height: 22rem;
    }
  `;

  @property({ attribute: false }) result!: SweepResult;
  @property({ attribute: false }) selected: Cell | undefined;
  /** What a report has to say about sentences that are missing. */
  @property({ attribute: false }) remarks: readonly string[] = [];
  @property({ type: Boolean }) busy = false;
  @state() private quantity: Quantity | 'all' = 'stoi';
  @state() private shownTitle: string | undefined;
  @state() private isRelative = false;
  private figures: readonly Plot[] = [];
  private views: readonly SweepView[] = [];
  private table!: SweepTable;
  private notices: readonly string[] = [];

  /** The optima of the curves on show, or else of the first that sweep λ, by the measure on show. */
  get schedule(): TunedSchedule | undefined {
    const { result, criterion } = this;
    const curve = this.shown.variant ?? result.variants.find(({ sweepsLambda }) => sweepsLambda);
    return curve && sweptSchedule(result, curve, criterion);
  }

  private get isPartial(): boolean {
    return this.result.variants[0].isPartial;
  }

  private get shown(): SweepView {
    return this.views.find(({ title }) => title === this.shownTitle) ?? this.views[0];
  }

  /** The measure by which a λ is best: the one on show, if it has a better direction. */
  private get criterion(): Quantity {
    return this.quantity === 'all' || this.quantity === 'kurtosis' ? 'stoi' : this.quantity;
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!['result', 'quantity', 'shownTitle', 'isRelative'].some((name) => changed.has(name)))
      return;
    this.views = viewsOf(this.result);
    this.notices = sweepNotices(this.result);
    const { shown, quantity } = this;
    this.figures = (quantity === 'all' ? QUANTITIES : [quantity])
      .map((each) => shown.figure(each, this.isRelative))
      .map((figure) =>
        this.isPartial ? { ...figure, title: `${figure.title}, unfinished` } : figure,
      );
    this.table = shown.table(this.criterion);
  }

  override render(): TemplateResult {
    const selected = this.selectedPoint();
    const { variant } = this.shown;
    const warnings = allOptimumWarnings(variant ? [variant] : this.result.variants, this.criterion);
    return html`<div class="stack">
      <p>${sweepWords(this.result)}</p>
      <message-box kind="warning" .text=${this.notices}></message-box>
      ${this.viewControls()}
      <div class="columns">
        ${this.figures.map(
          (figure) =>
            html`<figure-plot
              selectable
              .figure=${figure}
              .fileName=${`${figure.title}, ${this.shown.title}`}
              .selected=${selected}
              @point-select=${this.select}
            ></figure-plot>`,
        )}
      </div>
      <p class="help">
        ${this.figures.length === 1 ? this.figures[0].caption : nothing} ${this.shown.guide} Choose
        a point to hear it.
      </p>
      <message-box kind="warning" .text=${this.busy ? [] : warnings}></message-box>
      <details>
        <summary>Summary in numbers</summary>
        ${textTable(this.table)}
        ${this.result.plan.scenes ? html`<div style="margin-top: 1rem">${textTable(earSnrTable(this.result))}</div>` : nothing}
      </details>
      <slot></slot>
      ${this.downloads()}
    </div>`;
  }

  private select({ detail }: CustomEvent<PointIndex>): void {
    const cell = this.shown.cells[detail.series]?.[detail.point];
    if (cell) emit(this, 'cell-select', cell);
  }

  private selectedPoint(): PointIndex | undefined {
    const isSelected = ({ condition, snrDb }: Cell): boolean =>
      condition === this.selected?.condition && snrDb === this.selected.snrDb;
    const { cells } = this.shown;
    const series = cells.findIndex((own) => own.some(isSelected));
    return series < 0 ? undefined : { series, point: cells[series].findIndex(isSelected) };
  }

  private viewControls(): TemplateResult {
    const titles = this.views.map(({ title }) => [title, title] as const);
    return html`<div class="row apart">
        ${menu({ label: 'Figure' }, titles, this.shown.title, (title) => (this.shownTitle = title))}
        ${checkbox({ label: 'Difference from ACE' }, this.isRelative, (isOn) => (this.isRelative = isOn))}
      </div>
      <div class="small">
        ${choiceButtons('Measure', MEASURES, this.quantity, (quantity) => (this.quantity = quantity))}
      </div>`;
  }

  private downloads(): TemplateResult {
    const { plan, rows, variants } = this.result;
    const tables = {
      Rows: ['rows', () => rowsCsv(plan, rows)],
      Means: ['summary', () => summaryCsv(plan, variants)],
      'ACE’s curve': ['ace-curve', () => aceCurveCsv(plan, rows)],
    } as const;
    return html`<div class="row" role="group" aria-label="Downloads">
      <button ?disabled=${rows.length === 0} @click=${this.saveReport}>
        ${ICONS.download} Report
      </button>
      ${Object.entries(tables).map(
        ([label, [name, text]]) =>
          html`<button
            ?disabled=${rows.length === 0}
            @click=${() => download(this.fileName(name, 'csv'), text(), 'text/csv')}
          >
            ${ICONS.download} ${label}
          </button>`,
      )}
    </div>`;
  }

  private fileName(stem: string, extension: string): string {
    return `${stem}${this.isPartial ? '-unfinished' : ''}.${extension}`;
  }

  private async saveReport(): Promise<void> {
    const { result, criterion, remarks } = this;
    const name = this.fileName('report', 'html');
    const { sweepReport } = await import('../../src/reports/sweep-report.ts');
    download(name, sweepReport(result, criterion, remarks), 'text/html');
  }
}
