import type { Procedure } from '../procedures/procedure.ts';
import type { Trial } from '../trial.ts';
import type { Draw } from './task.ts';

/** The answered trials among which items are shared out: those of this track and, if it is fixed, of this level. */
export function peersOf(procedure: Procedure, { slot, answered }: Draw): Trial[] {
  return answered.filter(
    ({ phase, track, snrDb, value }) =>
      phase === slot.phase &&
      track === slot.track &&
      (phase !== 'test' ||
        procedure.kind !== 'fixed' ||
        (snrDb === slot.snrDb && value === slot.value)),
  );
}

/**
 * One of the items that this round has not yet had an answer to, so that all come equally often, and
 * at each fixed level. A trial that was cut short is drawn afresh: its item need not come next.
 */
export function itemInRounds(items: readonly string[], procedure: Procedure, draw: Draw): string {
  const peers = peersOf(procedure, draw);
  const round = peers.slice(peers.length - (peers.length % items.length));
  const used = new Set(round.map(({ item }) => item));
  const left = items.filter((item) => !used.has(item));
  return left[draw.random.integer(left.length)];
}
