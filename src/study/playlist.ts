// A participant's trials laid out beforehand, for experiment software that plays files.
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { parseFields } from './fields.ts';
import { pointOf, procedureOf, trialCount } from './plan.ts';
import { variedBy } from './procedures/procedure.ts';
import { reachableLevels } from './procedures/staircase.ts';
import type { Protocol } from './protocol.ts';
import { snrSchema } from './recipe.ts';
import { simulatedSession } from './simulated-sessions.ts';
import { taskOf } from './tasks/table.ts';
import type { PlannedTrial } from './trial.ts';

const MOST_STIMULI = 50_000;

/**
 * The trials of a session without breaks, each in its versions. A staircase's levels depend on the answers, so each of its
 * trials comes at every level that steps can lead to. `snrsDb` takes the place of any track's own SNRs.
 */
export function playlistOf(
  protocol: Protocol,
  participant: number,
  snrsDb?: readonly number[],
): PlannedTrial[][] {
  const procedure = procedureOf(protocol);
  if (procedure.kind === 'live')
    throw new InputError('A live test has no stimuli to render. Choose another protocol.');
  if (snrsDb && variedBy(procedure) !== 'snr')
    throw new InputError('This protocol’s procedure does not vary the SNR. Leave the SNRs out.');
  const most = MOST_STIMULI / trialCount(protocol);
  const levels =
    snrsDb?.map((snrDb) => parseFields(z.object({ snr: snrSchema }), { snr: snrDb }).snr) ??
    (procedure.kind === 'adaptive' ? reachableLevels(procedure, most) : []);
  if (!levels || levels.length > most) {
    const remedy =
      variedBy(procedure) === 'snr'
        ? 'Give fewer SNRs'
        : 'Use larger steps, narrower limits or fewer conditions';
    throw new InputError(`That makes more than ${MOST_STIMULI} stimuli. ${remedy}.`);
  }
  // Right answers, so that no first sentence repeats and no track ends early.
  const { trials } = simulatedSession(protocol, participant, (trial) =>
    taskOf(protocol).idealAnswer(protocol, trial),
  );
  return trials.map((trial) => {
    const { phase, condition } = trial;
    const varies = phase === 'test' && variedBy(procedureOf(protocol, condition)) !== undefined;
    return levels.length > 0 && varies
      ? levels.map((level) => ({ ...trial, ...pointOf(protocol, condition, level) }))
      : [trial];
  });
}
