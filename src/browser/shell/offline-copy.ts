import { tracked } from '../state/tracked.ts';

/** The copy is megabytes, and should not compete with the first sound for the connection. */
const START_DELAY_MS = 3000;

/**
 * Installs the service worker that keeps the app for use offline.
 *
 * A new version waits until every tab of the old one has closed, and nothing here hurries it. So no
 * page ever reloads for an update, and none loses the files of its own version in mid-study.
 */
class OfflineCopy {
  @tracked hasUpdate = false;

  constructor() {
    // The app works without the copy, so a browser that refuses one needs no message.
    if (import.meta.env.PROD && 'serviceWorker' in navigator)
      setTimeout(() => this.register().catch(() => undefined), START_DELAY_MS);
  }

  private async register(): Promise<void> {
    const registration = await navigator.serviceWorker.register('sw.js');
    const check = (): void => {
      this.hasUpdate = registration.waiting !== null && navigator.serviceWorker.controller !== null;
    };
    const follow = (): void => registration.installing?.addEventListener('statechange', check);
    registration.addEventListener('updatefound', follow);
    follow();
    check();
  }
}

export const offlineCopy = new OfflineCopy();
