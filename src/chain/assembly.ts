// Builds the stages of a `Simulator`, in signal order.
import type { Steps } from '../base/steps.ts';
import { checkRate } from '../dsp/rates.ts';
import { Resampler } from '../dsp/resampler.ts';
import { analysisEdgesHz } from '../implant/band-layout.ts';
import { frameRateHzOf, PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import type { Enhancer, LiveValues } from '../implant/enhancer.ts';
import { MaximaSelector } from '../implant/maxima-selector.ts';
import { SettingError, type Settings } from '../implant/settings.ts';
import { LoudnessMap } from '../implant/stimulation/loudness-map.ts';
import { presentationGainOf } from '../implant/stimulation/presentation.ts';
import { Vocoder } from '../implant/vocoder/vocoder.ts';
import { takePooledHeap, type ChainHeap } from '../kernels/chain.ts';
import { SparseNmf } from '../strategies/sparse-nmf/sparse-nmf.ts';
import { isBuiltIn, strategyNamed } from '../strategies/table.ts';
import { FrontEnd, PartsFrontEnd, processorPieceOf } from './front-end.ts';
import { dataFor, type Resources } from './resources.ts';
import { resolveSettings, type EarInput } from './settings/resolve.ts';
import { LIVE_SETTINGS } from './settings/table.ts';

export interface Assembly {
  readonly settings: Settings;
  readonly heap: ChainHeap;
  readonly frontEnd: FrontEnd;
  readonly parts: PartsFrontEnd | undefined;
  readonly live: LiveValues;
  readonly enhancers: readonly Enhancer[];
  readonly sparseNmf: SparseNmf | undefined;
  readonly selector: MaximaSelector;
  readonly loudnessMap: LoudnessMap;
  readonly vocoder: Vocoder;
  readonly upsampler: Resampler | undefined;
}

/** A word, such as `auto`, leaves the value to the enhancer. */
function liveValuesOf(settings: Settings): LiveValues {
  return Object.fromEntries(
    LIVE_SETTINGS.map((name) => [name, Float32Array.of(Number(settings[name]) || 0)]),
  ) as LiveValues;
}

/** It pauses after each stage that takes memory or fills a table. */
export function* assemble(rateHz: number, given: EarInput, resources: Resources): Steps<Assembly> {
  checkRate(rateHz);
  const settings = resolveSettings(given);
  if (settings.hearing !== 'implant')
    throw new SettingError(
      'hearing',
      `a Simulator simulates only an implant. For ${settings.hearing}, use Ears or render.`,
    );
  const strategy = strategyNamed(settings.strategy);
  if (strategy.needsParts && !resources.hasParts)
    throw new SettingError(
      'strategy',
      `${strategy.name} needs the speech and the noise separately, but only their mixture is available. Give the clean speech too, or use it in a sweep, in a study or on Listen.`,
    );
  const heap = takePooledHeap();
  yield;

  const presentationGain = presentationGainOf(settings, resources);
  const frontEnd = new FrontEnd(heap, rateHz, settings, presentationGain);
  const { frame } = frontEnd.analyser;
  yield;
  // A user's file may read the parts without needing them.
  const readsParts = resources.hasParts && (strategy.needsParts || !isBuiltIn(settings.strategy));
  const parts = readsParts ? new PartsFrontEnd(rateHz, settings, frame) : undefined;
  yield;

  const live = liveValuesOf(settings);
  const context = {
    settings,
    frameRateHz: frameRateHzOf(settings.rate),
    bandEdgesHz: analysisEdgesHz(settings),
    data: dataFor(settings, resources),
    live,
    heap,
    presentationGain,
  };
  const own = strategy.create?.(context);
  yield;
  const sparseNmf = settings.sparse ? new SparseNmf(context) : undefined;
  const enhancers = [own, sparseNmf].filter((enhancer) => enhancer !== undefined);
  const selector = new MaximaSelector(heap, frame, settings.maxima, own);
  const loudnessMap = new LoudnessMap(settings, presentationGain);
  yield;

  const vocoder = new Vocoder(
    heap,
    settings,
    selector.selected,
    rateHz,
    resources.carriers,
    loudnessMap,
  );
  yield;
  const multiple = vocoder.rateHz / PROCESSOR_RATE_HZ;
  const mostSamples = multiple * processorPieceOf(rateHz) + 2 * vocoder.hopSamples;
  const upsampler =
    rateHz === vocoder.rateHz
      ? undefined
      : new Resampler(heap, vocoder.rateHz, rateHz, mostSamples);
  // prettier-ignore
  return { settings, heap, frontEnd, parts, live, enhancers, sparseNmf, selector, loudnessMap, vocoder, upsampler };
}
