// A dictionary evaluation as one self-contained page: the conic-affinity paper's Table 2, then affinity against improvement.
import { version } from '../../package.json';
import { counted, fixed, listed, plain } from '../base/phrases.ts';
import type {
  Evaluation,
  EvaluationPair,
  Outcomes,
  Overall,
} from '../experiments/dictionary-evaluation/summary.ts';
import {
  EVALUATION_MEASURES,
  type EvaluationMeasure,
} from '../experiments/dictionary-evaluation/trial.ts';
import { MEASURES, measureTitle } from '../measures/table.ts';
import type { Affinity } from '../nmf/affinity.ts';
import { ANALYSES, type Analysis } from '../nmf/analysis.ts';
import { AFFINITY_LABELS, affinityFigure } from './dictionary-figures.ts';
import type { Plot, Point } from './figure.ts';
import { figureBlock, figureGrid, html, reportPage, table, type Content } from './html.ts';

const AFFINITIES = ['distance', 'cosine'] as const;

function titleOf(measure: EvaluationMeasure): string {
  return measure === 'pesq' ? 'PESQ (wide-band MOS-LQO)' : measureTitle(measure);
}

function overallsOf({ overall }: Evaluation): [EvaluationMeasure, Overall][] {
  return EVALUATION_MEASURES.flatMap((measure) =>
    overall[measure] ? [[measure, overall[measure]]] : [],
  );
}

const percent = (share: number | null): string =>
  share === null ? '–' : `${fixed(100 * share)} %`;
const rho = (value: number | null): string => (value === null ? '–' : fixed(value, 2));

const OUTCOME_HEADINGS = ['Oracle', 'Selected', 'Second best', 'Worst'];

function outcomeCells(measure: EvaluationMeasure, outcomes: Outcomes | undefined): string[] {
  const decimals = measure === 'pesq' ? 3 : MEASURES[measure].decimals;
  return (['oracle', 'selected', 'secondBest', 'worst'] as const).map((key) =>
    outcomes ? fixed(outcomes[key], decimals) : '–',
  );
}

/** Said only of a measure that could not score every sentence. */
function countText({ settings, sentencesScored }: Evaluation, measure: EvaluationMeasure): string {
  const [scored = 0, all] = [sentencesScored[measure], settings.sentences.length];
  return scored < all ? ` (${scored} of ${counted(all, 'sentence')})` : '';
}

/** The means over all noises, with a row of headings first. */
export function overallTable(evaluation: Evaluation): string[][] {
  return [
    ['Improvement in', ...OUTCOME_HEADINGS, 'Gap closed', 'By chance'],
    ...overallsOf(evaluation).map(([measure, overall]) => [
      titleOf(measure) + countText(evaluation, measure),
      ...outcomeCells(measure, overall),
      percent(overall.gapClosed),
      percent(overall.gapClosedByChance),
    ]),
  ];
}

function scatter(
  { rows, pairs }: Evaluation,
  measure: EvaluationMeasure,
  key: keyof Affinity,
): Plot {
  const roleOf = ({ noise, dictionary }: EvaluationPair): string => {
    if (noise === dictionary) return 'Oracle';
    return rows.some((row) => row.noise === noise && row.selected === dictionary)
      ? 'Selected'
      : 'Other';
  };
  const pointsOf = (role: string): Point[] =>
    pairs
      .filter((pair) => roleOf(pair) === role)
      .map((pair) => ({
        x: pair[key],
        y: pair[measure] ?? null,
        note: `${pair.noise} with ${pair.dictionary}`,
      }));
  return {
    kind: 'plot',
    title: titleOf(measure),
    x: { label: AFFINITY_LABELS[key] },
    y: { label: 'Improvement' },
    series: [
      {
        kind: 'scatter',
        label: 'Other',
        points: pointsOf('Other'),
        colour: 'faint',
        marker: 'circle',
        inLegend: true,
      },
      {
        kind: 'scatter',
        label: 'Selected',
        points: pointsOf('Selected'),
        colour: 0,
        marker: 'diamond',
      },
      {
        kind: 'scatter',
        label: 'Oracle',
        points: pointsOf('Oracle'),
        colour: 1,
        marker: 'triangle',
      },
    ],
  };
}

function affinitySection(evaluation: Evaluation): Content {
  const names = evaluation.rows.map(({ noise }) => noise);
  const matrix = names.map((name) => evaluation.pairs.filter(({ noise }) => noise === name));
  const overalls = overallsOf(evaluation);
  return html`<h2>Affinity against improvement</h2>
    <p>
      Each point is one noise, enhanced with one dictionary. The affinity is measured from the
      noise’s own dictionary to the dictionary that was used. If affinity predicts the improvement,
      ρ is negative for the distance δd and positive for the cosine δs. The correlations do not
      include the oracles.
    </p>
    ${table(
      [
        'Improvement in',
        'δd, all pairs',
        'δd, mean within a noise',
        'δs, all pairs',
        'δs, mean within a noise',
      ],
      overalls.map(([measure, { correlations }]) => [
        titleOf(measure),
        ...AFFINITIES.flatMap((key) => [
          rho(correlations[key].pooled),
          rho(correlations[key].withinNoise),
        ]),
      ]),
      'Spearman’s rank correlation ρ',
    )}
    ${figureGrid(overalls.flatMap(([measure]) => AFFINITIES.map((key) => scatter(evaluation, measure, key))))}
    <h2>The pool</h2>
    ${AFFINITIES.map((key) => figureBlock(affinityFigure(names, matrix, key), { height: 560 }))}`;
}

/** `name` is that of one of ours, or else spells the analysis out. */
function analysisText(name: string): string {
  const analysis = (ANALYSES as Record<string, Analysis | undefined>)[name];
  if (!analysis) return name;
  const { rateHz, fftSamples, riseSamples, fallSamples, hopSamples } = analysis;
  const ms = (samples: number): string => `${plain((1000 * samples) / rateHz)} ms`;
  const window =
    riseSamples === fallSamples
      ? `a Hann window of ${ms(2 * riseSamples)}`
      : `a window that rose for ${ms(riseSamples)} and fell for ${ms(fallSamples)}`;
  return `a ${fftSamples}-point FFT at ${rateHz / 1000} kHz, with a hop of ${ms(hopSamples)} and ${window}`;
}

function methodSection({ settings, rows, overall }: Evaluation): Content {
  const { atoms, beta, analysis, resynthesis, snrsDb, speechDictionary, sentences } = settings;
  return html`<h2>Method</h2>
    <p>
      Basilar ${version} trained a dictionary of ${counted(atoms, 'atom')} on the first half of each
      of ${rows.length} noises, by ${counted(settings.iterations, 'iteration')} of NMF with the
      β-divergence (β = ${plain(beta)}, seed ${plain(settings.seed)}). The magnitude spectra were
      computed with ${analysisText(analysis)}. The second half of each noise was mixed with
      ${counted(sentences.length, 'sentence')}, with leading and trailing silence removed, at
      ${listed(snrsDb.map((snrDb) => plain(snrDb)))} dB SNR, based on the active speech level (ITU-T
      P.56).
      ${speechDictionary === 'per-talker' ? 'Each talker’s speech dictionary was trained on their other sentences.' : `The speech dictionary was “${speechDictionary}”.`}
      Speech was reconstructed
      ${resynthesis === 'mask' ? 'by masking the noisy spectrum' : 'from the speech atoms, with the noisy phase'}.
      An improvement is the change in a score from the noisy to the reconstructed speech. Both were
      scored against the clean speech, without a vocoder. Selection follows Papadopoulos, Vaz and
      Narayanan, “Exploring the relationship between conic affinity of NMF dictionaries and speech
      enhancement metrics”. ${!overall.pesq && 'PESQ was not available.'}
    </p>`;
}

export function dictionaryReport(evaluation: Evaluation): string {
  const [headings, ...means] = overallTable(evaluation);
  const byNoise = overallsOf(evaluation).map(([measure]) =>
    table(
      ['Noise', 'Dictionary selected', ...OUTCOME_HEADINGS],
      evaluation.rows.map((row) => [
        row.noise,
        row.selected,
        ...outcomeCells(measure, row[measure]),
      ]),
      `Improvement in ${titleOf(measure)}${countText(evaluation, measure)}`,
    ),
  );
  return reportPage(
    'Selecting noise dictionaries by conic affinity',
    html`<p>
        A higher improvement is always better. For WSS, the improvement is the decrease of the
        score. The oracle is the noise’s own dictionary, and the selection chooses among the other
        dictionaries. The best of those is called the second best. “Gap closed” is the position of
        the selected dictionary between the worst and the second best.
      </p>
      ${table(headings, means, `Means over ${evaluation.rows.length} noises`)}
      <h2>By noise</h2>
      ${byNoise} ${affinitySection(evaluation)} ${methodSection(evaluation)}`,
  );
}
