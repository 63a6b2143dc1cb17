import { ELECTRODE_COUNT, electrodeOf, frameRateHzOf } from '../bands.ts';
import { SettingError, type Settings } from '../settings.ts';
import type { Stages } from '../stages.ts';

/** The stimulator's shortest pause between pulses, which makes the default slot 69 µs. */
const LEAST_PAUSE_US = 12;

/** Interleaved biphasic pulses. Pulse i starts at i·periodUs; each frame fires from base to apex. */
export interface PulseSequence {
  readonly electrodes: Uint8Array;
  /** 0 where the slot is idle. */
  readonly currentLevels: Uint8Array;
  readonly phaseWidthUs: number;
  readonly phaseGapUs: number;
  readonly periodUs: number;
}

/** The time that each pulse has. Throws if the stimulator cannot give these pulses. */
export function pulsePeriodUs(settings: Settings): number {
  const { channels, rate, maxima, phaseWidthUs, phaseGapUs } = settings;
  if (channels > ELECTRODE_COUNT) {
    throw new SettingError(
      'channels',
      `the stimulator has ${ELECTRODE_COUNT} electrodes, not ${channels}. For pulse output, use at most ${ELECTRODE_COUNT} channels.`,
    );
  }
  const periodUs = 1e6 / (frameRateHzOf(rate) * maxima);
  const neededUs = 2 * phaseWidthUs + phaseGapUs + LEAST_PAUSE_US;
  if (periodUs >= neededUs) return periodUs;
  throw new SettingError(
    'rate',
    `${rate} frames per second with ${maxima} maxima leaves ${periodUs.toFixed(1)} µs per pulse, but a pulse needs ${neededUs} µs. For pulse output, lower rate, maxima or phaseWidthUs.`,
  );
}

export function pulsesOf({
  settings,
  chosen,
  currentLevels,
}: Pick<Stages, 'settings' | 'chosen' | 'currentLevels'>): PulseSequence {
  const { channels, maxima, phaseWidthUs, phaseGapUs } = settings;
  const periodUs = pulsePeriodUs(settings);
  const frames = chosen[0].length;
  const electrodes = new Uint8Array(frames * maxima);
  const levels = new Uint8Array(frames * maxima);
  for (let frame = 0, pulse = 0; frame < frames; frame++) {
    for (let channel = channels - 1; channel >= 0; channel--) {
      if (chosen[channel][frame] === 0) continue;
      electrodes[pulse] = electrodeOf(channel, channels);
      levels[pulse++] = currentLevels[channel][frame];
    }
  }
  return { electrodes, currentLevels: levels, phaseWidthUs, phaseGapUs, periodUs };
}
