import { mapInSteps, type Steps } from '../../base/steps.ts';
import { DelayLine } from '../../dsp/delay-line.ts';
import { Ramp } from '../../dsp/ramp.ts';
import { baselineOf } from '../condition.ts';
import type { Ears } from '../ears.ts';
import { hasTwoEars, type ChosenSettings } from '../settings/resolve.ts';
import { ElectrodogramFeed } from './electrodogram-feed.ts';
import { LevelMatch } from './level-match.ts';
import { blocksOf, silence, type Configuration, type LiveChain } from './live-chain.ts';
import { LiveEars } from './live-ears.ts';

const HEARD_CHOICES = ['strategy', 'ace', 'unprocessed'] as const;
export type Heard = (typeof HEARD_CHOICES)[number];

const SWITCH_SECONDS = 0.02;

function downmix(stereo: readonly Float32Array[], mono: Float32Array): void {
  for (let n = 0; n < mono.length; n++) mono[n] = (stereo[0][n] + stereo[1][n]) / 2;
}

/** One of the things that can be heard: its ears, their latest blocks, the delays that align them, and its fader. */
interface Path {
  readonly chain: LiveChain;
  readonly blocks: readonly Float32Array[];
  readonly delays: readonly DelayLine[];
  readonly fader: Ramp;
}

/**
 * Runs a strategy, plain ACE and the unprocessed sound side by side, equal in delay and the first
 * two in level, and plays one of them. Input and output are stereo.
 */
export class Comparison implements LiveChain {
  readonly latencySamples: number;
  readonly strategy: Ears;
  /** For each ear that has an implant. */
  readonly feeds: readonly (
    { readonly strategy: ElectrodogramFeed; readonly ace: ElectrodogramFeed } | undefined
  )[];
  /** In the order of HEARD_CHOICES. */
  private readonly paths: readonly Path[];
  private readonly matches: readonly LevelMatch[];
  /** What a single ear hears: the mean of the two channels. */
  private readonly mono: readonly Float32Array[] | undefined;
  private readonly monoClean: readonly Float32Array[] | undefined;

  private constructor(
    rateHz: number,
    blockSamples: number,
    chains: readonly LiveEars[],
    heard: Heard,
  ) {
    this.strategy = chains[0].ears;
    const { implants } = this.strategy;
    this.feeds = implants.map(
      (simulator, ear) =>
        simulator && {
          strategy: new ElectrodogramFeed(simulator),
          ace: new ElectrodogramFeed(chains[1].ears.implants[ear]!),
        },
    );

    this.latencySamples = Math.max(...chains.map((chain) => chain.latencySamples));
    this.paths = chains.map((chain, path) => ({
      chain,
      blocks: blocksOf(implants.length, blockSamples),
      delays: implants.map(() => new DelayLine(this.latencySamples - chain.latencySamples)),
      fader: new Ramp(HEARD_CHOICES[path] === heard ? 1 : 0, Math.round(SWITCH_SECONDS * rateHz)),
    }));
    this.matches = implants.map(() => new LevelMatch(rateHz, blockSamples));
    this.mono = implants.length === 1 ? blocksOf(1, blockSamples) : undefined;
    this.monoClean = this.mono && blocksOf(1, blockSamples);
  }

  static *build(
    rateHz: number,
    blockSamples: number,
    { settings, resources }: Configuration,
    heard: Heard,
  ): Steps<Comparison> {
    const unprocessed: ChosenSettings = {
      hearing: 'unprocessed',
      ...(hasTwoEars(settings) && { left: {} }),
    };
    const paths = [settings, baselineOf(settings), unprocessed];
    yield;
    const chains = yield* mapInSteps(paths, (each) =>
      LiveEars.build(rateHz, { settings: each, resources }),
    );
    return new Comparison(rateHz, blockSamples, chains, heard);
  }

  hear(heard: Heard): void {
    this.paths.forEach(({ fader }, path) => fader.moveTo(HEARD_CHOICES[path] === heard ? 1 : 0));
  }

  process(
    inputs: readonly Float32Array[],
    outputs: readonly Float32Array[],
    controls: Float32Array,
    clean: readonly Float32Array[] = inputs,
  ): void {
    const { paths, matches, mono, monoClean } = this;
    if (mono) downmix(inputs, mono[0]);
    if (monoClean) downmix(clean, monoClean[0]);
    for (let path = 0; path < paths.length; path++) {
      const { chain, blocks, delays } = paths[path];
      chain.process(mono ?? inputs, blocks, controls, monoClean ?? clean);
      for (let ear = 0; ear < blocks.length; ear++) delays[ear].process(blocks[ear]);
    }
    for (let ear = 0; ear < matches.length; ear++)
      matches[ear].process(paths[0].blocks[ear], paths[1].blocks[ear], controls);

    silence(outputs);
    for (let path = 0; path < paths.length; path++)
      paths[path].fader.addTo(paths[path].blocks, outputs);
  }

  release(): void {
    for (const { chain } of this.paths) chain.release();
    for (const match of this.matches) match.release();
  }
}
