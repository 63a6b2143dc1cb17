// A scene as the sentences of a methods section.
import { fileInWords, partsOfId } from '../base/own-files.ts';
import { listed, plain } from '../base/phrases.ts';
import { MASKERS } from '../formats/bundled/catalogue.ts';
import {
  CHOSEN_NOISE,
  REFERENCE_DISTANCE_M,
  type Layout,
  type LayoutMasker,
} from '../scene/layout.ts';
import {
  DEFAULT_PLACE,
  fileAt,
  isMeasured,
  KEMAR,
  NAMED_ROOMS,
  sizedRoomOf,
  wrappedDeg,
  type Room,
} from '../scene/space/room.ts';

export const SCENE_SNR_TEXT = `In a scene, the SNR was defined at the sources: it was the SNR at the position of the head, without the head or the room, and with every source ${REFERENCE_DISTANCE_M} m away. The effects of the head, the room and the distance were then applied to each source, so each ear had its own SNR.`;

function roomText({ room, head, equalise }: Layout): string {
  if (isMeasured(room)) return 'The room was simulated with measured impulse responses';
  const { sizeM, rt60Seconds } = sizedRoomOf(room);
  const space =
    rt60Seconds === 0
      ? 'a free field'
      : `a simulated room of ${sizeM.map((side) => plain(side)).join(' × ')} m with a reverberation time of ${plain(rt60Seconds)} s`;
  const responses = head === KEMAR ? 'KEMAR (Gardner and Martin, 1995)' : fileInWords(head);
  return `The listener was in ${space}, with the head-related impulse responses of ${responses}${equalise ? ', equalised in octave bands for the resonance of the ear canal' : ', without equalisation'}`;
}

function placeText(place: LayoutMasker['place'], room: Room): string {
  if (place === 'diffuse') return 'from all directions (diffuse)';
  if (place === 'stereo') return 'presented directly to the ears, without the head or the room';
  const degrees = wrappedDeg(place.azimuthDeg);
  const direction =
    degrees === 0
      ? 'ahead'
      : degrees === 180
        ? 'behind'
        : `${plain(Math.abs(degrees))}° to the ${degrees > 0 ? 'right' : 'left'}`;
  return isMeasured(room)
    ? `from ${direction}, through ${fileInWords(fileAt(room, place.azimuthDeg))}`
    : `from ${direction} at ${plain(place.distanceM)} m`;
}

/**
 * Whole sentences in the past tense. `noise` is what the chosen noise is called, and undefined in quiet.
 * A `moved` target had many directions.
 */
export function describeScene(
  layout: Layout,
  noise: string | undefined,
  { target = 'speech', moved = false } = {},
): string {
  const { room, talker, maskers } = layout;
  const hasLevels = new Set(maskers.map(({ levelDb }) => levelDb)).size > 1;
  const each = maskers.map(({ sound, place, levelDb }) => {
    const label = MASKERS.find(({ name }) => name === sound)?.label;
    return `${label ? `“${label}”` : sound === CHOSEN_NOISE ? noise : `“${sound}”`} ${placeText(place, room)}${hasLevels ? ` (relative level ${plain(levelDb)} dB)` : ''}`;
  });
  const masking =
    each.length === 0
      ? 'There was no masker.'
      : `The ${each.length === 1 ? 'masker was' : `maskers${hasLevels ? '' : ', at equal levels,'} were`} ${listed(each)}.`;
  const distance = isMeasured(room) ? '' : ` at ${plain(talker.distanceM)} m`;
  const place = moved ? `from each azimuth${distance}` : placeText(talker, room);
  return `${roomText(layout)}. The ${target} came ${place}.${noise ? ` ${masking}` : ''}`;
}

/** Such as “Classroom · talker 0° · noise 90°”, with all that is not the default. */
export function sceneInBrief(layout: Layout | undefined): string {
  if (!layout) return 'none';
  const { room, head, equalise, talker, maskers } = layout;
  const where = (place: LayoutMasker['place']): string =>
    typeof place === 'string'
      ? place
      : `${plain(place.azimuthDeg)}°${place.distanceM === DEFAULT_PLACE.distanceM ? '' : ` ${plain(place.distanceM)} m`}`;
  return [
    roomInBrief(room),
    ...(head === KEMAR ? [] : [partsOfId(head).name]),
    ...(equalise ? [] : ['not equalised']),
    `talker ${where(talker)}`,
    ...maskers.map(
      ({ sound, place, levelDb }) =>
        `${sound} ${where(place)}${levelDb === 0 ? '' : ` ${plain(levelDb)} dB`}`,
    ),
  ].join(' · ');
}

function roomInBrief(room: Room): string {
  if (typeof room === 'string') return NAMED_ROOMS[room].label;
  if (isMeasured(room)) return room.responses.map(({ file }) => partsOfId(file).name).join(', ');
  return `${room.sizeM.join(' × ')} m, ${room.rt60Seconds} s`;
}
