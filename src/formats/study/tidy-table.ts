// What all tidy tables share. Each column is defined once, with its meaning, for the table and its dictionary.
import { exclusionsOf, reasonFor } from '../../study/exclusions.ts';
import { factorColumnOf, factorsOf } from '../../study/factors.ts';
import type { Session } from '../../study/session.ts';
import { writeCsv, type Cell } from '../csv.ts';

export type Columns<Row> = Record<string, readonly [meaning: string, value: (row: Row) => Cell]>;

export interface TidyTable {
  readonly text: string;
  readonly columns: Columns<never>;
}

export function tidyTable<Row>(columns: Columns<Row>, rows: readonly Row[]): TidyTable {
  const entries = Object.entries(columns);
  const cells = rows.map((row) =>
    Object.fromEntries(entries.map(([name, [, value]]) => [name, value(row)])),
  );
  return { text: writeCsv(Object.keys(columns), cells, { byteOrderMark: true }), columns };
}

export function rounded(value: number | null | undefined): number | undefined {
  return typeof value === 'number' ? Number(value.toFixed(4)) : undefined;
}

// prettier-ignore
export const SESSION_COLUMNS: Columns<{ readonly session: Session }> = {
  session: ['The identifier of the session.', ({ session }) => session.id],
  listener: ['The listener’s code. The listener is the unit of analysis in the statistics.', ({ session }) => session.listener],
  participant: ['The participant number, which determined the order of conditions.', ({ session }) => session.participant],
};

/** The last columns of every table of listeners. `sessions` are all those of the study. */
// prettier-ignore
export function standingColumns(sessions: readonly Session[]): Columns<{ readonly session: Session }> {
  const exclusions = exclusionsOf(sessions);
  return {
    excluded: ['The first rule that excludes the session from the statistics: headphones, unfinished, score, speed, or a rule of the task. Empty if the session is included.', ({ session }) => reasonFor(session, exclusions)],
    simulated: ['1 for a simulated listener, and 0 for a person.', ({ session }) => Number(session.isSimulated ?? false)],
  };
}

/** A column for each factor. */
export function factorColumns<Row>(
  sessions: readonly Session[],
  conditionOf: (row: Row) => number | null,
): Columns<Row & { readonly session: Session }> {
  return Object.fromEntries(
    factorsOf(sessions.at(0)?.protocol.conditions ?? []).map(({ name }) => [
      factorColumnOf(name),
      [
        `The level of the factor ${name}. Empty for a condition that is not part of the factorial design.`,
        (row) => row.session.protocol.conditions[conditionOf(row) ?? -1]?.levels?.[name],
      ],
    ]),
  );
}
