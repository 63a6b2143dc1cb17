import FFT from 'fft.js';
import { describe, expect, test } from 'vitest';
import { convolve } from '../../src/dsp/convolution.ts';
import { steadyNoise } from '../../src/dsp/noises.ts';
import { encodeWav } from '../../src/formats/audio/encode-wav.ts';
import { openOwnFile } from '../../src/formats/own-file.ts';
import { responseOf, type Space } from '../../src/scene/space/response.ts';
import { NAMED_ROOMS, type Room } from '../../src/scene/space/room.ts';
import { largestGap, levelDb, whiteNoise } from '../support/signals.ts';
import { sofaBytes } from '../support/sofa.ts';

const FREE: Space = { room: 'anechoic' };
const at = (azimuthDeg: number, distanceM = 1.4) => ({ azimuthDeg, distanceM });
const sized = (rt60Seconds: number, sizeM = [7, 9, 3]) => ({ sizeM, rt60Seconds }) as never as Room;
const octave = (hz: number) => [hz / Math.SQRT2, hz * Math.SQRT2];
const energyDb = (samples: Float32Array) => levelDb(samples) + 10 * Math.log10(samples.length);

function spectrumOf(samples: Float32Array, size: number) {
  const [fft, padded] = [new FFT(size), new Float64Array(size)];
  padded.set(samples);
  const spectrum = new Float64Array(2 * size);
  fft.transform(spectrum, fft.toComplexArray(padded, undefined));
  return spectrum;
}

/** The right ear's level over the left's, its lead, and their correlation, within a band. */
function interaural(ears: readonly Float32Array[], rateHz: number, [lowHz, highHz]: number[]) {
  const size = 2 ** Math.ceil(Math.log2(Math.max(rateHz / 4, ears[0].length)));
  const [l, r] = ears.map((ear) => spectrumOf(ear, size));
  const bins = Array.from({ length: size / 2 }, (_, bin) => ({
    hz: (bin * rateHz) / size,
    left: l[2 * bin] ** 2 + l[2 * bin + 1] ** 2,
    right: r[2 * bin] ** 2 + r[2 * bin + 1] ** 2,
    re: l[2 * bin] * r[2 * bin] + l[2 * bin + 1] * r[2 * bin + 1],
    im: l[2 * bin + 1] * r[2 * bin] - l[2 * bin] * r[2 * bin + 1],
  })).filter(({ hz }) => hz >= lowHz && hz <= highHz);
  const sum = (of: (bin: (typeof bins)[number]) => number) => bins.reduce((s, b) => s + of(b), 0);
  const [left, right] = [sum((bin) => bin.left), sum((bin) => bin.right)];
  const crossedAt = (us: number) =>
    sum(
      ({ hz, re, im }) =>
        re * Math.cos(2e-6 * Math.PI * hz * us) - im * Math.sin(2e-6 * Math.PI * hz * us),
    );
  return {
    levelDb: 10 * Math.log10(right / left),
    correlation: crossedAt(0) / Math.sqrt(left * right),
    get leadUs() {
      const crossed = Array.from({ length: 1001 }, (_, step) => crossedAt(2 * step - 1000));
      return 2 * crossed.indexOf(Math.max(...crossed)) - 1000;
    },
  };
}

/** T30: a line through Schroeder's integral from −5 to −35 dB. */
function rt60Of(samples: ArrayLike<number>, rateHz: number) {
  const left = new Float64Array(samples.length + 1);
  for (let n = samples.length - 1; n >= 0; n--) left[n] = left[n + 1] + samples[n] ** 2;
  const curve = left
    .map((energy) => 10 * Math.log10(energy / left[0]))
    .filter((db) => db < -5 && db > -35);
  const count = curve.length;
  const slope =
    curve.reduce((sum, db, n) => sum + db * (n - (count - 1) / 2), 0) / ((count ** 3 - count) / 12);
  return -60 / slope / rateHz;
}

/** Through a Hann-windowed tone, which is about an octave wide. */
function inOctave(samples: Float32Array, hz: number, rateHz: number) {
  const length = Math.round((3 * rateHz) / hz);
  const filter = new Float32Array(length).map(
    (_, n) => Math.sin((Math.PI * n) / length) ** 2 * Math.sin((2 * Math.PI * hz * n) / rateHz),
  );
  return convolve(samples, [filter])[0];
}

describe('KEMAR', () => {
  // From MIT_KEMAR_normal_pinna.sofa, by NumPy: the octaves from 250 Hz to 8 kHz, and the delay from 0.2 to 1.5 kHz.
  test.each([
    [45, [2.8, 4.8, 8.9, 8.8, 12.2, 18.5], 439],
    [90, [3.5, 5.5, 5.9, 8, 9.2, 19.1], 698],
    [-120, [-3.1, -6.1, -9.9, -13, -9.2, -19.5], -590],
    [10, [0.7, 1.4, 1.9, 2.9, 3.2, 5.3], 94],
    [-180, [0, 0, 0, 0, 0, 0], 0],
  ])('at %d° it has the file’s level differences and delay', async (azimuth, levels, leadUs) => {
    for (const rateHz of [16_000, 44_100, 48_000]) {
      const { whole } = await responseOf(FREE, at(azimuth), rateHz);
      for (const [step, wanted] of levels.slice(0, rateHz > 16_000 ? 6 : 5).entries()) {
        const { levelDb: found } = interaural(whole, rateHz, octave(250 * 2 ** step));
        expect(Math.abs(found - wanted)).toBeLessThan(0.2);
      }
      expect(Math.abs(interaural(whole, rateHz, [200, 1500]).leadUs - leadUs)).toBeLessThan(4);
    }
  });

  test.each([2.5, 42.5, -97.5, 177.5])('%d° lies midway between its neighbours', async (deg) => {
    const three = await Promise.all(
      [-2.5, 0, 2.5].map((off) => responseOf(FREE, at(deg + off), 44_100)),
    );
    const offMiddle = (of: (ears: readonly Float32Array[]) => number) => {
      const [before, middle, after] = three.map(({ whole }) => of(whole));
      return Math.abs(middle - (before + after) / 2);
    };
    expect(offMiddle((ears) => interaural(ears, 44_100, [200, 1500]).leadUs)).toBeLessThan(6);
    for (const ear of [0, 1]) expect(offMiddle((ears) => energyDb(ears[ear]))).toBeLessThan(0.3);
  });

  test.each([at(0, 1), 'diffuse'] as const)(
    'speech-shaped noise from %j keeps its level',
    async (place) => {
      const noise = steadyNoise('speech-shaped', 1);
      for (const ear of convolve(noise, (await responseOf(FREE, place, 16_000)).whole))
        expect(Math.abs(energyDb(ear) - energyDb(noise))).toBeLessThan(0.3);
    },
  );
});

describe('rooms', () => {
  test.each([
    ...[0.1, 0.2, 0.3, 0.6, 1.2, 3].map((seconds) => [sized(seconds), seconds]),
    [sized(3, [3, 3.5, 2.4]), 3],
    [sized(1, [3.5, 40, 3]), 1],
    ...Object.entries(NAMED_ROOMS)
      .slice(1)
      .map(([name, room]) => [name, room.rt60Seconds]),
  ] as [Room, number][])('%j decays in the time asked for', async (room, seconds) => {
    for (const [azimuth, rateHz] of [
      [0, 48_000],
      [45, 16_000],
      [-90, 44_100],
    ]) {
      for (const ear of (await responseOf({ room }, at(azimuth), rateHz)).whole) {
        const [low, high] = [500, 1000].map((hz) => rt60Of(inOctave(ear, hz, rateHz), rateHz));
        for (const found of [rt60Of(ear, rateHz), (low + high) / 2])
          expect(Math.abs(found / seconds - 1)).toBeLessThan(0.1);
      }
    }
  });

  test('low octaves ring for longer than high ones', async () => {
    const [ear] = (await responseOf({ room: 'hall' }, at(0, 8), 48_000)).whole;
    const [low, middle, high] = [125, 1000, 12_000].map((hz) =>
      rt60Of(inOctave(ear, hz, 48_000), 48_000),
    );
    expect(low / middle).toBeGreaterThan(1.04);
    expect(high / middle).toBeLessThan(0.85);
  });

  test('the direct sound falls 6 dB for twice the distance, and meets the reverberation where Sabine says', async () => {
    const room = { room: 'restaurant' } as const;
    const [near, far] = await Promise.all([2, 4].map((m) => responseOf(room, at(30, m), 48_000)));
    const start = (response: typeof near) =>
      energyDb(response.whole[1].subarray(0, response.delaySamples + 45));
    expect(start(near) - start(far)).toBeCloseTo(6.02, 1);

    // The direct sound of a head without shadow is as strong as its reverberation at 0.057 √(V / T).
    const { id } = await openOwnFile('ahead.sofa', await sofaBytes({ azimuths: [0] }));
    const critical = at(0, 0.057 * Math.sqrt((11 * 15 * 3.5) / 0.9));
    const { whole, direct } = await responseOf({ ...room, head: id }, critical, 8000);
    const rest = whole[0].map((sample, n) => sample - (direct[0][n] ?? 0));
    expect(Math.abs(energyDb(rest) - energyDb(direct[0]))).toBeLessThan(1);
  });

  test('a side wall’s reflection comes from that side, when its path says', async () => {
    // The listener is 1.92 m from the left wall. The floor's reflection is 1.6 m longer than the direct path.
    const room = sized(1, [4, 60, 60]);
    const { whole, delaySamples } = await responseOf({ room }, at(0, 1), 48_000);
    const arrival = delaySamples + Math.round(((Math.hypot(3.84, 1) - 1) / 343) * 48_000);
    const [before, during] = [-40, 0].map((off) =>
      whole.map((ear) => energyDb(ear.subarray(arrival + off - 15, arrival + off + 25))),
    );
    expect(during[0] - before[0]).toBeGreaterThan(10);
    expect(during[0] - during[1]).toBeGreaterThan(10);
  });

  // From the same file, by NumPy, with each measurement weighted by its share of the sphere.
  test.each(['tail', 'diffuse source'])('the %s has a diffuse field’s coherence', async (kind) => {
    const { whole } = await responseOf(
      { room: sized(3) },
      kind === 'tail' ? at(60) : 'diffuse',
      16_000,
    );
    const ears = whole.map((ear) => ear.subarray(kind === 'tail' ? 3200 : 0));
    for (const [step, wanted] of [0.88, 0.63, -0.02, -0.03, 0].entries()) {
      const found = interaural(ears, 16_000, octave(125 * 2 ** step));
      expect(Math.abs(found.correlation - wanted)).toBeLessThan(0.12);
      expect(Math.abs(found.levelDb)).toBeLessThan(1.5);
    }
  });

  test.each([
    ['classroom', at(90, 4), /outside the room, whose wall is 3.64 m away/],
    ['classroom', at(0, 0.1), /distance of 0.1 m is not allowed/],
    ['classroom', at(NaN), /azimuth of NaN/],
    [sized(0.05), at(0), /reverberation time of 0.05 s/],
    [sized(1, [7, 9, 0]), at(0), /dimension of 0 m/],
    ['cave', at(0), /no room called “cave”/],
  ] as [Room, ReturnType<typeof at>, RegExp][])(
    '%j with %j is refused',
    async (room, place, message) => {
      await expect(responseOf({ room }, place, 16_000)).rejects.toThrow(message);
    },
  );
});

describe('the user’s files', () => {
  const headOf = async (options: Parameters<typeof sofaBytes>[0]) => ({
    ...FREE,
    head: (await openOwnFile('own.sofa', await sofaBytes(options))).id,
  });
  const wavOf = async (...channels: Float32Array[]) =>
    (await openOwnFile('room.wav', encodeWav({ channels, rateHz: 48_000 }))).id;
  const measured = (...files: string[]) => ({
    room: { responses: files.map((file, step) => ({ azimuthDeg: 90 * step, file })) },
  });

  test.each([{}, { isCartesian: true }, { hasDelays: true }])(
    'a SOFA file with %j is read, with its left on the left',
    async (options) => {
      const space = await headOf(options);
      for (const [azimuth, db, us] of [
        [-90, -12, -500],
        [15, 3, 125],
      ]) {
        const { whole, delaySamples } = await responseOf(space, at(azimuth), 48_000);
        const found = interaural(whole, 48_000, [200, 1500]);
        expect(found.levelDb).toBeCloseTo(db, 1);
        expect(Math.abs(found.leadUs - us)).toBeLessThan(3);
        expect(delaySamples).toBe(60);
      }
    },
  );

  test('a SOFA file that cannot be used says why', async () => {
    await expect(headOf({ convention: 'GeneralTF' })).rejects.toThrow(
      /own.sofa has the SOFA convention GeneralTF/,
    );
    for (const bytes of [Uint8Array.of(1, 2), (await sofaBytes()).subarray(0, 3000)])
      await expect(openOwnFile('bad.sofa', bytes)).rejects.toThrow(/bad.sofa is damaged/);
    const frontal = await headOf({ azimuths: [-30, 0, 30] });
    await expect(responseOf(frontal, at(90), 16_000)).rejects.toThrow(/no measurements around 90°/);
  });

  test('measured responses keep their shape and their levels relative to each other', async () => {
    const response = new Float32Array(9600).fill(0.2, 960, 961).fill(0.1, 4800, 4801);
    const half = response.map((sample) => sample / 2);
    const space = measured(await wavOf(response), await wavOf(half, response));
    const [ahead, right] = await Promise.all(
      [0, 90].map((deg) => responseOf(space, at(deg), 48_000)),
    );
    const { whole, direct, delaySamples } = ahead;
    expect(whole[0][delaySamples]).toBeCloseTo(2 / Math.sqrt(5), 3);
    expect(whole[1][delaySamples + 3840]).toBeCloseTo(1 / Math.sqrt(5), 3);
    expect(energyDb(direct[0]) - energyDb(whole[0])).toBeCloseTo(10 * Math.log10(0.8), 3);
    expect(largestGap(right.whole[1], whole[1])).toBe(0);
    expect(energyDb(right.whole[0]) - energyDb(whole[0])).toBeCloseTo(-6.02, 2);
    await expect(responseOf(space, at(45), 48_000)).rejects.toThrow(
      /No response was measured at 45°/,
    );
  });

  test.each([
    [[new Float32Array(4800)], /room.wav is silent/],
    [[whiteNoise(4800), new Float32Array(4800)], /silent in one ear/],
    [[whiteNoise(60 * 48_000)], /too long for an impulse response: it lasts 60 s/],
    [[1, 2, 3].map(() => whiteNoise(480)), /has 3 channels/],
  ])('bad response %# says what is wrong', async (channels, message) => {
    await expect(responseOf(measured(await wavOf(...channels)), at(0), 16_000)).rejects.toThrow(
      message,
    );
  });
});
