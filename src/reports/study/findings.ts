import type { TunedSchedule } from '../../experiments/tuned-schedule.ts';
import type { TidyTable } from '../../formats/study/tidy-table.ts';
import type { Figure } from '../figure.ts';
import type { TextTable } from '../text-table.ts';

/** What an analysis shows, and what it hands over. */
export interface Findings {
  /** Each with the name of its file. The panels of one figure share a `set`. */
  readonly figures: readonly {
    readonly name: string;
    readonly set?: string;
    readonly figure: Figure;
  }[];
  readonly tables: readonly TextTable[];
  /** Tidy tables that only this task has, by the names of their files. */
  readonly files: Readonly<Record<string, TidyTable>>;
  /** The numbers of its tables that no file holds, for summary.json. */
  readonly statistics?: object | undefined;
  /** Sentences on its own statistics, which end the methods text. */
  readonly analysis?: string | undefined;
  /** Where the task finds one. */
  readonly schedule?: TunedSchedule | undefined;
}
