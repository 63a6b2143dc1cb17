import { tracked } from '../state/tracked.ts';

/**
 * On while a listener is being tested. The shell then hides its navigation and volume, takes the
 * settings out of the URL, stays on the page, and holds back updates of the app.
 */
class FocusMode {
  @tracked isOn = false;
}

export const focusMode = new FocusMode();
