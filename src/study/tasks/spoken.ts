// What digits and sentences share: speech that the listener repeats.
import { z } from 'zod';
import type { ProtocolOf } from '../design.ts';
import { parseFields } from '../fields.ts';
import { SRT } from '../measure.ts';
import { shareRight } from '../procedures/psychometric.ts';
import type { Answer, PlannedTrial } from '../trial.ts';
import type { Planting, Task } from './task.ts';

export const USUAL_SPEECH_TEST: Task<unknown>['usual'] = {
  procedure: 'digits',
  practiceTrials: 4,
  quietTrials: 3,
};

export function spokenInstructions(
  { answers, procedure }: ProtocolOf<unknown>,
  what: string,
): string {
  if (procedure.kind === 'live') {
    return `The talker reads ${what} from this screen into the microphone. The listener, who must neither see the screen nor hear the talker directly, repeats it.`;
  }
  const heard = `You will hear ${what} once, in a voice that may sound rough.`;
  return `${heard} ${answers === 'tester' ? 'Say' : 'Type'} what you heard, and guess if you are not sure.`;
}

export function answeredText({ answers }: ProtocolOf<unknown>): string {
  return `Answers were ${answers === 'tester' ? 'spoken, and marked by a tester' : 'typed by the listener'}`;
}

/** Logistic listeners, who get a whole trial right or give nothing. By default each condition is one unit easier than the last. */
export function plantThresholds(
  { conditions }: ProtocolOf<unknown>,
  given: unknown,
  rightAnswer: (trial: PlannedTrial) => Answer,
): Planting {
  const traits = parseFields(
    z.strictObject({
      thresholds: z
        .array(z.number())
        .length(conditions.length, 'give one for each condition')
        .default(conditions.map((_, at) => 0 - at)),
      slope: z.number().positive().default(0.18),
    }),
    given ?? {},
  );
  return {
    traits,
    expected: { [SRT.measure]: traits.thresholds },
    listener: (random) => (trial) => {
      const curve = { threshold: traits.thresholds[trial.condition!], slope: traits.slope };
      const share = shareRight(curve, trial.value ?? trial.snrDb ?? Infinity);
      return random.uniform() < share ? rightAnswer(trial) : '';
    },
  };
}
