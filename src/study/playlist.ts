// A participant's trials laid out beforehand, for experiment software that plays files.
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { nextTrial } from './course.ts';
import { itemOf } from './material.ts';
import { snrSchema, type AdaptiveProcedure } from './procedure.ts';
import { parseFields, trialCount, type Protocol } from './protocol.ts';
import { startSession, withAnswer, withTrialBegun, type PlannedTrial } from './session.ts';
import { stepped } from './staircase.ts';

const MOST_STIMULI = 50_000;

/** The start, the whole steps from it, and the limits. */
function stepsOf({ startSnrDb, stepDb, minSnrDb, maxSnrDb }: AdaptiveProcedure): number[] {
  const below = Math.floor((startSnrDb - minSnrDb) / stepDb);
  const length = Math.min(MOST_STIMULI, below + 1 + Math.floor((maxSnrDb - startSnrDb) / stepDb));
  const steps = Array.from({ length }, (_, index) => stepped(startSnrDb, (index - below) * stepDb));
  return [...new Set([minSnrDb, ...steps, maxSnrDb])];
}

/**
 * The trials of a session without breaks, each in its versions. A staircase's SNRs depend on the answers, so each of its
 * trials comes at every step between the limits. `snrsDb` takes the place of any track's own SNRs.
 */
export function playlistOf(
  protocol: Protocol,
  participant: number,
  snrsDb?: readonly number[],
): PlannedTrial[][] {
  const { procedure, material } = protocol;
  if (procedure.kind === 'live')
    throw new InputError('A live test has no stimuli to render. Choose another protocol.');
  const levels =
    snrsDb?.map((snrDb) => parseFields(z.object({ snr: snrSchema }), { snr: snrDb }).snr) ??
    (procedure.kind === 'adaptive' ? stepsOf(procedure) : undefined);
  if (trialCount(protocol) * (levels?.length ?? 1) > MOST_STIMULI) {
    throw new InputError(`That makes more than ${MOST_STIMULI} stimuli. Give fewer SNRs.`);
  }
  const startedAt = new Date(0).toISOString();
  let session = startSession(protocol, {
    id: '-',
    listener: '-',
    participant,
    startedAt,
    appVersion: '',
  });
  const playlist: PlannedTrial[][] = [];
  for (let trial = nextTrial(session); trial; trial = nextTrial(session)) {
    const planned = trial;
    playlist.push(
      levels && trial.phase === 'test' ? levels.map((snrDb) => ({ ...planned, snrDb })) : [trial],
    );
    // Right answers, so that no first sentence repeats.
    const marks = itemOf(material, trial.item)!.keywords.map(() => true);
    session = withAnswer(withTrialBegun(session, trial, startedAt, null), marks, 0);
  }
  return playlist;
}
