// Runs in a worker.
import type { OwnFile } from '../../base/own-files.ts';
import { processRecording, type Recipe } from '../../batch/process-recording.ts';
import { openAudio } from '../../formats/audio/decode.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import { outputFileOf, stagePathsOf, type Output, type OutputOptions } from './outputs.ts';
import { inScene } from './scene.ts';

export interface RenderTask extends Recipe {
  readonly source: { readonly path: string; readonly audio: Blob | ArrayBuffer };
  /** Those that the settings and the scene name. */
  readonly ownFiles: readonly OwnFile[];
}

export async function processJob(
  { source: { audio, path }, settings, resources, ownFiles }: RenderTask,
  options: OutputOptions,
  onProgress?: (share: number) => void,
): Promise<Output> {
  await reopenOwnFiles(ownFiles);
  const { stream, earSnrsDb } = await inScene(await openAudio(audio, path), path, options.scene);
  const sound: Uint8Array[] = [];
  const { header, stageFiles, saturatedShare, notices } = await processRecording(
    stream,
    path,
    { settings, resources, bits: options.bits },
    {
      stagePaths: stagePathsOf(settings, options),
      async writeFigure(figures, _, size) {
        const { figureToSvg } = await import('../../reports/svg.ts');
        return new TextEncoder().encode(figureToSvg(figures, size));
      },
      appendSound(bytes, share) {
        sound.push(bytes);
        onProgress?.(share);
      },
    },
  );
  const files = [{ path: 'audio.wav', chunks: sound.with(0, header) }, ...stageFiles];
  return { files: files.map(outputFileOf), saturatedShare, notices, earSnrsDb };
}
