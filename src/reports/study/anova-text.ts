// An analysis of variance as a table, and in the words of a methods section.
import { counted, listed, someOf } from '../../base/phrases.ts';
import { inSentence } from '../../study/measure.ts';
import type { MeasureResults } from '../../study/results.ts';
import type { TextTable } from '../text-table.ts';
import { numberText, pText } from './number-cells.ts';

export function anovaTables({ name, anova, listeners }: MeasureResults): TextTable[] {
  if (!anova || listeners.length < 2) return [];
  const { n, incomplete, effects } = anova;
  const rows = effects.map(({ effect, df, errorDf, f, epsilon, p, cause, ...sizes }) => [
    cause ? `${effect} (no test: ${cause})` : effect,
    ...[df, errorDf].map((each) => numberText(each && each * epsilon!)),
    numberText(f),
    numberText(epsilon, 3),
    pText(p),
    numberText(sizes.partialEtaSquared, 3),
    numberText(sizes.generalisedEtaSquared, 3),
  ]);
  const whom =
    incomplete > 0
      ? `the ${n} of ${n + incomplete} listeners who have every cell`
      : counted(n, 'listener');
  return [
    {
      caption: `${name}: repeated-measures ANOVA of ${whom}, Greenhouse–Geisser corrected`,
      headings: ['Effect', 'df', 'Error df', 'F', 'ε', 'p', 'Partial η²', 'Generalised η²'],
      rows,
    },
  ];
}

/** Empty where no effect could be tested. */
export function anovaText(measures: readonly MeasureResults[]): string {
  const tested = measures.filter(({ anova }) => anova?.effects.some(({ cause }) => !cause));
  if (tested.length === 0) return '';
  const each = tested.map(({ name, anova }) => {
    const { factors, n, incomplete, otherConditions } = anova!;
    const others =
      otherConditions.length > 0
        ? `, without ${someOf(otherConditions.map((other) => `“${other}”`))}`
        : '';
    return `the ${inSentence(name)} by ${factors.join(' × ')}${others} (${n} of ${counted(n + incomplete, 'listener')})`;
  });
  return `Repeated-measures analysis of variance with the Greenhouse–Geisser correction was used to test ${listed(each)}. It included only the listeners who had a value in every cell.`;
}
