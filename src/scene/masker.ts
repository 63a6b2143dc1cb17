// The noise of a scene, and which stretch of it a sentence gets.
import { InputError } from '../base/errors.ts';
import { groupBy } from '../base/group-by.ts';
import { deriveSeed, Random } from '../base/random.ts';
import { checkFinite, dbToGain, joined, rms, Variance } from '../dsp/levels.ts';
import { soundingSpans, withoutOffset, type Span } from './silence.ts';

export const MOST_NOISE_SECONDS = 3600;
/** Chosen: 10 ms that lie 50 dB under the noise's RMS are silent. */
const STEP_SECONDS = 0.01;
const SILENT_DB = -50;
/** Chosen: noise that is interrupted on purpose has no longer gaps. */
const LONGEST_GAP_SECONDS = 1;
/** Chosen: a stretch this far under the noise's RMS would be turned up too much, so another is drawn. */
const FAINT_DB = -20;
const MOST_DRAWS = 32;
/** Chosen: a noise that has to repeat fades into itself over this long. */
const LOOP_FADE_SECONDS = 0.02;

function withoutLongSilences(samples: Float32Array, rateHz: number): Float32Array {
  const step = Math.round(STEP_SECONDS * rateHz);
  const least = (rms(samples) * dbToGain(SILENT_DB)) ** 2;
  const isSounding = Uint8Array.from({ length: Math.ceil(samples.length / step) }, (_, at) =>
    Number(new Variance().add(samples.subarray(at * step, (at + 1) * step)).value > least),
  );
  const leastGap = Math.round(LONGEST_GAP_SECONDS / STEP_SECONDS) + 1;
  const spans = soundingSpans(isSounding, leastGap).map(({ start, end }) => ({
    start: start < leastGap ? 0 : start * step,
    end: isSounding.length - end < leastGap ? samples.length : end * step,
  }));
  const parts = spans.map(({ start, end }) => samples.subarray(start, end));
  return parts.length === 1 ? parts[0] : joined(parts);
}

/** A noise that can mask speech anywhere: without DC, and without silences of over a second. */
export class Masker {
  readonly samples: Float32Array;
  /** How much silence was cut out. */
  readonly skippedSeconds: number;
  private readonly level: number;
  private looped: Float32Array | undefined;

  /** `recording` is mono. Silence is refused. */
  constructor(
    recording: Float32Array,
    readonly rateHz: number,
  ) {
    checkFinite(recording, 'The noise');
    this.samples = withoutLongSilences(withoutOffset(recording, rateHz), rateHz);
    this.skippedSeconds = (recording.length - this.samples.length) / rateHz;
    this.level = rms(this.samples);
    if (this.level === 0) throw new InputError('The noise is silent. Give a recording with sound.');
  }

  /** The noise with its end faded into its start, so that it repeats without a click. */
  get loop(): Float32Array {
    const { samples } = this;
    if (this.looped) return this.looped;
    const fade = Math.min(Math.round(LOOP_FADE_SECONDS * this.rateHz), samples.length >> 1);
    const loop = samples.slice(0, samples.length - fade);
    for (let n = 0; n < fade; n++) {
      const angle = (Math.PI * (n + 0.5)) / (2 * fade);
      loop[n] = Math.sin(angle) * samples[n] + Math.cos(angle) * samples[loop.length + n];
    }
    return (this.looped = loop);
  }

  /** `length` samples from a place that the seed chooses, and their RMS over `measured`. */
  stretch(length: number, measured: Span, seed: number): { samples: Float32Array; level: number } {
    const random = new Random(seed, 'masker');
    for (let draw = 1; ; draw++) {
      const samples = this.drawn(length, random);
      const level = rms(samples.subarray(measured.start, measured.end));
      if (level >= this.level * dbToGain(FAINT_DB)) return { samples, level };
      // Only brief speech among rare clicks gets here. It lies in a gap, as it mostly would.
      if (draw === MOST_DRAWS) return { samples, level: this.level };
    }
  }

  private drawn(length: number, random: Random): Float32Array {
    if (this.samples.length >= length) {
      const start = random.integer(this.samples.length - length + 1);
      return this.samples.subarray(start, start + length);
    }
    const { loop } = this;
    const start = random.integer(loop.length);
    return new Float32Array(length).map((_, n) => loop[(start + n) % loop.length]);
  }
}

/**
 * The seed of each sentence's stretch of noise, by the sentence's path. It comes from the file's
 * name without folder or extension, so that every way of giving the same files agrees. Files that
 * share that name are told apart by their order.
 */
export function stretchSeedsOf(paths: readonly string[], seed: number): Map<string, number> {
  const stemOf = (path: string): string =>
    path.normalize().replaceAll(/^.*[/\\]|\.[a-z][a-z\d]{1,3}$/gi, '');
  return new Map(
    [...groupBy(paths.toSorted(), stemOf)].flatMap(([stem, namesakes]) =>
      namesakes.map((path, place) => [path, deriveSeed(seed, stem, place)] as const),
    ),
  );
}
