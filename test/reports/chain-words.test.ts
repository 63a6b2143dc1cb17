import { describe, expect, it } from 'vitest';
import { SETTING_NAMES, SETTINGS } from '../../src/chain/settings/table.ts';
import { describeChain } from '../../src/reports/chain-words.ts';
import { LAMBDA_NAMES } from '../../src/strategies/sparse-nmf/lambda-names.ts';
import { BUILT_IN } from '../../src/strategies/table.ts';

const words = (settings, lambdaFrom = 'estimate', rateHz?) =>
  describeChain(settings, { lambdaFrom, rateHz });

const EVERYTHING = {
  strategy: 'dictionary-nmf',
  sparse: true,
  lambda: 'auto',
  electricRange: true,
  deadElectrodes: [5],
  spreadDbPerMm: 2.8,
};

// prettier-ignore
const CHANGES = {
  strategy: 'snr-gain', lambda: 0.2, schedule: '0:0.3', sparse: false, nmfMode: 'sliding', rank: 3,
  blockFrames: 12, nmfScale: 0.1, tracker: false, speechDictionary: 'mine', noiseDictionary: 'car',
  channels: 20, maxima: 4, rate: 900, preEmphasis: false, envelope: 'vector-sum', levelDbSpl: 55,
  agc: true, loudnessQ: 30, thresholdLevels: 90, comfortLevels: 190, deadElectrodes: [6],
  deadBands: 'share', carrier: 'sine', spreadDbPerMm: 1, electrodeSpacingMm: 2, shiftMm: 1,
  envelopeCutoffHz: 50, electricRange: false, deEmphasis: false, hearing: 'residual',
  analysis: 'filter-bank', bandSpacing: 'erb', bandRangeHz: [100, 6000], filterOrder: 4, envelopeOrder: 3,
  bandEdgesHz: Array.from({ length: 23 }, (_, edge) => 100 + 300 * edge), carrierEdgesHz: [500, 5000],
  carrierOrder: 2, carrierLimitHz: 5000, postFilter: true, matchLevels: false,
};

/** A strategy's setting that is not in CHANGES is tried under that strategy, at another of its values. */
function changeOf(name) {
  if (name in CHANGES) return { before: EVERYTHING, value: CHANGES[name] };
  const owner = BUILT_IN.find(({ settings = {} }) => name in settings);
  expect(owner, `${name} needs a value in CHANGES`).toBeDefined();
  const { form, default: usual } = SETTINGS[name];
  const files = form.fileEndings?.map((ending) => `mine${ending}`) ?? [];
  const values = [...(form.choices ?? [form.min ?? true, form.max ?? false]), ...files];
  return { before: { strategy: owner.name }, value: values.find((value) => value !== usual) };
}

describe('a chain in words', () => {
  it('describes plain ACE, and nothing that has no effect on it', () => {
    const text =
      'The strategy was ACE. The input was pre-emphasised by 6 dB per octave above 500 Hz. The signal was divided into 4 frequency bands, with edges at 188, 1063, 2063, 4063 and 7938 Hz. ' +
      'The analysis used a 128-point FFT with a Hann window, at a sample rate of 16 kHz. ' +
      'The envelope of each band was the square root of the summed power of its FFT bins. The frame rate was 888.9 frames per second. In each frame, the 2 largest of the 4 channels were selected. ' +
      'The vocoder used noise-band carriers. The pre-emphasis was reversed in the output. The modulation bandwidth';
    const ace = { strategy: 'ace', channels: 4, maxima: 2, rate: 900 };
    expect(words(ace).slice(0, text.length)).toBe(text);
    const idle = { lambda: 0.3, tracker: false, levelDbSpl: 50, loudnessQ: 40, phaseWidthUs: 50 };
    expect(words({ ...ace, ...idle, electrodeSpacingMm: 3, deadBands: 'share' })).toBe(words(ace));
  });

  it('changes with every setting that shapes the sound', () => {
    const silent = ['phaseWidthUs', 'phaseGapUs', 'seed', 'residualCutoffHz', 'carrierCentre'];
    const links = ['linkAgc', 'linkMaxima'];
    const pair = { agc: true, left: {} };
    for (const name of links) expect(words({ ...pair, [name]: true })).not.toBe(words(pair));
    for (const name of SETTING_NAMES.filter((each) => ![...silent, ...links].includes(each))) {
      const { before, value } = changeOf(name);
      const text = words({ ...before, [name]: value });
      expect(text, name).not.toBe(words(before));
      expect(text, name).not.toMatch(/[a-z][A-Z]\w{3}|undefined|false| {2}|\.[.,]| [,.]|\. [a-z]/);
      expect(text, name).toMatch(/\.$/);
    }
    expect(words({ carrier: 'sine', carrierCentre: 'greenwood' })).toContain('Greenwood centres');
  });

  it('counts the channels that are heard, and gives the spacing in use', () => {
    // 3 mm multiplies frequencies by about 1.51, so centres above 5.2 kHz leave: electrodes 1 to 3.
    const text = words({ shiftMm: 3, deadElectrodes: [2, 10] }, 'estimate', 16_000);
    expect(text).toContain('3 carriers were above');
    expect(text).toContain('18 of the 22 channels were present');
    expect(words({ shiftMm: 3 })).not.toContain('omitted');
    expect(words({ channels: 8, spreadDbPerMm: 2.8 })).toContain('2.25 mm apart');
  });

  it('describes the filter bank', () => {
    expect(words({ strategy: 'filter-bank', channels: 2, shiftMm: -1 })).toMatch(
      new RegExp(
        '^The strategy was a channel vocoder. The input was not pre-emphasised. The signal was divided into 2 frequency bands, equally spaced on Greenwood’s map, with edges at 150, 1308 and 7000 Hz. The analysis used causal Butterworth band-pass filters of order 6 .*' +
          'half-wave rectification, and was low-pass filtered at 160 Hz by a causal Butterworth filter of order 2. The frame rate was 1600 frames per second.*' +
          'After modulation.*1 mm towards the apex.*was 15\\d Hz',
      ),
    );
  });

  it('gives the modulation bandwidth that the FFT has, whatever its cut-off says', () => {
    const text = words({ analysis: 'fft', envelopeCutoffHz: 500, rate: 2000 });
    expect(text).toMatch(/low-pass filtered at 500 Hz.* was 1[01]\d Hz in the widest band/);
  });

  it('names the two sources of a scheduled λ apart', () => {
    expect(words({ lambda: 'auto' })).toContain(LAMBDA_NAMES.estimate);
    expect(words({ lambda: 'auto' }, 'true-snr')).toContain(LAMBDA_NAMES['true-snr']);
    expect(words({ lambda: 'auto' }, 'true-snr')).not.toContain('estimate');
  });

  it('describes each of two ears', () => {
    expect(words({ right: { hearing: 'residual', residualCutoffHz: 750 } })).toMatch(
      /^Left ear: The strategy .* Right ear: Residual hearing .* 750 Hz\.$/,
    );
    expect(words({ right: { seed: 2 } })).toMatch(
      /^The processing was the same in both ears\..*independently\.$/,
    );
  });
});
