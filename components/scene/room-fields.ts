// The controls of a scene's room.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { partsOfId } from '../../src/base/own-files.ts';
import {
  isMeasured,
  NAMED_ROOMS,
  ROOM_NAMES,
  sizedRoomOf,
  type MeasuredRoom,
  type Room,
  type SizedRoom,
  type Vector,
} from '../../src/scene/space/room.ts';
import { inputField, menuField, type Choices, type FieldWords } from '../shared/fields.ts';

const DIMENSIONS = ['Width', 'Length', 'Height'];
export const RESPONSE_ENDINGS = ['.wav', '.flac', '.aif', '.aiff'];

/** Opens the file chooser, and hands on the id of a file that opens. */
export type FileChooser = (endings: readonly string[], use: (id: string) => unknown) => unknown;

/** A refused number is replaced by the one in use. */
export function numberField(
  words: FieldWords,
  value: number,
  set: (value: number) => unknown,
): TemplateResult {
  const onChange = (text: string): unknown => set(Number.parseFloat(text));
  return inputField(words, { type: 'number', step: 'any', value: live(String(value)), onChange });
}

function sizeFields(room: SizedRoom, set: (room: Room) => unknown): TemplateResult {
  const withSide = (axis: number, sideM: number): Room => ({
    ...room,
    sizeM: room.sizeM.with(axis, sideM) as unknown as Vector,
  });
  return html`<div class="columns" style="--column: 5rem">
      ${DIMENSIONS.map((label, axis) => numberField({ label, unit: 'm' }, room.sizeM[axis], (sideM) => set(withSide(axis, sideM))))}
    </div>
    ${numberField({ label: 'Reverberation time', unit: 's' }, room.rt60Seconds, (rt60Seconds) => set({ ...room, rt60Seconds }))}`;
}

function responseFields(
  { responses }: MeasuredRoom,
  set: (room: Room) => unknown,
  choose: FileChooser,
): TemplateResult {
  const rows = responses.map(
    ({ azimuthDeg, file }, at) =>
      html`<div class="row apart small">
        ${numberField({ label: `Azimuth of response ${at + 1}`, unit: '°', help: partsOfId(file).name }, azimuthDeg, (deg) => set({ responses: responses.with(at, { azimuthDeg: deg, file }) }))}
        <button
          aria-label="Remove response ${at + 1}"
          ?disabled=${responses.length === 1}
          @click=${() => set({ responses: responses.toSpliced(at, 1) })}
        >
          Remove
        </button>
      </div>`,
  );
  const azimuthDeg = Math.max(...responses.map((each) => each.azimuthDeg)) + 15;
  const add = (file: string): unknown => set({ responses: [...responses, { azimuthDeg, file }] });
  return html`${rows}
    <button @click=${() => choose(RESPONSE_ENDINGS, add)}>Add a response…</button>`;
}

export function roomFields(
  room: Room,
  set: (room: Room) => unknown,
  choose: FileChooser,
): TemplateResult {
  const kinds: Choices<string> = [
    ...ROOM_NAMES.map((name) => {
      const { label, rt60Seconds } = NAMED_ROOMS[name];
      return [name, rt60Seconds > 0 ? `${label} (${rt60Seconds} s)` : label] as const;
    }),
    ['sized', 'Your own size and time'],
    ['measured', isMeasured(room) ? 'Measured responses' : 'Measured responses…'],
  ];
  const chooseKind = (kind: string): unknown => {
    if (kind === 'measured')
      return choose(RESPONSE_ENDINGS, (file) => set({ responses: [{ azimuthDeg: 0, file }] }));
    if (kind !== 'sized') return set(kind as Room);
    return set(sizedRoomOf(isMeasured(room) || room === 'anechoic' ? 'classroom' : room));
  };
  const menu = (kind: string): TemplateResult =>
    menuField({ label: 'Room' }, kinds, kind, chooseKind);
  if (typeof room === 'string') return html`${menu(room)}`;
  return isMeasured(room)
    ? html`${menu('measured')}${responseFields(room, set, choose)}`
    : html`${menu('sized')}${sizeFields(room, set)}`;
}
