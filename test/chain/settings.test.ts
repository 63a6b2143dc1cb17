import fc from 'fast-check';
import { expect, test } from 'vitest';
import { settingsFromQuery, settingsToQuery } from '../../src/browser/shell/settings-query.ts';
import { editSetting } from '../../src/chain/settings/edit.ts';
import { SETTING_NAMES } from '../../src/chain/settings/table.ts';
import {
  InputError,
  lambdaAt,
  PAPER_SCHEDULE,
  parseSettings,
  resolveEars,
  resolveSettings,
  SETTINGS,
  type SettingName,
} from '../../src/index.ts';

function valuesOf(name: SettingName): fc.Arbitrary<unknown> {
  const { form } = SETTINGS[name];
  switch (form.kind) {
    case 'number':
      return form.whole
        ? fc.integer(form)
        : fc.oneof(fc.double({ ...form, noNaN: true }), fc.constant(form.word ?? form.max));
    case 'numbers':
      return fc.array(fc.integer(form));
    case 'choice':
      return fc.constantFrom(...form.choices);
    case 'switch':
      return fc.boolean();
    case 'schedule':
      return fc.constantFrom(PAPER_SCHEDULE, [{ snrDb: -2.5, lambda: 0.2 }]);
    case 'name':
      return fc.constantFrom('Café & Küche=1', 'auto');
  }
}
const earSettings = fc.record(
  Object.fromEntries(SETTING_NAMES.map((name) => [name, valuesOf(name)])),
  { requiredKeys: [] },
);

test('a strategy is a set of defaults, which shrink to fit', () => {
  expect(resolveSettings()).toMatchObject({
    strategy: 'sparse-nmf',
    sparse: true,
    lambda: 0.13,
    nmfMode: 'block',
    channels: 22,
    maxima: 8,
    rate: 500,
    rank: 5,
    blockFrames: 10,
  });
  expect(resolveSettings({ strategy: 'speak' })).toMatchObject({
    sparse: false,
    channels: 20,
    maxima: 6,
    rate: 250,
  });
  expect(resolveSettings({ strategy: 'cis', channels: 12 }).maxima).toBe(12);
  expect(resolveSettings({ channels: 4 })).toMatchObject({ maxima: 4, rank: 4 });
  expect(resolveEars({ channels: 8, right: { channels: 4 } }).map((ear) => ear.channels)).toEqual([
    8, 4,
  ]);
});

test.each([
  [{ lambda: 0.6 }, 'lambda: 0.6 is not allowed. Use a number from 0 to 0.5, or auto'],
  [{ lambda: '0,13' }, 'lambda: "0,13" is not allowed'],
  [{ lambda: '' }, 'lambda: "" is not allowed'],
  [{ lambda: NaN }, 'lambda: NaN is not allowed'],
  [{ channels: 2.5 }, 'channels: 2.5 is not allowed. Use a whole number'],
  [{ lamda: 0.1 }, 'lamda: there is no such setting'],
  [{ channels: 4, maxima: 8 }, 'maxima: 8 is more than the 4 channels'],
  [{ strategy: 'cis', maxima: 8 }, 'maxima: cis stimulates all 22'],
  [{ channels: 4, rank: 5 }, 'rank: 5 is too high for'],
  [{ rate: 500, envelopeCutoffHz: 400 }, 'envelopeCutoffHz: 400 Hz is not below half'],
  [{ thresholdLevels: [1, 2] }, 'thresholdLevels: 2 values do not fit 22'],
  [{ thresholdLevels: 200 }, 'comfortLevels: 200 on electrode 22 is not above'],
  [{ channels: 8, deadElectrodes: [3] }, 'deadElectrodes: 8 channels use electrodes 22 to 15'],
  [{ deadElectrodes: '1-22' }, 'every electrode is dead'],
  [{ schedule: '0:0.1,0:0.2' }, 'schedule: "0:0.1,0:0.2" is not allowed'],
  [{ left: 'implant' }, 'The left ear’s settings must be an object'],
])('%j is refused by name', (settings, message) => {
  expect(() => resolveEars(settings as never)).toThrow(message);
});

test('values may be written as people type them', () => {
  expect(
    parseSettings({
      'nmf-mode': ' Sliding',
      pre_emphasis: 'OFF',
      lambda: '.2',
      deadElectrodes: '5, 9-11',
      schedule: '10:0.1 -5:0.2',
    }),
  ).toEqual({
    nmfMode: 'sliding',
    preEmphasis: false,
    lambda: 0.2,
    deadElectrodes: [5, 9, 10, 11],
    schedule: [
      { snrDb: -5, lambda: 0.2 },
      { snrDb: 10, lambda: 0.1 },
    ],
  });
});

test('any JSON at all is accepted or gets an InputError', () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...SETTING_NAMES, 'left', '__proto__'),
      fc.jsonValue(),
      (name, value) => {
        try {
          expect(resolveEars({ [name]: value }).length).toBeGreaterThan(0);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      },
    ),
    { numRuns: 1000 },
  );
});

test('settings survive a URL', () => {
  fc.assert(
    fc.property(
      earSettings,
      fc.option(fc.record({ left: earSettings, right: earSettings })),
      (shared, ears) => {
        const settings = parseSettings({ ...shared, ...ears });
        expect(settingsFromQuery(settingsToQuery(settings))).toEqual(settings);
      },
    ),
  );
});

test('a link of version 1 opens, and a newer one says so', () => {
  expect(settingsFromQuery('?v=1&lambda=0.2&ears=2&right.hearing=residual')).toEqual({
    lambda: 0.2,
    left: {},
    right: { hearing: 'residual' },
  });
  expect(() => settingsFromQuery('v=3')).toThrow('version 3');
});

test('in a form, an earlier choice gives way to a conflicting later one, with a notice', () => {
  expect(editSetting({ maxima: 12, seed: 3 }, 'channels', '8')).toEqual({
    settings: { seed: 3, channels: 8 },
    notice: expect.stringContaining('Maxima'),
  });
  expect(editSetting({ left: { seed: 3 }, right: {} }, 'seed', 4).settings).toEqual({
    seed: 4,
    left: {},
    right: {},
  });
  expect(() => editSetting({ channels: 8 }, 'maxima', 12)).toThrow('maxima');
});

test('the paper’s schedule has its three steps, and falls to 0 in quiet', () => {
  expect(
    [-20, -1, 2, 3, 6, 7, 10, 17.5, 40].map((snrDb) => lambdaAt(PAPER_SCHEDULE, snrDb)),
  ).toEqual([0.18, 0.18, 0.18, 0.13, 0.13, 0.08, 0.08, 0.04, 0]);
});

test('a choice that gives way does so only in the ear that it no longer fits', () => {
  const before = { deadElectrodes: [11, 12], left: {}, right: {} };
  const { settings, notice } = editSetting(before, 'channels', 8, 'right');
  expect(resolveEars(settings).map((ear) => ear.deadElectrodes)).toEqual([[11, 12], []]);
  expect(notice).toMatch(/^Dead electrodes in the right ear/);
});

test('an edit of one ear never changes the other', () => {
  const edit = fc.tuple(
    fc.constantFrom('channels', 'maxima', 'rank', 'deadElectrodes', 'blockFrames'),
    fc.integer({ min: 2, max: 22 }),
    fc.constantFrom(undefined, 'left', 'right'),
  );
  fc.assert(
    fc.property(fc.array(edit), (edits) => {
      let settings = { left: {}, right: {} };
      for (const [name, value, side] of edits) {
        const before = resolveEars(settings);
        try {
          ({ settings } = editSetting(settings, name, value, side));
        } catch (error) {
          expect(error.setting).toBe(name);
        }
        const other = side === 'left' ? 1 : 0;
        if (side) expect(resolveEars(settings)[other]).toEqual(before[other]);
      }
    }),
  );
});
