// A protocol while it is being edited: whatever was typed, and what is wrong with it.
import { InputError } from '../../dsp/errors.ts';
import { maskerWarningsOf } from '../../formats/study/bundled.ts';
import { checkFilesPresent, ownFilesOf, warningsOf } from '../../study/preflight.ts';
import { parseProtocol, type Protocol } from '../../study/protocol.ts';
import { dictionariesFor } from './dictionaries.ts';
import { saveStudy, type Study } from './store.ts';

export type Verdict =
  | {
      readonly protocol: Protocol;
      readonly warnings: readonly string[];
      readonly fault?: undefined;
    }
  | { readonly fault: InputError };

export function studyWarningsOf(protocol: Protocol, recordings: Study['recordings']): string[] {
  return [...maskerWarningsOf(protocol), ...warningsOf(protocol, recordings)];
}

/** `fields` has a protocol's shape, but its values may be out of range. */
export function checkDraft(fields: Protocol, recordings: Study['recordings']): Verdict {
  try {
    const protocol = parseProtocol(fields);
    checkFilesPresent(ownFilesOf(protocol).keys(), recordings);
    return { protocol, warnings: studyWarningsOf(protocol, recordings) };
  } catch (error) {
    if (error instanceof InputError) return { fault: error };
    throw error;
  }
}

/** Keeps only the audio that the protocol plays. */
export async function saveDraft(draft: Study): Promise<Study> {
  const wanted = ownFilesOf(draft.protocol);
  const recordings = new Map([...draft.recordings].filter(([name]) => wanted.has(name)));
  const study = {
    ...draft,
    recordings,
    dictionaries: await dictionariesFor(draft.protocol, draft.dictionaries),
  };
  await saveStudy(study);
  return study;
}
