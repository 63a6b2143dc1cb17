// What a finished sweep writes and prints.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../dsp/errors.ts';
import { failuresOf, noticesOf, rowsOf, type SweepState } from '../../experiments/sweep/rows.ts';
import { optimaOf, summarise, type Quantity } from '../../experiments/sweep/summary.ts';
import { scheduleFile } from '../../formats/schedule-file.ts';
import { aceCurveCsv, rowsCsv, summaryCsv } from '../../formats/sweep-tables.ts';
import { quantityLabel, scheduleGaps, scheduleSource } from '../../reports/sweep-figures.ts';
import { sweepNotices } from '../../reports/sweep-notices.ts';
import { sweepReport } from '../../reports/sweep-report.ts';
import { mainTables } from '../../reports/sweep-text-tables.ts';
import { onFile } from '../file-faults.ts';
import { print, printJson, reportFailure, say, sayNotice } from '../messages.ts';
import type { Outputs } from '../output.ts';
import { printTable } from '../print-table.ts';

const NAMES = ['rows.csv', 'summary.csv', 'ace-curve.csv', 'report.html', 'schedule.json'];

export interface ResultOptions {
  readonly bestBy: Quantity;
  readonly json?: boolean;
}

export function resultPathsIn(folder: string): string[] {
  return NAMES.map((name) => join(folder, name));
}

/** Says why each sentence that is left out could not be used, and returns the same. */
export function reportFailures(state: SweepState): string[] {
  const failures = [...failuresOf(state).values()];
  for (const message of failures) reportFailure(new InputError(message));
  return failures;
}

export async function writeResults(
  state: SweepState & { readonly appVersion: string },
  folder: string,
  outputs: Outputs,
  { bestBy, json }: ResultOptions,
): Promise<void> {
  const { plan, appVersion } = state;
  const failures = reportFailures(state);
  const rows = rowsOf(state);
  if (rows.length === 0)
    throw new InputError('No speech file could be used, so there are no results.');
  const variants = summarise(plan, rows);
  const result = { plan, rows, variants };
  const curve = variants.find(({ sweepsLambda }) => sweepsLambda);
  const points = curve ? optimaOf(curve, bestBy) : [];
  const schedule =
    curve && points.length > 0 ? { source: scheduleSource(curve, bestBy), points } : undefined;

  const [rowsPath, summaryPath, curvePath, reportPath, schedulePath] = resultPathsIn(folder);
  const files = {
    [rowsPath]: rowsCsv(plan, rows),
    [summaryPath]: summaryCsv(plan, variants),
    [curvePath]: aceCurveCsv(plan, rows),
    [reportPath]: sweepReport(
      result,
      bestBy,
      [...failures.map((message) => `Left out: ${message}`), ...noticesOf(state)],
      appVersion,
    ),
    ...(schedule && { [schedulePath]: scheduleFile.write(schedule) }),
  };
  await outputs.check(schedulePath);
  await outputs.writeAll(files);
  if (!schedule) await onFile('write', schedulePath, () => rmSync(schedulePath, { force: true }));

  const gaps = curve && scheduleGaps(curve, bestBy);
  const notices = [...noticesOf(state), ...sweepNotices(result, appVersion)];
  if (gaps) {
    notices.push(
      `${quantityLabel(bestBy)} ${gaps}, so ${schedule ? 'the schedule has no point there' : 'no schedule was written'}. Try another --best-by.`,
    );
  }
  notices.forEach(sayNotice);

  if (json) return printJson({ files: Object.keys(files), schedule: points, failures, notices });
  for (const [at, table] of mainTables(result, bestBy).entries()) {
    if (at > 0) print('');
    printTable([table.headings, ...table.rows]);
    say([`${table.caption}.`, ...table.notes].join('\n'));
  }
  say(`The figures are in ${reportPath}.`);
}
