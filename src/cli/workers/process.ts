import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { processRecording, type Outcome, type Recipe } from '../../batch/process-recording.ts';
import type { CleanSpeech } from '../../batch/render-file.ts';
import type { FigureWriter, StagePaths } from '../../batch/stage-outputs.ts';
import { hasTwoEars } from '../../chain/settings/resolve.ts';
import type { AudioStream } from '../../formats/audio/audio.ts';
import { onFile } from '../file-faults.ts';
import { withAudio } from '../input.ts';
import { writeDraft, type Draft } from '../output.ts';

export interface Task {
  readonly input: string;
  readonly clean: string | undefined;
  readonly stagePaths: StagePaths | undefined;
  /** The sound's, then those of the stages' files. */
  readonly drafts: readonly Draft[];
}

const STEREO_NOTICE =
  'One ear was simulated, so the stereo input was mixed down to mono. To keep two ears, add --left implant or --right implant.';

const writeFigure: FigureWriter = async (...request) =>
  (await import('../figure-file.ts')).figureFileBytes(...request);

export function processFile(
  { input, clean, stagePaths, drafts: [{ path, draftPath }, ...stageDrafts] }: Task,
  recipe: Recipe,
  onProgress?: (share: number) => void,
): Promise<Outcome> {
  const run = async (stream: AudioStream, speech?: CleanSpeech): Promise<Outcome> => {
    const file = await onFile('write', path, () => openSync(draftPath, 'w'));
    try {
      const { header, stageFiles, ...outcome } = await processRecording(
        stream,
        input,
        recipe,
        {
          stagePaths,
          writeFigure,
          async appendSound(bytes, share) {
            await onFile('write', path, () => writeFileSync(file, bytes));
            onProgress?.(share);
            // Lets Ctrl-C in.
            await setImmediate();
          },
        },
        speech,
      );
      await onFile('write', path, () => writeSync(file, header, 0, header.length, 0));
      for (const [index, draft] of stageDrafts.entries())
        await writeDraft(draft, stageFiles[index].chunks);
      const losesStereo = stream.channelCount === 2 && !hasTwoEars(recipe.settings);
      return losesStereo ? { ...outcome, notices: [...outcome.notices, STEREO_NOTICE] } : outcome;
    } finally {
      // A network disk may report only now that it is full.
      await onFile('write', path, () => closeSync(file));
    }
  };
  return withAudio(input, (stream) =>
    clean === undefined
      ? run(stream)
      : withAudio(clean, (speech) => run(stream, { stream: speech, name: clean })),
  );
}
