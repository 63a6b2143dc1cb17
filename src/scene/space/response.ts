// What the two ears hear of a source. docs/methods/rooms.md describes the model.
import { InputError } from '../../base/errors.ts';
import { memoise } from '../../base/memoise.ts';
import { partsOfId, pickedFile } from '../../base/own-files.ts';
import { scaled } from '../../dsp/levels.ts';
import { checkRate } from '../../dsp/rates.ts';
import { resample } from '../../dsp/resampler.ts';
import { diffuseNoise } from './diffuse.ts';
import { addDelayed, forEachEar, type Head, LEAD_SECONDS, type EarPair } from './head.ts';
import { loadKemar } from './kemar.ts';
import { measuredAt } from './measured.ts';
import {
  checkPlace,
  checkRoom,
  isMeasured,
  KEMAR,
  sizedRoomOf,
  type Place,
  type Room,
  type SizedRoom,
} from './room.ts';
import { reflectionsOf, tailOf } from './shoebox.ts';
import { speechGainOf } from './speech-gain.ts';

declare module '../../base/own-files.ts' {
  interface OpenedFile {
    /** What it holds, if it is a SOFA file. */
    readonly head?: Head;
  }
}

/** A listener in a room. */
export interface Space {
  readonly room: Room;
  /** `kemar`, which is the default, or the id that `openOwnFile` gave a SOFA file. */
  readonly head?: string | undefined;
  /** Whether sound from ahead keeps its spectrum. Otherwise the head is as it was measured. */
  readonly equalise?: boolean;
}

/**
 * Speech from 1 m ahead, with no room, keeps its level. The time that the sound takes to reach the
 * head is left out.
 */
export interface SourceResponse {
  readonly whole: EarPair;
  /** In step with `whole`, but shorter. */
  readonly direct: EarPair;
  /** When the direct sound reaches the head. It is about 1 ms, and the same for every place in a room. */
  readonly delaySamples: number;
}

/** `whole` is `early` plus `tail`. A room's places share one tail, so live sound convolves it once. */
export interface ResponseParts extends Omit<SourceResponse, 'whole'> {
  readonly early: EarPair;
  readonly tail?: EarPair;
}

/** Chosen: long enough for each octave to have a diffuse field's level and coherence. */
const DIFFUSE_SECONDS = 0.5;

export async function headOf(id = KEMAR): Promise<Head> {
  if (id === KEMAR) return loadKemar();
  const { head } = pickedFile(id);
  if (head) return head;
  throw new InputError(
    `${partsOfId(id).name} is not a file of head-related responses. Give a file that ends in .sofa.`,
  );
}

/** Keeps the response's gain at each frequency, which a change of rate alone would not. */
function atRate(ears: EarPair, fromHz: number, toHz: number, gain = 1): EarPair {
  const ringing = fromHz === toHz ? 0 : Math.ceil(LEAD_SECONDS * fromHz);
  return forEachEar((ear) => {
    const padded = new Float32Array(ears[ear].length + ringing);
    padded.set(ears[ear]);
    return scaled(resample(padded, fromHz, toHz), (gain * fromHz) / toHz);
  });
}

export function sumOf(first: EarPair, second: EarPair, secondGain = 1): EarPair {
  return forEachEar((ear) => {
    const sum = new Float32Array(Math.max(first[ear].length, second[ear].length));
    sum.set(first[ear]);
    addDelayed(sum, second[ear], 0, secondGain);
    return sum;
  });
}

/** Each head remembers its last few tails. */
const tails = new WeakMap<Head, (room: SizedRoom, rateHz: number) => EarPair>();

function keptTailOf(head: Head, room: SizedRoom, rateHz: number): EarPair {
  if (!tails.has(head))
    tails.set(
      head,
      memoise(8, (each: SizedRoom, toHz: number) => atRate(tailOf(each, head), head.rateHz, toHz)),
    );
  return tails.get(head)!(room, rateHz);
}

/** Its arrays may be shared, so do not change them. */
export async function responsePartsOf(
  space: Space,
  place: Place | 'diffuse',
  rateHz: number,
): Promise<ResponseParts> {
  checkRate(rateHz);
  checkRoom(space.room);
  if (place !== 'diffuse') checkPlace(place, space.room);
  if (place !== 'diffuse' && isMeasured(space.room)) {
    const { whole, direct, rateHz: fromHz, gain } = measuredAt(space.room, place.azimuthDeg);
    return {
      direct: atRate(direct, fromHz, rateHz, gain),
      early: atRate(whole, fromHz, rateHz, gain),
      delaySamples: Math.round(LEAD_SECONDS * rateHz),
    };
  }
  const measured = await headOf(space.head);
  const head = space.equalise ? measured.equalised : measured;
  const delaySamples = Math.round((head.delaySamples * rateHz) / head.rateHz);
  if (place === 'diffuse' || isMeasured(space.room)) {
    const noise = diffuseNoise(head, Math.round(DIFFUSE_SECONDS * head.rateHz));
    const early = atRate(noise, head.rateHz, rateHz, 1 / speechGainOf(noise, head.rateHz));
    return { direct: early, early, delaySamples };
  }
  const room = sizedRoomOf(space.room);
  const direct = atRate(head.towards(place.azimuthDeg), head.rateHz, rateHz, 1 / place.distanceM);
  if (room.rt60Seconds === 0) return { direct, early: direct, delaySamples };
  return {
    direct,
    early: sumOf(direct, atRate(reflectionsOf(room, head, place), head.rateHz, rateHz)),
    tail: keptTailOf(head, room, rateHz),
    delaySamples,
  };
}

/**
 * A source's response at the two ears. A `diffuse` source comes from all sides, in any room, and
 * keeps the level of speech-shaped noise.
 */
export async function responseOf(
  space: Space,
  place: Place | 'diffuse',
  rateHz: number,
): Promise<SourceResponse> {
  const { direct, early, tail, delaySamples } = await responsePartsOf(space, place, rateHz);
  return { whole: tail ? sumOf(early, tail) : early, direct, delaySamples };
}
