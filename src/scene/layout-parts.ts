// The single values of a layout, by name: what a flag sets, and what a sweep varies.
import { InputError } from '../base/errors.ts';
import {
  DEFAULT_MASKER,
  MOST_MASKERS,
  parseLayout,
  SPREADS,
  type Layout,
  type LayoutMasker,
} from './layout.ts';
import {
  checkRoom,
  DEFAULT_PLACE,
  isMeasured,
  sizedRoomOf,
  type Place,
  type Room,
  type SizedRoom,
} from './space/room.ts';

export interface LayoutPart {
  readonly label: string;
  readonly unit?: string;
  /** Some values, as a list of them is typed. */
  readonly examples: string;
  /** The result is checked by `withParts`. */
  set(layout: Layout, text: string): Layout;
}

const PLACE_WORDS = {
  azimuthDeg: { unit: '°', examples: '-90, 0, 90' },
  distanceM: { unit: 'm', examples: '1, 2, 3' },
};

function numberIn(text: string): number {
  const value = text.trim() === '' ? NaN : Number(text.replace('−', '-'));
  if (Number.isFinite(value)) return value;
  throw new InputError(`“${text}” is not a number. Write one such as -45 or 0.6.`);
}

function resized(layout: Layout, changes: Partial<SizedRoom>): Layout {
  const { room } = layout;
  checkRoom(room);
  if (!isMeasured(room)) return { ...layout, room: { ...sizedRoomOf(room), ...changes } };
  throw new InputError('A measured room has its own size and reverberation time. Leave them out.');
}

function talkerPart(label: string, field: keyof Place): LayoutPart {
  return {
    label,
    ...PLACE_WORDS[field],
    set: (layout, text) => ({ ...layout, talker: { ...layout.talker, [field]: numberIn(text) } }),
  };
}

/** `noiseAzimuth` is the first masker's, and `noise2Azimuth` the second's. Naming a masker adds it. */
function maskerParts(at: number): Record<string, LayoutPart> {
  const [name, words] = at === 0 ? ['noise', 'Noise'] : [`noise${at + 1}`, `Noise ${at + 1}`];
  const setter =
    (changesOf: (text: string, place: Place) => Partial<LayoutMasker>): LayoutPart['set'] =>
    (layout, text) => {
      const length = Math.max(at + 1, layout.maskers.length);
      const maskers = Array.from({ length }, (_, each) => layout.maskers[each] ?? DEFAULT_MASKER);
      const { place } = maskers[at];
      const changes = changesOf(text, typeof place === 'string' ? DEFAULT_PLACE : place);
      return { ...layout, maskers: maskers.with(at, { ...maskers[at], ...changes }) };
    };
  // The distance comes first, so that an azimuth of `diffuse` has the last word.
  return {
    [`${name}Distance`]: {
      label: `${words} distance`,
      ...PLACE_WORDS.distanceM,
      set: setter((text, place) => ({ place: { ...place, distanceM: numberIn(text) } })),
    },
    [`${name}Azimuth`]: {
      label: `${words} azimuth`,
      ...PLACE_WORDS.azimuthDeg,
      set: setter((text, place) => ({
        place: SPREADS.find((spread) => spread === text) ?? {
          ...place,
          azimuthDeg: numberIn(text),
        },
      })),
    },
    [`${name}Level`]: {
      label: `${words} level`,
      unit: 'dB',
      examples: '-6, 0, 6',
      set: setter((text) => ({ levelDb: numberIn(text) })),
    },
    [`${name}Sound`]: {
      label: `${words} sound`,
      examples: 'noise, talker-1, modulated',
      set: setter((sound) => ({ sound })),
    },
  };
}

const MASKER_PARTS = Array.from({ length: MOST_MASKERS }, (_, at) => maskerParts(at));

/** In the order in which they are applied. */
export const LAYOUT_PARTS: Readonly<Record<string, LayoutPart>> = Object.assign(
  {
    room: {
      label: 'Room',
      examples: 'anechoic, classroom, hall',
      set: (layout, text) => ({ ...layout, room: text as Room }),
    },
    roomSize: {
      label: 'Room size',
      examples: '4x5x3, 10x14x4',
      set: (layout, text) => resized(layout, { sizeM: text.split(/[x×,]/).map(numberIn) as never }),
    },
    rt60: {
      label: 'Reverberation time',
      unit: 's',
      examples: '0, 0.3, 0.6',
      set: (layout, text) => resized(layout, { rt60Seconds: numberIn(text) }),
    },
    head: {
      label: 'Head',
      examples: 'kemar, mine.sofa',
      set: (layout, head) => ({ ...layout, head }),
    },
    equalise: {
      label: 'Equalise the head',
      examples: 'on, off',
      set(layout, text) {
        if (text === 'on' || text === 'off') return { ...layout, equalise: text === 'on' };
        throw new InputError(`equalise cannot be “${text}”. Use on or off.`);
      },
    },
    speechAzimuth: talkerPart('Speech azimuth', 'azimuthDeg'),
    speechDistance: talkerPart('Speech distance', 'distanceM'),
  } satisfies Record<string, LayoutPart>,
  ...MASKER_PARTS,
);

/** Without those of maskers that the layout lacks. */
export function partNamesOf({ maskers }: Layout): string[] {
  const lacking = MASKER_PARTS.slice(maskers.length).flatMap((parts) => Object.keys(parts));
  return Object.keys(LAYOUT_PARTS).filter((name) => !lacking.includes(name));
}

/** The part that `key` names, in camelCase or as its flag is spelled. */
export function layoutPartNamed(key: string): string | undefined {
  const bare = key.trim().replaceAll(/[-_]/g, '').toLowerCase();
  return Object.keys(LAYOUT_PARTS).find((name) => name.toLowerCase() === bare);
}

export function withParts(
  layout: Layout,
  values: Readonly<Record<string, string | undefined>>,
): Layout {
  for (const [at, { place }] of layout.maskers.entries()) {
    const [distance, azimuth] = Object.keys(MASKER_PARTS[at]).map((name) => values[name]);
    if (typeof place === 'string' && distance !== undefined && azimuth === undefined)
      throw new InputError(
        `Masker ${at + 1} is ${place}, so it cannot have a distance. Give it an azimuth too.`,
      );
  }
  return parseLayout(
    Object.entries(LAYOUT_PARTS).reduce(
      (sofar, [name, part]) => (values[name] === undefined ? sofar : part.set(sofar, values[name])),
      layout,
    ),
  );
}
