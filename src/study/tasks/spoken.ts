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
    return `The talker reads ${what} from this screen into the microphone. The listener repeats it. The listener must not see the screen or hear the talker directly.`;
  }
  const heard = `You will hear ${what} once. The voice may sound distorted.`;
  return `${heard} ${answers === 'tester' ? 'Say' : 'Type'} what you heard. Guess if you are not sure.`;
}

export function answeredText({ answers }: ProtocolOf<unknown>): string {
  return `Responses were ${answers === 'tester' ? 'spoken, and scored by a tester' : 'typed by the listener'}`;
}
