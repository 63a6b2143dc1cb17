import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { someOf } from '../../../src/base/phrases.ts';
import type { PickedFile } from '../../../src/browser/transfer/pick-files.ts';
import { hasAudioExtension } from '../../../src/formats/audio/recognise.ts';
import {
  recordingsText,
  USUAL_RECORDINGS,
  type Recorded,
} from '../../../src/study/tasks/ratings/common.ts';
import type { Mushra } from '../../../src/study/tasks/ratings/mushra.ts';
import type { Preference } from '../../../src/study/tasks/ratings/preference.ts';
import { emit } from '../../shared/events.ts';
import { checkField, menuField } from '../../shared/fields.ts';
import { wordsAt } from '../field-words.ts';
import { textField } from '../fields.ts';
import { TaskForm } from './task-form.ts';
import '../../shared/file-drop.ts';

const PAIRS = [
  ['all', 'Every pair of conditions'],
  ['baseline', 'Each against the baseline'],
] as const;

/** The recordings of a task of opinion. */
@customElement('recordings-form')
export class RecordingsForm<Fields extends Recorded> extends TaskForm<Fields> {
  override render(): TemplateResult {
    const own = this.task.recordings.flatMap(({ source, name }) => (source === 'own' ? name : []));
    return html`<div class="stack">
      ${this.options()}
      <div class="row apart">
        <p>It plays ${recordingsText(this.task)}${own.length > 0 ? `: ${someOf(own)}` : ''}.</p>
        ${own.length > 0 ? html`<button @click=${() => this.use(USUAL_RECORDINGS)}>Use the bundled sentences</button>` : nothing}
      </div>
      <file-drop
        multiple
        ?hidden=${own.length > 0}
        label="Use your own recordings"
        hint="preferably shorter than 12 s each"
        @files=${this.take}
      ></file-drop>
    </div>`;
  }

  protected options(): unknown {
    return nothing;
  }

  private use(recordings: Recorded['recordings']): void {
    this.edit({ recordings } as Partial<Fields>);
  }

  private take({ detail: picked }: CustomEvent<PickedFile[]>): void {
    const audio = picked.filter(({ path }) => hasAudioExtension(path));
    // Where none looks like audio, reading them says why.
    const files = audio.length > 0 ? audio : picked;
    // Without the folder that they share, so that a version can lie in a folder beside it.
    const folder = files[0].path.replace(/[^/]*$/, '');
    const shared = files.every(({ path }) => path.startsWith(folder)) ? folder : '';
    this.use(files.map(({ path }) => ({ source: 'own', name: path.slice(shared.length) })));
    emit(this, 'files', files);
  }
}

@customElement('mushra-form')
export class MushraForm extends RecordingsForm<Mushra> {
  protected override options(): TemplateResult {
    return checkField(
      wordsAt('task.screenByMidAnchor'),
      this.task.screenByMidAnchor,
      (screenByMidAnchor) => this.edit({ screenByMidAnchor }),
    );
  }
}

@customElement('preference-form')
export class PreferenceForm extends RecordingsForm<Preference> {
  protected override options(): TemplateResult {
    return html`<div class="columns">
      ${menuField(wordsAt('task.pairs'), PAIRS, this.task.pairs, (pairs) => this.edit({ pairs }))}
      ${textField(wordsAt('task.question', this.fault), this.task.question, (question) => this.edit({ question }))}
    </div>`;
  }
}
