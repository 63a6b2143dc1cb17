import { css, html, nothing, svg, type SVGTemplateResult, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { fixed } from '../../src/base/phrases.ts';
import {
  allowedPlace,
  directionOf,
  isMeasured,
  listenerIn,
  sizedRoomOf,
  wrappedDeg,
  type Place,
  type Room,
} from '../../src/scene/space/room.ts';
import { Component } from '../shared/component.ts';

export interface PlanSource {
  readonly name: string;
  /** One character. */
  readonly mark: string;
  readonly place: Place;
  readonly isTalker?: boolean;
  readonly moveTo: (place: Place) => void;
}

/** The plan is 100 units across, and the head is in its middle. */
const HALF = 50;
/** How far the plan reaches from the head, and the step of its rings. */
const SCALES_M = [
  [2.5, 1],
  [3.5, 1],
  [5.5, 1],
  [9, 2],
  [18, 5],
  [35, 10],
  [60, 20],
];
/** A room whose walls are all this near is shown whole. */
const WHOLE_ROOM_M = 3.5;
/** Steps of azimuth and of distance. */
const KEYS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function placeInWords({ azimuthDeg, distanceM }: Place): string {
  return `${fixed(azimuthDeg)}°, ${fixed(distanceM, 1)} m`;
}

/** A room from above, whose sources are dragged, or moved by the arrow keys. */
@customElement('scene-plan')
export class ScenePlan extends Component {
  static override styles = css`
    .plan {
      position: relative;
      max-width: 24rem;
      margin-inline: auto;
      aspect-ratio: 1;
      border-radius: var(--radius);
      background: var(--sunken);
      user-select: none;
    }
    svg {
      display: block;
      border-radius: inherit;
      fill: none;
      stroke: var(--control-line);
      stroke-width: 0.2;
    }
    rect {
      fill: var(--surface);
      stroke-width: 0.8;
    }
    text {
      fill: var(--muted);
      stroke: none;
      font-size: 3.6px;
      text-anchor: middle;
      dominant-baseline: middle;
    }
    .head {
      fill: var(--muted);
      stroke: none;
    }
    .source {
      position: absolute;
      display: grid;
      place-items: center;
      width: 1.9rem;
      height: 1.9rem;
      margin: -0.95rem;
      border: 2px solid var(--caution);
      border-radius: 30%;
      background: var(--caution-wash);
      color: var(--caution);
      font-weight: 650;
      cursor: grab;
      touch-action: none;
    }
    .source:focus {
      z-index: 1;
    }
    .talker {
      border-color: var(--accent);
      border-radius: 50%;
      background: var(--accent);
      color: var(--on-accent);
    }
    p {
      margin-top: 0.4rem;
    }
  `;

  @property({ attribute: false }) room: Room = 'anechoic';
  @property({ attribute: false }) sources: readonly PlanSource[] = [];
  /** The scale holds during a drag, and so does the point at which the mark was taken. */
  @state() private drag: { scale: number[]; dx: number; dy: number } | undefined;
  @query('.plan') private plan!: HTMLElement;

  private get scale(): number[] {
    const farthestM = Math.max(...this.sources.map(({ place }) => place.distanceM));
    const wallM = Math.max(0, ...(this.walls ?? []).map(Math.abs));
    const wantedM = Math.max(1.2 * farthestM, wallM <= WHOLE_ROOM_M ? wallM : 0);
    return this.drag?.scale ?? SCALES_M.find(([reachM]) => reachM >= wantedM)!;
  }

  /** Left, front, right and back, in metres from the head along the plan's axes. */
  private get walls(): number[] | undefined {
    if (isMeasured(this.room) || sizedRoomOf(this.room).rt60Seconds === 0) return undefined;
    const { sizeM } = sizedRoomOf(this.room);
    const [x, y] = listenerIn(sizeM);
    return [-x, y - sizeM[1], sizeM[0] - x, y];
  }

  override render(): TemplateResult {
    const [reachM, stepM] = this.scale;
    const unit = HALF / reachM;
    const rings = Array.from({ length: Math.floor(reachM / stepM) }, (_, at) => (at + 1) * stepM);
    return html`<div class="plan" role="group" aria-label="Plan of the scene">
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          ${this.outline(unit)}
          ${rings.map((ringM) => svg`<circle r=${ringM * unit} /><text y=${ringM * unit - 2.5}>${ringM} m</text>`)}
          <text y="-47">0°</text>
          <text x="45">90°</text>
          <text x="-44">−90°</text>
          <g class="head">
            <circle r="3.2" />
            <path d="M-1.2-2.8 0-5 1.2-2.8Z" />
            <ellipse rx="4.1" ry="1.1" />
          </g>
        </svg>
        ${this.sources.map((source, at) => this.markOf(source, at, unit))}
      </div>
      <p class="help" id="keys">
        Drag a source, or select it and use the arrow keys: ← and → move it around the head, and ↑
        and ↓ change its distance.
      </p>`;
  }

  private outline(unit: number): SVGTemplateResult | typeof nothing {
    if (!this.walls) return nothing;
    const [left, front, right, back] = this.walls.map((wallM) => wallM * unit);
    return svg`<rect x=${left} y=${front} width=${right - left} height=${back - front} />`;
  }

  private markOf(source: PlanSource, at: number, unit: number): TemplateResult {
    const { name, mark, place, isTalker } = source;
    const [x, y] = directionOf(place.azimuthDeg).map((step) => step * place.distanceM * unit);
    const words = placeInWords(place);
    // Sources in one place are drawn side by side, so that each can be taken.
    const beneath = this.sources.slice(0, at).filter((each) => placeInWords(each.place) === words);
    const style = {
      left: `${HALF + x}%`,
      top: `${HALF - y}%`,
      translate: `${(x > 0 ? -1.6 : 1.6) * beneath.length}rem`,
    };
    return html`<div
      class="source ${isTalker ? 'talker' : ''}"
      style=${styleMap(style)}
      role="slider"
      tabindex="0"
      title="${name}: ${words}"
      aria-label=${name}
      aria-describedby="keys"
      aria-valuemin="-180"
      aria-valuemax="180"
      aria-valuenow=${wrappedDeg(place.azimuthDeg)}
      aria-valuetext=${words}
      @pointerdown=${this.take}
      @pointermove=${(event: PointerEvent) => this.follow(event, source)}
      @lostpointercapture=${() => (this.drag = undefined)}
      @keydown=${(event: KeyboardEvent) => this.step(event, source)}
    >
      ${mark}
    </div>`;
  }

  private take(event: PointerEvent): void {
    if (event.button !== 0) return;
    const mark = event.currentTarget as HTMLElement;
    const { x, y, width, height } = mark.getBoundingClientRect();
    mark.setPointerCapture(event.pointerId);
    this.drag = { scale: this.scale, dx: event.x - x - width / 2, dy: event.y - y - height / 2 };
  }

  private follow(event: PointerEvent, source: PlanSource): void {
    if (!this.drag) return;
    const box = this.plan.getBoundingClientRect();
    const x = (2 * (event.x - this.drag.dx - box.x)) / box.width - 1;
    const y = 1 - (2 * (event.y - this.drag.dy - box.y)) / box.height;
    const share = Math.hypot(x, y) / Math.max(1, Math.abs(x), Math.abs(y));
    this.move(source, Math.round((Math.atan2(x, y) * 180) / Math.PI), share * this.scale[0]);
  }

  private step(event: KeyboardEvent, source: PlanSource): void {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [turn, away] = KEYS[event.key];
    const { azimuthDeg, distanceM } = source.place;
    // In a measured room, a step goes to the next response.
    const gapsDeg = isMeasured(this.room)
      ? this.room.responses.map(
          (each) => (turn * (each.azimuthDeg - azimuthDeg) + 720) % 360 || 360,
        )
      : [event.shiftKey ? 1 : 5];
    this.move(source, azimuthDeg + turn * Math.min(...gapsDeg), distanceM + away / 10);
  }

  private move(source: PlanSource, azimuthDeg: number, distanceM: number): void {
    const place = { azimuthDeg, distanceM: Number(distanceM.toFixed(this.drag ? 1 : 3)) };
    source.moveTo(allowedPlace(place, this.room));
  }
}
