import { chosenFor, fitted, withoutSettings, type Edit } from './settings/edit.ts';
import { hasTwoEars, mergeSettings, resolveEars, type ChosenSettings } from './settings/resolve.ts';

export interface Preset {
  readonly label: string;
  readonly sentence: string;
  readonly settings: ChosenSettings;
}

/** Goes wherever the presets do. */
export const PRESET_CAVEAT =
  'A simulation shows what information an implant passes on. It is not what an implant user hears.';

/** Starting points that each show one thing about implants. */
export const PRESETS: Readonly<Record<string, Preset>> = {
  '4-channels': {
    label: '4 channels',
    sentence:
      'Four broad bands preserve the rhythm of speech, but only the rough shape of its spectrum.',
    settings: { strategy: 'cis', channels: 4 },
  },
  '8-channels': {
    label: '8 channels',
    sentence: 'With eight bands, a few channels cover each of the first two vowel formants.',
    settings: { strategy: 'cis', channels: 8 },
  },
  '22-channels': {
    label: '22 channels',
    sentence: 'A full array, with the eight strongest of its 22 bands stimulated at each moment.',
    settings: { strategy: 'ace' },
  },
  'shallow-insertion': {
    label: 'Shallow insertion',
    sentence:
      'The array is inserted 4 mm less deeply, so every band stimulates a place for a higher pitch.',
    settings: { strategy: 'ace', shiftMm: 4 },
  },
  'wide-spread': {
    label: 'Wide current spread',
    sentence:
      'Each electrode also excites the nerves near its neighbours, which blurs the spectrum.',
    settings: { strategy: 'ace', spreadDbPerMm: 1 },
  },
  'dead-region': {
    label: 'Dead electrodes',
    sentence:
      'Six electrodes in the middle are off, which leaves a spectral gap from about 1 to 2 kHz.',
    settings: { strategy: 'ace', deadElectrodes: [11, 12, 13, 14, 15, 16] },
  },
  'dorman-1997-bands': {
    label: 'Bands of Dorman 1997',
    sentence:
      'The filter bank with the eight bands of Dorman, Loizou and Rainey (1997). Its filters and envelopes are Basilar’s own.',
    settings: {
      strategy: 'filter-bank',
      bandSpacing: 'log',
      bandRangeHz: [300, 5500],
      carrierCentre: 'arithmetic',
    },
  },
  bilateral: {
    label: 'Two implants',
    sentence: 'Each ear has its own implant, with independent carriers.',
    settings: { strategy: 'ace', left: {}, right: { seed: 2 } },
  },
  'single-sided': {
    label: 'Single-sided deafness',
    sentence: 'The left ear has an implant and the right hears normally, so you can compare them.',
    settings: { strategy: 'ace', left: {}, right: { hearing: 'unprocessed' } },
  },
  bimodal: {
    label: 'Bimodal hearing',
    sentence:
      'The left ear has an implant. The right ear hears the sound below 500 Hz, which carries the pitch of the voice.',
    settings: { strategy: 'ace', left: {}, right: { hearing: 'residual' } },
  },
};

/** The settings that some preset decides, beside the choice of ears. A preset leaves all others alone. */
const DECIDED = [
  'hearing',
  'maxima',
  'bandEdgesHz',
  ...Object.values(PRESETS).flatMap(({ settings }) => Object.keys(chosenFor(settings))),
];

/** `own`, with the preset in place of what presets decide. Without a preset, those go to their defaults. */
export function withPreset(own: ChosenSettings, preset?: Preset): Edit {
  const [rest, wanted] = [withoutSettings(own, DECIDED), preset?.settings ?? {}];
  if (hasTwoEars(wanted)) return fitted(mergeSettings(rest, wanted), DECIDED);
  const { settings, notice } = fitted({ ...chosenFor(rest, 'left'), ...wanted }, DECIDED);
  const hadRight = Object.keys(rest.right ?? {}).length > 0;
  const oneEar = hadRight ? 'There is now one ear, with the left ear’s settings.' : undefined;
  return { settings, notice: [oneEar, notice].filter(Boolean).join(' ') || undefined };
}

/** The preset that these settings hold, whatever else they have on top. */
export function presetIn(settings: ChosenSettings): Preset | undefined {
  const decidedIn = (each: ChosenSettings): string => {
    const ears = resolveEars(each);
    const seeds = ears.filter(({ hearing }) => hearing === 'implant').map(({ seed }) => seed);
    return JSON.stringify([ears, new Set(seeds).size], DECIDED);
  };
  return Object.values(PRESETS).find(
    (preset) => decidedIn(preset.settings) === decidedIn(settings),
  );
}
