// Five notes of a harmonic complex, for melodic contour identification.
import { InputError } from '../../base/errors.ts';
import { fadeEnds } from '../../dsp/fade.ts';
import { dbToGain, joined } from '../../dsp/levels.ts';
import type { Synthesiser } from './synthesiser.ts';

export const NOTE = {
  seconds: 0.25,
  gapSeconds: 0.05,
  rampSeconds: 0.01,
  harmonicsDb: [0, -3, -6],
};

function note(f0Hz: number, rateHz: number): Float32Array {
  const highestHz = rateHz / 2 / NOTE.harmonicsDb.length;
  if (!(f0Hz > 0 && f0Hz < highestHz))
    throw new InputError(`The F0 of a note must be below ${Math.floor(highestHz)} Hz.`);
  const samples = new Float32Array(Math.round(NOTE.seconds * rateHz));
  for (const [at, db] of NOTE.harmonicsDb.entries()) {
    const [gain, step] = [dbToGain(db), (2 * Math.PI * (at + 1) * f0Hz) / rateHz];
    for (let n = 0; n < samples.length; n++) samples[n] += gain * Math.sin(step * n);
  }
  return fadeEnds(samples, NOTE.rampSeconds, rateHz);
}

/** `note1` to `note5` are in semitones above the root. */
export const melody: Synthesiser = ({ rootHz, note1, note2, note3, note4, note5 }, rateHz) => {
  const gap = new Float32Array(Math.round(NOTE.gapSeconds * rateHz));
  const notes = [note1, note2, note3, note4, note5].map((semitones) =>
    note(rootHz * 2 ** (semitones / 12), rateHz),
  );
  return joined(notes.flatMap((each) => [gap, each]).slice(1));
};
