// What a figure shows, as plain data. The page, SVG and PNG all draw it from this one description.

export interface Axis {
  /** With its unit, such as “SNR (dB)”. */
  readonly label: string;
  readonly min?: number;
  readonly max?: number;
  readonly logarithmic?: boolean;
  /** Names for the values 0, 1, 2 …, which makes it an axis of categories. */
  readonly categories?: readonly string[];
}

export type Marker = 'circle' | 'square' | 'triangle' | 'diamond' | 'cross' | 'ring' | 'none';

export interface Point {
  readonly x: number;
  /** Null leaves a gap. */
  readonly y: number | null;
  /** The ends of an interval around `y`. */
  readonly low?: number | null;
  readonly high?: number | null;
  /** In place of the series' marker. A `ring` is that marker, hollow. */
  readonly marker?: Marker;
  /** Drawn larger, as an optimum is. */
  readonly emphasised?: boolean;
  /** Added to the tooltip and the text alternative. */
  readonly note?: string;
}

/** A place in the palette, the colour of the text, or a thin grey for context such as single listeners. */
export type Colour = number | 'ink' | 'faint';

export interface Series {
  readonly kind: 'line' | 'scatter' | 'bar';
  readonly label: string;
  readonly points: readonly Point[];
  /** By default, the series' own place among the series. */
  readonly colour?: Colour;
  /** By default it follows the colour, so that colour is never the only cue. */
  readonly marker?: Marker;
  readonly dashed?: boolean;
  readonly thin?: boolean;
  /** How intervals show. By default, as a band on a line and as error bars elsewhere. */
  readonly interval?: 'band' | 'bars';
  /** By default, all but faint series are. A legend of one entry is left out. */
  readonly inLegend?: boolean;
}

/** A dashed line across the plot, at `value` on `axis`. */
export interface ReferenceLine {
  readonly axis: 'x' | 'y';
  readonly value: number;
  readonly label?: string;
  readonly colour?: Colour;
}

interface Titled {
  readonly title: string;
  /** A sentence on what it shows: a report's caption, and what a screen reader says. */
  readonly caption?: string;
  readonly x: Axis;
  readonly y: Axis;
}

export interface Plot extends Titled {
  readonly kind: 'plot';
  readonly series: readonly Series[];
  readonly references?: readonly ReferenceLine[];
}

/** Cells spread evenly from each axis's `min` to its `max`, or one a category. */
export interface HeatMap extends Titled {
  readonly kind: 'heat-map';
  /** `[row][column]`, with row 0 at the bottom. */
  readonly values: readonly ArrayLike<number>[];
  /** The colour bar. Values beyond its ends take the ends' colours. */
  readonly scale: {
    readonly label: string;
    readonly min: number;
    readonly max: number;
    /** The values are amplitudes, and `min` and `max` are in dB. */
    readonly decibels?: boolean;
  };
  /** Puts row 0 at the top, as in a matrix. */
  readonly topDown?: boolean;
  /** Prints each value in its cell with this many decimals, where there is room. */
  readonly decimals?: number;
}

export type Figure = Plot | HeatMap;

/** A point of a plot, by its places in `series` and `points`. In a heat map, the row and the column. */
export interface PointIndex {
  readonly series: number;
  readonly point: number;
}
