// Rebuilds the bundled tune: `npx tsx scripts/build-music.ts`. It needs sox.
// The notes are synthesised, so that nothing in them is in the neural strategy's training audio.
import { execFileSync } from 'node:child_process';
import { dbToGain, rms, scaled } from '../src/dsp/levels.ts';
import { encodeWav } from '../src/formats/audio/encode-wav.ts';
import { BUNDLED_RATE_HZ as RATE_HZ, MUSIC } from '../src/formats/bundled/catalogue.ts';
import { NOMINAL_LEVEL_DB_FS } from '../src/implant/stimulation/presentation.ts';

/** The first eight bars of Beethoven's “Ode to Joy”, as MIDI note numbers and their lengths in beats. */
// prettier-ignore
const MELODY = [
  [71, 1], [71, 1], [72, 1], [74, 1], [74, 1], [72, 1], [71, 1], [69, 1],
  [67, 1], [67, 1], [69, 1], [71, 1], [71, 1.5], [69, 0.5], [69, 2],
  [71, 1], [71, 1], [72, 1], [74, 1], [74, 1], [72, 1], [71, 1], [69, 1],
  [67, 1], [67, 1], [69, 1], [71, 1], [69, 1.5], [67, 0.5], [67, 2],
];
// prettier-ignore
const BASS = [[55, 4], [62, 4], [59, 4], [62, 4], [55, 4], [62, 4], [59, 4], [62, 2], [55, 2]];
const BEAT_SECONDS = 0.42;

// Chosen after a struck string: its higher partials are weaker, a little sharp, and die away sooner.
const PARTIALS = 12;
const STIFFNESS = 2e-4;
const ATTACK_SECONDS = 0.004;
const DECAY_SECONDS = 0.9;
const DAMPING_SECONDS = 0.04;
const RELEASE_SECONDS = 10 * DAMPING_SECONDS;

const beats = MELODY.reduce((sum, [, length]) => sum + length, 0);
const samples = new Float32Array(Math.ceil((beats * BEAT_SECONDS + RELEASE_SECONDS) * RATE_HZ));

function strike(note: number, startSeconds: number, heldSeconds: number, gain: number): void {
  const start = Math.round(startSeconds * RATE_HZ);
  for (let partial = 1; partial <= PARTIALS; partial++) {
    const hz = 440 * 2 ** ((note - 69) / 12) * partial * Math.sqrt(1 + STIFFNESS * partial ** 2);
    for (let n = 0; n < (heldSeconds + RELEASE_SECONDS) * RATE_HZ; n++) {
      const seconds = n / RATE_HZ;
      const decay = (seconds * Math.sqrt(partial)) / DECAY_SECONDS;
      const damping = Math.max(0, seconds - heldSeconds) / DAMPING_SECONDS;
      const envelope = (1 - Math.exp(-seconds / ATTACK_SECONDS)) * Math.exp(-decay - damping);
      samples[start + n] +=
        (gain / partial ** 1.4) * envelope * Math.sin(2 * Math.PI * hz * seconds);
    }
  }
}

function play(part: readonly number[][], gain: number): void {
  let beat = 0;
  for (const [note, length] of part) {
    strike(note, beat * BEAT_SECONDS, (length - 0.1) * BEAT_SECONDS, gain);
    beat += length;
  }
}

play(MELODY, 1);
play(BASS, 0.4);
const channels = [scaled(samples, dbToGain(NOMINAL_LEVEL_DB_FS) / rms(samples))];
execFileSync('sox', ['-t', 'wav', '-', '--comment', '', `assets/audio/${MUSIC}.flac`], {
  input: encodeWav({ channels, rateHz: RATE_HZ }, { bits: 16 }),
});
