import { expect, test } from 'vitest';
import { sceneFile } from '../../src/formats/scene-file.ts';
import { withParts } from '../../src/scene/layout-parts.ts';
import {
  DEFAULT_LAYOUT,
  layoutFromText,
  layoutText,
  maskerGainsOf,
  parseLayout,
} from '../../src/scene/layout.ts';

const BUSY = parseLayout({
  room: { sizeM: [5, 6, 3], rt60Seconds: 0.5 },
  talker: { azimuthDeg: -30 },
  maskers: [
    {},
    { sound: 'talker-2', place: { azimuthDeg: 90, distanceM: 2 }, levelDb: -6 },
    { place: 'diffuse' },
  ],
});

test.each([DEFAULT_LAYOUT, BUSY, parseLayout({ maskers: [] })])(
  'a layout survives its file and its text',
  (layout) => {
    expect(sceneFile.read(sceneFile.write(layout), 'a.json')).toEqual(layout);
    expect(layoutFromText(layoutText(layout))).toEqual(layout);
  },
);

test('a distance alone does not turn a diffuse masker into a source ahead', () => {
  expect(() => withParts(BUSY, { noise3Distance: '2' })).toThrow('Masker 3 is diffuse');
  const { maskers } = withParts(BUSY, { noise3Distance: '2', noise3Azimuth: '30' });
  expect(maskers[2].place).toEqual({ azimuthDeg: 30, distanceM: 2 });
});

test('maskers share the noise’s power by their levels', () => {
  const [first, second] = maskerGainsOf(parseLayout({ maskers: [{ levelDb: 10 }, {}] }));
  expect(first ** 2).toBeCloseTo(10 / 11, 6);
  expect(second ** 2).toBeCloseTo(1 / 11, 6);
});

test.each([
  [{ room: 'classroom', maskers: [{}, { place: { distanceM: 9 } }] }, /Masker 2.*outside the room/],
  [{ talker: { azimuth: 30 } }, /no field “azimuth”. Use azimuthDeg/],
  [{ talker: { azimuthDeg: '30' } }, /azimuthDeg as a number/],
  [{ maskers: Array(9).fill({}) }, /list of 0 to 8/],
  [{ maskers: [{ place: 'left' }] }, /not a position/],
  [{ maskers: [{ sound: 'mine.wav' }] }, /no masker called “mine.wav”/],
  [{ room: 'attic' }, /no room called/],
])('%j is refused', (fields, message) => {
  expect(() => sceneFile.read(JSON.stringify(fields), 'a.json')).toThrow(message);
});
