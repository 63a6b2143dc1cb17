import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { AudioStream } from '../../formats/audio/audio.ts';
import { WavEncoder, type WavOptions } from '../../formats/audio/encode-wav.ts';
import { outputRateOf, renderFile, type FileRendering } from '../../formats/render-file.ts';
import type { Resources } from '../../implant/resources.ts';
import { hasTwoEars, type ChosenSettings } from '../../implant/settings/resolve.ts';
import { onFile } from '../file-faults.ts';
import { withAudio } from '../input.ts';
import type { Draft } from '../output.ts';
import type { StagePaths } from '../stage-outputs.ts';

/** What is the same for every file. */
export interface Recipe extends WavOptions {
  readonly settings: ChosenSettings;
  readonly resources: Resources;
}

export interface Task {
  readonly input: string;
  readonly stagePaths: StagePaths | undefined;
  /** The sound's, then those of the stages' files. */
  readonly drafts: readonly Draft[];
}

export interface Outcome {
  readonly seconds: number;
  readonly rateHz: number;
  readonly saturatedShare: number;
  readonly notices: readonly string[];
}

async function renderToWav(
  stream: AudioStream,
  { input, stagePaths, drafts: [{ path, draftPath }] }: Task,
  { settings, resources, bits }: Recipe,
  onProgress?: (share: number) => void,
): Promise<FileRendering> {
  const rateHz = outputRateOf(stream.rateHz);
  const mostLength = stream.isLengthExact
    ? Math.ceil((stream.length * rateHz) / stream.rateHz)
    : Infinity;
  const encoder = new WavEncoder(rateHz, hasTwoEars(settings) ? 2 : 1, mostLength, {
    bits,
    mark: 'simulation',
  });
  const file = await onFile('write', path, () => openSync(draftPath, 'w'));
  const append = (bytes: Uint8Array): Promise<void> =>
    onFile('write', path, () => writeFileSync(file, bytes));
  try {
    await append(encoder.header);
    const options = { stages: stagePaths !== undefined };
    const rendering = await renderFile(
      stream,
      input,
      settings,
      resources,
      options,
      async (ears, share) => {
        await append(encoder.encode(ears));
        onProgress?.(share);
        // Lets Ctrl-C in.
        await setImmediate();
      },
    );
    await append(encoder.trailer);
    const { header } = encoder;
    await onFile('write', path, () => writeSync(file, header, 0, header.length, 0));
    return rendering;
  } finally {
    // A network disk may report only now that it is full.
    await onFile('write', path, () => closeSync(file));
  }
}

export function processFile(
  task: Task,
  recipe: Recipe,
  onProgress?: (share: number) => void,
): Promise<Outcome> {
  const { input, stagePaths, drafts } = task;
  return withAudio(input, async (stream) => {
    const { length, rateHz, saturatedShare, notices, stages } = await renderToWav(
      stream,
      task,
      recipe,
      onProgress,
    );
    if (stagePaths) {
      const { writeStageFiles } = await import('../stage-outputs.ts');
      await writeStageFiles(stagePaths, stages, drafts.slice(1));
    }
    return { seconds: length / rateHz, rateHz, saturatedShare, notices };
  });
}
