import type { TidyTable } from '../../formats/study/tables.ts';
import type { Figure } from '../figure.ts';
import type { TextTable } from '../text-table.ts';

/** What an analysis shows, and what it hands over. */
export interface Findings {
  /** Each with the name of its file. */
  readonly figures: readonly { readonly name: string; readonly figure: Figure }[];
  readonly tables: readonly TextTable[];
  /** Tidy tables that only this task has, by the names of their files. */
  readonly files: Readonly<Record<string, TidyTable>>;
}
