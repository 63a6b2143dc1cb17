import { effect } from '@preact/signals-core';
import { Stored } from '../state/stored.ts';
import { tracked } from '../state/tracked.ts';

/** Light or dark: the system's choice until the user makes one. */
class Theme {
  @tracked private isSystemDark: boolean;
  private readonly chosen = new Stored('basilar-theme', 'the theme', {
    read: (text) => text,
    write: (name: string) => name,
  });

  constructor() {
    const system = matchMedia('(prefers-color-scheme: dark)');
    this.isSystemDark = system.matches;
    system.addEventListener('change', () => (this.isSystemDark = system.matches));
    effect(() => void (document.documentElement.dataset.theme = this.isDark ? 'dark' : 'light'));
  }

  get isDark(): boolean {
    const { value } = this.chosen;
    return value === undefined ? this.isSystemDark : value === 'dark';
  }

  toggle(): void {
    const wantsDark = !this.isDark;
    this.chosen.value = wantsDark === this.isSystemDark ? undefined : wantsDark ? 'dark' : 'light';
  }
}

export const theme = new Theme();
