// What a reader must know before using a sweep's figures.
import { version } from '../../package.json';
import { groupBy } from '../base/group-by.ts';
import { listed, someOf } from '../base/phrases.ts';
import { unmetNeedOf } from '../chain/settings/effect.ts';
import { resolveSettings } from '../chain/settings/resolve.ts';
import { settingWords } from '../experiments/sweep/conditions.ts';
import { heldNamesIn, type HeldName } from '../experiments/sweep/held-settings.ts';
import type { SweepPlan } from '../experiments/sweep/plan.ts';
import { WAVEFORM_MEASURES, type Row } from '../experiments/sweep/rows.ts';
import type { SweepResult } from '../experiments/sweep/sweep.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import type { SettingName, Settings } from '../implant/settings.ts';
import { carrierNotices } from '../implant/vocoder/places.ts';
import { MEASURE_NAMES, MEASURES } from '../measures/table.ts';
import { forTwoEars } from '../scene/scene.ts';
import { describeChain } from './chain-words.ts';

/** A chain's words hold all that shapes its sound but the seed, so equal words mean equal scores. */
function idleSettings({ plan: { vary, scenes }, variants }: SweepResult): string[] {
  const chains = variants.map(({ cells }) => cells[0][0].condition.settings);
  const wordsOf = (settings: Partial<Settings>): string =>
    describeChain(scenes ? forTwoEars(settings) : settings, { lambdaFrom: 'estimate' });
  const isIdle = (name: SettingName): boolean =>
    chains.every(
      (chain) =>
        !(name in chain) || wordsOf(chain) === wordsOf({ ...chain, [name]: vary[name]![0] }),
    );
  return (Object.keys(vary) as SettingName[])
    .filter(
      (name) => !['strategy', 'seed'].includes(name) && vary[name]!.length > 1 && isIdle(name),
    )
    .map((name) => {
      const need = unmetNeedOf(
        name,
        chains.map((chain) => resolveSettings(chain)),
      );
      return `Varying ${settingWords(name)} does not change the sound here.${need ? ` It needs ${need}.` : ''}`;
    });
}

const HELD_WORDS: Readonly<Record<HeldName, string>> = {
  analysis: 'the filter bank',
  bandSpacing: 'bands with Greenwood’s spacing',
  rate: 'the same higher frame rate',
};

/** What changes with a setting's value, beside the setting itself. */
function sideEffects({ plan: { settings, vary }, variants }: SweepResult): string[] {
  const ears = variants.map(({ cells }) => resolveSettings(cells[0][0].condition.settings));
  const held = heldNamesIn(settings, vary).map((name) => HELD_WORDS[name]);
  const onFft = variants.filter((_, at) => ears[at].analysis === 'fft');
  const mixesAnalyses = !('analysis' in vary) && onFft.length > 0 && onFft.length < ears.length;
  const losesCarriers = ears.some((ear) => carrierNotices(ear, PROCESSOR_RATE_HZ).length > 0);
  return [
    held.length > 0 &&
      `Some of the varied values need ${listed(held)}, so every condition had that, including ACE.`,
    mixesAnalyses &&
      `The analysis differs between conditions. It was the FFT for ${someOf(onFft.map(({ label }) => `“${label}”`))}, and the filter bank for the others. To use the same analysis in all of them, set Analysis.`,
    losesCarriers &&
      'A sweep is scored at 16 kHz, so some carriers are cut off or dropped. The methods text says which carriers were used.',
  ].filter((notice) => notice !== false);
}

/** Names the sentences that a measure could not score, such as those too short for STOI. */
function undefinedScores({ conditions }: SweepPlan, rows: readonly Row[]): string[] {
  const inNoise = rows.filter(({ kind }) => kind === 'grid');
  const gaps = MEASURE_NAMES.map((name) => {
    const lacking = inNoise.filter(
      ({ scores, condition }) =>
        scores[name] === null &&
        (conditions[condition].sharesCarriers || !WAVEFORM_MEASURES.includes(name)),
    );
    return { name, files: [...new Set(lacking.map(({ file }) => file))] };
  }).filter(({ files }) => files.length > 0);
  return [...groupBy(gaps, ({ files }) => JSON.stringify(files)).values()].map((alike) => {
    const [{ files }] = alike;
    return `${listed(alike.map(({ name }) => MEASURES[name].label))} could not be scored for ${someOf(files)}. Where a mean does not include all sentences, n gives the number that it includes.`;
  });
}

/** `scoredBy` is the version of Basilar that made the scores. */
export function sweepNotices(result: SweepResult, scoredBy: string = version): string[] {
  const foreign = `These scores were made by Basilar ${scoredBy}. Do not pool them with scores of ${version}.`;
  return [
    ...(scoredBy === version ? [] : [foreign]),
    ...idleSettings(result),
    ...(scoredBy === version ? sideEffects(result) : []),
    ...undefinedScores(result.plan, result.rows),
  ];
}
