// What can be chosen on the Explore page, and the settings and scenes that it stands for.
import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import { parseLayout, type Layout } from '../../scene/layout.ts';

export const OPTIONS = {
  sound: ['woman', 'man', 'music', 'microphone'],
  place: ['quiet', 'restaurant', 'classroom'],
  hearing: ['implant', 'normal'],
  channels: [2, 4, 8, 12, 22],
  ears: [1, 2],
  reduction: ['off', 'on'],
} as const;

export type ChoiceName = keyof typeof OPTIONS;
export type Choices = { readonly [Name in ChoiceName]: (typeof OPTIONS)[Name][number] };

export const FIRST_CHOICES: Choices = {
  sound: 'woman',
  place: 'quiet',
  hearing: 'implant',
  channels: 22,
  ears: 2,
  reduction: 'off',
};

/**
 * Chosen: the noise is plain to hear, and the talker is still the loudest voice. The nearest noise is on
 * the right, where a single implant is, so the second ear has the clearer sound.
 */
export const PLACES: Readonly<Record<Choices['place'], { layout?: Layout; snrDb: number }>> = {
  quiet: { snrDb: 0 },
  restaurant: {
    layout: parseLayout({
      room: 'restaurant',
      talker: { azimuthDeg: -20, distanceM: 1 },
      maskers: [
        { sound: 'canteen', place: 'diffuse' },
        { sound: 'babble-12', place: { azimuthDeg: 80, distanceM: 1.2 } },
      ],
    }),
    snrDb: 5,
  },
  classroom: {
    layout: parseLayout({
      room: 'classroom',
      talker: { azimuthDeg: -30, distanceM: 2 },
      maskers: [70, 100].map((azimuthDeg) => ({
        sound: 'babble-12',
        place: { azimuthDeg, distanceM: 1.4 },
      })),
    }),
    snrDb: 10,
  },
};

/** Never heard: with normal hearing, its bands measure the sound at even steps along the cochlea. */
export const MEMBRANE_SETTINGS: ChosenSettings = {
  strategy: 'filter-bank',
  channels: 32,
  bandSpacing: 'greenwood',
  bandRangeHz: [100, 7500],
  left: {},
  right: {},
};
/** Where that range lies on Greenwood's map, as shares of the 35 mm from the apex to the base. */
export const MEMBRANE_SPAN = [0.08, 0.79] as const;

/** Every channel is stimulated, so that the count on the button is the count that is heard. */
export function settingsOf({ hearing, channels, ears, reduction }: Choices): ChosenSettings {
  if (hearing === 'normal') return MEMBRANE_SETTINGS;
  return {
    strategy: reduction === 'on' ? 'neural' : 'ace',
    channels,
    maxima: channels,
    left: ears === 2 ? { seed: 2 } : { hearing: 'off' },
    right: {},
  };
}
