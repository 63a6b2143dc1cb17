// Ready-made studies.
import { baselineOf } from '../implant/condition.ts';
import type { ChosenSettings } from '../implant/settings/resolve.ts';
import { conditionNameOf, type Conditions } from './conditions.ts';
import { PROCEDURES } from './procedure.ts';
import { MOST_NAME_LENGTH, parseProtocol, type Protocol } from './protocol.ts';

/** Plain ACE and the given settings, or sparse NMF where those are plain ACE too. */
function againstAce(settings: ChosenSettings): Conditions {
  const ace = baselineOf(settings);
  const baseline = conditionNameOf(ace);
  const other = [settings, { ...settings, strategy: 'sparse-nmf', sparse: true } as const].find(
    (each) => conditionNameOf(each) !== baseline,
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
    material: { kind: 'digits', language },
    procedure: PROCEDURES.digits,
    headphoneCheck: false,
    practiceTrials: 2,
  });
}

/** What the protocol form starts from. */
export function newStudy(settings: ChosenSettings): Protocol {
  return parseProtocol({ name: 'My study', ...againstAce(settings), procedure: PROCEDURES.digits });
}

/** The four conditions of the sparse-NMF paper's Table 2, and the ACE baseline that it lacked. */
export function paperStudy(): Protocol {
  return parseProtocol({
    name: 'The paper’s study',
    conditions: [
      { name: 'ACE', settings: { strategy: 'ace' } },
      ...[0.08, 0.13, 0.18].map((lambda) => ({
        name: `λ ${lambda}`,
        settings: { strategy: 'sparse-nmf', lambda },
      })),
      { name: 'λ by SNR', settings: { strategy: 'sparse-nmf', lambda: 'auto' } },
    ],
    procedure: PROCEDURES.paper,
  });
}
