/** Reads a settings file, a protocol and so on, refusing a huge one before it is read. */
export async function readSaved<Content>(
  file: File,
  kind: {
    checkSize(bytes: number, name: string): void;
    read(content: Uint8Array, name: string): Content;
  },
): Promise<Content> {
  kind.checkSize(file.size, file.name);
  return kind.read(new Uint8Array(await file.arrayBuffer()), file.name);
}
