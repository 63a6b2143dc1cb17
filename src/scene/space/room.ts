// Places and rooms, as plain data.
import { InputError } from '../../base/errors.ts';
import { clamp } from '../../dsp/levels.ts';

/** Where a source is, at the height of the listener's ears. */
export interface Place {
  /** 0 is ahead, and positive is to the right. */
  readonly azimuthDeg: number;
  readonly distanceM: number;
}

/** Across the listener, along the line of sight, and upward. */
export type Vector = readonly [number, number, number];

export interface SizedRoom {
  /** Width, length and height. */
  readonly sizeM: Vector;
  /** At 500 Hz and 1 kHz. 0 is no room, and then the size has no effect. */
  readonly rt60Seconds: number;
}

export interface MeasuredRoom {
  /** Each `file` is the id that `openOwnFile` gave. A source must stand at one of the azimuths. */
  readonly responses: readonly { readonly azimuthDeg: number; readonly file: string }[];
}

const CLASSROOM_M: Vector = [7, 9, 3];

/** Chosen as typical of their kinds. */
export const NAMED_ROOMS = {
  anechoic: { label: 'Anechoic', sizeM: CLASSROOM_M, rt60Seconds: 0 },
  'living-room': { label: 'Living room', sizeM: [4.8, 5.6, 2.6], rt60Seconds: 0.4 },
  classroom: { label: 'Classroom', sizeM: CLASSROOM_M, rt60Seconds: 0.6 },
  restaurant: { label: 'Restaurant', sizeM: [11, 15, 3.5], rt60Seconds: 0.9 },
  hall: { label: 'Hall', sizeM: [18, 28, 10], rt60Seconds: 1.8 },
} as const satisfies Record<string, SizedRoom & { label: string }>;

export type RoomName = keyof typeof NAMED_ROOMS;
export const ROOM_NAMES = Object.keys(NAMED_ROOMS) as RoomName[];

export type Room = RoomName | SizedRoom | MeasuredRoom;

/** The bundled head. */
export const KEMAR = 'kemar';
/** Where KEMAR was measured from. */
export const DEFAULT_PLACE: Place = { azimuthDeg: 0, distanceM: 1.4 };
/** Nearer than this, a head's level differences grow in a way that far-field responses lack. */
export const DISTANCE_RANGE_M = { min: 0.5, max: 50 };
const RT60_RANGE_SECONDS = { min: 0.1, max: 3 };
const SIDE_RANGE_M = { min: 2, max: 100 };

export function isMeasured(room: Room): room is MeasuredRoom {
  return typeof room === 'object' && 'responses' in room;
}

export function sizedRoomOf(room: RoomName | SizedRoom): SizedRoom {
  const { sizeM, rt60Seconds } = typeof room === 'string' ? NAMED_ROOMS[room] : room;
  return { sizeM, rt60Seconds };
}

/** From the corner behind and to the left. A little off the middle, so that reflections do not coincide. */
export function listenerIn([width, length, height]: Vector): Vector {
  return [0.48 * width, 0.45 * length, Math.min(1.2, 0.45 * height)];
}

/** The unit vector towards an azimuth and elevation. */
export function directionOf(azimuthDeg: number, elevationDeg = 0): Vector {
  const [azimuth, elevation] = [azimuthDeg, elevationDeg].map((deg) => (deg * Math.PI) / 180);
  const flat = Math.cos(elevation);
  return [flat * Math.sin(azimuth), flat * Math.cos(azimuth), Math.sin(elevation)];
}

/** The same direction, above −180° and up to 180°. */
export function wrappedDeg(azimuthDeg: number): number {
  return azimuthDeg - 360 * Math.ceil((azimuthDeg - 180) / 360);
}

/** How far a source may be at an azimuth: to the wall, if there is one. */
function reachM(room: Room, azimuthDeg: number): number {
  if (isMeasured(room) || sizedRoomOf(room).rt60Seconds === 0) return DISTANCE_RANGE_M.max;
  const { sizeM } = sizedRoomOf(room);
  const listener = listenerIn(sizeM);
  const toWalls = directionOf(azimuthDeg).map(
    (step, axis) => (step > 0 ? sizeM[axis] - listener[axis] : listener[axis]) / Math.abs(step),
  );
  return Math.min(DISTANCE_RANGE_M.max, ...toWalls);
}

export function nearestResponse(
  { responses }: MeasuredRoom,
  azimuthDeg: number,
): MeasuredRoom['responses'][number] {
  const offOf = (each: { azimuthDeg: number }): number =>
    Math.abs(wrappedDeg(each.azimuthDeg - azimuthDeg));
  return responses.reduce((best, each) => (offOf(each) < offOf(best) ? each : best));
}

/** The place, brought inside the walls or to the nearest measured azimuth. */
export function allowedPlace(place: Place, room: Room): Place {
  const azimuthDeg = wrappedDeg(
    isMeasured(room) ? nearestResponse(room, place.azimuthDeg).azimuthDeg : place.azimuthDeg,
  );
  const mostM = Math.floor(10 * reachM(room, azimuthDeg)) / 10;
  return { azimuthDeg, distanceM: clamp(place.distanceM, DISTANCE_RANGE_M.min, mostM) };
}

export function fileAt(room: MeasuredRoom, azimuthDeg: number): string {
  const nearest = nearestResponse(room, azimuthDeg);
  if (Math.abs(wrappedDeg(nearest.azimuthDeg - azimuthDeg)) < 1e-6) return nearest.file;
  const known = room.responses.map((each) => `${each.azimuthDeg}°`).join(', ');
  throw new InputError(
    `No response was measured at ${azimuthDeg}°. Put the source at ${known}, or add a response for it.`,
  );
}

function checkRange(value: number, range: { min: number; max: number }, what: string): void {
  if (!(value >= range.min && value <= range.max))
    throw new InputError(`${what} is not allowed. Use ${range.min} to ${range.max}.`);
}

function checkAzimuth(azimuthDeg: number): void {
  checkRange(azimuthDeg, { min: -360, max: 360 }, `An azimuth of ${azimuthDeg}°`);
}

export function checkRoom(room: Room): void {
  if (typeof room === 'string') {
    if (ROOM_NAMES.includes(room)) return;
    throw new InputError(`There is no room called “${room}”. Use ${ROOM_NAMES.join(', ')}.`);
  }
  if (isMeasured(room)) {
    const azimuths = room.responses.map(({ azimuthDeg }) => azimuthDeg);
    azimuths.forEach(checkAzimuth);
    if (azimuths.length > 0 && new Set(azimuths.map(wrappedDeg)).size === azimuths.length) return;
    throw new InputError('A measured room needs one response for each azimuth, and at least one.');
  }
  const { sizeM, rt60Seconds } = room;
  for (const sideM of sizeM) checkRange(sideM, SIDE_RANGE_M, `A room dimension of ${sideM} m`);
  if (rt60Seconds !== 0) {
    checkRange(rt60Seconds, RT60_RANGE_SECONDS, `A reverberation time of ${rt60Seconds} s`);
  }
}

/** For a room that has passed `checkRoom`. */
export function checkPlace({ azimuthDeg, distanceM }: Place, room: Room): void {
  checkAzimuth(azimuthDeg);
  checkRange(distanceM, DISTANCE_RANGE_M, `A distance of ${distanceM} m`);
  if (isMeasured(room)) return void fileAt(room, azimuthDeg);
  const reach = reachM(room, azimuthDeg);
  if (distanceM <= reach) return;
  throw new InputError(
    `A source at ${azimuthDeg}° and ${distanceM} m is outside the room, whose wall is ${Math.floor(100 * reach) / 100} m away in that direction. Move it nearer, or use a larger room.`,
  );
}
