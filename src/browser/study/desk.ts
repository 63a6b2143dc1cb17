// What the Test page has open in this tab. It outlasts a reload.
import { effect } from '@preact/signals-core';
import { wordsOf } from '../../chain/settings/words.ts';
import { reopenOwnFiles } from '../../formats/reopen-own-files.ts';
import type { Session } from '../../study/session.ts';
import { resourcesAmong } from '../dictionaries/store.ts';
import { LiveSound } from '../live/live-sound.ts';
import { appSettings } from '../shell/app-settings.ts';
import { focusMode } from '../shell/focus-mode.ts';
import { router } from '../shell/router.ts';
import { audioOutput, FIRST_VOLUME_DB } from '../sound/audio-output.ts';
import { tracked } from '../state/tracked.ts';
import { studyDatabase } from './database.ts';
import { listDrafts } from './draft-store.ts';
import { Draft } from './draft.ts';
import { SessionRunner } from './runner.ts';
import { readSession, type Study } from './store.ts';

export type View =
  | { readonly kind: 'home'; readonly problem?: string | undefined }
  | { readonly kind: 'editor'; readonly draft: Draft }
  /** The results of `sessionId`, which has just ended, come first. */
  | {
      readonly kind: 'study';
      readonly id: string;
      readonly sessionId?: string | undefined;
      readonly note?: string | undefined;
    }
  | { readonly kind: 'session'; readonly runner: SessionRunner; readonly studyId: string };

/** `settings` are Listen's, which the URL does not hold during a session. */
type Place = Partial<Record<'session' | 'settings' | 'draft' | 'study', string>>;

const PLACE_NAMES = ['session', 'settings', 'draft', 'study'] as const;

/** Blocked storage keeps no place, and no study to return to either. */
function tabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

function placeOf(view: View): Place {
  if (view.kind === 'session')
    return { session: view.runner.session.id, settings: appSettings.query };
  if (view.kind === 'editor') return { draft: view.draft.slot.key };
  return view.kind === 'study' ? { study: view.id } : {};
}

class Desk {
  /** Undefined until what a reload interrupted has been found. */
  @tracked view: View | undefined;
  private volumeBeforeDb = FIRST_VOLUME_DB;

  constructor() {
    const storage = tabStorage();
    const keyOf = (name: string): string => `basilar-open-${name}`;
    this.restore(
      Object.fromEntries(PLACE_NAMES.map((name) => [name, storage?.getItem(keyOf(name))])),
    ).catch((error: unknown) => this.go({ kind: 'home', problem: wordsOf(error) }));
    effect(() => {
      if (this.view?.kind === 'editor') this.view.draft.followPickedFiles();
    });
    effect(() => {
      if (!this.view) return;
      const place = placeOf(this.view);
      for (const name of PLACE_NAMES) storage?.setItem(keyOf(name), place[name] ?? '');
    });
  }

  /** Leaving a session puts the volume back, since other pages play louder sounds than a trial. */
  go(view: Exclude<View, { kind: 'session' }>): void {
    if (this.view?.kind === 'session') {
      this.view.runner.close();
      audioOutput.volumeDb = this.volumeBeforeDb;
      focusMode.isOn = false;
    }
    this.view = view;
  }

  /** Hands the tab to a listener, and keeps the rest of the app out of sight. */
  sit({ study, session }: { study: Study; session: Session }, isNew: boolean): void {
    // The tester may have opened another page while the study was being checked.
    router.open('test');
    focusMode.isOn = true;
    this.volumeBeforeDb = audioOutput.volumeDb;
    audioOutput.stopAll();
    audioOutput.volumeDb = Math.min(this.volumeBeforeDb, FIRST_VOLUME_DB);
    // A live test runs on the study's own dictionaries.
    const live =
      session.protocol.procedure.kind === 'live'
        ? new LiveSound((settings) => resourcesAmong(study.dictionaries, settings))
        : undefined;
    const runner = new SessionRunner(study, studyDatabase, session, isNew, live);
    this.view = { kind: 'session', runner, studyId: study.id };
  }

  private async restore({ session, settings, draft, study }: Place): Promise<void> {
    if (settings && !appSettings.query) {
      appSettings.setQuery(settings);
      appSettings.reset(appSettings.value);
    }
    if (session) {
      const found = await readSession(session);
      await reopenOwnFiles(found.study.ownFiles);
      return this.sit(found, false);
    }
    const row = draft && (await listDrafts()).find(({ key }) => key === draft);
    if (row) this.go({ kind: 'editor', draft: await Draft.reopen(row) });
    else this.go(study ? { kind: 'study', id: study } : { kind: 'home' });
  }
}

export const desk = new Desk();
