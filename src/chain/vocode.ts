// Stages back to sound. The chain runs on silence, and the given stage takes the place of its own.
import { InputError } from '../base/errors.ts';
import { checkRate } from '../dsp/rates.ts';
import { frameRateHzOf, PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import type { Frame } from '../implant/frame.ts';
import { levelFor, type Settings } from '../implant/settings.ts';
import { stageOf, type GivenStages, type Stage, type StageName } from './given-stages.ts';
import { Renderer } from './renderer.ts';
import { loadResources, type Resources } from './resources.ts';
import type { EarInput } from './settings/resolve.ts';
import { StagePlayer } from './stage-player.ts';
import { isSame, settingsToVocode } from './vocode-settings.ts';

/** 1 GB: over four hours at 16 kHz. */
const MOST_SAMPLES = 250e6;
const CHUNK_SAMPLES = 65_536;
/** Chosen: pre-emphasis lifts no full-scale sound this far. */
const IMPLAUSIBLE_ENVELOPE = 100;

export interface VocodeOptions extends Resources {
  /** Which stage, where there are several. */
  readonly from?: StageName | undefined;
  /** The sound's rate. The default is 16 kHz. */
  readonly rateHz?: number | undefined;
}

export interface Vocoding {
  readonly samples: Float32Array;
  readonly rateHz: number;
  readonly from: StageName;
  readonly notices: readonly string[];
}

/** The recording's length while that still fits the frames, and otherwise the frames' own. */
function lengthOf({ seconds, frameRateHz }: GivenStages, frames: number, rateHz: number): number {
  const fits = seconds !== undefined && Math.abs(seconds * frameRateHz - frames + 0.5) < 0.51;
  const length = Math.round((fits ? seconds : frames / frameRateHz) * rateHz);
  if (length <= MOST_SAMPLES) return length;
  throw new InputError(
    `The sound would last ${Math.round(length / rateHz / 60)} minutes, and at ${rateHz} Hz the limit is ${Math.floor(MOST_SAMPLES / rateHz / 60)}. Check frameRateHz, or cut the stage into parts.`,
  );
}

function levelNotices({ name, rows, peak }: Stage, ear: Settings): string[] {
  if (name !== 'currentLevels') {
    return peak < IMPLAUSIBLE_ENVELOPE
      ? []
      : [
          `${name} reaches ${peak.toPrecision(3)}, and full scale is 1. Scale it down, or the limiter distorts the sound.`,
        ];
  }
  const isOutside = rows.some((row, channel) => {
    const [least, most] = [ear.thresholdLevels, ear.comfortLevels].map((levels) =>
      levelFor(levels, channel),
    );
    return Array.from(row).some((level) => level > most || (level > 0 && level < least));
  });
  return isOutside
    ? [
        'Current levels below the T level were treated as silence, and those above the C level were limited to the C level. If the map has different levels, set thresholdLevels and comfortLevels.',
      ]
    : [];
}

/** Only a run shows whether a user's strategy listens to the sound, which is silence here. The result throws if one has. */
function watchSound(frame: Frame): () => void {
  let isRead = false;
  for (const name of ['samples', 'spectrum'] as const) {
    const value = frame[name];
    Object.defineProperty(frame, name, {
      get() {
        isRead = true;
        return value;
      },
    });
  }
  return () => {
    if (!isRead) return;
    throw new InputError(
      'The strategy needs the waveform, as noise reduction and lambda auto do, but only envelopes were given. Choose another strategy, or a later stage.',
    );
  };
}

/** Runs the chain from one stage on. `settings` override those that the stages hold. */
export async function vocode(
  given: GivenStages,
  settings: EarInput = {},
  { from, rateHz = PROCESSOR_RATE_HZ, ...resources }: VocodeOptions = {},
): Promise<Vocoding> {
  checkRate(rateHz);
  const stage = stageOf(given, from);
  const samples = new Float32Array(lengthOf(given, stage.rows[0].length, rateHz));
  const { ear, notices } = settingsToVocode(given, stage, settings);
  const loaded = await loadResources(ear, { inputLevelDbFs: given.inputLevelDbFs, ...resources });

  const renderer = new Renderer(rateHz, ear, loaded);
  const simulator = renderer.ears.implants[0]!;
  const frameRateHz = frameRateHzOf(ear.rate);
  const isRetimed = !isSame(given.frameRateHz, frameRateHz);
  simulator.observer = isRetimed
    ? new StagePlayer(stage, simulator, given.frameRateHz / frameRateHz)
    : new StagePlayer(stage, simulator, 1, given.tail);
  const checkSoundUnread = watchSound(simulator.frame);

  const silence = new Float32Array(CHUNK_SAMPLES);
  for (let fed = 0, made = 0; fed < samples.length; fed += CHUNK_SAMPLES) {
    const left = samples.length - fed;
    const [chunk] = renderer.push([silence.subarray(0, left)], left <= CHUNK_SAMPLES);
    checkSoundUnread();
    samples.set(chunk, made);
    made += chunk.length;
  }

  notices.push(...(given.notices ?? []), ...levelNotices(stage, ear), ...renderer.report.notices);
  if (isRetimed) {
    notices.push(
      `The frames were resampled from ${given.frameRateHz.toFixed(1)} to ${frameRateHz.toFixed(1)} per second, because the hop must be a whole number of samples.`,
    );
  }
  return { samples, rateHz, from: stage.name, notices };
}
