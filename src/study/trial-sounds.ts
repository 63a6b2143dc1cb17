// From a planned trial to the recipes of its sounds.
import { maskerIn, settingsAt, snrOf } from './plan.ts';
import { variedBy } from './procedures/procedure.ts';
import { hasVersions, versionOf } from './processed-audio.ts';
import type { Protocol } from './protocol.ts';
import type { Recipe } from './recipe.ts';
import { taskOf } from './tasks/table.ts';
import type { TrialContent } from './trial.ts';

export interface LabelledRecipe {
  /** Tells it from the trial's other sounds. */
  readonly label: string;
  readonly recipe: Recipe;
}

/** In the order in which they are played or offered. */
export function soundsOf(protocol: Protocol, trial: TrialContent): LabelledRecipe[] {
  return taskOf(protocol)
    .soundsOf(protocol, trial)
    .map(({ condition: own, label, speech, ...rest }, place) => {
      // A sound of no condition, such as a reference, says all that it needs.
      const index = own ?? trial.condition;
      const condition = index === null ? undefined : protocol.conditions[index];
      const { settings = {}, scene, audio, masker = protocol.masker } = condition ?? {};
      const snrDb = own === undefined ? trial.snrDb : snrOf(condition!, trial.snrDb);
      // A condition with noise levels its trials in quiet as it does the others, margins and all.
      const isAlwaysQuiet = snrDb === null && !(condition && maskerIn(protocol, condition));
      const recipe = {
        speech: audio ? speech.map((part) => versionOf(part, audio)) : speech,
        ...(hasVersions(protocol) && !(rest.scene ?? scene) && { keepsChannels: true }),
        masker,
        snrDb,
        settings: settingsAt(settings, variedBy(protocol.procedure), trial.value),
        ...(scene && { scene }),
        ...(isAlwaysQuiet && { isLevelOfTarget: true }),
        seed: trial.seed,
        ...rest,
      };
      return { label: label ?? String(place + 1), recipe };
    });
}

/** A trial's sound, or the first of several. */
export function recipeOf(protocol: Protocol, trial: TrialContent): Recipe {
  return soundsOf(protocol, trial)[0].recipe;
}
