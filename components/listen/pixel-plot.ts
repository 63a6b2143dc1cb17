import { css, html, type TemplateResult } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { Component } from '../shared/component.ts';

export interface Axis {
  readonly title: string;
  /** `at` runs from 0 to 1: rightwards, or upwards. */
  readonly ticks: readonly { readonly at: number; readonly text: string }[];
}

/**
 * Labelled axes around a small canvas that CSS stretches. The browser does the scaling and the
 * text, so a live plot costs one `putImageData` a frame and follows any resize by itself.
 */
@customElement('pixel-plot')
export class PixelPlot extends Component {
  static override styles = css`
    figure {
      display: grid;
      grid-template: auto var(--plot-height, 9rem) 1.15rem auto / 1.15rem 1.7rem minmax(0, 1fr);
      color: var(--muted);
      font-size: 0.75rem;
    }
    figcaption {
      grid-area: 1 / 3;
      padding-bottom: 0.25rem;
      color: var(--text);
      font-size: 0.875rem;
      font-weight: 600;
    }
    canvas {
      grid-area: 2 / 3;
      width: 100%;
      height: 100%;
      border-radius: 3px;
      background: var(--sunken);
      image-rendering: pixelated;
    }
    .ticks {
      position: relative;
    }
    .ticks span {
      position: absolute;
      white-space: nowrap;
    }
    .y-title {
      grid-area: 2 / 1;
      rotate: 180deg;
      writing-mode: vertical-rl;
      text-align: center;
      white-space: nowrap;
    }
    .y {
      grid-area: 2 / 2;
    }
    .y span {
      right: 0.3rem;
      translate: 0 50%;
    }
    .x {
      grid-area: 3 / 3;
    }
    .x-title {
      grid-area: 4 / 3;
      text-align: center;
    }
  `;

  @property() heading = '';
  /** What the picture shows, for those who cannot see it. */
  @property() description = '';
  @property({ attribute: false }) x: Axis = { title: '', ticks: [] };
  @property({ attribute: false }) y: Axis = { title: '', ticks: [] };
  @query('canvas') private canvas!: HTMLCanvasElement | null;

  draw(image: ImageData): void {
    const { canvas } = this;
    if (!canvas) return;
    if (canvas.width !== image.width || canvas.height !== image.height)
      Object.assign(canvas, { width: image.width, height: image.height });
    canvas.getContext('2d')!.putImageData(image, 0, 0);
  }

  override render(): TemplateResult {
    // A label at either end of the x axis is pulled in, so that it stays under the picture.
    const pull = (at: number): string => `${at === 0 || at === 1 ? -100 * at : -50}%`;
    return html`<figure>
      <figcaption>${this.heading}</figcaption>
      <canvas role="img" aria-label=${this.description}></canvas>
      <span class="y-title" aria-hidden="true">${this.y.title}</span>
      <div class="ticks y" aria-hidden="true">
        ${this.y.ticks.map(({ at, text }) => html`<span style=${styleMap({ bottom: `${100 * at}%` })}>${text}</span>`)}
      </div>
      <div class="ticks x" aria-hidden="true">
        ${this.x.ticks.map(({ at, text }) => html`<span style=${styleMap({ left: `${100 * at}%`, translate: pull(at) })}>${text}</span>`)}
      </div>
      <span class="x-title" aria-hidden="true">${this.x.title}</span>
    </figure>`;
  }
}
