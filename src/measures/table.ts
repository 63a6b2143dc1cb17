export interface MeasureSpec {
  readonly label: string;
  readonly unit?: string;
  /** How many decimals are worth showing. */
  readonly decimals: number;
  /** Absent for a measure that describes the sound rather than judges it. */
  readonly better?: 'higher' | 'lower';
  readonly summary: string;
}

// prettier-ignore
export const MEASURE_NAMES = ['kurtosis', 'snr', 'segSnr', 'sdr', 'stoi', 'estoi', 'ncm', 'wss'] as const;
export type MeasureName = (typeof MEASURE_NAMES)[number];

// prettier-ignore
export const MEASURES: Readonly<Record<MeasureName, MeasureSpec>> = {
  kurtosis: { label: 'Kurtosis', decimals: 2, summary: 'How sparse the waveform is. Gaussian noise gives 3.' },
  snr: { label: 'SNR', unit: 'dB', decimals: 2, better: 'higher', summary: 'The error of the waveform, without gain matching.' },
  segSnr: { label: 'Segmental SNR', unit: 'dB', decimals: 2, better: 'higher', summary: 'The mean SNR of 30 ms frames.' },
  sdr: { label: 'SDR', unit: 'dB', decimals: 2, better: 'higher', summary: 'The error of the waveform, after a gain and a short filter are allowed for.' },
  stoi: { label: 'STOI', decimals: 3, better: 'higher', summary: 'Predicts intelligibility from short-time band envelopes.' },
  estoi: { label: 'ESTOI', decimals: 3, better: 'higher', summary: 'Predicts intelligibility from spectral shape, also in fluctuating noise.' },
  ncm: { label: 'NCM', decimals: 3, better: 'higher', summary: 'Predicts intelligibility from the slow envelopes that a vocoder transmits.' },
  wss: { label: 'WSS', decimals: 1, better: 'lower', summary: 'The distance between spectral slopes. Lower is better.' },
};

/** The label with its unit, for an axis or a column. */
export function measureTitle(name: MeasureName): string {
  const { label, unit } = MEASURES[name];
  return unit ? `${label} (${unit})` : label;
}
