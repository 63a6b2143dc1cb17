// The two ways in which a trial reaches the listener: rendered beforehand, or live from a talker.
import { effect, untracked } from '@preact/signals-core';
import { InputError } from '../../dsp/errors.ts';
import type { PlannedTrial } from '../../study/session.ts';
import { recipeOf, renderStimulus, STIMULUS_RATE_HZ } from '../../study/stimulus.ts';
import { resourcesFor } from '../dictionaries/store.ts';
import { LiveSound } from '../live-sound.ts';
import { play } from '../play.ts';
import { audioSourceOf } from './recordings.ts';
import type { Study } from './store.ts';

export interface ReadyTrial {
  readonly outputGainDb: number | null;
  /** Resolves when it may be answered. */
  present(): Promise<'finished' | 'stopped'>;
}

export type Presenter = (trial: PlannedTrial) => Promise<ReadyTrial>;

export function renderedPresenter(study: Study): Presenter {
  const { protocol, dictionaries } = study;
  const source = audioSourceOf(study);
  // Loads each condition's code and tables now, so that its first trial comes as promptly as the rest.
  // A fault here comes up again, and is shown, in that trial.
  for (const condition of protocol.conditions.keys()) {
    const trial = {
      condition,
      item: protocol.material.kind === 'digits' ? '012' : '1',
      snrDb: 0,
      seed: 0,
    };
    renderStimulus(recipeOf(protocol, trial), source, dictionaries).catch(() => undefined);
  }
  return async (trial) => {
    const start = performance.now();
    const { ears, outputGainDb } = await renderStimulus(
      recipeOf(protocol, trial),
      source,
      dictionaries,
    );
    // For the benchmark and the browser's profiler: the fixed pause hides this time from any other clock.
    performance.measure('trial ready', { start });
    return { outputGainDb, present: async () => (await play([ears], STIMULUS_RATE_HZ)).ended };
  };
}

/** The microphone stays open from trial to trial, so that the chain's level trackers stay settled. */
export function livePresenter(
  { protocol }: Study,
  onStopped: (problem: string | undefined) => void,
): Presenter {
  const live = new LiveSound(resourcesFor);
  let wasOn = false;
  effect(() => {
    const hasStopped = !live.source && wasOn;
    wasOn = live.confirmed !== undefined;
    if (hasStopped) untracked(() => onStopped(live.problem));
  });
  return async ({ condition }) => {
    const { settings } = protocol.conditions[condition];
    live.setSettings(settings);
    if (!live.source) await live.start({ kind: 'microphone' });
    await new Promise<void>((resolve) =>
      effect(function () {
        if (live.source && live.confirmed !== settings) return;
        this.dispose();
        resolve();
      }),
    );
    if (live.problem) throw new InputError(live.problem);
    return { outputGainDb: null, present: async () => (live.source ? 'finished' : 'stopped') };
  };
}
