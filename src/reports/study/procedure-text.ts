// A track's procedure, in the words of a methods section.
import { counted, listed, plain } from '../../base/number-text.ts';
import { SCORE } from '../../study/measure.ts';
import { procedureOf, variableOf } from '../../study/plan.ts';
import type { AdaptiveProcedure } from '../../study/procedures/procedure.ts';
import { SNR, type Variable } from '../../study/procedures/variable.ts';
import type { Protocol } from '../../study/protocol.ts';
import { measuresOf } from '../../study/results.ts';

function amountOf(value: number, { unit }: Variable): string {
  return `${plain(value)} ${unit}`.trim();
}

function thresholdText(variable: Variable): string {
  return variable === SNR ? 'The speech reception threshold (SRT)' : 'The threshold';
}

function staircaseText(procedure: AdaptiveProcedure, variable: Variable): string {
  const { trials, start, min, max, coarseTrials, repeatFirst, averageFrom, averageTo } = procedure;
  const [step, coarseStep] = [procedure.step, procedure.coarseStep].map((size) =>
    amountOf(size, variable),
  );
  return (
    `Each track was a 1-up 1-down staircase of ${trials} trials from ${amountOf(start, variable)} ${variable.label}, within ${plain(min)} to ${amountOf(max, variable)}, in steps of ` +
    `${coarseTrials > 0 ? `${coarseStep} after the first ${counted(coarseTrials, 'trial')} and then ` : ''}${step}` +
    `${repeatFirst ? `; the first item was repeated ${coarseStep} higher until it was right` : ''}. ` +
    `${thresholdText(variable)} was the mean ${variable.label} of trials ${averageFrom} to ${averageTo}${averageTo > trials ? ', the last being computed but not played' : ''}.`
  );
}

export function procedureText(protocol: Protocol): string {
  const procedure = procedureOf(protocol);
  const variable = variableOf(protocol)!;
  if (procedure.kind === 'adaptive') return staircaseText(procedure, variable);
  const isScored = measuresOf(protocol).includes(SCORE);
  const scored = isScored ? ', scored as percent correct' : '';
  if (procedure.kind !== 'fixed')
    return `Each track had ${counted(procedure.trials, 'trial')}${scored}.`;
  const { levels, trialsPerLevel } = procedure;
  const fit = ` ${thresholdText(variable)} was the 50 % point of a logistic function fitted by Firth’s penalised likelihood.`;
  return `Each track had ${counted(trialsPerLevel, 'trial')} at ${`${listed(levels.map((level) => plain(level)))} ${variable.unit}`.trim()} ${variable.label}, in random order${scored}.${isScored && levels.length > 1 ? fit : ''}`;
}
