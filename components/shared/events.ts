/** Fires a component's event. It does not bubble: listen on the component itself. */
export function emit<Detail>(host: EventTarget, type: string, detail?: Detail): void {
  host.dispatchEvent(new CustomEvent(type, { detail }));
}

/** The value of the input, select or text area that fired the event. */
export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

export function isChecked(event: Event): boolean {
  return (event.target as HTMLInputElement).checked;
}

/** Whether a key press is a bare shortcut: not typing, not a browser command, and not held down. In a menu, prevent its default. */
export function isShortcut(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  const isTyping =
    target instanceof Element &&
    target.matches('textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])');
  return !(isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey);
}
