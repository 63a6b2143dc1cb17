// The Tune page's material and settings as a study of tuning by ear.
import { Random } from '../../base/random.ts';
import { freeName } from '../../chain/condition.ts';
import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import { MOST_SPEECH_SAMPLES } from '../../experiments/audition.ts';
import type { Layout } from '../../scene/layout.ts';
import type { Recording } from '../../scene/recording.ts';
import { MOST_NAME_LENGTH } from '../../study/fields.ts';
import { LONGEST_SECONDS, toRecording, type Role } from '../../study/own-recording.ts';
import { parseProtocol } from '../../study/protocol.ts';
import type { AudioRef } from '../../study/recipe.ts';
import type { Session } from '../../study/session.ts';
import { STIMULUS_RATE_HZ } from '../../study/stimulus.ts';
import { MOST_RECORDINGS } from '../../study/tasks/ratings/common.ts';
import type { JobContext } from '../state/job.ts';
import { storedRecordingOf, type StoredRecording } from '../study/recordings.ts';
import { beginSession } from '../study/start.ts';
import { listStudies, newStudyOf, readStudy, saveStudy, type Study } from '../study/store.ts';
import type { Material, MaterialNames } from './material.ts';

const MOST_SAMPLES = {
  target: MOST_SPEECH_SAMPLES,
  masker: LONGEST_SECONDS.masker * STIMULUS_RATE_HZ,
};

/** What a sweep and a tuning by ear both take from the form. */
export interface TuningPlan extends MaterialNames {
  readonly snrsDb: readonly number[];
  readonly settings: ChosenSettings;
  readonly layout: Layout | undefined;
}

export interface StoredTuning {
  readonly study: Study;
  readonly session: Session;
}

/** It holds as many of the recordings as its trials can play, and the start of a long one. */
function studyOf(plan: TuningPlan, own: Material, repeats: number): Study {
  const { snrsDb, settings, layout } = plan;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const recordings = new Map<string, StoredRecording>();
  const kept = ({ name: wanted, samples, stereo }: Recording, role: Role): AudioRef => {
    const channels = (stereo ?? [samples]).map((each) => each.subarray(0, MOST_SAMPLES[role]));
    const name = freeName(wanted, recordings.keys());
    recordings.set(
      name,
      storedRecordingOf(toRecording({ channels, rateHz: STIMULUS_RATE_HZ }, name, role)),
    );
    return { source: 'own', name };
  };
  const trialsPerLevel = 2 * repeats;
  const sentences = new Random(seed, 'sentences')
    .shuffled(plan.speech)
    .slice(0, Math.min(trialsPerLevel * snrsDb.length, MOST_RECORDINGS))
    .sort()
    .map((name) => {
      const found = own.speech.find((each) => each.name === name);
      return found ? kept(found, 'target') : { source: 'bundled', name };
    });
  const conditions = plan.noises.slice(0, trialsPerLevel).map((name, _, { length }) => {
    const found = own.noises.find((each) => each.name === name);
    return {
      name: length > 1 ? name.slice(-MOST_NAME_LENGTH) : 'Sparse NMF',
      settings,
      masker: found ? kept(found, 'masker') : { source: 'bundled', name: `noise-${name}` },
      ...(layout && { scene: layout }),
    };
  });
  const protocol = parseProtocol({
    name: `Tuning by ear, ${new Date().toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })}`,
    task: { kind: 'tuning', recordings: sentences },
    conditions,
    masker: conditions[0].masker,
    procedure: { kind: 'fixed', levels: snrsDb, trialsPerLevel },
    headphoneCheck: false,
    seed,
  });
  return { ...newStudyOf(protocol), recordings };
}

/** `own` are the user's recordings that are open. */
export async function beginTuning(
  plan: TuningPlan,
  own: Material,
  repeats: number,
  context: JobContext,
): Promise<void> {
  const study = await saveStudy(studyOf(plan, own, repeats));
  await beginSession(study, { listener: 'Guest', participant: 1 }, context);
}

/** The session of tuning by ear that began last in this browser. */
export async function lastTuning(): Promise<StoredTuning | undefined> {
  const studies = (await listStudies()).filter(
    ({ study }) => study.protocol.task.kind === 'tuning',
  );
  const open = await Promise.all(studies.map(({ study }) => readStudy(study.id)));
  return open
    .flatMap(({ study, sessions }) => sessions.map((session) => ({ study, session })))
    .sort((a, b) => a.session.startedAt.localeCompare(b.session.startedAt))
    .at(-1);
}
