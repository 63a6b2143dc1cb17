// What the findings of the tasks of opinion share.
import { groupBy } from '../../../base/group-by.ts';
import { plain } from '../../../base/phrases.ts';
import {
  SESSION_COLUMNS,
  standingColumns,
  tidyTable,
  type Columns,
  type TidyTable,
} from '../../../formats/study/tidy-table.ts';
import { variableOf } from '../../../study/plan.ts';
import { variedBy } from '../../../study/procedures/procedure.ts';
import type { StudyResults } from '../../../study/results.ts';
import { listenerKeyOf, testTrialsOf, type Session } from '../../../study/session.ts';
import { taskOf } from '../../../study/tasks/table.ts';
import type { Trial } from '../../../study/trial.ts';

export interface Opinion {
  readonly session: Session;
  readonly trial: Trial;
}

/** Every test trial, for a tidy table. */
export function allOpinionsOf({ allSessions }: StudyResults): Opinion[] {
  return allSessions.flatMap((session) =>
    testTrialsOf(session).map((trial) => ({ session, trial })),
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
  const wordsAt = (level: number): string =>
    unit ? ` at ${plain(level)} ${unit} ${label}` : ` with the ${label} at ${plain(level)}`;
  return [...levels]
    .sort(([a], [b]) => a - b)
    .map(([level, own]) => ({
      level: variableOf(protocol) && level,
      at: levels.size > 1 ? wordsAt(level) : '',
      suffix: levels.size > 1 ? `_${level}` : '',
      panel: [...groupBy(own, ({ session }) => listenerKeyOf(session)).values()].map((each) =>
        each.map(({ trial }) => trial),
      ),
    }));
}

/** A task's `own` columns among those that all have. It has an SNR and a level only where some trial has. */
// prettier-ignore
export function opinionsTable<Row extends Opinion>({ allSessions }: StudyResults, own: Columns<Row>, rows: readonly Row[]): TidyTable {
  return tidyTable<Row>({
    ...SESSION_COLUMNS,
    index: ['The number of the trial in its session, as in trials.csv. Practice trials are left out.', ({ session, trial }) => session.trials.indexOf(trial) + 1],
    recording: ['What was played.', ({ session: { protocol }, trial }) => taskOf(protocol).itemOf(protocol, trial.item)!.text],
    ...(rows.some(({ trial }) => trial.snrDb !== null) && { snr_db: ['The SNR that the trial’s sounds shared.', ({ trial }) => trial.snrDb] }),
    ...(rows.some(({ trial }) => trial.value !== undefined) && { value: ['The level of the setting that the procedure varies.', ({ trial }) => trial.value] }),
    ...own,
    ...standingColumns(allSessions),
  }, rows);
}
