// Scenes: how soon a trial with four sources is ready, and what each strategy gains or loses in them.
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import {
  equivalentSnrGain,
  meanGainOf,
  type SnrPoint,
} from '../../src/experiments/equivalent-snr.ts';
import type { Cell, Variant } from '../../src/experiments/sweep/summary.ts';
import { sweep } from '../../src/experiments/sweep/sweep.ts';
import type { NoiseName } from '../../src/formats/bundled/catalogue.ts';
import { trialAudioSource } from '../../src/formats/study/bundled.ts';
import { PROCESSOR_RATE_HZ } from '../../src/implant/bands.ts';
import type { LayoutInput } from '../../src/scene/layout.ts';
import { BUILT_IN } from '../../src/strategies/table.ts';
import { PAUSE_MS, renderStimulus } from '../../src/study/stimulus.ts';
import { recipeOf } from '../../src/study/trial-sounds.ts';
import { protocolWith, sentences } from '../../test/study/support.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { medianSeconds } from '../timing.ts';
import { readTalkers } from '../training-split.ts';

const TALKERS = 20;
const OPENING_SAMPLES = 4 * PROCESSOR_RATE_HZ;
const STRATEGIES = BUILT_IN.filter(({ needsParts }) => !needsParts).map(({ name }) => name);
/** So high that the noise has no effect. */
const QUIET_SNR_DB = 60;

const FOUR_SOURCES: LayoutInput = {
  room: 'hall',
  maskers: [
    { place: 'diffuse' },
    { sound: 'talker-1', place: { azimuthDeg: 60 } },
    { sound: 'talker-2', place: { azimuthDeg: -120, distanceM: 3 } },
  ],
};

async function trialFigures(): Promise<Figure[]> {
  const longest = await loadBundledAudio('sentence-librivox-0870');
  const source = trialAudioSource(loadBundledAudio, async () => longest);
  const protocol = protocolWith({
    task: sentences(STRATEGIES.length, 24),
    conditions: STRATEGIES.map((name) => ({
      name,
      settings: { strategy: name },
      scene: FOUR_SOURCES,
    })),
  });
  const seconds = await medianSeconds(
    STRATEGIES.map(
      (_, condition) => () =>
        renderStimulus(recipeOf(protocol, { item: '1', condition, snrDb: 0, seed: 1 }), source),
    ),
  );
  return STRATEGIES.map((name, at) => ({
    name: `a 7 s trial with four sources in the hall, ${name}`,
    value: 1000 * seconds[at],
    unit: 'ms',
    atMost: PAUSE_MS,
  }));
}

/** The strategy, its value, and half its 95 % interval where it has one. */
function figureOf(
  what: string,
  unit: string,
  { condition }: Cell,
  value: number,
  margin?: number,
): Figure {
  const interval = margin === undefined ? '' : ` (± ${margin.toPrecision(2)})`;
  return { name: `${what}, ${condition.strategy}${interval}`, value, unit };
}

function gainFigures(what: string, variants: readonly Variant[], at: number): Figure[] {
  return variants.slice(1).map(({ cells }) => {
    const [cell] = cells[at];
    const { gain, gainBound } = cell;
    const name = `${what} at ${cell.snrDb} dB${gainBound ? `, ${gainBound.bound}` : ''}`;
    return figureOf(name, 'dB', cell, gain?.mean ?? gainBound?.gainDb ?? NaN, gain?.margin);
  });
}

/** ACE's score, and then how far each other strategy lies from it. */
function stoiFigures(where: string, variants: readonly Variant[], at: number): Figure[] {
  return variants.map(({ cells, isBaseline }) => {
    const [cell] = cells[at];
    const { mean, ace, margin } = cell.stoi!;
    return isBaseline
      ? figureOf(`STOI ${where}`, '', cell, mean)
      : figureOf('  its change', '', cell, mean - ace, margin);
  });
}

function pointsOf({ cells }: Variant): SnrPoint[] {
  return cells.map(([{ snrDb, stoi, estoi, ncm }]) => ({
    snrDb: snrDb!,
    stoi: stoi!.mean,
    estoi: estoi!.mean,
    ncm: ncm!.mean,
  }));
}

async function gains(dataFolder: string): Promise<Figure[]> {
  const talkers = (await readTalkers(dataFolder, 'held-out')).slice(0, TALKERS);
  const speech = Object.fromEntries(
    talkers.map(({ name, samples }) => [name, samples.subarray(0, OPENING_SAMPLES)]),
  );
  const swept = async (
    names: NoiseName[],
    scene: LayoutInput,
    snrsDb: number[],
  ): Promise<readonly Variant[]> => {
    const noises = await Promise.all(
      names.map(async (name) => [name, await loadBundledAudio(`noise-${name}`)]),
    );
    const vary = { strategy: STRATEGIES, ear: ['better'] };
    const request = { snrsDb, lambdas: [0.13], scenes: { scene }, vary };
    return (await sweep(speech, Object.fromEntries(noises), PROCESSOR_RATE_HZ, request)).variants;
  };
  const talker = await swept(['talker-1', 'talker-2'], {}, [5]);
  const room = await swept(['babble-12'], { room: 'classroom', maskers: [{ place: 'diffuse' }] }, [
    5,
    QUIET_SNR_DB,
  ]);
  const ahead = await swept(['speech-shaped'], {}, [-5, 0, 5, 10, 15]);
  const aside = await swept(['speech-shaped'], { maskers: [{ place: { azimuthDeg: 90 } }] }, [0]);
  return [
    { name: 'talkers', value: talkers.length, unit: '' },
    ...gainFigures('gain against a talker', talker, 0),
    ...gainFigures('gain in the classroom’s babble', room, 0),
    ...stoiFigures('in the classroom’s babble', room, 0),
    ...stoiFigures('in the quiet classroom', room, 1),
    ...aside.map((variant, at) => {
      const curve = pointsOf(ahead[at]);
      const benefit = meanGainOf(pointsOf(variant).map((point) => equivalentSnrGain(curve, point)));
      const name = `better-ear benefit of noise at 90°${benefit?.bound ? `, ${benefit.bound}` : ''}`;
      return figureOf(name, 'dB', variant.cells[0][0], benefit?.gainDb ?? NaN);
    }),
  ];
}

export async function run({ dataFolder, long, notice }: BenchContext): Promise<Figure[]> {
  if (!dataFolder || !long) notice('the gains need --data and --long');
  return [...(await trialFigures()), ...(dataFolder && long ? await gains(dataFolder) : [])];
}
