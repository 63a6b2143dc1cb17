// What a finished sweep writes and prints.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { InputError } from '../../base/errors.ts';
import { failuresOf, noticesOf, type SweepState } from '../../experiments/sweep/rows.ts';
import type { Quantity } from '../../experiments/sweep/summary.ts';
import { resultOf } from '../../experiments/sweep/sweep.ts';
import { scheduleFile } from '../../formats/schedule-file.ts';
import { aceCurveCsv, rowsCsv, summaryCsv } from '../../formats/sweep-tables.ts';
import { sweepNotices } from '../../reports/sweep-notices.ts';
import { sweepReport } from '../../reports/sweep-report.ts';
import { mainTables } from '../../reports/sweep-text-tables.ts';
import { allOptimumWarnings, sweptSchedule } from '../../reports/tuning-words.ts';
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
  const result = resultOf(state);
  const { rows, variants } = result;
  if (rows.length === 0)
    throw new InputError('No speech file could be used, so there are no results.');
  const curve = variants.find(({ sweepsLambda }) => sweepsLambda);
  const schedule = curve && sweptSchedule(result, curve, bestBy);
  const points = schedule?.points ?? [];
  // Another version may have read the same settings in another way.
  const settings = appVersion === version ? schedule?.settings : undefined;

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
    ...(schedule && { [schedulePath]: scheduleFile.write({ ...schedule, settings }) }),
  };
  await outputs.check(schedulePath);
  await outputs.writeAll(files);
  if (!schedule) await onFile('write', schedulePath, () => rmSync(schedulePath, { force: true }));

  const notices = [
    ...noticesOf(state),
    ...sweepNotices(result, appVersion),
    ...allOptimumWarnings(variants, bestBy),
  ];
  if (curve && points.length < plan.snrsDb.length) {
    notices.push(
      `${schedule ? 'The schedule has no point at an SNR without a best λ' : 'No schedule was written, because there is no best λ'}. Try another --best-by.`,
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
