import type { LiveSound } from '../../src/browser/live/live-sound.ts';
import { follow } from '../../src/browser/state/follow.ts';
import type { Readings } from '../../src/chain/live/readings.ts';

/** About 30 pictures a second move smoothly. */
const PICTURE_MS = 30;

/** Asks the worklet for readings while there is sound and `page` can be seen, and hands them to `draw`. */
export function drawReadings(
  page: Element,
  sound: LiveSound,
  draw: (readings: Readings) => void,
): void {
  let [request, pictureTime] = [0, 0];
  const tick = (time: number): void => {
    request = requestAnimationFrame(tick);
    if (time - pictureTime < PICTURE_MS || !page.checkVisibility()) return;
    pictureTime = time;
    sound.read();
  };
  follow(
    () => sound.confirmed !== undefined,
    (isPlaying) => {
      if (isPlaying) request = requestAnimationFrame(tick);
      else cancelAnimationFrame(request);
    },
  );
  follow(
    () => sound.readings,
    (readings) => {
      if (readings && !document.hidden && page.checkVisibility()) draw(readings);
    },
  );
}
