import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { theme } from '../../src/browser/shell/theme.ts';
import { downloadFigure } from '../../src/browser/transfer/download-figure.ts';
import { clamp } from '../../src/dsp/levels.ts';
import { FigureChart } from '../../src/reports/chart/figure-chart.ts';
import { DARK_THEME, LIGHT_THEME } from '../../src/reports/chart/style.ts';
import { pointCounts, pointHeadings, pointTexts } from '../../src/reports/figure-text.ts';
import type { Figure, PointIndex } from '../../src/reports/figure.ts';
import { leastSizeOf } from '../../src/reports/image.ts';
import { Component } from './component.ts';
import { emit } from './events.ts';
import { figurePlotStyles } from './figure-plot-styles.ts';
import { textTable } from './text-table.ts';

const REACH_PIXELS = 24;
const MOST_TABLE_ROWS = 1000;

/** Each key's step through the series and through their points. */
const STEPS: Readonly<Record<string, readonly [series: number, points: number]>> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/**
 * Draws a `Figure`, `--plot-height` high, with its values on pointing or by arrow keys, as a table,
 * and as SVG and PNG. If `selectable`, a click or Enter fires `point-select` with a `PointIndex`.
 * The slot `controls` lies beside the title, and `overlay` covers the area inside the axes.
 */
@customElement('figure-plot')
export class FigurePlot extends Component {
  static override styles = figurePlotStyles;

  @property({ attribute: false }) figure: Figure | undefined;
  /** The point that is ringed. */
  @property({ attribute: false }) selected: PointIndex | undefined;
  @property({ type: Boolean }) selectable = false;
  /** Leaves the pointer and the keys to the overlay. */
  @property({ type: Boolean }) passive = false;
  /** Of the downloads, without an extension. By default, the title. */
  @property({ attribute: 'file-name' }) fileName: string | undefined;
  @state() private cursor: PointIndex | undefined;
  @state() private showsTable = false;
  @query('.plot') private plot!: HTMLElement;
  @query('canvas') private canvas!: HTMLCanvasElement;
  private chart: FigureChart | undefined;
  /** All that the chart's drawing depends on, as it was when last drawn. */
  private drawn: readonly unknown[] = [];
  private readonly resizing = new ResizeObserver(() => this.requestUpdate());

  override connectedCallback(): void {
    super.connectedCallback();
    this.resizing.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizing.disconnect();
    this.chart?.destroy();
    this.chart = undefined;
    this.drawn = [];
  }

  // Drawing comes before rendering, since the marks are placed by where the points were drawn.
  protected override willUpdate(): void {
    const { figure } = this;
    if (!this.hasUpdated || !this.isConnected || !figure) return;
    const { clientWidth: width, clientHeight: height } = this.plot;
    const inputs = [figure, width, height, theme.isDark, devicePixelRatio];
    if (width === 0 || inputs.every((input, i) => input === this.drawn[i])) return;
    this.drawn = inputs;
    this.chart ??= new FigureChart(this.canvas);
    this.chart.show(figure, {
      theme: theme.isDark ? DARK_THEME : LIGHT_THEME,
      width,
      height,
      pixelRatio: devicePixelRatio,
      hasTitle: false,
    });
  }

  override render(): TemplateResult {
    const { figure, passive, chart } = this;
    const area = chart?.area;
    const keys = `Arrow keys move between values${this.selectable ? ', and Enter selects one' : ''}.`;
    return html`<figure style=${styleMap({ visibility: figure ? null : 'hidden' })}>
      <figcaption class="row">
        <span class="label">${figure?.title}</span>
        <slot name="controls"></slot>
        ${figure ? this.renderButtons(figure) : nothing}
      </figcaption>
      <div
        class="plot ${this.selectable && this.cursor ? 'can-select' : ''}"
        style=${styleMap({ minHeight: figure && `${leastSizeOf(figure).height}px` })}
        role=${passive ? nothing : 'application'}
        aria-label=${passive ? nothing : `${figure?.title}. ${keys}`}
        tabindex=${passive ? nothing : 0}
        @pointermove=${this.point}
        @pointerleave=${() => (this.cursor = undefined)}
        @blur=${() => (this.cursor = undefined)}
        @click=${this.clicked}
        @keydown=${this.press}
      >
        <canvas role="img" aria-label=${figure ? this.describe(figure) : ''}></canvas>
        ${this.renderMark(this.selected, 'selected')} ${this.renderMark(this.cursor, 'cursor')}
        <div aria-live="polite">${this.renderTip()}</div>
        <slot
          name="overlay"
          style=${styleMap(area ? { left: `${area.left}px`, top: `${area.top}px`, width: `${area.width}px`, height: `${area.height}px` } : {})}
        ></slot>
      </div>
      ${figure && this.showsTable && this.hasTable(figure) ? this.renderTable(figure) : nothing}
    </figure>`;
  }

  private describe({ title, caption, x, y }: Figure): string {
    return caption || `${title}: ${y.label} against ${x.label}`;
  }

  private hasTable(figure: Figure): boolean {
    return !this.passive && pointCounts(figure).reduce((a, b) => a + b, 0) <= MOST_TABLE_ROWS;
  }

  private renderButtons(figure: Figure): TemplateResult {
    const save = (kind: 'svg' | 'png'): Promise<void> =>
      downloadFigure(figure, `${this.fileName ?? figure.title}.${kind}`, {
        // A figure saved from a phone is still laid out for a page.
        width: Math.max(640, this.plot.clientWidth),
        height: Math.max(320, this.plot.clientHeight + 32),
      });
    return html`<span class="buttons small">
      <button
        class="quiet"
        ?hidden=${!this.hasTable(figure)}
        aria-label="Table of ${figure.title}"
        aria-pressed=${this.showsTable}
        @click=${() => (this.showsTable = !this.showsTable)}
      >
        Table
      </button>
      ${(['svg', 'png'] as const).map(
        (kind) =>
          html`<button
            class="quiet"
            aria-label="Download ${figure.title} as ${kind.toUpperCase()}"
            @click=${() => save(kind)}
          >
            ${kind.toUpperCase()}
          </button>`,
      )}
    </span>`;
  }

  private renderMark(index: PointIndex | undefined, kind: string): unknown {
    const at = index && this.chart?.positionOf(index);
    return at
      ? html`<div
          class="mark ${kind}"
          style=${styleMap({ left: `${at.x}px`, top: `${at.y}px` })}
        ></div>`
      : nothing;
  }

  private renderTip(): unknown {
    const { figure, cursor } = this;
    const at = cursor && this.chart?.positionOf(cursor);
    if (!figure || !at || cursor.point >= (pointCounts(figure)[cursor.series] ?? 0)) return nothing;
    const across = (100 * at.x) / this.plot.clientWidth;
    const shift = `${-across}% ${at.y < 90 ? '14px' : 'calc(-100% - 14px)'}`;
    const headings = pointHeadings(figure);
    return html`<div
      class="tip"
      style=${styleMap({ left: `${at.x}px`, top: `${at.y}px`, translate: shift })}
    >
      ${pointTexts(figure, cursor).map((text, i) =>
        i === 0 && figure.kind === 'plot'
          ? html`<div class="label">${text}</div>`
          : html`<div><span class="muted">${headings[i]}:</span> ${text}</div>`,
      )}
    </div>`;
  }

  private renderTable(figure: Figure): TemplateResult {
    const rows = pointCounts(figure).flatMap((length, series) =>
      Array.from({ length }, (_, point) => pointTexts(figure, { series, point })),
    );
    return textTable({
      caption: `Values of ${figure.title}`,
      headings: pointHeadings(figure),
      rows,
    });
  }

  private point({ clientX, clientY }: MouseEvent): void {
    if (this.passive) return;
    const { left, top } = this.plot.getBoundingClientRect();
    this.cursor = this.chart?.pointAt({ x: clientX - left, y: clientY - top }, REACH_PIXELS);
  }

  private clicked(event: MouseEvent): void {
    this.point(event);
    this.select();
  }

  private select(): void {
    const { cursor } = this;
    if (this.selectable && cursor && this.chart?.positionOf(cursor))
      emit(this, 'point-select', cursor);
  }

  private press(event: KeyboardEvent): void {
    const { figure } = this;
    const step = STEPS[event.key];
    const selects = this.selectable && (event.key === 'Enter' || event.key === ' ');
    if (this.passive || !figure || !(step || selects) || event.altKey) return;
    event.preventDefault();
    if (selects) return this.select();

    const from = this.cursor ?? this.selected;
    const counts = pointCounts(figure);
    const upwards = figure.kind === 'heat-map' && !figure.topDown ? -1 : 1;
    const series = from ? clamp(from.series + upwards * step[0], 0, counts.length - 1) : 0;
    this.cursor = { series, point: from ? clamp(from.point + step[1], 0, counts[series] - 1) : 0 };
  }
}
