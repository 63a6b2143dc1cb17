import { css, html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { counted } from '../../src/base/phrases.ts';
import { shelf } from '../../src/browser/dictionaries/shelf.ts';
import { dictionaryStore } from '../../src/browser/dictionaries/store.ts';
import { router } from '../../src/browser/shell/router.ts';
import { persistence } from '../../src/browser/state/persistence.ts';
import { download } from '../../src/browser/transfer/download.ts';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { dictionaryFile } from '../../src/formats/dictionary-file.ts';
import type { Dictionary } from '../../src/nmf/dictionary.ts';
import { atomsFigure } from '../../src/reports/dictionary-figures.ts';
import { Component } from '../shared/component.ts';
import { askToDelete } from '../shared/dialogs.ts';
import '../shared/figure-plot.ts';
import { ICONS } from '../shared/icons.ts';
import '../shared/message-box.ts';

function storageWarning(): string | undefined {
  const { dictionaries, unstored } = dictionaryStore;
  if (unstored.length > 0) {
    const names = unstored.map(({ name }) => `“${name}”`).join(', ');
    return `This browser’s storage is blocked or full, so a reload will lose ${names}. Export what you want to keep.`;
  }
  return dictionaries.length > 0 && persistence.isGranted === false
    ? 'This browser has not promised to keep your dictionaries, and may clear them. Export those that you cannot make again.'
    : undefined;
}

/** Every dictionary, and the atoms of one. */
@customElement('dictionary-shelf')
export class DictionaryShelf extends Component {
  static override styles = css`
    .names button {
      font-weight: 450;
      overflow-wrap: anywhere;
    }
    .names .help {
      min-width: 3.5rem;
    }
    figure-plot {
      --plot-height: 17rem;
    }
  `;

  override render(): TemplateResult {
    const { shown } = shelf;
    return html`<section class="stack" aria-labelledby="title">
      <div class="row apart">
        <h2 id="title">Library</h2>
        <button @click=${this.import}>Import</button>
      </div>
      <message-box .text=${[...shelf.problems, ...dictionaryStore.problems]}></message-box>
      <message-box kind="warning" .text=${storageWarning()}></message-box>
      <message-box kind="info" .text=${shelf.notice}></message-box>
      ${shelf.unsorted.map((dictionary) => this.question(dictionary))}
      ${this.names('Yours', dictionaryStore.dictionaries)} ${this.names('Bundled', shelf.bundled)}
      ${shown ? this.details(shown) : nothing}
    </section>`;
  }

  private names(
    label: string,
    dictionaries: readonly Dictionary[],
  ): TemplateResult | typeof nothing {
    if (dictionaries.length === 0) return nothing;
    return html`<div class="row small names" role="group" aria-label=${label}>
      <span class="help">${label}</span>
      ${dictionaries.map(
        (dictionary) =>
          html`<button
            aria-pressed=${dictionary === shelf.shown}
            @click=${() => (shelf.shownName = dictionary.name)}
          >
            ${dictionary.name}
          </button>`,
      )}
    </div>`;
  }

  private question(dictionary: Dictionary): TemplateResult {
    return html`<div class="row" role="alert">
      <p>What was “${dictionary.name}” trained on?</p>
      <button @click=${() => shelf.sort(dictionary, 'speech')}>Speech</button>
      <button @click=${() => shelf.sort(dictionary, 'noise')}>Noise</button>
      <button class="quiet" @click=${() => shelf.sort(dictionary)}>Do not import it</button>
    </div>`;
  }

  private details(dictionary: Dictionary): TemplateResult {
    const { name, kind, atoms } = dictionary;
    return html`<figure-plot
        .figure=${guard([dictionary], () => atomsFigure(dictionary))}
      ></figure-plot>
      <div class="row apart">
        <p class="help">
          A ${kind} dictionary of ${counted(atoms.length, 'atom')}, the most used first.
        </p>
        <div class="row">
          <button class="primary" @click=${() => this.use(dictionary)}>Use in Listen</button>
          <button
            @click=${() => download(`${name}.json`, dictionaryFile.write(dictionary), 'application/json')}
          >
            ${ICONS.download}Export
          </button>
          ${dictionaryStore.dictionaries.includes(dictionary) ? html`<button class="danger" @click=${() => this.delete(dictionary)}>Delete</button>` : nothing}
        </div>
      </div>`;
  }

  private async use(dictionary: Dictionary): Promise<void> {
    await shelf.useInListen(dictionary);
    if (shelf.problems.length === 0 && !shelf.notice) router.open('listen');
  }

  private async import(): Promise<void> {
    const picked = await pickFiles({ accept: '.json', multiple: true });
    if (picked.length > 0) await shelf.import(picked.map(({ file }) => file));
  }

  private async delete(dictionary: Dictionary): Promise<void> {
    if (await askToDelete(this, `“${dictionary.name}”`)) await shelf.delete(dictionary);
  }
}
