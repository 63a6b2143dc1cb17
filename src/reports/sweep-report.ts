// A sweep as one self-contained page: the answer first, then the sparse-NMF paper's figures, then the method.
import { version } from '../../package.json';
import { groupBy } from '../base/group-by.ts';
import { formatSetting } from '../chain/settings/values.ts';
import { GAIN_MEASURES } from '../experiments/equivalent-snr.ts';
import {
  chosenLambdaOf,
  entriesAt,
  settingCurvesOf,
  type SettingCurves,
} from '../experiments/sweep/setting-curves.ts';
import {
  CRITERIA,
  optimaOf,
  summarise,
  type Quantity,
  type Variant,
} from '../experiments/sweep/summary.ts';
import type { SweepResult } from '../experiments/sweep/sweep.ts';
import {
  figureBlock,
  figureGrid,
  html,
  reportPage,
  table,
  tableBlock,
  type Content,
} from './html.ts';
import {
  comparisonFigure,
  curvesTitle,
  decibels,
  lambdaFigure,
  QUANTITIES,
  quantityLabel,
  settingFigure,
} from './sweep-figures.ts';
import { methodSection } from './sweep-methods.ts';
import { sweepNotices } from './sweep-notices.ts';
import {
  bestLambda,
  earSnrTable,
  meansTable,
  outcomeTable,
  settingTable,
} from './sweep-text-tables.ts';
import { allOptimumWarnings, optimumWarnings, sweepWords } from './tuning-words.ts';

const MEASURED = QUANTITIES.filter((quantity) => quantity !== 'gain');

function settingSection(result: SweepResult, all: readonly SettingCurves[]): Content {
  const figuresOf = (curves: SettingCurves): Content =>
    html`<h2>${curvesTitle(curves)}</h2>
      ${
        !curves.isBaseline &&
        html`<p>
          The dashed line of each colour is ACE in the same noise. Error bars are 95 % confidence
          intervals of the difference from ACE, paired by sentence.
        </p>`
      }
      ${figureGrid([...GAIN_MEASURES, curves.isBaseline ? ('wss' as const) : ('gain' as const)].map((quantity) => settingFigure(curves, quantity)))}`;
  return html`${tableBlock(settingTable(result, all))}${all.map(figuresOf)}`;
}

function scheduleText(variant: Variant, criterion: Quantity): Content {
  const points = optimaOf(variant, criterion);
  const label = quantityLabel(criterion);
  return html`<p>
    ${points.length > 0 && html`The schedule by ${label}: <code>--schedule ${formatSetting(points)}</code>`}
    <strong>${optimumWarnings(variant, criterion).join(' ')}</strong>
  </p>`;
}

function lambdaSection(variant: Variant, criterion: Quantity): Content {
  const figures = MEASURED.map((quantity) => lambdaFigure(variant, quantity));
  const bestRows = variant.cells.map((curve) => [
    decibels(curve[0].snrDb!),
    ...CRITERIA.map((each) => bestLambda(curve, each)),
  ]);
  return html`<h2>${variant.label} against λ</h2>
    <p>
      Each curve is one input SNR, and the dashed line of its colour is ACE in the same noise. The
      large point is the best λ; it is hollow where it may not be the optimum. A band is the 95 %
      confidence interval of the difference from ACE, paired by sentence. Where a band does not
      include the dashed line, the condition differs from ACE.
    </p>
    ${figureBlock(lambdaFigure(variant, 'gain'))}
    <h3>Kurtosis and SDR, as in Figure 2 of Hu et al.</h3>
    ${figureGrid(figures.slice(0, 2))}
    <h3>NCM, STOI, segmental SNR and SNR, as in their Figure 3, with ESTOI and WSS</h3>
    ${figureGrid(figures.slice(2))}
    ${table(['Input SNR', ...CRITERIA.map(quantityLabel)], bestRows, 'The best λ by each measure; ≥ and ≤ mark an end of the range swept')}
    ${scheduleText(variant, criterion)}`;
}

/** `remarks` say what was left out or not finished. `scoredBy` is the version that made the scores. */
export function sweepReport(
  result: SweepResult,
  criterion: Quantity,
  remarks: readonly string[] = [],
  scoredBy: string = version,
): string {
  const { plan, rows, variants } = result;
  const entries = entriesAt(variants, chosenLambdaOf(plan));
  const perNoise = (noise: string): Content => {
    const own = rows.filter((row) => row.noise === noise);
    return tableBlock({
      ...outcomeTable(summarise(plan, own, variants[0].isPartial), criterion),
      caption: `In ${noise} alone`,
    });
  };
  const compared = variants.every(({ isBaseline }) => isBaseline) ? MEASURED : QUANTITIES;
  const bySetting = groupBy(settingCurvesOf(result), ({ setting }) => setting);
  const allRemarks = [
    ...remarks,
    ...sweepNotices(result, scoredBy),
    ...allOptimumWarnings(variants, criterion),
  ];
  return reportPage(
    'Sweep report',
    html`<p>${sweepWords(result)}</p>
      ${allRemarks.map((remark) => html`<p><strong>${remark}</strong></p>`)}
      ${tableBlock(outcomeTable(variants, criterion))} ${tableBlock(earSnrTable(result))}
      ${plan.noises.length > 1 && plan.noises.map(perNoise)}
      ${[...bySetting.values()].map((all) => settingSection(result, all))}
      ${variants.map((variant) => variant.sweepsLambda && lambdaSection(variant, criterion))}
      <h2>Conditions side by side, as in Figure 4 of Hu et al.</h2>
      <p>
        Error bars are 95 % confidence intervals of the difference from ACE, paired by sentence.
      </p>
      ${figureGrid(compared.map((quantity) => comparisonFigure(entries, plan.snrsDb, quantity)))}
      ${tableBlock(meansTable(entries))} ${methodSection(result, scoredBy)}`,
  );
}
