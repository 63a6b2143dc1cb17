// What some tasks show besides their measures by condition.
import type { StudyResults } from '../../../study/results.ts';
import type { TaskKind } from '../../../study/tasks/table.ts';
import type { Findings } from '../findings.ts';
import { closedSetFindings } from './closed-set.ts';
import { localisationFindings } from './localisation.ts';
import { mushraFindings } from './mushra.ts';
import { preferenceFindings } from './preference.ts';
import { tuningFindings } from './tuning.ts';

const FINDINGS: Partial<Record<TaskKind, (results: StudyResults) => Partial<Findings>>> = {
  vowels: closedSetFindings,
  contours: closedSetFindings,
  'closed-set': closedSetFindings,
  localisation: localisationFindings,
  mushra: mushraFindings,
  preference: preferenceFindings,
  tuning: tuningFindings,
};

export function findingsOf(results: StudyResults): Partial<Findings> {
  return FINDINGS[results.protocol.task.kind]?.(results) ?? {};
}
