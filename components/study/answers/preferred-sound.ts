import { customElement } from 'lit/decorators.js';
import type { Preference } from '../../../src/study/tasks/ratings/preference.ts';
import { PairView } from './pair-view.ts';

@customElement('preferred-sound')
export class PreferredSound extends PairView<Preference> {
  protected get question(): string {
    return this.protocol.task.question;
  }
}
