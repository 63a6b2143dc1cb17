export interface SavedFile {
  name: string;
  dataUrl: string;
}

/**
 * Runs in the page before the app. It finds controls and text through shadow roots, and stands in
 * for the file chooser and the download shelf, in a way that Chromium and Firefox both allow.
 */
export function installPageProbes() {
  const all = (root: ParentNode): Element[] =>
    [...root.querySelectorAll('*')].flatMap((element) =>
      element.shadowRoot ? [element, ...all(element.shadowRoot)] : [element],
    );
  const visible = (selector: string) =>
    all(document).filter((element) => element.matches(selector) && element.checkVisibility());
  const tidy = (text: string | null | undefined) => (text ?? '').replaceAll(/\s+/g, ' ').trim();
  const namesOf = (element: Element) =>
    [
      element.getAttribute('aria-label'),
      ...[...((element as HTMLInputElement).labels ?? [])].map((label) => label.textContent),
      element.matches('select, textarea') ? '' : element.textContent,
    ].map(tidy);
  const textOf = (node: Node): string => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node.matches('style, script, noscript')) return '';
    const { display } = getComputedStyle(node);
    if (display !== 'contents' && !node.checkVisibility()) return '';
    const children =
      node instanceof HTMLSlotElement
        ? node.assignedNodes()
        : [...(node.shadowRoot ?? node).childNodes];
    const shown = node.matches('details:not([open])') ? [node.querySelector('summary')!] : children;
    const text = shown.map(textOf).join('');
    return display === 'inline' ? text : ` ${text} `;
  };
  const downloads: SavedFile[] = [];
  (window as any).probes = {
    all,
    visible,
    downloads,
    text: () => tidy(textOf(document.body)),
    control(name: string) {
      const controls = visible(':is(button, a, input, select, textarea, summary):not(:disabled)');
      return (
        controls.find((each) => namesOf(each).includes(name)) ??
        controls.find((each) => namesOf(each).some((text) => text.startsWith(`${name} `)))
      );
    },
  };

  // No driver can answer this chooser, so the app falls back on the one below.
  delete window.showOpenFilePicker;
  // A published study's policy forbids fetching its own blobs.
  const blobs = new Map<string, WeakRef<Blob>>();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, new WeakRef(blob as Blob));
    return url;
  };
  const nativeClick = HTMLElement.prototype.click;
  HTMLElement.prototype.click = function (this: HTMLElement) {
    if (this instanceof HTMLInputElement && this.type === 'file') {
      this.dataset.chooser = '';
      this.hidden = true;
      this.addEventListener('change', () => this.remove());
      document.body.append(this);
    } else if (this instanceof HTMLAnchorElement && this.download) {
      const reader = new FileReader();
      reader.onload = () =>
        downloads.push({ name: this.download, dataUrl: reader.result as string });
      reader.readAsDataURL(blobs.get(this.href)!.deref()!);
    } else {
      nativeClick.call(this);
    }
  };
}
