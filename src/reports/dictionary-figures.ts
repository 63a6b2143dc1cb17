import { peak } from '../dsp/levels.ts';
import type { Affinity } from '../nmf/affinity.ts';
import { ANALYSES, BIN_COUNT, FrameSpectrum } from '../nmf/analysis.ts';
import type { Dictionary } from '../nmf/dictionary.ts';
import type { Candidate, Selection } from '../nmf/selection.ts';
import type { HeatMap } from './figure.ts';

export const AFFINITY_LABELS: Readonly<Record<keyof Affinity, string>> = {
  distance: 'Cone distance δd',
  cosine: 'Cosine affinity δs',
};

const ATOM_RANGE_DB = 50;

/** Every atom's spectrum, side by side. */
export function atomsFigure({ name, atoms, analysis }: Dictionary): HeatMap {
  const peaks = atoms.map(peak);
  return {
    kind: 'heat-map',
    title: `Atoms of ${name}`,
    caption:
      'Each column is one spectral shape. The dictionary describes a sound as a sum of them.',
    x: { label: 'Atom', categories: atoms.map((_, index) => String(index + 1)) },
    y: { label: 'Frequency (Hz)', min: 0, max: analysis.rateHz / 2 },
    values: Array.from(atoms[0], (_, bin) => atoms.map((atom, index) => atom[bin] / peaks[index])),
    scale: { label: 'Level (dB re the atom’s peak)', min: -ATOM_RANGE_DB, max: 0, decibels: true },
  };
}

/** `matrix[from][to]`, by one of the two measures. */
export function affinityFigure(
  names: readonly string[],
  matrix: readonly (readonly Affinity[])[],
  measure: keyof Affinity,
): HeatMap {
  const values = matrix.map((row) => row.map((pair) => pair[measure]));
  return {
    kind: 'heat-map',
    title: `${AFFINITY_LABELS[measure]} between noises`,
    caption:
      measure === 'distance'
        ? 'Each cell is the distance from the atoms of its row’s dictionary to the cone of its column’s dictionary. A lower value means that they are more similar.'
        : 'Each cell is the mean cosine between paired points of two cones. A higher value means that they are more similar.',
    // Names would not fit under the columns.
    x: { label: 'To', categories: names.map((_, index) => String(index + 1)) },
    y: { label: 'From', categories: names.map((name, index) => `${name} (${index + 1})`) },
    values,
    scale: { label: AFFINITY_LABELS[measure], min: 0, max: 1 },
    topDown: true,
    decimals: 2,
  };
}

/** The figures behind a selection, closest candidate first, under a row of headings. */
export function selectionTable({ index, candidates }: Selection): string[][] {
  const outcomeOf = (candidate: Candidate): string => {
    if (candidate === candidates[index]) return 'selected';
    return candidate.isFinalist ? 'finalist' : '';
  };
  return [
    ['Candidate', 'Outcome', 'Cosine to noise', 'Distance from noise', 'Distance from speech'],
    ...candidates
      .toSorted((a, b) => a.distance - b.distance)
      .map((candidate) => [
        candidate.name,
        outcomeOf(candidate),
        ...[candidate.cosine, candidate.distance, candidate.speechDistance].map((value) =>
          value.toFixed(3),
        ),
      ]),
  ];
}

const MOST_COLUMNS = 600;
const SPECTROGRAM_RANGE_DB = 70;

/** Spectrograms of sounds of one length at 16 kHz, by title, on one colour scale. */
export function spectrogramFigures(sounds: Readonly<Record<string, Float32Array>>): HeatMap[] {
  const { hopSamples, rateHz } = ANALYSES.causal;
  const spectrum = new FrameSpectrum(ANALYSES.causal);
  const [{ length }] = Object.values(sounds);
  const columns = Math.min(MOST_COLUMNS, Math.ceil(length / hopSamples));
  const spectra = Object.values(sounds).map((samples) =>
    Array.from({ length: columns }, (_, column) => {
      const magnitudes = new Float32Array(BIN_COUNT);
      spectrum.process(samples, Math.round(((column + 1) * length) / columns), magnitudes);
      return magnitudes;
    }),
  );
  const highest = Math.max(...spectra.flat().map(peak)) || 1;
  return Object.keys(sounds).map((title, index) => ({
    kind: 'heat-map',
    title,
    x: { label: 'Time (s)', min: 0, max: length / rateHz },
    y: { label: 'Frequency (Hz)', min: 0, max: rateHz / 2 },
    values: Array.from({ length: BIN_COUNT }, (_, bin) =>
      Float32Array.from(spectra[index], (frame) => frame[bin] / highest),
    ),
    scale: { label: 'Level (dB)', min: -SPECTROGRAM_RANGE_DB, max: 0, decibels: true },
  }));
}
