// The two ways in which a trial reaches the listener: rendered beforehand, or live from a talker.
import { effect } from '@preact/signals-core';
import { joined } from '../../dsp/levels.ts';
import { resample } from '../../dsp/resampler.ts';
import { armsOf } from '../../study/plan.ts';
import { PAUSE_MS, renderStimulus, type AudioSource, type Stimulus } from '../../study/stimulus.ts';
import { taskOf } from '../../study/tasks/table.ts';
import { soundsOf } from '../../study/trial-sounds.ts';
import type { PlannedTrial } from '../../study/trial.ts';
import type { LiveSound } from '../live/live-sound.ts';
import type { Sounds } from '../sound/playback.ts';
import { Player } from '../sound/player.ts';
import { delay } from '../state/delay.ts';
import { audioSourceOf, type Samples } from './recordings.ts';
import type { Study } from './store.ts';

/** Chosen: the silence between the sounds of one trial. */
const GAP_SECONDS = 0.3;

/** What trials need of a study. */
export interface Playable extends Pick<Study, 'protocol' | 'dictionaries'> {
  readonly recordings: ReadonlyMap<string, Samples>;
}

type Begin = (outputGainDb: number | null, earSnrsDb?: Stimulus['earSnrsDb']) => Promise<void>;

export interface Presenter {
  /** What cut the last trial short, unless a person did. */
  readonly problem: string | undefined;
  /** Which of the trial's sounds is playing, from 0. */
  readonly sounding?: number | undefined;
  /** The sounds of a self-paced trial, which its answer view plays. */
  readonly offered?: Sounds | undefined;
  /** Resolves with whether the trial may be answered. It awaits `begin` just before the trial can be heard. */
  present(trial: PlannedTrial, begin: Begin): Promise<boolean>;
}

function pause(): Promise<void> {
  return delay(PAUSE_MS);
}

/** At one rate, and with as many ears each. */
function alike(stimuli: readonly Stimulus[]): Sounds {
  const rateHz = Math.max(...stimuli.map((each) => each.rateHz));
  const length = Math.max(...stimuli.map(({ ears }) => ears.length));
  const sounds = stimuli.map(({ ears, rateHz: ownHz }) =>
    Array.from({ length }, (_, ear) => resample(ears[ear] ?? ears[0], ownHz, rateHz)),
  );
  return { sounds, rateHz };
}

/** One sound that holds them all, and the seconds between which each is heard. */
function inSequence({ sounds, rateHz }: Sounds): Sounds & { spans: [number, number][] } {
  const gap = new Float32Array(Math.round(GAP_SECONDS * rateHz));
  const ears = sounds[0].map((_, ear) =>
    joined(sounds.flatMap((each) => [gap, each[ear]]).slice(1)),
  );
  let next = 0;
  const spans = sounds.map(([{ length }]): [number, number] => {
    const start = next;
    next += length + gap.length;
    return [start / rateHz, (start + length) / rateHz];
  });
  return { sounds: [ears], rateHz, spans };
}

export class RenderedPresenter implements Presenter {
  offered: Sounds | undefined;
  private spans: [number, number][] = [];
  private readonly player = new Player();
  private readonly source: AudioSource;

  /** `first` is any trial of the session. */
  constructor(
    private readonly study: Playable,
    first: PlannedTrial | undefined,
  ) {
    this.source = audioSourceOf(study.recordings);
    if (first) void this.warmUp(first);
  }

  get problem(): string | undefined {
    return this.player.problem;
  }

  get sounding(): number | undefined {
    const seconds = this.player.positionSeconds ?? -1;
    const place = this.spans.findIndex(([start, end]) => seconds >= start && seconds < end);
    return place < 0 ? undefined : place;
  }

  async present(trial: PlannedTrial, begin: Begin): Promise<boolean> {
    if (taskOf(this.study.protocol).isSelfPaced) {
      this.offered = await this.ready(trial, begin);
      return true;
    }
    return this.player.play(async (signal) => {
      const sequence = inSequence(await this.ready(trial, begin, signal));
      this.spans = sequence.spans;
      return sequence;
    });
  }

  /**
   * Loads each condition's code and tables now, so that its first trial comes as promptly as the rest. The page
   * gets a turn after each. A fault here comes up again, and is shown, in that trial.
   */
  private async warmUp(first: PlannedTrial): Promise<void> {
    for (const condition of armsOf(this.study.protocol)) {
      await this.render({ ...first, condition }).catch(() => undefined);
      await delay(0);
    }
  }

  private async ready(trial: PlannedTrial, begin: Begin, signal?: AbortSignal): Promise<Sounds> {
    const [start, paused] = [performance.now(), pause()];
    const stimuli = await this.render(trial);
    // For the benchmark and the browser's profiler: the fixed pause hides this time from any other clock.
    performance.measure('trial ready', { start });
    await paused;
    signal?.throwIfAborted();
    await begin(stimuli[0].outputGainDb, stimuli[0].earSnrsDb);
    return alike(stimuli);
  }

  private async render(trial: PlannedTrial): Promise<Stimulus[]> {
    const { protocol, dictionaries } = this.study;
    return Promise.all(
      soundsOf(protocol, trial).map(({ recipe }) =>
        renderStimulus(recipe, this.source, dictionaries),
      ),
    );
  }
}

/** The microphone stays open from trial to trial, so that the chain's level trackers stay settled. */
export function livePresenter({ protocol }: Playable, live: LiveSound): Presenter {
  return {
    get problem() {
      return live.problem;
    },
    async present({ condition }, begin) {
      const { settings } = protocol.conditions[condition!];
      const paused = pause();
      live.setSettings(settings);
      if (!live.confirmed) await live.start({ kind: 'microphone' });
      await new Promise<void>((resolve) =>
        effect(function () {
          if (live.source && live.confirmed !== settings) return;
          this.dispose();
          resolve();
        }),
      );
      await paused;
      if (live.source) await begin(null);
      return live.source !== undefined;
    },
  };
}
