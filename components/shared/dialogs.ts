import { html, render, type LitElement, type TemplateResult } from 'lit';

export interface Question {
  readonly title: string;
  readonly text: string | TemplateResult;
  /** The words of the two buttons. `no` is the safe one, which Esc also gives. */
  readonly no: string;
  readonly yes: string;
  /** The look of `yes`. A primary one gets the focus, which `no` otherwise has. */
  readonly look?: 'danger' | 'primary';
}

/**
 * The one way to open a dialog. Resolves to the value of the button that closed it, or to ''.
 * A modal whose page is hidden, as by Back, would leave the whole app inert, so it closes as on Esc.
 */
export async function showModal(dialog: HTMLDialogElement): Promise<string> {
  const watcher = new IntersectionObserver(() => {
    if (dialog.getClientRects().length === 0) dialog.close();
  });
  dialog.returnValue = '';
  dialog.showModal();
  watcher.observe(dialog);
  await new Promise((resolve) => dialog.addEventListener('close', resolve, { once: true }));
  watcher.disconnect();
  return dialog.returnValue;
}

/** Resolves to whether the user has said yes. The dialog lies in `host`, so that it closes when that is hidden. */
export async function ask(
  host: LitElement,
  { title, text, no, yes, look }: Question,
): Promise<boolean> {
  const dialog = host.renderRoot.appendChild(document.createElement('dialog'));
  dialog.setAttribute('aria-label', title);
  const form = html`<form method="dialog" class="stack">
    <h2>${title}</h2>
    <p>${text}</p>
    <div class="row">
      <button>${no}</button>
      <button class=${look ?? ''} ?autofocus=${look === 'primary'} value="yes">${yes}</button>
    </div>
  </form>`;
  render(form, dialog);
  const answer = await showModal(dialog);
  dialog.remove();
  return answer === 'yes';
}

export function askToDelete(host: LitElement, what: string): Promise<boolean> {
  return ask(host, {
    title: `Delete ${what}?`,
    text: 'This cannot be undone. First export anything that you want to keep.',
    no: 'Keep it',
    yes: 'Delete for good',
    look: 'danger',
  });
}

let wearsHeadphones = false;

/** Asks, once a visit, before the microphone is played back. */
export async function askForHeadphones(host: LitElement): Promise<boolean> {
  return (wearsHeadphones ||= await ask(host, {
    title: 'Put on headphones first',
    text: html`Through loudspeakers, the microphone picks up the output and causes loud feedback.
      The sound starts quietly, and the stop button or <kbd>Esc</kbd> stops it.`,
    no: 'Cancel',
    yes: 'I am wearing headphones',
    look: 'primary',
  }));
}
