// `dictionary affinity` and `dictionary select`.
import { resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { recognise } from '../../formats/audio/recognise.ts';
import { affinity } from '../../nmf/affinity.ts';
import type { Analysis } from '../../nmf/analysis.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { resolveDictionaries } from '../../nmf/enhance.ts';
import { learnNoiseReference } from '../../nmf/noise-reference.ts';
import { explainSelection, selectDictionary } from '../../nmf/selection.ts';
import { selectionTable } from '../../reports/dictionary-figures.ts';
import { withSource } from '../input.ts';
import { print, printJson } from '../messages.ts';
import { printTable } from '../print-table.ts';
import { listDictionaries, readDictionaries, readRecording } from './inputs.ts';

export interface CompareOptions {
  readonly speechDictionary?: string;
  readonly json?: boolean;
}

export async function printAffinity(
  from: string,
  to: string,
  { json }: CompareOptions,
): Promise<void> {
  const dictionaries = await readDictionaries([from, to]);
  const result = affinity(dictionaries.get(from)!, dictionaries.get(to)!);
  if (json) printJson(result);
  else printTable(Object.entries(result).map(([name, value]) => [name, value.toFixed(4)]));
}

async function referenceIn(path: string, analysis: Analysis): Promise<Dictionary> {
  const reference = learnNoiseReference(await readRecording(path), analysis);
  if (reference) return reference;
  throw new InputError(`${path} is silent or too short. Give a recording of the noise.`);
}

export async function printSelection(
  source: string,
  poolSources: readonly string[],
  { speechDictionary = 'generic', json }: CompareOptions,
): Promise<void> {
  const isAudio = Boolean(await withSource(source, recognise).catch(() => false));
  const names = await listDictionaries(poolSources);
  const given = await readDictionaries([...(isAudio ? [] : [source]), speechDictionary, ...names]);
  const { speech, pool } = await resolveDictionaries({
    speech: given.get(speechDictionary),
    pool: names.length > 0 ? names.map((name) => given.get(name)!) : undefined,
  });
  const reference = isAudio ? await referenceIn(source, speech.analysis) : given.get(source)!;
  // As in the conic-affinity paper, the noise's own dictionary does not compete.
  const others = pool.filter(({ name }) => resolve(name) !== resolve(source));
  const selection = selectDictionary(reference, others, speech);
  const { index, ...working } = selection;
  if (json) return printJson({ selected: others[index].name, ...working });
  printTable(selectionTable(selection));
  print(`\n${explainSelection(selection)}`);
}
