// The one description of a scene: its room, its head, and where its sources are. It is plain JSON.
import { InputError, naming } from '../base/errors.ts';
import { pickedFile, type OwnFile } from '../base/own-files.ts';
import { settingFilesOf } from '../chain/settings/files.ts';
import type { SettingsInput } from '../chain/settings/resolve.ts';
import { dbToGain } from '../dsp/levels.ts';
import {
  checkPlace,
  checkRoom,
  DEFAULT_PLACE,
  isMeasured,
  KEMAR,
  type Place,
  type Room,
  type Vector,
} from './space/room.ts';

export const MOST_MASKERS = 8;
const MOST_MASKER_LEVEL_DB = 60;
/** The sound that stands for the noise chosen beside the scene, which may be the user's own. */
export const CHOSEN_NOISE = 'noise';
/** `diffuse` comes from all sides. `stereo` goes straight to the ears, without head or room. */
export const SPREADS = ['diffuse', 'stereo'] as const;

export interface LayoutMasker {
  /** `CHOSEN_NOISE`, or a bundled masker's name. */
  readonly sound: string;
  readonly place: Place | (typeof SPREADS)[number];
  /** Relative to the other maskers. The SNR sets the level of their sum. */
  readonly levelDb: number;
}

export interface Layout {
  readonly room: Room;
  /** `KEMAR`, or the id of the user's SOFA file. */
  readonly head: string;
  /** Whether the head loses its ear canal's resonance, as an implant's microphone does. */
  readonly equalise: boolean;
  readonly talker: Place;
  readonly maskers: readonly LayoutMasker[];
}

/** What a user writes: anything may be left out. */
export type LayoutInput = Partial<Pick<Layout, 'room' | 'head' | 'equalise'>> & {
  readonly talker?: Partial<Place>;
  readonly maskers?: readonly (Partial<Omit<LayoutMasker, 'place'>> & {
    readonly place?: Partial<Place> | LayoutMasker['place'];
  })[];
};

export const DEFAULT_MASKER: LayoutMasker = {
  sound: CHOSEN_NOISE,
  place: DEFAULT_PLACE,
  levelDb: 0,
};
export const DEFAULT_LAYOUT: Layout = {
  room: 'anechoic',
  head: KEMAR,
  equalise: true,
  talker: DEFAULT_PLACE,
  maskers: [DEFAULT_MASKER],
};

/**
 * The SNR is that of the sources themselves: what a microphone in place of the head would find, with
 * no room and with every source this far away. Head, room and distance then act on each, and nothing
 * makes up for them.
 */
export const REFERENCE_DISTANCE_M = DEFAULT_PLACE.distanceM;

/** What a source's response is multiplied by. A simulated place has a gain of 1 at 1 m; the others have no distance. */
export function referenceGainOf(room: Room, place: LayoutMasker['place']): number {
  return typeof place === 'string' || isMeasured(room) ? 1 : REFERENCE_DISTANCE_M;
}

/** For maskers of equal RMS, the gains that give their sum that RMS too. */
export function maskerGainsOf({ maskers }: Pick<Layout, 'maskers'>): number[] {
  const gains = maskers.map(({ levelDb }) => dbToGain(levelDb));
  return gains.map((gain) => gain / Math.hypot(...gains));
}

/** Whether the chosen noise is heard at all or, with `place`, in that way. */
export function playsChosenNoise({ maskers }: Layout, place?: (typeof SPREADS)[number]): boolean {
  return maskers.some((each) => each.sound === CHOSEN_NOISE && (!place || each.place === place));
}

/** The ids of the user's files that a layout needs. */
export function sceneFileIdsOf({ head, room }: Layout): string[] {
  const responses = isMeasured(room) ? room.responses.map(({ file }) => file) : [];
  return [...new Set([...(head === KEMAR ? [] : [head]), ...responses])];
}

/** The user's files that these settings and this scene name. It refuses one that the user has not picked. */
export function conditionFilesOf(settings: SettingsInput, layout: Layout | undefined): OwnFile[] {
  const ids = layout ? sceneFileIdsOf(layout) : [];
  return [...settingFilesOf(settings), ...ids.map((id) => pickedFile(id).file)];
}

/** The layout with each file's id replaced. */
export function withFileIds(layout: Layout, replace: (id: string) => string): Layout {
  const { head, room } = layout;
  return {
    ...layout,
    head: head === KEMAR ? head : replace(head),
    room: isMeasured(room)
      ? { responses: room.responses.map((each) => ({ ...each, file: replace(each.file) })) }
      : room,
  };
}

function fieldsOf(raw: unknown, names: readonly string[]): Record<string, unknown> {
  if (typeof raw !== 'object' || raw === null || Array.isArray(raw))
    throw new InputError(`Give an object with ${names.join(', ')}.`);
  const unknown = Object.keys(raw).find((key) => !names.includes(key));
  if (unknown === undefined) return raw as Record<string, unknown>;
  throw new InputError(`There is no field “${unknown}”. Use ${names.join(', ')}.`);
}

function numberOf(raw: unknown, name: string): number {
  if (Number.isFinite(raw)) return raw as number;
  throw new InputError(`Give ${name} as a number.`);
}

function textOf(raw: unknown, name: string): string {
  if (typeof raw === 'string' && raw !== '') return raw;
  throw new InputError(`Give ${name} as text.`);
}

function listOf(raw: unknown, name: string, least: number, most: number): unknown[] {
  if (Array.isArray(raw) && raw.length >= least && raw.length <= most) return raw;
  throw new InputError(`Give ${name} as a list of ${least === most ? '' : `${least} to `}${most}.`);
}

function roomOf(raw: unknown): Room {
  if (typeof raw === 'string') return raw as Room;
  const { sizeM, rt60Seconds, responses } = fieldsOf(raw, ['sizeM', 'rt60Seconds', 'responses']);
  if (responses === undefined) {
    const sidesM = listOf(sizeM, 'sizeM', 3, 3).map((side) => numberOf(side, 'each side'));
    return {
      sizeM: sidesM as unknown as Vector,
      rt60Seconds: numberOf(rt60Seconds, 'rt60Seconds'),
    };
  }
  fieldsOf(raw, ['responses']);
  return {
    responses: listOf(responses, 'responses', 1, 360).map((each) => {
      const { azimuthDeg, file } = fieldsOf(each, ['azimuthDeg', 'file']);
      return { azimuthDeg: numberOf(azimuthDeg, 'azimuthDeg'), file: textOf(file, 'file') };
    }),
  };
}

function placeOf(raw: unknown, room: Room): Place {
  const given = { ...DEFAULT_PLACE, ...fieldsOf(raw, Object.keys(DEFAULT_PLACE)) };
  const place = {
    azimuthDeg: numberOf(given.azimuthDeg, 'azimuthDeg'),
    distanceM: numberOf(given.distanceM, 'distanceM'),
  };
  checkPlace(place, room);
  return place;
}

function layoutMaskerOf(raw: unknown, room: Room): LayoutMasker {
  const given = { ...DEFAULT_MASKER, ...fieldsOf(raw, Object.keys(DEFAULT_MASKER)) };
  const levelDb = numberOf(given.levelDb, 'levelDb');
  if (Math.abs(levelDb) > MOST_MASKER_LEVEL_DB)
    throw new InputError(
      `A level of ${levelDb} dB is not allowed. Use −${MOST_MASKER_LEVEL_DB} to ${MOST_MASKER_LEVEL_DB}.`,
    );
  if (typeof given.place === 'string' && !SPREADS.includes(given.place))
    throw new InputError(
      `“${given.place}” is not a position. Give an azimuth, ${SPREADS.join(' or ')}.`,
    );
  const place = typeof given.place === 'string' ? given.place : placeOf(given.place, room);
  return { sound: textOf(given.sound, 'sound'), place, levelDb };
}

/** Checks an untrusted description and fills in its defaults. Equal layouts come out as equal JSON. */
export function parseLayout(raw: unknown): Layout {
  const given = { ...DEFAULT_LAYOUT, ...fieldsOf(raw, Object.keys(DEFAULT_LAYOUT)) };
  const room = naming('The room', () => roomOf(given.room));
  checkRoom(room);
  if (typeof given.equalise !== 'boolean') throw new InputError('Give equalise as true or false.');
  return {
    room,
    head: textOf(given.head, 'head'),
    equalise: given.equalise,
    talker: naming('The talker', () => placeOf(given.talker, room)),
    maskers: listOf(given.maskers, 'maskers', 0, MOST_MASKERS).map((masker, at) =>
      naming(`Masker ${at + 1}`, () => layoutMaskerOf(masker, room)),
    ),
  };
}

function without(usual: object, value: object): object {
  const isOwn = ([key, item]: [string, unknown]): boolean =>
    JSON.stringify(item) !== JSON.stringify(usual[key as never]);
  return Object.fromEntries(Object.entries(value).filter(isOwn));
}

/** For links and table cells: JSON without the defaults. */
export function layoutText(layout: Layout): string {
  const maskers = layout.maskers.map(({ place, ...rest }) =>
    without(
      { ...DEFAULT_MASKER, place: {} },
      { ...rest, place: typeof place === 'string' ? place : without(DEFAULT_PLACE, place) },
    ),
  );
  const talker = without(DEFAULT_PLACE, layout.talker);
  return JSON.stringify(
    without({ ...DEFAULT_LAYOUT, talker: {}, maskers: [{}] }, { ...layout, talker, maskers }),
  );
}

export function layoutFromText(text: string): Layout {
  try {
    return parseLayout(JSON.parse(text));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError('The scene’s text is damaged or incomplete. Copy all of it again.');
  }
}
