// A participant's trials laid out beforehand, for experiment software that plays files.
import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { parseFields } from './fields.ts';
import { pointOf, procedureOf, trialCount } from './plan.ts';
import { variedBy, type AdaptiveProcedure } from './procedures/procedure.ts';
import { stepped } from './procedures/staircase.ts';
import type { Protocol } from './protocol.ts';
import { snrSchema } from './recipe.ts';
import { simulatedSession } from './simulated-sessions.ts';
import { taskOf } from './tasks/table.ts';
import type { PlannedTrial } from './trial.ts';

const MOST_STIMULI = 50_000;

/** The start, the whole steps from it, and the limits. */
function stepsOf({ start, step, min, max }: AdaptiveProcedure): number[] {
  const below = Math.floor((start - min) / step);
  const length = Math.min(MOST_STIMULI, below + 1 + Math.floor((max - start) / step));
  const steps = Array.from({ length }, (_, index) => stepped(start, (index - below) * step));
  return [...new Set([min, ...steps, max])];
}

/**
 * The trials of a session without breaks, each in its versions. A staircase's levels depend on the answers, so each of its
 * trials comes at every step between the limits. `snrsDb` takes the place of any track's own SNRs.
 */
export function playlistOf(
  protocol: Protocol,
  participant: number,
  snrsDb?: readonly number[],
): PlannedTrial[][] {
  const { procedure } = protocol;
  if (procedure.kind === 'live')
    throw new InputError('A live test has no stimuli to render. Choose another protocol.');
  if (snrsDb && variedBy(procedure) !== 'snr')
    throw new InputError('This protocol’s procedure does not vary the SNR. Leave the SNRs out.');
  const levels =
    snrsDb?.map((snrDb) => parseFields(z.object({ snr: snrSchema }), { snr: snrDb }).snr) ??
    (procedure.kind === 'adaptive' ? stepsOf(procedure) : undefined);
  if (trialCount(protocol) * (levels?.length ?? 1) > MOST_STIMULI) {
    throw new InputError(`That makes more than ${MOST_STIMULI} stimuli. Give fewer SNRs.`);
  }
  // Right answers, so that no first sentence repeats.
  const { trials } = simulatedSession(protocol, participant, (trial) =>
    taskOf(protocol).idealAnswer(protocol, trial),
  );
  return trials.map((trial) => {
    const { phase, condition } = trial;
    const varies = phase === 'test' && variedBy(procedureOf(protocol, condition)) !== undefined;
    return levels && varies
      ? levels.map((level) => ({ ...trial, ...pointOf(protocol, condition, level) }))
      : [trial];
  });
}
