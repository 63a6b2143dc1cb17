import { InputError } from '../../base/errors.ts';
import type { Resources } from '../../chain/resources.ts';
import { PROCESSOR_RATE_HZ } from '../../implant/bands.ts';
import type { SceneMixOptions } from '../../scene/mix.ts';
import { stereoRecordingOf, recordingOf } from '../../scene/recording.ts';
import { maskersAmong } from '../../scene/staged.ts';
import { designSweep, planSweep, type SweepPlan, type SweepRequest } from './plan.ts';
import { rowsOf, type Row, type SweepState } from './rows.ts';
import { SweepRunner } from './runner.ts';
import { summarise, type Variant } from './summary.ts';

export interface SweepResult {
  readonly plan: SweepPlan;
  readonly rows: readonly Row[];
  readonly variants: readonly Variant[];
}

/** What is scored so far. */
export function resultOf(state: SweepState): SweepResult {
  const { plan, results } = state;
  const rows = rowsOf(state);
  const isPartial = plan.tasks.some((_, place) => !results[place]);
  return { plan, rows, variants: summarise(plan, rows, isPartial) };
}

/** Runs a whole sweep on this thread. The sounds are by name, at `rateHz`, and only a noise may be stereo. */
export async function sweep(
  speech: Readonly<Record<string, Float32Array>>,
  noises: Readonly<Record<string, Float32Array | readonly Float32Array[]>>,
  rateHz: number,
  request: SweepRequest & Pick<SceneMixOptions, 'sounds'> = {},
  resources: Resources = {},
): Promise<SweepResult> {
  const plan = planSweep(designSweep(Object.keys(speech), Object.keys(noises), request));
  const runner = new SweepRunner(plan, {
    speech: async (name) =>
      recordingOf({ channels: [speech[name]], rateHz }, name, PROCESSOR_RATE_HZ),
    noise: async (name) =>
      stereoRecordingOf({ channels: [noises[name]].flat(), rateHz }, name, PROCESSOR_RATE_HZ),
    maskerNamed: maskersAmong(request.sounds ?? {}, rateHz),
    resourcesFor: async () => resources,
  });
  const results = [];
  for (const place of plan.tasks.keys()) {
    const result = await runner.run(place);
    if ('error' in result) throw new InputError(result.error);
    results.push(result);
  }
  return resultOf({ plan, results });
}
