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
