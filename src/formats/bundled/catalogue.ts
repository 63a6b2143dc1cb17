// What audio comes with Basilar, and whom it is by. assets/audio/README.md has the licences' texts.
import type { DigitLanguage } from '../../study/tasks/digit-languages.ts';

/** All of it is mono, at this rate. */
export const BUNDLED_RATE_HZ = 16_000;

// prettier-ignore
export const SENTENCES = [
  { id: 'sentence-allison-tt-weasels', text: "Weasels have eaten our phone system", talker: 'allison' },
  { id: 'sentence-allison-tt-monkeysintro', text: "They have been carried away by monkeys", talker: 'allison' },
  { id: 'sentence-allison-conf-waitforleader', text: "The conference will begin when the leader arrives.", talker: 'allison' },
  { id: 'sentence-allison-check-number-dial-again', text: "Please check the number and dial again.", talker: 'allison' },
  { id: 'sentence-allison-conf-onlyperson', text: "You are currently the only person in this conference.", talker: 'allison' },
  { id: 'sentence-allison-vm-nobodyavail', text: "Nobody is available to take your call at the moment", talker: 'allison' },
  { id: 'sentence-allison-vm-sorry', text: "I'm sorry I did not understand your response.", talker: 'allison' },
  { id: 'sentence-allison-followme-sorry', text: "I'm sorry, but I was unable to locate the person you are calling", talker: 'allison' },
  { id: 'sentence-allison-vm-nonumber', text: "I'm afraid i don't know who sent this message", talker: 'allison' },
  { id: 'sentence-allison-pls-hold-while-try', text: "Please hold while we try to connect you.", talker: 'allison' },
  { id: 'sentence-librivox-0870', text: "and mister john dashwood had then leisure to consider how much there might be prudently in his power to do for them", talker: 'librivox' },
  { id: 'sentence-librivox-0880', text: "he was not an ill disposed young man", talker: 'librivox' },
  { id: 'sentence-librivox-0890', text: "unless to be rather cold hearted and rather selfish is to be ill disposed", talker: 'librivox' },
  { id: 'sentence-librivox-0920', text: "had he married a more a amiable woman he might have been made still more respectable than he was", talker: 'librivox' },
  { id: 'sentence-librivox-0930', text: "he might even have been made amiable himself", talker: 'librivox' },
] as const;

export const MUSIC = 'music-ode-to-joy';

/** The noises on offer. None holds a voice of the sentences or the digits. */
export const NOISES = [
  { id: 'noise-babble-12', name: 'babble-12', label: 'Babble (12 talkers)' },
  { id: 'noise-speech-shaped', name: 'speech-shaped', label: 'Speech-shaped noise' },
  { id: 'noise-canteen', name: 'canteen', label: 'Canteen (synthetic)' },
  { id: 'noise-car', name: 'car', label: 'Car (synthetic)' },
  { id: 'noise-traffic', name: 'traffic', label: 'Traffic' },
  { id: 'noise-wind', name: 'wind', label: 'Wind' },
  { id: 'noise-rain', name: 'rain', label: 'Rain' },
  { id: 'noise-waterfall', name: 'waterfall', label: 'Waterfall' },
  { id: 'noise-forest', name: 'forest', label: 'Forest' },
  { id: 'noise-frying', name: 'frying', label: 'Frying' },
  { id: 'noise-white', name: 'white', label: 'White noise' },
  { id: 'noise-pink', name: 'pink', label: 'Pink noise' },
] as const;

/** Maskers that fluctuate as speech does. assets/audio/README.md says whose voices they hold. */
const SPEECH_MASKERS = [
  ...([1, 2, 3, 4, 5, 6, 7, 8] as const).map((n) =>
    masker(`talker-${n}`, `Talker ${n} (${n % 2 === 1 ? 'high' : 'low'} voice)`),
  ),
  masker('two-talkers', 'Two talkers'),
  ...([3, 4, 5, 6, 7, 8] as const).map((n) => masker(`babble-${n}`, `Babble (${n} talkers)`)),
  masker('modulated', 'Modulated speech-shaped noise'),
];

function masker<Name extends string>(
  name: Name,
  label: string,
): { readonly id: `noise-${Name}`; readonly name: Name; readonly label: string } {
  return { id: `noise-${name}`, name, label };
}

/** All that is on offer to mask speech. Only the noises have dictionaries. */
export const MASKERS = [...NOISES, ...SPEECH_MASKERS] as const;

export const DEFAULT_NOISE = 'babble-12';

/** These hold the voices of some digits. They play only where a stored study or a script names them. */
// prettier-ignore
export const RETIRED_NOISES = [
  { id: 'noise-babble', name: 'babble', label: 'Babble of version 0.1', successor: 'babble-12' },
  { id: 'noise-cafeteria', name: 'cafeteria', label: 'Cafeteria of version 0.1', successor: 'canteen' },
] as const;
export const LANGUAGES_IN_RETIRED_NOISES: readonly string[] = ['fr', 'it', 'ru'];

export const ALL_NOISES = [...MASKERS, ...RETIRED_NOISES] as const;

/** The bundled dictionary of a noise's kind, which is named after the noise that it was trained on. */
export function dictionaryNameOf(noise: NoiseName): NoiseName {
  return RETIRED_NOISES.find(({ successor }) => successor === noise)?.name ?? noise;
}

export const NOISE_DICTIONARY_NAMES = NOISES.map(({ name }) => dictionaryNameOf(name));

export type NoiseName = (typeof ALL_NOISES)[number]['name'];

/** A recording's id is also its file's name. Digits run from 0 to 9, at their recorded levels. */
export type BundledAudioId =
  | (typeof SENTENCES)[number]['id']
  | typeof MUSIC
  | `noise-${NoiseName}`
  | `digit-${DigitLanguage}-${number}`;

const LICENCES = {
  by: { licence: 'CC BY 3.0', url: 'https://creativecommons.org/licenses/by/3.0/' },
  by4: { licence: 'CC BY 4.0', url: 'https://creativecommons.org/licenses/by/4.0/' },
  bySa: { licence: 'CC BY-SA 3.0', url: 'https://creativecommons.org/licenses/by-sa/3.0/' },
  zero: { licence: 'CC0', url: 'https://creativecommons.org/publicdomain/zero/1.0/' },
  bsd: { licence: 'BSD 2-clause', url: 'https://opensource.org/license/bsd-2-clause' },
};

export interface AudioCredit {
  readonly what: string;
  readonly who: string;
  readonly licence: string;
  /** The licence's address. */
  readonly url: string;
}

// prettier-ignore
export const AUDIO_CREDITS: readonly AudioCredit[] = [
  { what: 'Telephone sentences, and English and Spanish digits', who: 'Allison Smith', ...LICENCES.bySa },
  { what: 'Sentences from Sense and Sensibility', who: 'A LibriVox reading, distributed by Carnegie Mellon University', ...LICENCES.bsd },
  { what: 'French digits', who: 'June Wallack', ...LICENCES.bySa },
  { what: 'Italian digits', who: 'Carlo Flora', ...LICENCES.by },
  { what: 'Russian digits', who: 'Maxim Topal (ivrvoice.ru)', ...LICENCES.by },
  { what: 'Competing talkers, babble and canteen', who: 'From LibriSpeech (Panayotov, Chen, Povey and Khudanpur), read by LibriVox volunteers', ...LICENCES.by4 },
  { what: 'Babble and cafeteria of version 0.1', who: 'Mixed from June Wallack, Carlo Flora, Maxim Topal and Nickolay V. Shmyrev', ...LICENCES.bySa },
  { what: 'Traffic', who: 'fresco and WIM', ...LICENCES.by },
  { what: 'Wind', who: 'Batuhan Bozkurt', ...LICENCES.bySa },
  { what: 'Waterfall', who: 'Tim “Corsica_S” Kahn', ...LICENCES.bySa },
  { what: 'Forest', who: 'Dob “dobroide” Roide', ...LICENCES.by },
  { what: 'Rain', who: 'Slawek “Q009” Blauciak', ...LICENCES.by },
  { what: 'Frying', who: 'Hannebu (Freesound 194806)', ...LICENCES.zero },
];
