// When a DC offset would falsify the scores. The published measures count it as signal, so it
// stays where it is small and does no more harm than in their authors' programs.
import { dbToGain, energy } from '../dsp/levels.ts';
import { withoutOffset } from '../scene/silence.ts';

/** Chosen, against the RMS of the rest. Cheap recorders leave up to −15 dB. */
const LARGE_DB = -10;
/** Chosen: this moves no SNR under 60 dB by more than 0.05 dB. */
const NEGLIGIBLE_DB = -80;
/** Chosen: this share of the speech's or the noise's energy moves the SNR by 0.01 dB. */
const TELLING_SHARE = 0.002;
/** Chosen: speech at an SNR of −20 dB correlates this much with its mixture, and vocoded speech far less. */
const LEAST_CORRELATION = 0.1;

export class CleanOffset {
  /** The clean signal as `mix` takes it. */
  readonly centred: Float32Array;
  /** Such an offset would swamp the measures, whether or not the degraded signal shares it. */
  readonly isLarge: boolean;
  private readonly centredEnergy: number;
  private readonly offsetEnergy: number;

  constructor(
    private readonly clean: Float32Array,
    rateHz: number,
  ) {
    this.centred = withoutOffset(clean, rateHz);
    this.centredEnergy = energy(this.centred);
    let [sum, offsetEnergy] = [0, 0];
    for (let n = 0; n < clean.length; n++) {
      sum += clean[n];
      offsetEnergy += (clean[n] - this.centred[n]) ** 2;
    }
    this.offsetEnergy = offsetEnergy;
    this.isLarge = sum ** 2 / clean.length > this.centredEnergy * dbToGain(LARGE_DB) ** 2;
  }

  /** Whether `degraded` has the clean waveform without its offset, which would then count as noise. */
  isMissingFrom(degraded: Float32Array): boolean {
    const { clean, centred, centredEnergy, offsetEnergy } = this;
    if (offsetEnergy <= centredEnergy * dbToGain(NEGLIGIBLE_DB) ** 2) return false;
    let [withCentred, withOffset] = [0, 0];
    for (let n = 0; n < clean.length; n++) {
      withCentred += degraded[n] * centred[n];
      withOffset += degraded[n] * (clean[n] - centred[n]);
    }
    const total = energy(degraded);
    const hasWaveform = withCentred > LEAST_CORRELATION * Math.sqrt(centredEnergy * total);
    const noiseEnergy = total - withCentred ** 2 / centredEnergy;
    const matters = offsetEnergy > TELLING_SHARE * Math.min(centredEnergy, noiseEnergy);
    // The two parts are orthogonal, so each ratio is the gain with which that part came through.
    return hasWaveform && matters && withOffset / offsetEnergy < withCentred / centredEnergy / 2;
  }
}
