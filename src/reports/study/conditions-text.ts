// The conditions, in the words of a methods section.
import { groupBy } from '../../base/group-by.ts';
import { counted, fixed, listed, plain, someOf } from '../../base/phrases.ts';
import { maskerLabelOf } from '../../formats/study/bundled.ts';
import { mean } from '../../stats/statistics.ts';
import { heardSettingsOf, type StudyCondition } from '../../study/conditions.ts';
import { crossingOf } from '../../study/crossing.ts';
import { cellCountOf, factorsOf } from '../../study/factors.ts';
import { maskerIn, maskersOf } from '../../study/plan.ts';
import { hasVersions } from '../../study/processed-audio.ts';
import type { Protocol } from '../../study/protocol.ts';
import { STIMULUS_RATE_HZ } from '../../study/stimulus.ts';
import { taskOf } from '../../study/tasks/table.ts';
import type { Trial } from '../../study/trial.ts';
import { describeScene } from '../scene-words.ts';
import { variedChainText } from './procedure-text.ts';

/** Chosen: with more conditions than this, one that is much like an earlier one gives only what differs. */
const MOST_IN_FULL = 3;

/** `trials` are those of the condition. */
function sceneText(
  protocol: Protocol,
  condition: StudyCondition,
  trials: readonly Trial[],
): string {
  const { scene } = condition;
  if (!scene) return '';
  const shifts = ['left', 'right'].flatMap((side, ear) => {
    const gapsDb = trials.flatMap(({ snrDb, earSnrsDb }) =>
      typeof earSnrsDb?.[ear] === 'number' ? earSnrsDb[ear] - snrDb! : [],
    );
    if (gapsDb.length === 0) return [];
    const gapDb = mean(gapsDb);
    return `${fixed(Math.abs(gapDb), 1)} dB ${gapDb < 0 ? 'lower' : 'higher'} at the ${side} ear`;
  });
  const snrs =
    shifts.length > 0 ? ` On average, the SNR was ${listed(shifts)} than at the sources.` : '';
  const { isSpoken, placesTarget: moved } = taskOf(protocol);
  const masker = maskerIn(protocol, condition);
  const noise = masker && `“${maskerLabelOf(masker)}”`;
  return describeScene(scene, noise, { target: isSpoken ? 'speech' : 'target', moved }) + snrs;
}

/** What a condition says of its noise, where the conditions differ in that. */
function noiseText(protocol: Protocol, condition: StudyCondition): string {
  const masker = maskerIn(protocol, condition);
  const maskers = maskersOf(protocol);
  if (!masker) return maskers.length > 0 ? 'It was presented in quiet.' : '';
  const { snrDb } = condition;
  if (protocol.conditions.every((each) => each.snrDb === undefined) && maskers.length === 1)
    return '';
  const at =
    snrDb === undefined ? 'the SNRs of the procedure' : `an SNR of ${plain(snrDb as number)} dB`;
  return `It was presented in ${maskers.length > 1 ? maskerLabelOf(masker) : 'the masker'}, at ${at}.`;
}

function audioText(protocol: Protocol, { audio }: StudyCondition): string {
  if (!audio) return hasVersions(protocol) ? 'It used the original recordings.' : '';
  const where = [
    audio.folder && `folder “${audio.folder}”`,
    audio.suffix && `suffix “${audio.suffix}”`,
  ];
  return `Its recordings had been processed elsewhere (${where.filter(Boolean).join(', ')}), and were resampled to ${STIMULUS_RATE_HZ / 1000} kHz and matched in level before any noise or processing was added.`;
}

function sentencesOf(
  protocol: Protocol,
  condition: StudyCondition,
  trials: readonly Trial[],
): string[] {
  const lambdaFrom = protocol.procedure.kind === 'live' ? 'estimate' : 'true-snr';
  const { lambdas } = taskOf(protocol);
  const options = { lambdaFrom, ...(lambdas && { sweptLambdas: lambdas }) } as const;
  const text = variedChainText(protocol, heardSettingsOf(condition), trials, options);
  const chain = condition.audio ? text.replaceAll('not processed', 'not processed further') : text;
  // A sentence about one ear, or one end of a varied setting, means nothing by itself.
  const isWhole = /Left ear:|this changed as follows/.test(chain);
  return [
    audioText(protocol, condition),
    ...(isWhole ? [chain] : chain.split(/(?<=\.) (?=[A-Z])/)),
    sceneText(protocol, condition, trials),
    noiseText(protocol, condition),
  ].filter(Boolean);
}

/** The sentences that take the place of the model's. Undefined unless each replaces one on its own subject. */
function changesFrom(model: readonly string[], sentences: readonly string[]): string[] | undefined {
  const subjectsOf = (all: readonly string[]): string =>
    all.map((each) => each.split(' ', 2).join()).join();
  return subjectsOf(model) === subjectsOf(sentences)
    ? sentences.filter((each, at) => each !== model[at])
    : undefined;
}

function factorsText(conditions: readonly StudyCondition[]): string[] {
  const factors = factorsOf(conditions);
  if (factors.length < 2) return [];
  const each = factors.map(({ name, levels }) => `${name} (${levels.join('; ')})`);
  return [
    `The factors ${listed(each)} were crossed, which gave ${counted(cellCountOf(factors), 'condition')}.`,
  ];
}

/** Of crossed conditions, the first and those that differ from it in one factor say all. */
function describedAmong(conditions: readonly StudyCondition[]): readonly StudyCondition[] {
  const first = conditions.find(({ levels }) => levels)?.levels;
  if (!first || !crossingOf(conditions)) return conditions;
  return conditions.filter(
    ({ levels = {} }) =>
      Object.keys(levels).filter((name) => levels[name] !== first[name]).length < 2,
  );
}

/** `trials` are the test trials of all sessions. */
export function conditionsText(protocol: Protocol, trials: readonly Trial[]): string {
  const { conditions } = protocol;
  const trialsIn = groupBy(trials, ({ condition }) => condition);
  const unheard = conditions.filter((_, at) => !trialsIn.has(at) && !trialsIn.has(null));
  const heard = conditions.filter((each) => !unheard.includes(each));
  const described = describedAmong(heard);
  const models = new Map<string, string[]>();
  const paragraphs = described.map((condition) => {
    const { name } = condition;
    const sentences = sentencesOf(
      protocol,
      condition,
      trialsIn.get(conditions.indexOf(condition)) ?? [],
    );
    for (const [model, own] of conditions.length > MOST_IN_FULL ? models : []) {
      const changes = changesFrom(own, sentences);
      if (changes?.length && changes.length < sentences.length / 2)
        return `Condition “${name}” was the same as “${model}”, except as follows. ${changes.join(' ')}`;
    }
    models.set(name, sentences);
    return `Condition “${name}”: ${sentences.join(' ')}`;
  });
  return [
    ...factorsText(conditions),
    ...paragraphs,
    ...(described.length < heard.length
      ? ['Each of the other conditions combined the settings of its factor levels.']
      : []),
    ...(unheard.length > 0
      ? [`No listener was tested in ${someOf(unheard.map(({ name }) => `“${name}”`))}.`]
      : []),
  ].join('\n\n');
}
