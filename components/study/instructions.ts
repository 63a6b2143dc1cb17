// What a listener is told. Nothing here depends on the conditions.
import type { Protocol } from '../../src/study/protocol.ts';

export const PHASES = {
  practice: { title: 'Practice', about: 'These trials do not count, and show the right answer.' },
  quiet: { title: 'Without noise', about: 'A few trials without noise, and without the answers.' },
  test: {
    about: 'Rest for as long as you like. It is meant to be hard, and mistakes are expected.',
  },
};

export function instructionsOf({ material, answers, procedure }: Protocol): string {
  const what = material.kind === 'digits' ? 'three digits' : 'a sentence';
  if (procedure.kind === 'live') {
    return `The talker reads ${what} from this screen into the microphone. The listener, who must neither see the screen nor hear the talker directly, repeats it.`;
  }
  const heard = `You will hear ${what} once, in a voice that may sound rough.`;
  return `${heard} ${answers === 'tester' ? 'Say' : 'Type'} what you heard, and guess if you are not sure.`;
}
