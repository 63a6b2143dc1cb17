// Ready-made studies.
import type { Random } from '../base/random.ts';
import { baselineOf } from '../chain/condition.ts';
import type { ChosenSettings } from '../chain/settings/resolve.ts';
import { LAMBDA_NAMES } from '../strategies/sparse-nmf/lambda-names.ts';
import { conditionNameOf, soundKeyOf, type Conditions } from './conditions.ts';
import { MOST_NAME_LENGTH } from './fields.ts';
import { PROCEDURES } from './procedures/procedure.ts';
import { parseProtocol, type Protocol } from './protocol.ts';
import { TASKS } from './tasks/table.ts';
import type { ReadyStudy } from './tasks/task.ts';

const QUICK_PARTICIPANTS = { first: 1000, doubleSteps: 10 };

/** Plain ACE and the given settings, or sparse NMF where those sound like plain ACE. */
function againstAce(settings: ChosenSettings): Conditions {
  const ace = baselineOf(settings);
  const baseline = conditionNameOf(ace);
  const other = [settings, { ...settings, strategy: 'sparse-nmf', sparse: true } as const].find(
    (each) => soundKeyOf(each) !== soundKeyOf(ace),
  );
  // Without an implant in either ear there is no strategy to compare.
  if (!other) return againstAce({});
  const conditions = [ace, other].map((each) => ({ name: conditionNameOf(each), settings: each }));
  return { conditions, baseline };
}

export function quickTest(settings: ChosenSettings, language: string): Protocol {
  const pair = againstAce(settings);
  return parseProtocol({
    name: `Quick test: ${pair.conditions[1].name}`.slice(0, MOST_NAME_LENGTH),
    ...pair,
    task: { kind: 'digits', language },
    procedure: PROCEDURES.digits,
    headphoneCheck: false,
    practiceTrials: 2,
  });
}

/**
 * The participant number chooses the digits and the order. It is drawn, so that neither is the same for
 * every design and every browser. Its steps are odd, so that the two orders take turns.
 */
export function quickParticipant(taken: readonly number[], random: Random): number {
  if (taken.length === 0) return 1 + random.integer(QUICK_PARTICIPANTS.first);
  return Math.max(...taken) + 1 + 2 * random.integer(QUICK_PARTICIPANTS.doubleSteps);
}

/** What the protocol form starts from. */
export function newStudy(settings: ChosenSettings): Protocol {
  return parseProtocol({ name: 'My study', ...againstAce(settings), procedure: PROCEDURES.digits });
}

/** The four conditions of the sparse-NMF paper's Table 2, and the ACE baseline that it lacked. */
export function paperStudy(): Protocol {
  return parseProtocol({
    name: 'Sparse NMF, after Hu et al.',
    conditions: [
      { name: 'ACE', settings: { strategy: 'ace' } },
      ...[0.08, 0.13, 0.18].map((lambda) => ({
        name: `λ ${lambda}`,
        settings: { strategy: 'sparse-nmf', lambda },
      })),
      { name: LAMBDA_NAMES['true-snr'], settings: { strategy: 'sparse-nmf', lambda: 'auto' } },
    ],
    procedure: PROCEDURES.paper,
  });
}

/**
 * Spatial release from masking: the talker is ahead, and the masker is ahead or to one side. A
 * condition's gain over the baseline is its release. The two ears' carriers are independent.
 */
export function spatialReleaseStudy(): Protocol {
  const azimuthsDeg = { 'Noise ahead': 0, 'Noise left': -90, 'Noise right': 90 };
  return parseProtocol({
    name: 'Spatial release from masking',
    conditions: Object.entries(azimuthsDeg).map(([name, azimuthDeg]) => ({
      name,
      settings: { strategy: 'ace', left: {}, right: { seed: 2 } },
      scene: { maskers: [{ place: { azimuthDeg } }] },
    })),
    masker: { source: 'bundled', name: 'noise-speech-shaped' },
    procedure: PROCEDURES.digits,
  });
}

const SPEECH_STUDIES: Readonly<Record<string, ReadyStudy>> = {
  'channels-and-carrier': {
    about:
      'Two crossed factors in quiet: digits through 2, 4 and 8 channels, with noise or sine carriers.',
    protocol: {
      name: 'Channels and carrier',
      common: { settings: { strategy: 'filter-bank' } },
      factors: [
        { setting: 'channels', values: [2, 4, 8] },
        { setting: 'carrier', values: ['noise', 'sine'] },
      ],
      procedure: { kind: 'constant', trials: 20 },
    },
  },
  paper: {
    about: 'The four values of λ from Hu et al. (2012), in babble, with ACE added as a baseline.',
    note: 'Hu et al. used BKB sentences, which Basilar may not distribute. Add yours under Task. With digits instead, a good listener can reach the lowest SNR of −1 dB, and the track is then flagged. Lower that SNR under Limits.',
    protocol: paperStudy(),
  },
  'spatial-release': {
    about:
      'The benefit of head shadow with two implants, with the noise ahead, to the left or to the right.',
    protocol: spatialReleaseStudy(),
  },
};

/** Every task's ready protocols and those above, by their names in the command. */
export const READY_STUDIES: ReadonlyMap<string, ReadyStudy> = new Map(
  [...Object.values(TASKS).map(({ ready }) => ready), SPEECH_STUDIES].flatMap(Object.entries),
);
