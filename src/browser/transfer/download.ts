/** Browsers read a download's URL after the click, some only once the user has chosen a place. */
const KEEP_URL_MS = 60_000;

/** Offers data to the user as a file. */
export function download(
  name: string,
  data: Blob | Uint8Array | string,
  type = 'application/octet-stream',
): void {
  const href = URL.createObjectURL(
    data instanceof Blob ? data : new Blob([data as BlobPart], { type }),
  );
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
