// Which analysis the settings ask for, the defaults that come with it, and the checks of its bands.
import { analysisEdgesHz } from '../../implant/band-layout.ts';
import { bandEdgesHz, ELECTRODE_COUNT, frameRateHzOf, MOST_CHANNELS } from '../../implant/bands.ts';
import { SettingError, type SettingName, type Settings } from '../../implant/settings.ts';
import { carrierEdgesOf, LEAST_BAND_WIDTH_HZ } from '../../implant/vocoder/places.ts';
import { LEAST_EDGE_HZ, SETTINGS } from './table.ts';
import { formatSetting } from './values.ts';

/** Chosen: up to here, the FFT's 8 ms window takes about a tenth off a cut-off at most. */
export const MOST_FFT_CUTOFF_HZ = 50;
const FFT_ENVELOPES: readonly Settings['envelope'][] = ['power-sum', 'vector-sum'];

// The filter bank's defaults are chosen, as those that vocoder studies commonly use.
const BANK_CUTOFF_HZ = 160;
const BANK_RANGE_HZ = [150, 7000];
/** The straight lines between this many frames a cycle lose 0.3 dB. */
const FRAMES_PER_CYCLE = 10;
/** These have whole hops. At the first, the pulses of eight channels still fit. */
const BANK_RATES = [1600, 2000, 3200, 4000, 8000];
/** The share of a chosen frame rate that the default cut-off shrinks to. */
const MOST_CUTOFF_SHARE = 0.4;

const hertz = (frequencyHz: number): number => Number(frequencyHz.toFixed(1));

/** The first choice that only the filter bank can meet. */
function bankChoiceIn(chosen: Partial<Settings>, channels: number): SettingName | undefined {
  const { envelope = FFT_ENVELOPES[0], bandEdgesHz: edgesHz = [] } = chosen;
  if (!FFT_ENVELOPES.includes(envelope)) return 'envelope';
  const areNucleus = channels <= ELECTRODE_COUNT && edgesHz.join() === bandEdgesHz(channels).join();
  if (edgesHz.length > 0 && !areNucleus) return 'bandEdgesHz';
  return (['bandSpacing', 'bandRangeHz', 'filterOrder', 'envelopeOrder'] as const).find(
    (name) =>
      name in chosen && formatSetting(chosen[name]!) !== formatSetting(SETTINGS[name].default),
  );
}

function checkEdges(name: SettingName, edgesHz: readonly number[], rival?: SettingName): void {
  const at = edgesHz.findIndex((hz, edge) => hz < edgesHz[edge - 1] + LEAST_BAND_WIDTH_HZ);
  if (at < 0) return;
  const [lowHz, highHz] = [hertz(edgesHz[at - 1]), hertz(edgesHz[at])];
  throw new SettingError(
    name,
    highHz > lowHz
      ? `the band between the edges at ${lowHz} and ${highHz} Hz is too narrow. Make each at least ${LEAST_BAND_WIDTH_HZ} Hz wide.`
      : `the edge at ${highHz} Hz follows the one at ${lowHz} Hz. Give the edges in increasing order, each once.`,
    rival,
  );
}

/** Own edges set the channels. */
function channelsOf({ bandEdgesHz: edgesHz, channels }: Settings, isChosen: boolean): number {
  const bands = edgesHz.length - 1;
  if (bands < 0) return channels;
  if (bands < 1 || bands > MOST_CHANNELS) {
    throw new SettingError(
      'bandEdgesHz',
      `${bands === 0 ? 'one edge does not define a band' : `${edgesHz.length} edges are too many`}. Give 2 to ${MOST_CHANNELS + 1} edges, including the lowest and the highest.`,
    );
  }
  checkEdges('bandEdgesHz', edgesHz);
  if (!isChosen || bands === channels) return bands;
  throw new SettingError(
    'bandEdgesHz',
    `${edgesHz.length} edges do not fit ${channels} channels. Give ${channels + 1} edges, or leave channels out.`,
    'channels',
  );
}

function withFft(ear: Settings, bankChoice: SettingName | undefined): Settings {
  if (bankChoice) {
    throw new SettingError(
      bankChoice,
      `the FFT does not support ${formatSetting(ear[bankChoice])}. Leave it out, or set analysis to filter-bank.`,
      'analysis',
    );
  }
  if (ear.channels > ELECTRODE_COUNT) {
    throw new SettingError(
      'channels',
      `the FFT has at most ${ELECTRODE_COUNT} bands, not ${ear.channels}. Use fewer, or set analysis to filter-bank.`,
    );
  }
  return { ...ear, bandSpacing: 'nucleus' };
}

function withFilterBank(ear: Settings, chosen: Partial<Settings>): Settings {
  const { envelope = 'half-wave' } = chosen;
  if (FFT_ENVELOPES.includes(envelope)) {
    throw new SettingError(
      'envelope',
      `${envelope} works only with the FFT. Use half-wave, full-wave or hilbert with the filter bank, or set analysis to fft.`,
      'analysis',
    );
  }
  const mostCutoffHz = Math.floor(MOST_CUTOFF_SHARE * frameRateHzOf(chosen.rate ?? BANK_RATES[0]));
  const { envelopeCutoffHz = Math.min(BANK_CUTOFF_HZ, mostCutoffHz) } = chosen;
  if (envelopeCutoffHz === 'off' && envelope !== 'hilbert') {
    throw new SettingError(
      'envelopeCutoffHz',
      `a ${envelope} rectifier needs a low-pass filter to give an envelope. Give a cut-off frequency, or set envelope to hilbert.`,
    );
  }
  const leastRate = envelopeCutoffHz === 'off' ? Infinity : FRAMES_PER_CYCLE * envelopeCutoffHz;
  const { rate = BANK_RATES.find((each) => each >= leastRate) ?? BANK_RATES.at(-1)! } = chosen;

  const outgrowsNucleus = ear.bandSpacing === 'nucleus' && ear.channels > ELECTRODE_COUNT;
  if (outgrowsNucleus && chosen.bandSpacing && ear.bandEdgesHz.length === 0) {
    throw new SettingError(
      'bandSpacing',
      `nucleus has at most ${ELECTRODE_COUNT} bands, not ${ear.channels}. Use greenwood, or fewer channels.`,
      'channels',
    );
  }
  const bandSpacing = outgrowsNucleus ? 'greenwood' : ear.bandSpacing;
  const { bandRangeHz = bandSpacing === 'nucleus' ? ear.bandRangeHz : BANK_RANGE_HZ } = chosen;
  if (bandRangeHz.length !== 2) {
    throw new SettingError(
      'bandRangeHz',
      `${formatSetting(bandRangeHz)} is not two edges. Give the lowest and the highest, or give them all as bandEdgesHz.`,
    );
  }
  checkEdges('bandRangeHz', bandRangeHz);
  const bank = { ...ear, envelope, envelopeCutoffHz, rate, bandSpacing, bandRangeHz };
  checkEdges('bandRangeHz', analysisEdgesHz(bank), 'channels');
  return bank;
}

function checkCarriers(ear: Settings): void {
  const { channels, carrierEdgesHz, shiftMm } = ear;
  if (![0, 2, channels + 1].includes(carrierEdgesHz.length)) {
    throw new SettingError(
      'carrierEdgesHz',
      `${carrierEdgesHz.length} edges do not fit ${channels} channels. Give all ${channels + 1}, or the lowest and the highest.`,
    );
  }
  checkEdges('carrierEdgesHz', carrierEdgesHz);
  checkEdges('carrierEdgesHz', carrierEdgesOf({ ...ear, shiftMm: 0 }));
  const edgesHz = carrierEdgesOf(ear);
  if (edgesHz[0] < LEAST_EDGE_HZ) {
    throw new SettingError(
      'shiftMm',
      `${shiftMm} mm moves the lowest carrier’s edge below ${LEAST_EDGE_HZ} Hz. Use a smaller shift, or start the bands higher.`,
    );
  }
  checkEdges('shiftMm', edgesHz);
}

function checkFilters(ear: Settings): void {
  for (const name of ['filterOrder', 'carrierOrder'] as const) {
    if (Number(ear[name]) % 2 !== 1) continue;
    throw new SettingError(
      name,
      `${ear[name]} is odd, but the total order of a band-pass filter must be even. For a design of order ${ear[name]} in SciPy or MATLAB, use ${2 * Number(ear[name])}.`,
    );
  }
  const nyquistHz = frameRateHzOf(ear.rate) / 2;
  if (ear.envelopeCutoffHz !== 'off' && ear.envelopeCutoffHz >= nyquistHz) {
    throw new SettingError(
      'envelopeCutoffHz',
      `${ear.envelopeCutoffHz} Hz is not below half the frame rate, ${Math.round(nyquistHz)} Hz. Lower it, or raise the frame rate.`,
    );
  }
}

/**
 * `wanted` is `chosen` on top of the defaults. Unless the FFT or one of its envelopes was chosen, a
 * choice that it cannot meet selects the filter bank. More channels do not, so that a series of them
 * has one analysis.
 */
export function withAnalysis(wanted: Settings, chosen: Partial<Settings>): Settings {
  const channels = channelsOf(wanted, chosen.channels !== undefined);
  const bankChoice = bankChoiceIn(chosen, channels);
  const outrunsFft = !chosen.envelope && Number(wanted.envelopeCutoffHz) > MOST_FFT_CUTOFF_HZ;
  const needsBank = bankChoice || outrunsFft;
  const analysis = chosen.analysis ?? (needsBank ? 'filter-bank' : wanted.analysis);
  const given = { ...wanted, channels, analysis };
  const ear = analysis === 'fft' ? withFft(given, bankChoice) : withFilterBank(given, chosen);
  checkFilters(ear);
  checkCarriers(ear);
  return ear;
}
