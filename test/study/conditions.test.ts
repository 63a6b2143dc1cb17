import { expect, it } from 'vitest';
import {
  aceFor,
  withConditionAdded,
  withConditionChanged,
  withConditionRemoved,
  type Conditions,
} from '../../src/study/conditions.ts';
import { newStudy } from '../../src/study/presets.ts';
import { protocolWith } from './support.ts';

const shown = ({ conditions, baseline }: Conditions) =>
  conditions.map(({ name }) => (name === baseline ? `*${name}` : name));

it('keeps names apart and true to their settings, unless the user chose them, and keeps a baseline', () => {
  const two = withConditionAdded(
    { conditions: [{ name: 'ACE', settings: { strategy: 'ace' } }], baseline: 'ACE' },
    { strategy: 'ace' },
  );
  expect(shown(two)).toEqual(['*ACE', 'ACE 2']);
  expect(
    shown(withConditionChanged(two, 1, { settings: { strategy: 'ace', channels: 8 } })),
  ).toEqual(['*ACE', 'ACE, 8 ch']);
  expect(shown(withConditionChanged(two, 1, { name: 'ACE' }))).toEqual(['*ACE', 'ACE 2']);
  const named = withConditionChanged(two, 0, { name: 'Control' });
  expect(shown(withConditionChanged(named, 0, { settings: { strategy: 'cis' } }))).toEqual([
    '*Control',
    'ACE 2',
  ]);
  expect(shown(withConditionRemoved(named, 0))).toEqual(['*ACE 2']);
});

it('names a condition after its processed audio, and not as unprocessed', () => {
  const changes = { audio: { folder: 'wiener' }, settings: { hearing: 'unprocessed' } } as const;
  const study = withConditionChanged(newStudy({}), 0, changes);
  expect(shown(study)[0]).toBe('*wiener');
  const vocoded = withConditionChanged(study, 0, { settings: { strategy: 'ace' } });
  expect(shown(vocoded)[0]).toBe('*wiener, ACE');
});

it('adds an ACE that has the carrier and ears of the conditions that it is compared with', () => {
  const study = newStudy({ strategy: 'sparse-nmf', lambda: 0.2, carrier: 'sine' });
  const ace = { strategy: 'ace', carrier: 'sine' };
  expect(aceFor(study)).toEqual(ace);
  const unprocessed = withConditionAdded(study, { hearing: 'unprocessed' });
  expect(aceFor({ ...unprocessed, baseline: 'Unprocessed' })).toEqual(ace);
});

it('takes the first plain ACE as the baseline, beside an ear without an implant too', () => {
  const baselineAmong = (all: Record<string, object>) =>
    protocolWith({
      conditions: Object.entries(all).map(([name, settings]) => ({ name, settings })),
    }).baseline;
  const right = { hearing: 'residual' };
  expect(
    baselineAmong({ nmf: { strategy: 'sparse-nmf', right }, ace: { strategy: 'ace', right } }),
  ).toBe('ace');
  expect(
    baselineAmong({
      clean: { hearing: 'unprocessed' },
      cis: { strategy: 'cis' },
      ace: { strategy: 'ace' },
    }),
  ).toBe('ace');
  expect(baselineAmong({ cis: { strategy: 'cis' }, nmf: { strategy: 'ace', sparse: true } })).toBe(
    'cis',
  );
});
