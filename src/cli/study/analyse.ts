import { readdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { counted } from '../../base/phrases.ts';
import { hasAudioExtension } from '../../formats/audio/recognise.ts';
import { findSessions, SYSTEM_FILE, type Finding } from '../../formats/study/find-sessions.ts';
import { statisticsJson, summaryOf, type StudySummary } from '../../reports/study/summary.ts';
import { analyseSessions } from '../../study/results.ts';
import { onFile } from '../file-faults.ts';
import { isFolder, withSource } from '../input.ts';
import { print, printJson, reportFailure, say, sayNotice } from '../messages.ts';
import { Outputs } from '../output.ts';
import { printTable } from '../print-table.ts';

interface AnalyseOptions {
  readonly output?: string;
  readonly json?: boolean;
  readonly force?: boolean;
}

function findingsAt(path: string, isNamed: boolean): Promise<Finding[]> {
  return withSource(path, (source) => findSessions(source, path, { isNamed })).catch(
    (error: unknown) => {
      if (error instanceof InputError) return [{ kind: 'unread', name: path, error }];
      throw error;
    },
  );
}

/** Hidden folders, such as .git, are named but not entered. */
async function findingsIn(folder: string, visited = new Set<string>()): Promise<Finding[]> {
  const realPath = await realpath(folder);
  if (visited.has(realPath)) return [];
  visited.add(realPath);
  const findings: Finding[] = [];
  for (const name of (await onFile('read', folder, () => readdir(folder))).sort()) {
    const path = join(folder, name);
    if (SYSTEM_FILE.test(name)) continue;
    if (!(await isFolder(path).catch(() => false)))
      findings.push(...(await findingsAt(path, false)));
    else if (name.startsWith('.')) findings.push({ kind: 'other', name: path });
    else findings.push(...(await findingsIn(path, visited)));
  }
  return findings;
}

/** A study's recordings are counted, since their names would bury the rest. */
function sayPassedOver(findings: readonly Finding[]): void {
  const names = findings.filter(({ kind }) => kind === 'other').map(({ name }) => name);
  const others = names.filter((name) => !hasAudioExtension(name));
  if (others.length < names.length)
    others.push(counted(names.length - others.length, 'audio file'));
  if (others.length > 0)
    sayNotice(`These files are not sessions, and were not used: ${others.join(', ')}.`);
}

function printSummary({ tables, statement, notices }: StudySummary): void {
  for (const { caption, headings, rows, notes = [] } of tables) {
    print(caption);
    printTable([headings, ...rows]);
    for (const note of notes) print(note);
    print('');
  }
  for (const text of [...statement, ...notices]) print(text);
}

export async function analyse(
  given: readonly string[],
  { output, json, force }: AnalyseOptions,
): Promise<void> {
  const findings: Finding[] = [];
  for (const path of given) {
    const found = (await isFolder(path)) ? await findingsIn(path) : await findingsAt(path, true);
    sayPassedOver(found);
    if (found.every(({ kind }) => kind === 'other'))
      throw new InputError(
        `${path} contains no sessions. Give files that the Test page exported, or that a published study sent.`,
      );
    findings.push(...found);
  }
  const sessions = findings.flatMap((each) => (each.kind === 'session' ? each.session : []));
  const faults = findings.filter((each) => each.kind === 'unread');
  for (const { error } of faults) reportFailure(error);
  const unread = faults.map(({ name }) => `${name} could not be read, and is left out.`);
  if (sessions.length === 0) return;

  const analysis = analyseSessions(sessions);
  const results = { ...analysis, notices: [...unread, ...analysis.notices] };
  const summary = summaryOf(results);
  if (output) {
    const { studyFiles } = await import('../../reports/study/report.ts');
    const files = Object.entries(studyFiles(results, summary)).map(([name, text]) => [
      join(output, name),
      text,
    ]);
    const inputs = findings.filter(({ kind }) => kind !== 'other').map(({ name }) => name);
    await new Outputs({ force, inputs }).writeAll(Object.fromEntries(files));
    say(`Wrote ${join(output, 'report.html')}, with its figures and tables.`);
  }
  if (json) printJson(JSON.parse(statisticsJson(results)));
  else printSummary(summary);
}
