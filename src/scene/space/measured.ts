// A room that the user has measured, as one two-ear response for each azimuth.
import { InputError } from '../../base/errors.ts';
import { partsOfId, pickedFile } from '../../base/own-files.ts';
import { peak } from '../../dsp/levels.ts';
import { addDelayed, forEachEar, LEAD_SECONDS, onsetOf, type EarPair } from './head.ts';
import { fileAt, nearestResponse, type MeasuredRoom } from './room.ts';
import { speechGainOf } from './speech-gain.ts';

/** Chosen: a cathedral's, with room to spare. */
const MOST_RESPONSE_SECONDS = 10;
/** Chosen: the direct sound has passed both ears by then, and the floor's reflection is mostly later. */
const DIRECT_SECONDS = 0.003;
const FADE_SECONDS = 0.0005;

/** A file's response. A mono one reaches both ears alike. */
export function responseIn(file: string): { ears: EarPair; rateHz: number } {
  const { name } = partsOfId(file);
  const { audio } = pickedFile(file);
  if (!audio)
    throw new InputError(`${name} is not a sound file. Give the response as WAV or FLAC.`);
  const { channels, rateHz } = audio;
  const seconds = channels[0].length / rateHz;
  if (seconds > MOST_RESPONSE_SECONDS)
    throw new InputError(
      `${name} is too long for an impulse response: it lasts ${Number(seconds.toFixed(1))} s, and the limit is ${MOST_RESPONSE_SECONDS} s. Cut it at the point where it has decayed.`,
    );
  if (channels.length > 2)
    throw new InputError(
      `${name} has ${channels.length} channels. Give an impulse response with one channel, or with two (left, then right).`,
    );
  if (channels.some((samples) => peak(samples) === 0))
    throw new InputError(
      `${name} is silent${channels.length === 2 ? ' in one ear or both' : ''}. Give an impulse response with sound.`,
    );
  return { ears: forEachEar((ear) => channels[ear] ?? channels[0]), rateHz };
}

/** Without the time that the sound took to arrive. */
function trimmed(file: string): { whole: EarPair; direct: EarPair; rateHz: number } {
  const { ears, rateHz } = responseIn(file);
  const shift = Math.round(LEAD_SECONDS * rateHz) - onsetOf(ears);
  const whole = forEachEar((ear) => {
    const samples = new Float32Array(ears[ear].length + shift);
    addDelayed(samples, ears[ear], shift);
    return samples;
  });
  const end = Math.round((LEAD_SECONDS + DIRECT_SECONDS) * rateHz);
  const faded = (value: number, n: number): number =>
    value * Math.min(1, (end - n) / (FADE_SECONDS * rateHz));
  return { whole, direct: forEachEar((ear) => whole[ear].slice(0, end).map(faded)), rateHz };
}

/** One gain serves all the room's responses, so that their differences stay. It is set by the one nearest to ahead. */
export function measuredAt(
  room: MeasuredRoom,
  azimuthDeg: number,
): ReturnType<typeof trimmed> & { gain: number } {
  const { ears, rateHz } = responseIn(nearestResponse(room, 0).file);
  return { ...trimmed(fileAt(room, azimuthDeg)), gain: 1 / speechGainOf(ears, rateHz) };
}
