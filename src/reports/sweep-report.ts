// A sweep as one self-contained page: the answer first, then the paper's figures, then the method.
import { LEAD_IN_SECONDS } from '../scene/scene.ts';
import type { SweepPlan } from '../experiments/sweep/plan.ts';
import {
  bestOf,
  CRITERIA,
  scheduleOf,
  summarise,
  type Cell,
  type Quantity,
  type Variant,
} from '../experiments/sweep/summary.ts';
import type { SweepResult } from '../experiments/sweep/sweep.ts';
import { resolveSettings } from '../implant/settings/resolve.ts';
import { formatSetting } from '../implant/settings/values.ts';
import { MEASURE_NAMES, MEASURES, measureTitle } from '../measures/table.ts';
import { figureBlock, figureGrid, html, reportPage, table, type Content } from './html.ts';
import { counted, fixed } from './number-text.ts';
import {
  chosenLambdaOf,
  comparisonFigure,
  decibels,
  entriesAt,
  lambdaFigure,
  QUANTITIES,
  quantityLabel,
  signed,
  type Entry,
} from './sweep-figures.ts';

const MEASURED = QUANTITIES.filter((quantity) => quantity !== 'gain');

function difference(cell: Cell | undefined, quantity: Quantity): string {
  const estimate = cell?.[quantity];
  if (!estimate) return '–';
  const decimals = quantity === 'gain' ? 1 : MEASURES[quantity].decimals;
  const margin = estimate.margin === undefined ? '' : ` ± ${estimate.margin.toFixed(decimals)}`;
  return signed(estimate.mean - estimate.ace, decimals) + margin;
}

/** A best λ at an end of the range may not be the optimum, and says so by a ≥ or ≤. */
function bestLambda(curve: readonly Cell[], criterion: Quantity): string {
  const best = bestOf(curve, criterion);
  const lambda = best?.condition.lambda ?? '–';
  if (curve.length === 1 || lambda === 0) return String(lambda);
  return `${best === curve.at(-1) ? '≥ ' : best === curve[0] ? '≤ ' : ''}${lambda}`;
}

/** How each condition differs from ACE at each SNR, at its best λ. */
export function outcomeOf(
  variants: readonly Variant[],
  criterion: Quantity,
): { headings: string[]; rows: string[][] } {
  const shown: readonly Quantity[] = ['stoi', 'estoi', 'ncm', 'gain'];
  const rows = variants
    .filter(({ isBaseline }) => !isBaseline)
    .flatMap(({ label, cells }) =>
      cells.map((curve) => {
        const best = bestOf(curve, criterion);
        const differences = shown.map((quantity) => difference(best, quantity));
        return [label, decibels(curve[0].snrDb!), bestLambda(curve, criterion), ...differences];
      }),
    );
  return {
    headings: ['Condition', 'Input SNR', 'Best λ', 'STOI', 'ESTOI', 'NCM', 'Equivalent gain (dB)'],
    rows,
  };
}

function outcomeTable(variants: readonly Variant[], criterion: Quantity, caption: string): Content {
  const { headings, rows } = outcomeOf(variants, criterion);
  return rows.length > 0 && table(headings, rows, caption);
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
      large point is the best λ. A band is the 95 % confidence interval of the difference from ACE,
      paired by sentence: where it clears the dashed line, the two differ.
    </p>
    ${figureBlock(lambdaFigure(variant, 'gain'))}
    <h3>Kurtosis and SDR, as in Figure 2 of Hu et al.</h3>
    ${figureGrid(figures.slice(0, 2))}
    <h3>NCM, STOI, segmental SNR and SNR, as in their Figure 3, with ESTOI and WSS</h3>
    ${figureGrid(figures.slice(2))}
    ${table(['Input SNR', ...CRITERIA.map(quantityLabel)], bestRows, 'The best λ by each measure; ≥ and ≤ mark an end of the range swept')}
    <p>
      The schedule by ${quantityLabel(criterion)}:
      <code>--schedule ${formatSetting(scheduleOf(variant, criterion))}</code>
    </p>`;
}

function meansTable(entries: readonly Entry[]): Content {
  const rows = entries.flatMap(({ label, cells }) =>
    cells.map((cell) => [
      label,
      decibels(cell.snrDb!),
      ...MEASURE_NAMES.map((name) =>
        cell[name] ? fixed(cell[name].mean, MEASURES[name].decimals) : '–',
      ),
    ]),
  );
  return table(['Condition', 'Input SNR', ...MEASURE_NAMES.map(measureTitle)], rows, 'Mean scores');
}

/** SPEAK has its own bands, and so its own carriers. */
function unsharedCarriers({ conditions }: SweepPlan): string[] {
  const channelsOf = (place: number): number =>
    resolveSettings(conditions[place].settings).channels;
  const unshared = conditions.filter(({ baseline }, at) => channelsOf(at) !== channelsOf(baseline));
  return [...new Set(unshared.map(({ label }) => label))];
}

function methodSection({ plan, rows }: SweepResult): Content {
  const files = [...new Set(rows.map(({ file }) => file))];
  const settings = Object.entries(plan.settings).map(
    ([name, value]) => `${name} ${formatSetting(value)}`,
  );
  const unshared = unsharedCarriers(plan);
  return html`<h2>Method</h2>
    <p>
      Each sentence was set to 65 dB SPL and mixed with a seeded stretch of each noise, the SNR
      being its ${plan.level === 'active' ? 'active speech level (ITU-T P.56)' : 'RMS level'} over
      the RMS of the noise under it. ${LEAD_IN_SECONDS} s of noise ran through the strategy first
      and were not scored. Settings:
      ${settings.length > 0 && `${settings.join(', ')}, and otherwise `}the defaults. A condition
      marked “λ auto” follows its schedule from the blind SNR estimate.
    </p>
    <p>
      STOI, ESTOI, NCM and WSS compare the vocoded sound with the clean speech. SNR, segmental SNR
      and SDR compare it with the clean speech through ACE with the same carriers.
      ${unshared.length > 0 && `Those three say nothing about ${unshared.join('; ')}, whose carriers differ from ACE’s.`}
      Equivalent SNR gain is how much higher an SNR ACE needs for the same score, read from ACE’s
      curve over −10 to 30 dB and averaged over STOI, ESTOI, NCM and the noises. The best λ is
      chosen on the sentences that are shown, so its scores are slightly optimistic.
    </p>
    <p>These measures predict; they do not show what a listener or an implant user understands.</p>
    <details>
      <summary>The speech files</summary>
      <ul>
        ${files.map((file) => html`<li>${file}</li>`)}
      </ul>
    </details>`;
}

/** `remarks` say what was left out or not finished. */
export function sweepReport(
  result: SweepResult,
  criterion: Quantity,
  remarks: readonly string[] = [],
): string {
  const { plan, rows, variants } = result;
  const sentences = new Set(rows.map(({ file }) => file)).size;
  const entries = entriesAt(variants, chosenLambdaOf(plan));
  const perNoise = (noise: string): Content => {
    const own = rows.filter((row) => row.noise === noise);
    return outcomeTable(summarise(plan, own), criterion, `In ${noise} alone`);
  };
  return reportPage(
    'Sweep report',
    html`<p>
        ${counted(sentences, 'sentence')} in ${plan.noises.join(', ')}, at
        ${plan.snrsDb.map(decibels).join(', ')}.
      </p>
      ${remarks.map((remark) => html`<p><strong>${remark}</strong></p>`)}
      ${outcomeTable(variants, criterion, `Differences from ACE with 95 % intervals, at the best λ by ${quantityLabel(criterion)}`)}
      ${plan.noises.length > 1 && plan.noises.map(perNoise)}
      ${variants.map((variant) => variant.sweepsLambda && lambdaSection(variant, criterion))}
      <h2>Conditions side by side, as in Figure 4 of Hu et al.</h2>
      <p>
        Error bars are 95 % confidence intervals of the difference from ACE, paired by sentence.
      </p>
      ${figureGrid(QUANTITIES.map((quantity) => comparisonFigure(entries, plan.snrsDb, quantity)))}
      ${meansTable(entries)} ${methodSection(result)}`,
  );
}
