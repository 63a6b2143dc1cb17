// `study simulate` of a whole protocol, of any task.
import { join } from 'node:path';
import { counted, fixed } from '../../base/phrases.ts';
import { parseJson } from '../../formats/saved-file.ts';
import { sessionFile } from '../../formats/study/files.ts';
import { titled } from '../../reports/study/figures.ts';
import { MISSING, valueText } from '../../reports/study/number-cells.ts';
import { findingsOf } from '../../reports/study/tasks/table.ts';
import type { Protocol } from '../../study/protocol.ts';
import {
  LEAST_STUDIES_FOR_POWER,
  simulateProtocol,
  type RecoveredMeasure,
  type Recovery,
} from '../../study/recovery.ts';
import { analyseSessions } from '../../study/results.ts';
import { print, printJson, say } from '../messages.ts';
import { Outputs } from '../output.ts';
import { printTable } from '../print-table.ts';
import { readText } from './stimuli.ts';

export interface ProtocolOptions {
  /** JSON, or a file that holds it. */
  readonly traits?: string;
  readonly listeners: number;
  readonly studies?: number;
  readonly seed: number;
  readonly output?: string;
  readonly json?: boolean;
  readonly force?: boolean;
}

function percentText(share: number | undefined): string {
  return share === undefined ? MISSING : `${fixed(100 * share)} %`;
}

function printMeasure(measure: RecoveredMeasure): void {
  const { name, unit, conditions, effects } = measure;
  print('');
  printTable([
    [titled(name, unit), 'True', 'Estimated', 'Power'],
    ...conditions.map(({ condition, planted, recovered, power }) => [
      condition,
      valueText(measure, planted),
      valueText(measure, recovered),
      percentText(power),
    ]),
    ...effects.map(({ effect, power }) => [`ANOVA: ${effect}`, '', '', percentText(power)]),
  ]);
}

function printRecovery({ name }: Protocol, recovery: Recovery): void {
  const { traits, listeners, studies, minutes, excluded, measures, sessions } = recovery;
  print(
    `${name}: ${studies === 1 ? '1 simulated study' : `${studies} simulated studies`} of ${counted(listeners, 'listener')}`,
  );
  print(`Traits    ${JSON.stringify(traits)}`);
  print(`Duration  about ${counted(Math.ceil(minutes), 'minute')} per listener, without breaks`);
  if (excluded > 0) print(`Excluded  ${percentText(excluded)} of listeners`);
  for (const measure of measures) printMeasure(measure);
  // A task without a measure by condition shows its own tables.
  const { tables = [] } = measures.length > 0 ? {} : findingsOf(analyseSessions(sessions));
  for (const { headings, rows } of tables) {
    print('\nThe first study found:');
    printTable([headings, ...rows]);
  }
  if (measures.every(({ isRelative }) => isRelative)) return;
  print('');
  print(
    studies < LEAST_STUDIES_FOR_POWER
      ? `For power, give --studies ${LEAST_STUDIES_FOR_POWER} or more.`
      : 'Power is the proportion of studies with p < 0.05. Each condition is compared with the baseline, with Holm’s correction. Simulated listeners differ only by chance, so power is lower with real listeners.',
  );
}

export async function simulateWhole(
  protocol: Protocol,
  source: string,
  options: ProtocolOptions,
): Promise<void> {
  const { traits: given, output, json, force } = options;
  const traits =
    given &&
    parseJson(given.trimStart().startsWith('{') ? given : await readText(given), '--traits');
  const { sessions, ...recovery } = simulateProtocol(protocol, { ...options, traits });
  if (output) {
    const files = sessions.map((each) => [
      join(output, `${each.id}.json`),
      sessionFile.write(each),
    ]);
    await new Outputs({ force, inputs: [source, given ?? source] }).writeAll(
      Object.fromEntries(files),
    );
    say(`Wrote the first study’s ${counted(sessions.length, 'session')} to ${output}.`);
  }
  if (json) printJson(JSON.parse(JSON.stringify(recovery, (_, value) => value ?? null)));
  else printRecovery(protocol, { ...recovery, sessions });
}
