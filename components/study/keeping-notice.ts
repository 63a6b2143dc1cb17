import { html, type TemplateResult } from 'lit';
import { counted } from '../../src/base/phrases.ts';
import { persistence } from '../../src/browser/state/persistence.ts';
import '../shared/message-box.ts';

/** What could become of the stored studies. It is a warning while some sessions exist nowhere else. */
export function keepingNotice(unexportedCount: number): TemplateResult {
  const risk = persistence.isGranted
    ? 'Clearing this site’s data deletes every study.'
    : 'This browser has not promised to keep its storage, and may clear it.';
  if (unexportedCount === 0) return html`<p class="help">${risk}</p>`;
  const text = `${counted(unexportedCount, 'session')} ${unexportedCount === 1 ? 'is' : 'are'} not yet exported. ${risk}`;
  return html`<message-box kind="warning" .text=${text}></message-box>`;
}
