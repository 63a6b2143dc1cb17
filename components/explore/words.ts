// All that the Explore page says of its choices. It uses no technical terms.
import type { ChoiceName, Choices } from '../../src/browser/explore/choices.ts';
import type { Pending } from '../../src/browser/explore/explorer.ts';

interface OptionWords {
  readonly label: string;
  /** Shown once it has been chosen. */
  readonly caption: string;
}

export const TITLES: Readonly<Record<ChoiceName, string>> = {
  hearing: 'Hearing',
  sound: 'Sound',
  place: 'Place',
  channels: 'Channels',
  ears: 'Implants',
  reduction: 'Noise reduction',
};

// prettier-ignore
const WORDS: { readonly [Name in ChoiceName]: Readonly<Record<Choices[Name], OptionWords>> } = {
  hearing: {
    implant: { label: 'With an implant', caption: 'Each spiral is an inner ear. An implant splits sound by pitch into channels. Each has an electrode, which lights up here.' },
    normal: { label: 'Normal hearing', caption: 'There is no implant now. Sound moves a membrane along the spiral, and each pitch moves its own place.' },
  },
  sound: {
    woman: { label: 'Woman', caption: 'A woman reads telephone messages. Her “s” sounds reach the outer end of the spiral, and her vowels reach further in.' },
    man: { label: 'Man', caption: 'A man reads from a novel. An implant passes on little of a voice’s pitch, so voices become more alike.' },
    music: { label: 'Music', caption: 'This tune is “Ode to Joy”. An implant passes on the rhythm, but notes that are close together fall in the same channel.' },
    microphone: { label: 'My voice', caption: 'Say “mmm”, then “sss”, and watch the lights move. Your voice is not recorded, and it stays on this device.' },
  },
  place: {
    quiet: { label: 'Quiet', caption: 'There is no noise and no echo.' },
    restaurant: { label: 'Restaurant', caption: 'You listen from across a table. There is chatter all around you, and a loud table on your right.' },
    classroom: { label: 'Classroom', caption: 'You listen from two metres away, in a room that echoes. The class is talking on your right.' },
  },
  channels: {
    2: { label: '2', caption: 'Two channels tell only low sounds from high ones. Little more than the rhythm is left.' },
    4: { label: '4', caption: 'Four channels keep the rhythm, and a rough outline of each sound.' },
    8: { label: '8', caption: 'Eight channels keep more of what makes one vowel differ from another.' },
    12: { label: '12', caption: 'Twelve channels keep finer detail. Some implants have this many electrodes.' },
    22: { label: '22', caption: 'All 22 electrodes are in use. In a real ear their signals overlap, so less detail gets through than here.' },
  },
  ears: {
    1: { label: 'One ear', caption: 'Only the right ear has an implant, and any noise is nearer that ear. The left hears nothing. Use headphones for this.' },
    2: { label: 'Two ears', caption: 'Each ear has an implant. In noise, your head shields the left ear from some of it. Use headphones for this.' },
  },
  reduction: {
    off: { label: 'Off', caption: 'The implant passes on noise and speech alike.' },
    on: { label: 'On', caption: 'The implant turns a channel down when it finds little speech there. This matters only where there is noise.' },
  },
};

const MUSIC_AS_NOISE =
  'This noise reduction keeps only speech, so it takes music for noise and turns much of it down. Switch it off for music.';

export function optionWordsOf<Name extends ChoiceName>(
  name: Name,
  value: Choices[Name],
): OptionWords {
  return WORDS[name][value];
}

export function pendingWordsOf(pending: Pending, { place }: Choices): string {
  return {
    place: `Loading the ${place}…`,
    sound: 'Loading the sound…',
    microphone: 'Waiting for the microphone…',
    reduction: 'Loading the noise reduction…',
  }[pending];
}

/** `topic` is the choice that was made last. */
export function captionOf(choices: Choices, topic: ChoiceName): string {
  const { hearing, sound, reduction } = choices;
  if (hearing === 'implant' && sound === 'music' && reduction === 'on') return MUSIC_AS_NOISE;
  return optionWordsOf(topic, choices[topic]).caption;
}
