import { InputError } from '../../base/errors.ts';

/** Sound in a format that Basilar has no decoder for. A browser or FFmpeg may have one. */
export class UnsupportedAudioError extends InputError {
  constructor(
    name: string,
    readonly format: string,
  ) {
    super(`${name} is ${format}, which Basilar cannot decode here. Convert it to WAV or FLAC.`);
  }
}

export function truncated(name: string, evidence = 'it ends inside its header'): InputError {
  return new InputError(`${name} is truncated: ${evidence}. Copy or export it again.`);
}

export function damaged(name: string, evidence: string): InputError {
  return new InputError(`${name} is damaged: ${evidence}. Copy or export it again.`);
}

export function empty(name: string): InputError {
  return new InputError(`${name} is empty: it holds no sound. Record or export it again.`);
}
