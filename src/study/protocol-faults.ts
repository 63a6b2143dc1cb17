// What keeps a protocol from running, though each of its fields is in range.
import { someOf } from '../base/phrases.ts';
import { chosenFor } from '../chain/settings/edit.ts';
import { SIDES } from '../chain/settings/resolve.ts';
import type { SettingName } from '../implant/settings.ts';
import type { ProtocolOf } from './design.ts';
import { factorColumnOf, factorsOf, gridOf } from './factors.ts';
import { firstRepeat, type Fault } from './fields.ts';
import { maskerIn, procedureOf, trialCount } from './plan.ts';
import { procedureFaultOf } from './procedure-faults.ts';
import { variedBy } from './procedures/procedure.ts';
import { taskOf, type TaskFields } from './tasks/table.ts';

type Protocol = ProtocolOf<TaskFields>;

/** About ten hours of listening. */
export const MOST_SESSION_TRIALS = 5000;

function* conditionFaults(protocol: Protocol): Generator<Fault> {
  const { conditions, baseline, procedure } = protocol;
  const names = conditions.map(({ name }) => name);
  const twice = firstRepeat(names);
  if (twice) yield [['conditions', twice[1], 'name'], 'give each condition its own name'];
  if (!names.includes(baseline))
    yield [['baseline'], `name one of the conditions, which are ${someOf(names)}`];
  for (const [at, condition] of conditions.entries()) {
    const { scene } = condition;
    const hasNoise = maskerIn(protocol, condition) !== undefined;
    if (procedure.kind === 'live' && scene)
      yield [
        ['conditions', at, 'scene'],
        'a live talker is heard in the real room. Remove the scene',
      ];
    if (procedure.kind === 'live' && hasNoise)
      yield [['conditions', at, 'snrDb'], 'a live test adds no noise. Remove the SNR'];
    if (hasNoise && scene?.maskers.length === 0)
      yield [
        ['conditions', at, 'scene'],
        'this condition sets an SNR, so its scene needs a masker. Add one',
      ];
  }
}

function* audioFaults(protocol: Protocol): Generator<Fault> {
  const { conditions, procedure, task } = protocol;
  const at = conditions.findIndex(({ audio }) => audio);
  if (at < 0) return;
  const originals = procedure.kind === 'live' ? [] : taskOf(protocol).audioOf(task);
  if (originals.length === 0 || originals.some(({ source }) => source !== 'own'))
    yield [
      ['conditions', at, 'audio'],
      'only your own recordings can have versions that were processed elsewhere. Add your own recordings to the task, or remove this field',
    ];
  for (const [index, { audio, settings }] of conditions.entries()) {
    const ears = SIDES.map((side) => chosenFor(settings, side));
    if (audio && ears.some(({ strategy, hearing }) => !strategy && !hearing))
      yield [
        ['conditions', index, 'settings'],
        'its audio was processed elsewhere. Name a strategy to process it again, or remove the settings',
      ];
  }
}

function* factorFaults({ conditions, procedure }: Protocol): Generator<Fault> {
  const factors = factorsOf(conditions);
  if (conditions.every(({ levels }) => !levels)) return;
  if (!gridOf(conditions, factors) || factors.some(({ levels }) => levels.length < 2))
    yield [
      ['conditions'],
      'the conditions that have levels must include each combination of levels once, with two or more levels for each factor',
    ];
  const twice = firstRepeat(factors.map(({ name }) => factorColumnOf(name)));
  if (twice)
    yield [
      ['conditions'],
      `the factors ${twice.map((at) => factors[at].name).join(' and ')} would share a column. Rename one`,
    ];
  const varied = variedBy(procedure) as SettingName;
  const values = conditions.filter(({ levels }) => levels).map(({ settings }) => settings[varied]);
  if (new Set(values).size > 1)
    yield [
      ['procedure', 'variable'],
      `a factor already sets ${varied}. Remove that factor, or vary something else`,
    ];
}

function* procedureFaults(protocol: Protocol): Generator<Fault> {
  const fault = procedureFaultOf(protocol);
  if (fault) yield [['procedure', ...fault[0]], fault[1]];
  if (!taskOf(protocol).isSpoken && protocol.answers === 'tester')
    yield [
      ['answers'],
      'a tester can score only digits or sentences. Let the listener enter the responses',
    ];
  if (
    variedBy(protocol.procedure) === 'snr' &&
    protocol.conditions.every(({ snrDb }) => snrDb !== undefined)
  )
    yield [
      ['procedure', 'kind'],
      'every condition is in quiet or has its own SNR, so the procedure cannot vary the SNR. Choose the constant procedure, in which nothing is varied',
    ];
  if (trialCount(protocol) > MOST_SESSION_TRIALS)
    yield [
      ['repeats'],
      `a session would have ${trialCount(protocol)} trials, but the limit is ${MOST_SESSION_TRIALS}. Use fewer conditions, repeats or trials`,
    ];
}

function* exclusionFaults(protocol: Protocol): Generator<Fault> {
  const { failedHeadphoneCheck, scoreBelowPercent, scoreIn } = protocol.exclude;
  const names = protocol.conditions.map(({ name }) => name);
  const floor = ['exclude', 'scoreBelowPercent'];
  if (failedHeadphoneCheck && !protocol.headphoneCheck)
    yield [
      ['exclude', 'failedHeadphoneCheck'],
      'this study has no headphone check. Add the check, or remove the rule',
    ];
  if (scoreIn !== undefined && !names.includes(scoreIn))
    yield [['exclude', 'scoreIn'], `name one of the conditions, which are ${someOf(names)}`];
  if (scoreBelowPercent === undefined) {
    if (scoreIn !== undefined) yield [floor, `give the minimum score for ${scoreIn}`];
    return;
  }
  if (taskOf(protocol).comparesConditions)
    yield [floor, 'this task has no correct responses. Remove the minimum score'];
  const judged = [...names.keys()].filter((at) => names[at] === (scoreIn ?? names[at]));
  if (judged.some((at) => procedureOf(protocol, at).kind === 'adaptive'))
    yield [
      floor,
      'a staircase keeps every listener near the same score. Name a non-adaptive condition, or remove the minimum score',
    ];
}

/** The first fault. A task is asked only about a protocol that is sound otherwise. */
export function faultOf(protocol: Protocol): Fault | undefined {
  const faults = [
    ...conditionFaults(protocol),
    ...audioFaults(protocol),
    ...factorFaults(protocol),
    ...procedureFaults(protocol),
    ...exclusionFaults(protocol),
  ];
  return faults.at(0) ?? taskOf(protocol).faultOf?.(protocol);
}
