// The shape of a cochlea, seen from its apex. A place on it is given in turns from the base.
import { ELECTRODE_COUNT } from '../../src/implant/bands.ts';

export const TURNS = 2.5;
export const ARRAY_TURNS = 1.25;
/** Chosen: each turn has half the radius of the last. The array then covers 70 % of the length. */
const SHRINK = 0.5;
const BASE_RADIUS = 100;

/** The duct's width, at which one turn just touches the next. */
export function widthAt(turns: number): number {
  return (2 * BASE_RADIUS * SHRINK ** turns * (1 - SHRINK)) / (1 + SHRINK);
}

/** As SVG's `x,y`. The base is at the top, and `outward` is from the middle of the duct. */
export function pointAt(turns: number, outward = 0): string {
  const radius = BASE_RADIUS * SHRINK ** turns + outward;
  return [Math.sin, Math.cos]
    .map((part) => (-radius * part(2 * Math.PI * turns)).toFixed(2))
    .join();
}

/** The place that lies this share of the way along the first `turns`, by length. */
export function placeAlong(share: number, turns = TURNS): number {
  return Math.log(1 - share * (1 - SHRINK ** turns)) / Math.log(SHRINK);
}

/** The SVG path of a strip along the duct, with round ends. */
export function stripPath(from: number, to: number, widthOf: (turns: number) => number): string {
  const steps = Math.ceil(120 * (to - from));
  const places = Array.from({ length: steps + 1 }, (_, at) => from + ((to - from) * at) / steps);
  const [outer, inner] = [0.5, -0.5].map((side) =>
    places.map((turns) => pointAt(turns, side * widthOf(turns))),
  );
  // A radius that is too small grows to that of a half circle.
  return `M${outer.join(' ')}A1 1 0 0 0 ${inner.at(-1)}L${inner.toReversed().join(' ')}A1 1 0 0 0 ${outer[0]}Z`;
}

/** From the tip, which has the lowest channel. */
export const ELECTRODE_PLACES = Array.from({ length: ELECTRODE_COUNT }, (_, at) =>
  placeAlong(0.985 - (0.95 * at) / (ELECTRODE_COUNT - 1), ARRAY_TURNS),
);

/** The places of the electrodes in use, lowest channel first. They are spread evenly over the array. */
export function channelPlaces(channels: number): number[] {
  return Array.from(
    { length: channels },
    (_, channel) => ELECTRODE_PLACES[Math.floor(((channel + 0.5) * ELECTRODE_COUNT) / channels)],
  );
}
