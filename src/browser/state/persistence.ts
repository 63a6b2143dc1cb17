import { tracked } from './tracked.ts';

/** Whether the browser has promised to keep what the app stores. Without that, it may clear it when space runs short. */
class Persistence {
  /** Undefined until the browser has answered. */
  @tracked isGranted: boolean | undefined;

  constructor() {
    void this.ask('persisted');
  }

  /** Call it when something has been stored. The browser may ask the user, or say no. */
  request(): void {
    void this.ask('persist');
  }

  private async ask(question: 'persisted' | 'persist'): Promise<void> {
    // Plain http has no storage manager, and blocked storage makes it reject.
    this.isGranted = (await navigator.storage?.[question]().catch(() => false)) ?? false;
  }
}

export const persistence = new Persistence();
