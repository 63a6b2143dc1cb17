import { render } from '../../chain/render.ts';
import { hasTwoEars, type ChosenSettings } from '../../chain/settings/resolve.ts';
import type { Stages } from '../../implant/stages.ts';
import { NOMINAL_LEVEL_DB_FS } from '../../implant/stimulation/presentation.ts';
import type { LiveClip } from '../../scene/live.ts';
import { resourcesFor } from '../dictionaries/store.ts';

/** Each ear's stages for the first `seconds` of a clip, at the level at which Listen plays it. */
export async function stagesOfClip(
  { mono, stereo, rateHz }: LiveClip,
  settings: ChosenSettings,
  seconds: number,
): Promise<readonly (Stages | undefined)[]> {
  const sound = ((hasTwoEars(settings) && stereo) || [mono]).map((samples) =>
    samples.subarray(0, seconds * rateHz),
  );
  const resources = await resourcesFor(settings);
  const options = { ...resources, stages: true, inputLevelDbFs: NOMINAL_LEVEL_DB_FS };
  return (await render(sound, rateHz, settings, options)).stages;
}
