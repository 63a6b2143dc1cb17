// What a strategy is tested for: the built-in ones by the project's tests, and a user's by `basilar strategy check`.
import { InputError } from '../base/errors.ts';
import { Random } from '../base/random.ts';
import { renderSync } from '../chain/render.ts';
import type { Resources } from '../chain/resources.ts';
import type { EarInput } from '../chain/settings/resolve.ts';
import { Simulator } from '../chain/simulator.ts';
import { gainToDb, joined, peak, rms, scaled } from '../dsp/levels.ts';
import { resample } from '../dsp/resampler.ts';
import { PROCESSOR_RATE_HZ as RATE_HZ } from '../implant/bands.ts';
import { hostileSounds } from '../scene/hostile-sound.ts';

/** A strategy that reads the parts is told that this much of each sound is speech. */
const SPEECH_SHARE = 0.8;

const ANALYSES = [1, 2, 7, 13, 22].flatMap((channels) =>
  [125, 900, 4000].map((rate) => ({ channels, rate })),
);

export interface Subject {
  readonly settings: EarInput;
  readonly resources: Resources;
  /** At least 4.5 s of speech at 16 kHz, at about −26 dBFS. */
  readonly voice: Float32Array;
}

export interface Clause {
  readonly title: string;
  /** Results cannot be trusted without it. The others may be given up on purpose, as a compressor does. */
  readonly isRequired: boolean;
  /** Throws an `InputError` that says what is wrong. */
  check(subject: Subject): void;
}

function demand(holds: boolean, problem: string): void {
  if (!holds) throw new InputError(problem);
}

function demandSameLevel(a: Float32Array, b: Float32Array, withinDb: number, where: string): void {
  const gapDb = gainToDb(rms(a) / rms(b));
  demand(Math.abs(gapDb) < withinDb, `The level differs by ${gapDb.toFixed(1)} dB ${where}.`);
}

function differenceOf(a: Float32Array, b: Float32Array): Float32Array {
  return a.map((sample, n) => sample - b[n]);
}

function rendered({ settings, resources }: Subject, input: Float32Array): Float32Array {
  const clean = scaled(input, SPEECH_SHARE);
  return renderSync(input, RATE_HZ, settings, { ...resources, clean }).samples;
}

function simulatorOf({ settings, resources }: Subject, rateHz: number): Simulator {
  return new Simulator(rateHz, settings, { ...resources, hasParts: true });
}

function streamed(simulator: Simulator, input: Float32Array, nextSize = () => 128): Float32Array {
  const [clean, output] = [scaled(input, SPEECH_SHARE), new Float32Array(input.length)];
  for (let start = 0, end = 0; start < input.length; start = end) {
    end = start + nextSize();
    const [mixture, sound, speech] = [input, output, clean].map((all) => all.subarray(start, end));
    simulator.process(mixture, sound, speech);
  }
  return output;
}

export const CONTRACT: readonly Clause[] = [
  {
    title:
      'it produces sound that does not depend on the block size or on the input before a reset',
    isRequired: true,
    check(subject) {
      const random = new Random(1, 'blocks');
      for (const rateHz of [8000, 16_000, 22_050, 44_100, 48_000, 192_000]) {
        const input = resample(subject.voice.subarray(4000, 12_000), RATE_HZ, rateHz);
        const simulator = simulatorOf(subject, rateHz);
        const whole = streamed(simulator, input, () => input.length);
        demand(gainToDb(rms(whole)) > -60, 'The output for speech is silent.');
        simulator.reset();
        const again = streamed(simulator, input, () => 1 + random.integer(1500));
        demand(
          peak(differenceOf(again, whole)) === 0,
          'The same input gave two different outputs. Make reset clear all state, and do not use Math.random or the clock.',
        );
      }
    },
  },
  {
    title: 'two ears do not share any state',
    isRequired: true,
    check(subject) {
      const input = subject.voice.subarray(0, RATE_HZ);
      const sides = [input, input.toReversed()];
      const clean = sides.map((side) => scaled(side, SPEECH_SHARE));
      // With the level given, one ear and two are presented alike.
      const resources = { ...subject.resources, inputLevelDbFs: gainToDb(rms(input)) };
      const both = { ...subject.settings, left: {} };
      const { ears } = renderSync(sides, RATE_HZ, both, { ...resources, clean });
      demand(
        peak(differenceOf(ears[0], rendered({ ...subject, resources }, input))) === 0,
        'The output of one ear depended on the input of the other. Keep all state inside create.',
      );
    },
  },
  {
    title: 'extreme input gives finite, limited output',
    isRequired: true,
    check(subject) {
      const simulator = simulatorOf(subject, RATE_HZ);
      for (const [name, sound] of Object.entries(hostileSounds(RATE_HZ))) {
        const isLimited = streamed(simulator, sound).every((sample) => Math.abs(sample) < 0.9);
        demand(isLimited, `The output is not limited for ${name}.`);
      }
    },
  },
  {
    title: 'it runs at 1 to 22 channels and 125 to 4,000 frames per second, near the input’s level',
    isRequired: false,
    check(subject) {
      const input = subject.voice.subarray(0, 24_000);
      for (const analysis of ANALYSES) {
        const output = rendered(
          { ...subject, settings: { ...subject.settings, ...analysis } },
          input,
        );
        demandSameLevel(
          output,
          input,
          7,
          `at channels ${analysis.channels} and rate ${analysis.rate}`,
        );
      }
    },
  },
  {
    title: 'a change of the input’s gain changes only the output’s gain',
    isRequired: false,
    check(subject) {
      const quiet = scaled(subject.voice, 1 / 4);
      const reference = rendered(subject, quiet);
      for (const gain of [0.1, 3.16]) {
        const output = scaled(rendered(subject, scaled(quiet, gain)), 1 / gain);
        demand(
          gainToDb(rms(differenceOf(output, reference)) / rms(reference)) < -40,
          'Its results depend on how loud a recording is.',
        );
      }
    },
  },
  {
    title: '5 s of silence stay silent, and speech then returns to its normal level',
    isRequired: false,
    check(subject) {
      const { voice } = subject;
      const { length } = voice;
      const output = rendered(subject, joined([voice, new Float32Array(5 * RATE_HZ), voice]));
      demandSameLevel(output.subarray(-length), output.subarray(0, length), 1, 'after silence');
      demand(
        peak(output.subarray(length + 1600, length + 78_000)) === 0,
        'The output for silence is not silent.',
      );
    },
  },
  {
    title: 'speech is at its normal level half a second after a bang, and after extreme input',
    isRequired: false,
    check(subject) {
      const { voice } = subject;
      const random = new Random(1, 'bang');
      const banged = voice.slice();
      for (let n = 48_000; n < 48_320; n++) banged[n] = 1.6 * random.gaussian();
      const after = (input: Float32Array): Float32Array =>
        rendered(subject, input).subarray(56_320, 72_000);
      demandSameLevel(after(banged), after(voice), 1, 'after a bang');

      const simulator = simulatorOf(subject, RATE_HZ);
      for (const sound of Object.values(hostileSounds(RATE_HZ))) streamed(simulator, sound);
      const twice = joined([voice, voice]);
      const [hurt, fresh] = [streamed(simulator, twice), rendered(subject, twice)];
      const { length } = voice;
      demandSameLevel(hurt.subarray(length), fresh.subarray(length), 1, 'after extreme input');
    },
  },
];
