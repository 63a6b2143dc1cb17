import { html, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { hasEnding, partsOfId, STRATEGY_ENDINGS, type OwnFile } from '../../src/base/own-files.ts';
import { ownFileStore } from '../../src/browser/own-files/store.ts';
import { Job } from '../../src/browser/state/job.ts';
import { FILE_ENDINGS, settingsToUse } from '../../src/chain/settings/files.ts';
import type { StrategyName } from '../../src/implant/settings.ts';
import { STRATEGIES, strategyNamed } from '../../src/strategies/table.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkbox } from '../shared/fields.ts';
import { ownFileRow } from '../shared/own-file-row.ts';
import '../shared/message-box.ts';

function comparable(): StrategyName[] {
  return [
    ...(Object.keys(STRATEGIES) as StrategyName[]).filter((name) => name !== 'ace'),
    ...ownFileStore.newest.map(({ id }) => id).filter((id) => hasEnding(id, STRATEGY_ENDINGS)),
  ];
}

/** A file is ticked by its name alone, so that a sweep takes its newest version. */
export function strategiesTicked(names: readonly string[]): StrategyName[] {
  return comparable().filter((strategy) => names.includes(partsOfId(strategy).name));
}

/** Ticks the strategies of a sweep. It fires `ticked` with their names, and `file-picked` with an `OwnFile`. */
@customElement('strategy-picker')
export class StrategyPicker extends Component {
  @property({ attribute: false }) ticked: readonly string[] = [];
  private readonly picking = new Job(
    'Opening the file',
    async (open: () => Promise<OwnFile | undefined>) => {
      const file = await open();
      if (!file) return;
      this.tick(settingsToUse(file.id).strategy!, true);
      emit(this, 'file-picked', file);
    },
  );

  override render(): TemplateResult {
    const ticked = strategiesTicked(this.ticked);
    const checks = comparable().map((name) => {
      const { label, summary } = strategyNamed(name);
      return html`<div title=${summary}>
        ${checkbox({ label }, ticked.includes(name), (isOn) => this.tick(name, isOn))}
      </div>`;
    });
    return html`<div class="stack">
      <fieldset class="checks">
        <legend>Strategies beside ACE</legend>
        ${checks}
      </fieldset>
      ${ownFileStore.newest.map(({ id }) => ownFileRow(id, () => this.picking.run(() => ownFileStore.reload(id))))}
      <div class="row small">
        <button @click=${() => this.picking.run(() => ownFileStore.choose(FILE_ENDINGS))}>
          Choose a strategy or weights file
        </button>
      </div>
      <message-box .text=${this.picking.problem}></message-box>
    </div>`;
  }

  private tick(strategy: StrategyName, isOn: boolean): void {
    const { name } = partsOfId(strategy);
    const others = this.ticked.filter((each) => each !== name);
    emit(this, 'ticked', isOn ? [...others, name] : others);
  }
}
