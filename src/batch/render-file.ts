import { naming } from '../base/errors.ts';
import { InputSurvey } from '../chain/input-survey.ts';
import { Renderer, type RenderReport } from '../chain/renderer.ts';
import { loadResources, type Resources } from '../chain/resources.ts';
import type { SettingsInput } from '../chain/settings/resolve.ts';
import { ChunkResampler } from '../dsp/resampler.ts';
import type { AudioStream } from '../formats/audio/audio.ts';
import { checkStageSize } from '../formats/stages/limits.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';

export interface FileRendering extends RenderReport {
  readonly rateHz: number;
  /** Samples an ear. */
  readonly length: number;
}

/** The vocoder fills the band up to 8 kHz, which a lower rate could not hold. */
export function outputRateOf(inputRateHz: number): number {
  return Math.max(inputRateHz, PROCESSOR_RATE_HZ);
}

export function atOutputRate(stream: AudioStream): AudioStream {
  const rateHz = outputRateOf(stream.rateHz);
  if (rateHz === stream.rateHz) return stream;
  return {
    ...stream,
    rateHz,
    length: Math.ceil((stream.length * rateHz) / stream.rateHz),
    async *chunks() {
      const resamplers = Array.from(
        { length: stream.channelCount },
        () => new ChunkResampler(stream.rateHz, rateHz),
      );
      for await (const chunk of stream.chunks())
        yield resamplers.map((resampler, channel) => resampler.push(chunk[channel], false));
      yield resamplers.map((resampler) => resampler.push(new Float32Array(0), true));
    },
  };
}

/**
 * `render` for a file of any length. `onChunk` gets the sound in order, one array an ear, with the
 * share of the file that is done.
 */
export async function renderFile(
  file: AudioStream,
  name: string,
  settings: SettingsInput,
  resources: Resources,
  { stages = false }: { readonly stages?: boolean },
  onChunk: (ears: Float32Array[], share: number) => void | Promise<void>,
): Promise<FileRendering> {
  const stream = atOutputRate(file);
  const { rateHz } = stream;

  if (stages) checkStageSize(settings, stream.length / rateHz, name);
  // The survey needs the whole file first, and the stages need its exact length.
  const survey = new InputSurvey(rateHz, stream.channelCount, settings, resources);
  let expectedLength = stream.length;
  if (survey.isNeeded || (stages && !stream.isLengthExact)) {
    expectedLength = 0;
    for await (const chunk of stream.chunks()) {
      survey.add(chunk);
      expectedLength += chunk[0].length;
      if (stages) checkStageSize(settings, expectedLength / rateHz, name);
    }
  }

  const loaded = await loadResources(settings, { ...resources, ...survey.finish() });
  const renderer = naming(
    name,
    () => new Renderer(rateHz, settings, loaded, stages ? expectedLength : undefined),
  );
  let length = 0;
  for await (const chunk of stream.chunks()) {
    length += chunk[0].length;
    const ears = naming(name, () => renderer.push(chunk, false));
    await onChunk(ears, Math.min(1, length / expectedLength));
  }
  const end = Array.from({ length: stream.channelCount }, () => new Float32Array(0));
  await onChunk(renderer.push(end, true), 1);
  return { ...renderer.report, rateHz, length };
}
