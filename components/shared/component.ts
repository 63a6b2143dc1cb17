import { SignalWatcher } from '@lit-labs/preact-signals';
import { LitElement, type CSSResultGroup, type CSSResultOrNative } from 'lit';
import { baseStyles } from './styles.ts';

/** An element in the app's look, which renders again whenever tracked state that it has read changes. */
export class Component extends SignalWatcher(LitElement) {
  protected static override finalizeStyles(own: CSSResultGroup = []): CSSResultOrNative[] {
    return super.finalizeStyles([baseStyles, own]);
  }
}
