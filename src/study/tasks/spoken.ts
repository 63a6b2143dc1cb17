// What digits and sentences share: speech that the listener repeats.
import type { ProtocolOf } from '../design.ts';
import type { Task } from './task.ts';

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
