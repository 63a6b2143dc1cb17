// The libraries that turn canvas calls into SVG need a DOM or a native module. This needs neither.
import { deriveSeed } from '../../base/random.ts';
import { xml, type Markup } from '../markup.ts';
import { FONT } from './style.ts';

/** Helvetica's widths in ems, by classes of similar characters; digits and the rest take 0.556. */
const WIDTHS: readonly (readonly [RegExp, number])[] = [
  [/[ijl'’|]/, 0.222],
  [/[ !,./:;I[\]ft]/, 0.278],
  [/[()r-]/, 0.333],
  [/[cksvxyzJλ]/, 0.5],
  [/[mMW%]/, 0.87],
  [/[A-Zw]/, 0.69],
  [/[\u2E80-\uFFEF]/, 1],
];
const BOLD_WIDENING = 1.07;

const ANCHORS: Record<string, string> = { center: 'middle', right: 'end', end: 'end' };
/** How far the baseline lies below the point given, in ems. Editors ignore `dominant-baseline`. */
const BASELINE_EMS: Record<string, number> = { top: 0.8, middle: 0.33, bottom: -0.2 };

function rounded(value: number): number {
  return Math.round(100 * value) / 100;
}

/** A canvas, and its own 2D context, with the calls that chart.js makes for our figures. */
export class SvgCanvas {
  readonly canvas = this;
  fillStyle = '#000000';
  strokeStyle = '#000000';
  globalAlpha = 1;
  lineWidth = 1;
  lineJoin = 'miter';
  font = '';
  textAlign = 'start';
  textBaseline = 'alphabetic';
  private dash: readonly number[] = [];
  /** chart.js moves and turns the context only to draw text. */
  private transform = '';
  private clipId = '';
  private readonly saved: object[] = [];
  private readonly clips = new Map<string, Markup>();
  private elements: Markup[] = [];
  private path = '';

  constructor(
    public width: number,
    public height: number,
  ) {}

  /** What has been drawn since the canvas was last cleared. */
  get markup(): Markup {
    return xml`${[...this.clips.values()]}${this.elements}`;
  }

  getContext(): this {
    return this;
  }

  save(): void {
    const { fillStyle, strokeStyle, globalAlpha, lineWidth, lineJoin, dash } = this;
    const { font, textAlign, textBaseline, transform, clipId } = this;
    // prettier-ignore
    this.saved.push({
      fillStyle, strokeStyle, globalAlpha, lineWidth, lineJoin, dash,
      font, textAlign, textBaseline, transform, clipId,
    });
  }

  restore(): void {
    Object.assign(this, this.saved.pop());
  }

  setTransform(): void {
    this.transform = '';
  }

  resetTransform(): void {
    this.transform = '';
  }

  translate(x: number, y: number): void {
    this.transform += `translate(${rounded(x)} ${rounded(y)})`;
  }

  rotate(radians: number): void {
    this.transform += ` rotate(${rounded((radians * 180) / Math.PI)})`;
  }

  setLineDash(dash: readonly number[]): void {
    this.dash = dash;
  }

  clearRect(): void {
    this.elements = [];
    this.clips.clear();
  }

  beginPath(): void {
    this.path = '';
  }

  closePath(): void {
    this.path += 'Z';
  }

  moveTo(x: number, y: number): void {
    this.path += `M${rounded(x)} ${rounded(y)}`;
  }

  lineTo(x: number, y: number): void {
    this.path += `L${rounded(x)} ${rounded(y)}`;
  }

  rect(x: number, y: number, width: number, height: number): void {
    this.moveTo(x, y);
    this.path += `h${rounded(width)}v${rounded(height)}h${rounded(-width)}z`;
  }

  /** Always a whole circle: a marker. */
  arc(x: number, y: number, radius: number): void {
    const r = rounded(radius);
    this.moveTo(x - r, y);
    this.path += `a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  }

  clip(): void {
    // Named by its shape, so that figures in one page never give one name to two shapes.
    this.clipId = `clip-${deriveSeed(0, this.path).toString(36)}`;
    this.clips.set(
      this.clipId,
      xml`<clipPath id="${this.clipId}"><path d="${this.path}"/></clipPath>`,
    );
  }

  fill(): void {
    const opacity = this.globalAlpha < 1 && xml` opacity="${this.globalAlpha}"`;
    // Smoothed edges would leave seams between a heat map's cells.
    const edges = this.path.endsWith('z') && xml` shape-rendering="crispEdges"`;
    this.addPath(xml`fill="${this.fillStyle}"${opacity}${edges}`);
  }

  fillRect(x: number, y: number, width: number, height: number): void {
    this.beginPath();
    this.rect(x, y, width, height);
    this.fill();
  }

  stroke(): void {
    const dash = this.dash.length > 0 && xml` stroke-dasharray="${this.dash.join(' ')}"`;
    this.addPath(
      xml`fill="none" stroke="${this.strokeStyle}" stroke-width="${this.lineWidth}" stroke-linejoin="${this.lineJoin}"${dash}`,
    );
  }

  measureText(text: string): { width: number } {
    let ems = 0;
    for (const character of String(text)) {
      ems += WIDTHS.find(([pattern]) => pattern.test(character))?.[1] ?? 0.556;
    }
    return { width: ems * this.fontSize * (this.isBold ? BOLD_WIDENING : 1) };
  }

  fillText(text: string, x: number, y: number): void {
    if (text === '') return;
    const baseline = y + (BASELINE_EMS[this.textBaseline] ?? 0) * this.fontSize;
    const weight = this.isBold && xml` font-weight="bold"`;
    const transform = this.transform && xml` transform="${this.transform}"`;
    this.elements.push(
      xml`<text x="${rounded(x)}" y="${rounded(baseline)}" font-size="${this.fontSize}" text-anchor="${ANCHORS[this.textAlign] ?? 'start'}" fill="${this.fillStyle}"${weight}${transform}>${text}</text>\n`,
    );
  }

  private get fontSize(): number {
    return Number(/([\d.]+)px/.exec(this.font)?.[1] ?? FONT.size);
  }

  private get isBold(): boolean {
    return this.font.includes('bold');
  }

  private addPath(paint: Markup): void {
    if (this.path === '') return;
    const clip = this.clipId && xml` clip-path="url(#${this.clipId})"`;
    this.elements.push(xml`<path d="${this.path}" ${paint}${clip}/>\n`);
  }
}
