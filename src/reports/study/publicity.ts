// What a researcher is told before a study is published.
import { InputError } from '../../base/errors.ts';
import { partsOfId, type OwnFile } from '../../base/own-files.ts';
import { counted, listed, someOf } from '../../base/phrases.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { participantsPerCycle } from '../../study/counterbalance.ts';
import { bundledAudioOf } from '../../study/needs.ts';
import { onlineOf } from '../../study/online.ts';
import { armsOf } from '../../study/plan.ts';
import { ownRecordingsOf } from '../../study/preflight.ts';
import type { Protocol } from '../../study/protocol.ts';

export interface PublicParts {
  readonly protocol: Protocol;
  readonly dictionaries: readonly Dictionary[];
  readonly ownFiles?: readonly OwnFile[] | undefined;
}

export function checkPublishable({ procedure, answers }: Protocol): void {
  if (procedure.kind === 'live') {
    throw new InputError(
      'A live test needs a talker and a tester in the room, so it cannot be published. Choose another procedure.',
    );
  }
  if (answers === 'tester') {
    throw new InputError(
      'A tester marks this study’s answers, but an online participant has no tester. Let the listener give the answers.',
    );
  }
}

/** What anyone who has the site's address can download. */
export function publicPartsOf({ protocol, dictionaries, ownFiles = [] }: PublicParts): string[] {
  const { consent, questions, completionUrl } = onlineOf(protocol);
  const some = (label: string, names: readonly string[]): string[] =>
    names.length > 0 ? [`${label}: ${someOf(names)}.`] : [];
  const recordings = [...ownRecordingsOf(protocol).keys()];
  const texts = [
    ...(consent ? ['the consent text'] : []),
    ...(questions.length > 0 ? ['the questions'] : []),
    'the experiment’s ID',
    ...(completionUrl ? ['the completion address, with any code in it'] : []),
  ];
  return [
    'The whole protocol: the study’s name, the names and settings of its conditions, every text, and the correct answers. The page does not show these, but a participant can look them up.',
    ...some(
      `Your audio, complete and unprocessed, in ${counted(recordings.length, 'recording')}`,
      recordings,
    ),
    ...some('Basilar’s own audio', bundledAudioOf(protocol)),
    ...some(
      'Your dictionaries',
      dictionaries.map(({ name }) => name),
    ),
    ...some(
      'Your strategies, weights, heads and responses',
      ownFiles.map(({ id }) => partsOfId(id).name),
    ),
    `And ${listed(texts)}.`,
  ];
}

export function consentWarningOf(protocol: Protocol): string | undefined {
  return onlineOf(protocol).consent
    ? undefined
    : 'The protocol has no consent text. The site will say so, state what it sends, and ask for agreement. That is not informed consent, so add your own text before you recruit.';
}

export function dataPipeAdviceOf(protocol: Protocol): string {
  const cycle = participantsPerCycle(armsOf(protocol).length);
  const count = cycle * Math.ceil(10_000 / cycle);
  return `In DataPipe, turn on data collection and condition assignment, set the number of conditions to ${count}, and replace the required field trial_type with protocol. A participant counts as two sessions there.`;
}
