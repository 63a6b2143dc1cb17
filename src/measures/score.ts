import { InputError } from '../base/errors.ts';
import { memoise } from '../base/memoise.ts';
import { checkFinite, energy } from '../dsp/levels.ts';
import { checkRate } from '../dsp/rates.ts';
import { withoutOffset } from '../scene/silence.ts';
import { estoi } from './estoi.ts';
import { kurtosis } from './kurtosis.ts';
import { UndefinedMeasure } from './measure.ts';
import { prepareNcm } from './ncm.ts';
import { CleanOffset } from './offset.ts';
import { prepareSdr } from './sdr.ts';
import { prepareSegmentalSnr, prepareSnr } from './snr.ts';
import { stoi } from './stoi.ts';
import { MEASURE_NAMES, type MeasureName } from './table.ts';
import { prepareThirdOctaves } from './third-octaves.ts';
import { prepareWss } from './wss.ts';

/** Chosen: below this the measures rest on too few frames to be steady. */
const STEADY_SECONDS = 1;

/** A measure that the signals leave undefined is null, with the reason in `notes`. */
export type Scores<Name extends MeasureName = MeasureName> = Record<Name, number | null> & {
  readonly notes: Partial<Record<Name, string>>;
  readonly warnings: readonly string[];
};

/** Scores a degraded signal by the named measures, or by all. */
export type Scorer = <Name extends MeasureName = MeasureName>(
  degraded: Float32Array,
  measures?: readonly Name[],
) => Scores<Name>;

/** Refuses a signal that is empty or not finite. One pass tells that, and whether it is silent. */
function isSilent(samples: Float32Array, what: string): boolean {
  if (samples.length === 0)
    throw new InputError(`${what} is empty. Give a signal that contains sound.`);
  const total = energy(samples);
  if (!Number.isFinite(total)) checkFinite(samples, what);
  return total === 0;
}

function lazy<Value>(compute: () => Value): () => Value {
  return memoise(1, compute);
}

function scorerOf(clean: Float32Array, rateHz: number, waveformReference = clean): Scorer {
  checkRate(rateHz);
  const isCleanSilent = isSilent(clean, 'The clean signal');
  const snr = lazy(() => prepareSnr(waveformReference));
  const segSnr = lazy(() => prepareSegmentalSnr(waveformReference, rateHz));
  const sdr = lazy(() => prepareSdr(waveformReference));
  const octaves = lazy(() => prepareThirdOctaves(clean, rateHz));
  const ncm = lazy(() => prepareNcm(clean, rateHz));
  const wss = lazy(() => prepareWss(clean, rateHz));

  return <Name extends MeasureName>(degraded: Float32Array, measures?: readonly Name[]) => {
    const warnings = isSilent(degraded, 'The degraded signal')
      ? ['The degraded signal is silent.']
      : [];
    for (const { length } of [degraded, waveformReference]) {
      if (length === clean.length) continue;
      throw new InputError(
        `The clean signal has ${clean.length} samples and the degraded signal has ${length}. Cut them to the same length.`,
      );
    }
    const bands = lazy(() => octaves().of(degraded));
    const compute: Record<MeasureName, () => number> = {
      kurtosis: () => kurtosis(degraded),
      snr: () => snr()(degraded),
      segSnr: () => segSnr()(degraded),
      sdr: () => sdr()(degraded),
      stoi: () => stoi(octaves().clean, bands()),
      estoi: () => estoi(octaves().clean, bands()),
      ncm: () => ncm()(degraded),
      wss: () => wss()(degraded),
    };

    const values: Partial<Record<MeasureName, number | null>> = {};
    const notes: Partial<Record<MeasureName, string>> = {};
    for (const name of measures ?? MEASURE_NAMES) {
      try {
        if (isCleanSilent && name !== 'kurtosis') {
          throw new UndefinedMeasure('The clean signal is silent.');
        }
        values[name] = compute[name]();
        if (!Number.isFinite(values[name])) {
          throw new UndefinedMeasure('It has no finite value for these signals.');
        }
      } catch (error) {
        if (!(error instanceof UndefinedMeasure)) throw error;
        values[name] = null;
        notes[name] = error.message;
      }
    }

    if (clean.length < STEADY_SECONDS * rateHz) {
      warnings.push(
        `The signals are shorter than ${STEADY_SECONDS} s, so the scores are unreliable.`,
      );
    }
    return { ...values, notes, warnings } as Scores<Name>;
  };
}

/**
 * A scorer for any number of degraded versions of `clean`, each of its length and aligned with it.
 * A measure's clean side is computed once, on first use. A DC offset in `clean` is left out where it
 * is large, or where the degraded signal is the same waveform without it.
 *
 * SNR, segmental SNR and SDR compare with `waveformReference`. For vocoded sound, give the clean
 * speech through the same carriers: a noise vocoder leaves nothing of the original waveform.
 */
export function createScorer(
  clean: Float32Array,
  rateHz: number,
  waveformReference?: Float32Array,
): Scorer {
  const asGiven = scorerOf(clean, rateHz, waveformReference);
  const offset = new CleanOffset(clean, rateHz);
  const centred = lazy(() => scorerOf(offset.centred, rateHz, waveformReference));
  return (degraded, measures) => {
    if (!offset.isLarge) {
      const countsAsNoise = !waveformReference && offset.isMissingFrom(degraded);
      return (countsAsNoise ? centred() : asGiven)(degraded, measures);
    }
    checkFinite(degraded, 'The degraded signal');
    const scores = centred()(withoutOffset(degraded, rateHz), measures);
    const warning =
      'The clean signal has a large DC offset, so the offset of both signals was removed before scoring.';
    return { ...scores, warnings: [...scores.warnings, warning] };
  };
}

/** Scores one degraded signal against its clean original, by the named measures or by all. */
export function score<Name extends MeasureName = MeasureName>(
  clean: Float32Array,
  degraded: Float32Array,
  rateHz: number,
  measures?: readonly Name[],
): Scores<Name> {
  return createScorer(clean, rateHz)(degraded, measures);
}
