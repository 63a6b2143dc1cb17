// One mixture of a sweep, rendered in several ways for comparing by ear.
import type { Resources } from '../chain/resources.ts';
import type { EarInput } from '../chain/settings/resolve.ts';
import { dbToGain, rms, scaled } from '../dsp/levels.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import type { Stages } from '../implant/stages.ts';
import { NOMINAL_LEVEL_DB_FS } from '../implant/stimulation/presentation.ts';
import type { Ear } from '../measures/better-ear.ts';
import type { Layout } from '../scene/layout.ts';
import { maskerOf, type Recording } from '../scene/recording.ts';
import { hear } from '../scene/scene.ts';
import type { Staging } from '../scene/staged.ts';
import { sweepEarsOf, sweepSentenceOf } from './sweep/sentence.ts';

/** Chosen: enough of the lead-in to hear the noise before the speech. */
const HEARD_LEAD_IN_SAMPLES = PROCESSOR_RATE_HZ / 2;
/** Chosen: of a longer recording only the start is heard, which keeps many renders quick and small. */
export const MOST_SPEECH_SAMPLES = 15 * PROCESSOR_RATE_HZ;

export interface AuditionRequest {
  readonly speech: Recording;
  readonly noise: Recording;
  readonly snrDb: number;
  /** Chooses the stretch of noise. */
  readonly seed: number;
  readonly settings: readonly EarInput[];
  readonly stages?: boolean;
  readonly layout?: Layout | undefined;
  /** In a scene, the ear whose stages are kept. The default is the one with the higher SNR. */
  readonly ear?: Ear | undefined;
}

export interface Take {
  /** One, or in a scene the left and the right. */
  readonly ears: readonly Float32Array[];
  /** In step with the sound, if stages were asked for. */
  readonly stages: Stages | undefined;
}

function stagesFrom(stages: Stages, seconds: number): Stages {
  const first = Math.round(seconds * stages.frameRateHz);
  const cut = <Row extends Float32Array | Uint8Array>(rows: readonly Row[]): Row[] =>
    rows.map((row) => row.slice(first) as Row);
  return {
    ...stages,
    seconds: stages.seconds - seconds,
    envelopes: cut(stages.envelopes),
    enhanced: cut(stages.enhanced),
    selected: cut(stages.selected),
    currentLevels: cut(stages.currentLevels),
    chosen: cut(stages.chosen),
  };
}

/** One take for each of the settings, at 16 kHz and at equal RMS, so that loudness decides nothing. */
export async function audition(
  request: AuditionRequest,
  resourcesFor: (settings: EarInput) => Promise<Resources>,
  maskerNamed: Staging['maskerNamed'],
): Promise<Take[]> {
  const { speech, noise, snrDb, seed, settings, layout, ear = 'better' } = request;
  const added = { masker: maskerOf(noise, PROCESSOR_RATE_HZ).masker, snrDb, seed };
  const staging = layout && { layout, maskerNamed };
  const scenes = await sweepEarsOf(sweepSentenceOf(speech.samples), added, staging);
  const [left, right = left] = scenes;
  const isRightShown = ear === 'better' ? right.snrDb! > left.snrDb! : ear === 'right';
  const end = left.spoken.start + MOST_SPEECH_SAMPLES;
  const cut = scenes.map((scene) => ({
    ...scene,
    mixture: scene.mixture.subarray(0, end),
    direct: scene.direct.subarray(0, end),
  }));
  const start = left.spoken.start - HEARD_LEAD_IN_SAMPLES;
  const takes = [];
  for (const own of settings) {
    const { ears, stages } = await hear(cut, own, {
      ...(await resourcesFor(own)),
      stages: request.stages,
    });
    const heard = ears.map((samples) => samples.subarray(start));
    const gain = dbToGain(NOMINAL_LEVEL_DB_FS) / (Math.max(...heard.map(rms)) || 1);
    const shown = stages[Number(isRightShown)];
    takes.push({
      ears: heard.map((samples) => scaled(samples, gain)),
      stages: shown && stagesFrom(shown, start / PROCESSOR_RATE_HZ),
    });
  }
  return takes;
}
