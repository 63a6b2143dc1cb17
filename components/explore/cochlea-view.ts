import { css, html, nothing, svg, type SVGTemplateResult, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { MEMBRANE_SETTINGS, MEMBRANE_SPAN } from '../../src/browser/explore/choices.ts';
import type { Side } from '../../src/chain/settings/resolve.ts';
import { clamp } from '../../src/dsp/levels.ts';
import { shadeEnvelopes } from '../listen/pictures.ts';
import { Component } from '../shared/component.ts';
import {
  ARRAY_TURNS,
  channelPlaces,
  ELECTRODE_PLACES,
  placeAlong,
  pointAt,
  stripPath,
  TURNS,
  widthAt,
} from './spiral.ts';

/** The channels of an implant, or what an ear has without one. */
export type Hearing = number | 'normal' | 'none';

const VIEW_BOXES = { left: '-132 -138 252 238', right: '-120 -138 252 238' };
/** Chosen: a light comes on within a syllable, and fades after it. Under reduced motion it shows the last second or so. */
const FOLLOW_MS = { rise: 25, fall: 110, calm: 1200 };
const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');

const BANDS = MEMBRANE_SETTINGS.channels!;
const FIBRES_PER_BAND = 3;
/** The share of the membrane's length that one fibre stands for. */
const FIBRE_SHARE = (MEMBRANE_SPAN[1] - MEMBRANE_SPAN[0]) / (BANDS * FIBRES_PER_BAND);

/** Counted from the first fibre of the lowest band. */
function fibrePlace(fibre: number): number {
  return placeAlong(1 - MEMBRANE_SPAN[0] - (fibre + 0.5) * FIBRE_SHARE);
}

/** Lines across the membrane, which takes more of the duct towards the apex. */
function fibresPath(first: number, count: number): string {
  return Array.from({ length: count }, (_, at) => {
    const turns = fibrePlace(first + at);
    const reach = widthAt(turns) * (0.13 + 0.05 * turns);
    return `M${pointAt(turns, reach)} ${pointAt(turns, -reach)}`;
  }).join('');
}

function glow(turns: number, radius: number): SVGTemplateResult {
  return svg`<circle r=${radius} fill="url(#glow)" transform="translate(${pointAt(turns)})"/>`;
}

function pitchLabel(pitch: string, x: number, y: number): SVGTemplateResult {
  return svg`<text x=${x} y=${y}>${pitch} <tspan x=${x} dy="1.1em">pitches</tspan></text>`;
}

function arrayWidthAt(turns: number): number {
  return 19 - 6 * turns;
}

function electrode(turns: number, look: string): SVGTemplateResult {
  const height = arrayWidthAt(turns) - 5;
  return svg`<rect class=${look} x="-4.5" y=${-height / 2} width="9" height=${height} rx="2.5"
    transform="translate(${pointAt(turns)}) rotate(${-360 * turns - 6})"/>`;
}

const duct = (share: number): string => stripPath(0, TURNS, (turns) => share * widthAt(turns));
const SHELL = svg`<path class="bone" d=${duct(1)}/><path class="duct" d=${duct(0.78)}/>
  ${[0.68, 0.56, 0.42].map((share) => svg`<path class="sheen" d=${duct(share)}/>`)}`;
const MEMBRANE = fibresPath(
  -Math.floor(MEMBRANE_SPAN[0] / FIBRE_SHARE),
  Math.floor(1 / FIBRE_SHARE),
);
const ARRAY = svg`<path class="lead" d="M0-100C50-106 84-104 122-128"/>
  <path class="array" d=${stripPath(0, ARRAY_TURNS, arrayWidthAt)}/>`;

/** One ear's cochlea. The lights lie on a layer of their own, so that the rest is drawn only once. */
@customElement('cochlea-view')
export class CochleaView extends Component {
  static override styles = css`
    :host {
      display: grid;
      grid-template-rows: minmax(0, 1fr) auto;
      --bone: light-dark(#efe4d0, #5f5a50);
      --bone-line: light-dark(#b9a582, #8d8573);
    }
    .picture {
      position: relative;
      container-type: size;
    }
    svg {
      position: absolute;
      width: 100%;
      height: 100%;
    }
    .lights {
      will-change: transform;
    }
    .lights g g {
      opacity: 0;
    }
    .unused {
      opacity: 0.3;
    }
    .bone {
      fill: var(--bone);
      stroke: var(--bone-line);
      stroke-width: 1.2;
    }
    .duct {
      fill: light-dark(#0e2b35, #08171d);
    }
    .sheen {
      fill: #5cc6cc;
      opacity: 0.045;
    }
    .fibres {
      stroke: #5f9aa1;
      stroke-width: 1.3;
      stroke-linecap: round;
    }
    .fibres.lit {
      stroke: #ffd76a;
      stroke-width: 2.2;
    }
    .array {
      fill: #1c4650;
      stroke: #6fa3ab;
    }
    .lead {
      fill: none;
      stroke: #6fa3ab;
      stroke-width: 6;
      stroke-linecap: round;
    }
    rect {
      fill: #7a9da3;
    }
    rect.spare {
      opacity: 0.2;
    }
    rect.lit {
      fill: #ffe680;
    }
    text {
      fill: var(--muted);
      font-size: 12px;
      text-anchor: middle;
    }
    .pointer {
      fill: none;
      stroke: var(--control-line);
      stroke-linecap: round;
    }
    p {
      max-width: none;
      font-weight: 600;
      text-align: center;
    }
    p span {
      font-weight: 400;
    }
    @container (max-width: 12rem) or (max-height: 12rem) {
      text {
        font-size: 16px;
      }
    }
    @media (max-width: 40rem) {
      p span {
        display: block;
      }
    }
  `;

  @property() side: Side = 'right';
  @property({ attribute: false }) hearing: Hearing = 'none';
  private lights: { readonly element: SVGElement; brightness: number }[] = [];
  private shownTime = 0;

  /** Takes the envelope of each channel, lowest first. Without any, the lights go out. */
  show(envelopes: Float32Array | undefined): void {
    // The readings of the last chain come for a moment after a change.
    const shares = envelopes?.length === this.lights.length ? envelopes.slice() : undefined;
    if (shares) shadeEnvelopes(shares);
    // This clock stands still within a task, so two ears that get the same sound light alike.
    const elapsedMs = Number(document.timeline.currentTime) - this.shownTime;
    this.shownTime += elapsedMs;
    for (const [channel, light] of this.lights.entries()) {
      // The square keeps faint sound from lighting the whole array.
      const wanted = shares ? clamp(shares[channel], 0, 1) ** 2 : 0;
      const pace = REDUCED_MOTION.matches ? 'calm' : wanted > light.brightness ? 'rise' : 'fall';
      const keep = shares ? Math.exp(-elapsedMs / FOLLOW_MS[pace]) : 0;
      light.brightness = wanted + keep * (light.brightness - wanted);
      light.element.style.opacity = Math.min(1, 2.5 * light.brightness).toFixed(2);
    }
  }

  override render(): TemplateResult {
    const { side, hearing } = this;
    const flip = side === 'right' ? 1 : -1;
    const places = typeof hearing === 'number' ? channelPlaces(hearing) : undefined;
    const words =
      { normal: 'normal hearing', none: 'no implant' }[hearing] ?? `${hearing} channels`;
    return html`<div
        class="picture"
        role="img"
        aria-label="The ${side} cochlea, a spiral with high pitches at its outer end and low pitches at its centre"
      >
        <svg viewBox=${VIEW_BOXES[side]}>
          <g class=${hearing === 'none' ? 'unused' : ''} transform="scale(${flip} 1)">
            ${SHELL}
            ${
              places
                ? svg`${ARRAY}${ELECTRODE_PLACES.map((turns) => electrode(turns, places.includes(turns) ? '' : 'spare'))}`
                : svg`<path class="fibres" d=${MEMBRANE}/>`
            }
            <path class="pointer" d="M${pointAt(TURNS)} 72 62M26-90 58-80" />
          </g>
          ${pitchLabel('High', 88 * flip, -80)} ${pitchLabel('Low', 96 * flip, 72)}
        </svg>
        <svg class="lights" viewBox=${VIEW_BOXES[side]}>
          <radialGradient id="glow">
            <stop stop-color="#ffe08a" />
            <stop offset="0.35" stop-color="#ffb627" stop-opacity="0.9" />
            <stop offset="1" stop-color="#ff9500" stop-opacity="0" />
          </radialGradient>
          <g transform="scale(${flip} 1)">
            ${places?.map((turns) => svg`<g>${glow(turns, 0.2 * widthAt(turns) + 9)}${electrode(turns, 'lit')}</g>`)}
            ${hearing === 'normal' ? this.membraneLights() : nothing}
          </g>
        </svg>
      </div>
      <p>${side === 'right' ? 'Right' : 'Left'} ear <span class="muted">${words}</span></p>`;
  }

  override updated(): void {
    const elements = this.renderRoot.querySelectorAll<SVGElement>('.lights g g');
    this.lights = [...elements].map((element) => ({ element, brightness: 0 }));
    this.show(undefined);
  }

  private membraneLights(): SVGTemplateResult[] {
    return Array.from({ length: BANDS }, (_, band) => {
      const first = band * FIBRES_PER_BAND;
      const turns = fibrePlace(first + (FIBRES_PER_BAND - 1) / 2);
      return svg`<g>${glow(turns, 0.42 * widthAt(turns))}<path class="fibres lit" d=${fibresPath(first, FIBRES_PER_BAND)}/></g>`;
    });
  }
}
