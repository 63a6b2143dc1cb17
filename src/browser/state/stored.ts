import { messageOf } from '../../base/errors.ts';
import { tracked } from './tracked.ts';

/** A `SavedFile` is one. */
export interface TextFormat<Value> {
  read(text: string, name: string): Value;
  write(value: Value): string;
}

/**
 * A small value in localStorage, which outlives a reload and is the same in every tab. Where the
 * browser blocks its storage, the value lasts as long as the page.
 */
export class Stored<Value> {
  /** Why it could not be read or kept. */
  @tracked problem: string | undefined;
  @tracked private present: Value | undefined;

  /** `name` is what messages call it, such as “the schedule”. */
  constructor(
    private readonly key: string,
    private readonly name: string,
    private readonly format: TextFormat<Value>,
  ) {
    this.load();
    addEventListener('storage', (event) => (event.key ?? key) === key && this.load());
  }

  /** Undefined where nothing is stored. */
  get value(): Value | undefined {
    return this.present;
  }

  set value(value: Value | undefined) {
    this.present = value;
    try {
      if (value === undefined) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, this.format.write(value));
      this.problem = undefined;
    } catch {
      this.problem = `This browser could not store ${this.name}, so a reload will lose it. Allow this site to store data.`;
    }
  }

  private load(): void {
    try {
      const text = localStorage.getItem(this.key);
      this.present =
        text === null ? undefined : this.format.read(text, `The stored copy of ${this.name}`);
    } catch (error) {
      // Blocked storage holds nothing to lose, until something is set.
      if (!(error instanceof DOMException)) this.problem = messageOf(error);
    }
  }
}
