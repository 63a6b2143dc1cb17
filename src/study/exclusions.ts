// Who leaves the statistics, by the protocol's rules and then by the task's own screening.
import { groupBy } from '../base/group-by.ts';
import { plain } from '../base/phrases.ts';
import { median } from '../stats/statistics.ts';
import { hasOnlyBegun } from './by-link.ts';
import { conditionNameIn } from './conditions.ts';
import { countsOf, statusOf } from './course.ts';
import type { Protocol } from './protocol.ts';
import { hasFailedHeadphoneCheck, listenerKeyOf, testTrialsOf, type Session } from './session.ts';
import { taskOf } from './tasks/table.ts';
import type { Screening } from './tasks/task.ts';
import type { Trial } from './trial.ts';

/** A rule that was in force, and the sessions that it was the first to catch. */
export interface Exclusion extends Omit<Screening, 'fails'> {
  readonly sessions: readonly Session[];
}

/** These judge one sitting, so a listener who starts again can still count. */
function* sittingRules({ exclude }: Protocol, sessions: readonly Session[]): Generator<Screening> {
  if (exclude.failedHeadphoneCheck)
    yield {
      reason: 'headphones',
      rule: 'failed the headphone check',
      fails: sessions.map(hasFailedHeadphoneCheck),
    };
  if (exclude.unfinished)
    yield {
      reason: 'unfinished',
      rule: 'did not finish',
      fails: sessions.map((session) => statusOf(session) !== 'finished'),
    };
}

/** A listener without a trial that a rule could judge passes it. */
function* answerRules(protocol: Protocol, listeners: readonly Trial[][]): Generator<Screening> {
  const { scoreBelowPercent, scoreIn, medianResponseBelowMs } = protocol.exclude;
  if (scoreBelowPercent !== undefined)
    yield {
      reason: 'score',
      rule: `scored under ${plain(scoreBelowPercent)} % ${scoreIn ? `in “${scoreIn}”` : 'over all test trials'}`,
      fails: listeners.map((trials) => {
        const judged = trials.filter(
          ({ condition }) => !scoreIn || conditionNameIn(protocol, condition) === scoreIn,
        );
        const { right, total } = countsOf(protocol, judged);
        return 100 * right < scoreBelowPercent * total;
      }),
    };
  if (medianResponseBelowMs !== undefined)
    yield {
      reason: 'speed',
      rule: `had a median response time under ${plain(medianResponseBelowMs)} ms`,
      fails: listeners.map(
        (trials) => median(trials.map(({ responseMs }) => responseMs)) < medianResponseBelowMs,
      ),
    };
}

/** In the order in which the rules apply. Each stage judges only those whom the earlier ones kept. */
export function exclusionsOf(all: readonly Session[]): Exclusion[] {
  if (all.length === 0) return [];
  const [{ protocol }] = all;
  const kept = new Set(all);
  const applied = (rules: Iterable<Screening>, judged: readonly Session[][]): Exclusion[] =>
    Array.from(rules, ({ fails, ...words }) => ({
      ...words,
      sessions: judged.flatMap((own, at) => own.filter((each) => fails[at] && kept.delete(each))),
    }));
  const byListener = (rulesFor: (listeners: Trial[][]) => Iterable<Screening>): Exclusion[] => {
    const listeners = [...groupBy([...kept], listenerKeyOf).values()];
    return applied(rulesFor(listeners.map((own) => own.flatMap(testTrialsOf))), listeners);
  };
  return [
    ...applied(
      sittingRules(protocol, all),
      all.map((session) => [session]),
    ),
    ...byListener((listeners) => answerRules(protocol, listeners)),
    ...byListener((listeners) => taskOf(protocol).screeningsOf?.(protocol, listeners) ?? []),
  ];
}

/** What the column `excluded` says of a session. Undefined if it counts. */
export function reasonFor(session: Session, exclusions: readonly Exclusion[]): string | undefined {
  const caught = exclusions.find(({ sessions }) => sessions.includes(session));
  return caught?.reason ?? (hasOnlyBegun(session) ? 'unfinished' : undefined);
}
