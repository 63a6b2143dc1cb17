import { html, type TemplateResult } from 'lit';
import { counted } from '../../src/base/phrases.ts';
import type { Recordings, RecordingLoader } from '../../src/browser/study/recordings.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import '../shared/file-drop.ts';
import '../shared/message-box.ts';
import { progressOf } from '../shared/progress-bar.ts';

/** Asks for the `wanted` files, and shows how far `loader` has got with them. */
export function audioDrop(
  { job }: RecordingLoader,
  wanted: readonly string[],
  present: Recordings,
  take: (files: PickedFile[]) => unknown,
): TemplateResult {
  const found = wanted.filter((name) => present.has(name)).length;
  return html`<file-drop
      multiple
      label="Choose the audio files"
      hint=${wanted.length > 0 ? `${found} of ${counted(wanted.length, 'file')} found` : 'or drop them here'}
      @files=${({ detail }: CustomEvent<PickedFile[]>) => take(detail)}
    ></file-drop>
    ${progressOf(job)}
    <message-box .text=${job.problem}></message-box>`;
}
