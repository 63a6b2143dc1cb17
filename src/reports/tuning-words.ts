// What a tuning of λ was done with, how far its optima can be trusted, and what applying them changes.
import { groupBy } from '../base/group-by.ts';
import { counted, listed, someOf } from '../base/phrases.ts';
import { SETTING_NAMES } from '../chain/settings/table.ts';
import { valueInWords } from '../chain/settings/words.ts';
import { settingPhrase, settingWords } from '../experiments/sweep/conditions.ts';
import { sweptScenesOf } from '../experiments/sweep/scenes.ts';
import {
  bestOf,
  openSideOf,
  optimaOf,
  type Cell,
  type Quantity,
  type Variant,
} from '../experiments/sweep/summary.ts';
import type { SweepResult } from '../experiments/sweep/sweep.ts';
import {
  tunedPartOf,
  type SettingChange,
  type TunedSchedule,
} from '../experiments/tuned-schedule.ts';
import { SENTENCES } from '../formats/bundled/catalogue.ts';
import { ownEntriesOf, type Settings } from '../implant/settings.ts';
import { sceneInBrief } from './scene-words.ts';
import { quantityLabel, snrText } from './sweep-figures.ts';

/** Such as “2 sentences (a.wav and b.wav) in babble-12”. */
export function materialWords(files: readonly string[], noises: readonly string[]): string {
  const speech = files.every((file) => SENTENCES.some(({ id }) => id === file))
    ? counted(files.length, 'bundled sentence')
    : `${counted(files.length, 'sentence')} (${someOf(files)})`;
  return `${speech} in ${someOf(noises)}`;
}

/** Such as “rank 3 atoms and carrier sine”. */
export function settingsWords(settings: Partial<Settings>): string {
  const names = SETTING_NAMES.filter((name) => settings[name] !== undefined);
  const entries = [
    ...names.map((name) => [name, settings[name]!] as const),
    ...ownEntriesOf(settings),
  ];
  const phrases = entries.map(([name, value]) => settingPhrase(name, valueInWords(name, value)));
  return listed(phrases) || 'the default settings';
}

/** The sentences that have scores, or all that are planned while none has. */
function sweptMaterial({ plan, rows }: SweepResult): string {
  const scored = [...new Set(rows.map(({ file }) => file))];
  return materialWords(scored.length > 0 ? scored : plan.files, plan.noises);
}

/** A sweep's speech, noise, SNRs and shared settings, and its scene if it has just one. */
export function sweepWords(result: SweepResult): string {
  const { snrsDb, settings, vary } = result.plan;
  const shared = Object.entries(settings).filter(([name]) => !(name in vary) && name !== 'lambda');
  const scenes = sweptScenesOf(result.plan);
  const scene = scenes.length === 1 ? ` Scene: ${sceneInBrief(scenes[0].layout)}.` : '';
  return `${sweptMaterial(result)}, at ${listed(snrsDb.map(snrText))}, with ${settingsWords(Object.fromEntries(shared))}.${scene}`;
}

/** Why a variant's best λ may not be its optimum, or is missing. */
export function optimumWarnings({ cells, isPartial }: Variant, criterion: Quantity): string[] {
  const snrsWhere = (holds: (curve: readonly Cell[]) => boolean): string =>
    listed(cells.filter(holds).map(([{ snrDb }]) => snrText(snrDb)));
  const label = quantityLabel(criterion);
  const ends = (['above', 'below'] as const).map((side) => {
    const snrs = snrsWhere((curve) => openSideOf(curve, criterion) === side);
    const { lambda } = cells[0].at(side === 'above' ? -1 : 0)!.condition;
    return (
      snrs &&
      `At ${snrs} the best λ by ${label} is ${lambda}, the end of the range, so the optimum may be ${side} it. Sweep a wider range.`
    );
  });
  const gaps = snrsWhere((curve) => !bestOf(curve, criterion));
  const most = Math.max(...cells.map(([{ sentences }]) => sentences));
  return [
    isPartial
      ? `The sweep is not finished, so each best λ is provisional. It is based on at most ${counted(most, 'sentence')}.`
      : '',
    ...ends,
    gaps && `${label} shows no best λ at ${gaps}.`,
  ].filter(Boolean);
}

/** Each variant's warnings. They are named where several sweep λ. */
export function allOptimumWarnings(variants: readonly Variant[], criterion: Quantity): string[] {
  const curves = variants.filter(({ sweepsLambda }) => sweepsLambda);
  return curves.flatMap((variant) =>
    optimumWarnings(variant, criterion).map((text) =>
      curves.length > 1 ? `${variant.label}: ${text}` : text,
    ),
  );
}

/** A variant's optima as a schedule, if it has any. */
export function sweptSchedule(
  result: SweepResult,
  variant: Variant,
  criterion: Quantity,
): TunedSchedule | undefined {
  const points = optimaOf(variant, criterion);
  if (points.length === 0) return undefined;
  const [curve] = variant.cells;
  const choice =
    curve.length > 1 ? `the best λ by ${quantityLabel(criterion)}` : 'the only λ swept';
  return {
    source: `${choice} (${variant.label}), on ${sweptMaterial(result)}`,
    warnings: optimumWarnings(variant, criterion),
    settings: tunedPartOf(curve[0].condition.settings),
    points,
  };
}

/** One sentence for each ear that changed, or one for both where they changed alike. */
export function changesWords(changes: readonly SettingChange[]): string[] {
  const ears = [...groupBy(changes, ({ side }) => side)].map(([side, own]) => ({
    side,
    text: own
      .map(({ name, from, to }) =>
        name === 'schedule'
          ? 'schedule replaced'
          : `${settingWords(name)} from ${valueInWords(name, from)} to ${valueInWords(name, to)}`,
      )
      .join('; '),
  }));
  if (ears.length === 2 && ears[0].text === ears[1].text)
    return [`Changed in both ears: ${ears[0].text}.`];
  return ears.map(({ side, text }) => `Changed${side ? ` in the ${side} ear` : ''}: ${text}.`);
}
