// A sweep's methods section, written from its plan and from the version that made its scores.
import { version } from '../../package.json';
import { groupBy } from '../base/group-by.ts';
import { counted, listed, plain } from '../base/phrases.ts';
import type { ChosenSettings } from '../chain/settings/resolve.ts';
import { upgradeSweepSettings } from '../chain/settings/upgrade.ts';
import { ACE_CURVE_SNRS_DB, LEAST_SLOPE_PER_DB } from '../experiments/equivalent-snr.ts';
import { labelOf, sceneLabelOf } from '../experiments/sweep/conditions.ts';
import { seedOf, type SweepPlan } from '../experiments/sweep/plan.ts';
import { sceneVariableOf, sweptScenesOf, type SweptScene } from '../experiments/sweep/scenes.ts';
import type { Variant } from '../experiments/sweep/summary.ts';
import type { SweepResult } from '../experiments/sweep/sweep.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import { forTwoEars, LEAD_IN_SECONDS } from '../scene/scene.ts';
import { bandsFigures } from './bands-figure.ts';
import { describeChain } from './chain-words.ts';
import { figureGrid, html, type Content } from './html.ts';
import { describeScene, SCENE_SNR_TEXT } from './scene-words.ts';

/** Its logs can still be merged, and it prepared the speech and read some settings in another way. */
const FIRST_RELEASE = '0.1.0';

function settingsAsScored(settings: ChosenSettings, scoredBy: string): ChosenSettings {
  return scoredBy === FIRST_RELEASE ? upgradeSweepSettings(settings) : settings;
}

function materialText({ plan, rows }: SweepResult, scoredBy: string): string {
  const { noises, snrsDb, level } = plan;
  const sentences = new Set(rows.map(({ file }) => file)).size;
  const tools =
    scoredBy === version
      ? `Basilar ${version} processed and scored`
      : `Basilar ${version} made this report from the scores of Basilar ${scoredBy}, which processed`;
  const preparation =
    scoredBy === FIRST_RELEASE
      ? 'Each sentence was used whole, with any silence and DC offset, and all sentences were scaled to the same level.'
      : 'Leading and trailing silence and any DC offset were removed from each sentence, and all sentences were scaled to the same level.';
  return [
    `${tools} ${counted(sentences, 'sentence')} at 16 kHz, in ${noises.length === 1 ? 'the noise' : 'the noises'} ${listed(noises.map((name) => `“${name}”`))}, at ${listed(snrsDb.map((snrDb) => plain(snrDb)))} dB SNR.`,
    preparation,
    `Each sentence was mixed with its own segment of each noise (random seed ${plain(seedOf(plan))}), and the same segment was used at every SNR and in every condition.`,
    `The SNR was the ${level === 'active' ? 'active speech level (ITU-T P.56)' : 'RMS level'} of the sentence relative to the RMS level of the noise during the sentence.`,
    `Before each sentence, the strategy processed ${LEAD_IN_SECONDS} s of noise alone, which was not scored.`,
  ].join(' ');
}

function scenesBlock(plan: SweepPlan): Content {
  if (!plan.scenes) return false;
  const textOf = (scene: SweptScene): Content =>
    html`<p>
      ${sceneLabelOf(scene) && html`<strong>With ${sceneLabelOf(scene)}.</strong>`}
      ${describeScene(scene.layout, 'the sweep’s noise')}
    </p>`;
  return html`${sweptScenesOf(plan).map(textOf)}
    <p>
      ${SCENE_SNR_TEXT} Each ear was scored separately, with the direct sound at that ear as the
      clean speech. The better-ear score was the better of the two scores, for each sentence and
      measure.
    </p>`;
}

/** What all the conditions share is said once. */
function conditionsBlock(variants: readonly Variant[], scoredBy: string): Content {
  const each = variants.map(({ cells: [curve], sweepsLambda }) => {
    const { settings, layout } = curve[0].condition;
    const text = describeChain(
      layout ? forTwoEars(settings) : settingsAsScored(settings, scoredBy),
      {
        lambdaFrom: 'estimate',
        rateHz: PROCESSOR_RATE_HZ,
        ...(sweepsLambda && {
          sweptLambdas: curve.map(({ condition }) => Number(condition.lambda)),
        }),
      },
    );
    return text.split(/(?<=\.) (?=[A-Z])/);
  });
  const shared = each[0].filter((sentence) => each.every((own) => own.includes(sentence)));
  if (each.length === 1) return html`<p>${shared.join(' ')}</p>`;
  const ownText = (at: number): string =>
    each[at].filter((sentence) => !shared.includes(sentence)).join(' ') || 'As above.';
  return html`${shared.length > 0 && html`<p>The following applied to all conditions. ${shared.join(' ')}</p>`}
    <ul>
      ${variants.map(({ label }, at) => html`<li><strong>${label}.</strong> ${ownText(at)}</li>`)}
    </ul>`;
}

function measuresText({ conditions }: SweepPlan): string {
  const unshared = conditions.filter(({ sharesCarriers }) => !sharesCarriers);
  const labels = [...new Set(unshared.map(({ label }) => label))];
  return [
    'STOI, ESTOI, NCM and WSS compared the vocoded sound with the clean speech.',
    'SNR, segmental SNR and SDR compared it with the clean speech processed by ACE with the same settings and carriers.',
    ...(labels.length > 0
      ? [
          `These three measures are not reported for ${labels.join('; ')}, whose carriers differ from those of ACE.`,
        ]
      : []),
  ].join(' ');
}

function analysisText({ plan: { snrsDb, noises }, rows, variants }: SweepResult): string {
  const hasIntervals = rows.some(({ file }) => file !== rows[0].file);
  const curveSnrsDb = [...ACE_CURVE_SNRS_DB, ...snrsDb];
  const gain = [
    `The equivalent SNR gain is the increase in SNR that ACE needed to reach the same mean score, averaged over STOI, ESTOI and NCM${noises.length > 1 ? ' and over the noises' : ''}.`,
    `It was interpolated from the scores of ACE between ${plain(Math.min(...curveSnrsDb))} and ${plain(Math.max(...curveSnrsDb))} dB SNR, in the range where they increased by at least ${LEAST_SLOPE_PER_DB} per dB. Outside that range, it is reported as a bound or is not reported.`,
    ...(hasIntervals ? ['Its confidence interval was computed by the delta method.'] : []),
  ];
  return [
    `The sentence was the unit of analysis${noises.length > 1 ? ', and its scores were averaged over the noises' : ''}.`,
    hasIntervals
      ? 'Intervals are 95 % confidence intervals of paired differences, based on the t distribution and not corrected for multiple comparisons.'
      : 'No confidence intervals were computed, because there was only one sentence.',
    ...(variants.some(({ isBaseline }) => !isBaseline) ? gain : []),
    ...(variants.some(({ cells }) => cells[0].length > 1)
      ? [
          'The best λ was selected on the same sentences that it was scored on, so its scores are slightly optimistic.',
        ]
      : []),
  ].join(' ');
}

export function methodSection(result: SweepResult, scoredBy: string): Content {
  const files = [...new Set(result.rows.map(({ file }) => file))];
  // Each chain is described once, whatever the scenes and ears that it was scored in.
  const chains = [
    ...groupBy(result.variants, ({ cells }) => cells[0][0].condition.settings).values(),
  ].map(([first]) => {
    const { condition } = first.cells[0][0];
    const varied = Object.entries(condition.varied).filter(([name]) => !sceneVariableOf(name));
    return { ...first, label: labelOf({ ...condition, varied: Object.fromEntries(varied) }) };
  });
  const conditions = chains.map(({ label, cells }) => ({
    name: label,
    settings: settingsAsScored(cells[0][0].condition.settings, scoredBy),
  }));
  return html`<h2>Method</h2>
    <p>${materialText(result, scoredBy)}</p>
    ${scenesBlock(result.plan)} ${conditionsBlock(chains, scoredBy)}
    ${figureGrid(bandsFigures(conditions, PROCESSOR_RATE_HZ))}
    <p>${measuresText(result.plan)} ${analysisText(result)}</p>
    <p>
      These measures are predictions. They do not show what a listener or an implant user
      understands.
    </p>
    <details>
      <summary>The speech files</summary>
      <ul>
        ${files.map((file) => html`<li>${file}</li>`)}
      </ul>
    </details>`;
}
