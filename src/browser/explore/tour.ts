import { FIRST_CHOICES, type Choices } from './choices.ts';

/** Its words cannot be guessed. The woman's other sentences leave it out, so that it is new. */
export const TOUR_SENTENCE = 'sentence-allison-tt-monkeysintro';

export interface TourStep {
  readonly choices: Choices;
  /** A step with the sentence ends in the pause after it. */
  readonly seconds: number;
  readonly caption: string;
  /** Where `TOUR_SENTENCE` is played, whether its text is shown. */
  readonly sentence?: 'hidden' | 'shown';
}

function step(
  seconds: number,
  choices: Partial<Choices>,
  caption: string,
  sentence?: TourStep['sentence'],
): TourStep {
  return {
    choices: { ...FIRST_CHOICES, ...choices },
    seconds,
    caption,
    ...(sentence && { sentence }),
  };
}

// prettier-ignore
export const TOUR: readonly TourStep[] = [
  step(12, { sound: 'man', hearing: 'normal' }, 'This spiral is the cochlea, deep in each ear. High pitches move its outer end, and low pitches move its centre.'),
  step(12, { sound: 'man' }, 'An implant puts a row of electrodes in the spiral. Each passes one range of pitches, called a channel, to the nerve.'),
  step(9.7, { channels: 4 }, 'Now there are only four channels. Listen to this sentence. Can you tell what she says?', 'hidden'),
  step(6.6, { channels: 4, hearing: 'normal' }, 'Here is the same sentence with normal hearing.', 'shown'),
  step(9.7, { channels: 4 }, 'Four channels again. The sound is as it was before. If it seems clearer, that is your brain learning.', 'shown'),
  step(9, { sound: 'music', hearing: 'normal' }, 'Here is a tune with normal hearing. Each note moves its own places along the spiral.'),
  step(11, { sound: 'music' }, 'Here it is through the implant. The rhythm stays, but notes that are close together fall in the same channel.'),
  step(11, { place: 'restaurant', ears: 1 }, 'Now you are in a restaurant, with one implant. The voice and the noise share the same channels.'),
  step(11, { place: 'restaurant' }, 'Now there is an implant in each ear. The left ear is further from the loudest table. Use headphones for this.'),
  step(12, { place: 'restaurant', reduction: 'on' }, 'Noise reduction turns a channel down when it finds little speech there. Watch the lights between the sentences.'),
  step(11, {}, 'That is the tour. People with implants learn for months, and each hears in their own way. Now try the buttons yourself.'),
];
