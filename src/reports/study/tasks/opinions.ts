// What the findings of the tasks of opinion share.
import { groupBy } from '../../../base/group-by.ts';
import { plain } from '../../../base/phrases.ts';
import type { Columns } from '../../../formats/study/tables.ts';
import { reasonFor } from '../../../study/exclusions.ts';
import { variableOf } from '../../../study/plan.ts';
import { variedBy } from '../../../study/procedures/procedure.ts';
import type { StudyResults } from '../../../study/results.ts';
import { listenerKeyOf, type Session } from '../../../study/session.ts';
import { taskOf } from '../../../study/tasks/table.ts';
import type { Trial } from '../../../study/trial.ts';

export interface Opinion {
  readonly session: Session;
  readonly trial: Trial;
  readonly excluded?: string | undefined;
}

/** Every test trial, for a tidy table. */
export function allOpinionsOf({ allSessions, exclusions }: StudyResults): Opinion[] {
  return allSessions.flatMap((session) =>
    session.trials
      .filter(({ phase }) => phase === 'test')
      .map((trial) => ({ session, trial, excluded: reasonFor(session, exclusions) })),
  );
}

/** The trials of one level of the procedure. */
export interface Level {
  /** Undefined where the procedure varies nothing. */
  readonly level: number | undefined;
  /** Such as “ at 5 dB SNR”. Empty where there is one level. */
  readonly at: string;
  /** Ends the name of a file. */
  readonly suffix: string;
  /** By listener. */
  readonly panel: readonly (readonly Trial[])[];
}

/** What the statistics rest on: the finished tracks of the listeners who count, from the lowest level up. */
export function levelsOf({ protocol, tracks }: StudyResults): Level[] {
  const opinions = tracks
    .filter(({ track }) => !track.next)
    .flatMap(({ session, trials }) => trials.map((trial) => ({ session, trial })));
  const variesSnr = variedBy(protocol.procedure) === 'snr';
  const levels = groupBy(opinions, ({ trial }) => (variesSnr ? trial.snrDb : trial.value) ?? 0);
  const { unit = '', label = '' } = (levels.size > 1 && variableOf(protocol)) || {};
  return [...levels]
    .sort(([a], [b]) => a - b)
    .map(([level, own]) => ({
      level: variableOf(protocol) && level,
      at: levels.size > 1 ? ` at ${[plain(level), unit, label].filter(Boolean).join(' ')}` : '',
      suffix: levels.size > 1 ? `_${level}` : '',
      panel: [...groupBy(own, ({ session }) => listenerKeyOf(session)).values()].map((each) =>
        each.map(({ trial }) => trial),
      ),
    }));
}

/** The first columns of a tidy table. It has an SNR and a level only where some trial has. */
// prettier-ignore
export function opinionColumnsOf(opinions: readonly Opinion[]): Columns<Opinion> {
  return {
    session: ['The session’s id.', ({ session }) => session.id],
    listener: ['The listener’s code: the unit of the statistics.', ({ session }) => session.listener],
    index: ['The trial’s place in its session, as in trials.csv. Practice is left out.', ({ session, trial }) => session.trials.indexOf(trial) + 1],
    excluded: ['The rule that left the listener out of the statistics, if any.', ({ excluded }) => excluded],
    recording: ['What was played.', ({ session: { protocol }, trial }) => taskOf(protocol).itemOf(protocol, trial.item)!.text],
    ...(opinions.some(({ trial }) => trial.snrDb !== null) && { snr_db: ['The SNR that the trial’s sounds shared.', ({ trial }) => trial.snrDb] }),
    ...(opinions.some(({ trial }) => trial.value !== undefined) && { value: ['The level of the setting that the procedure varies.', ({ trial }) => trial.value] }),
  };
}
