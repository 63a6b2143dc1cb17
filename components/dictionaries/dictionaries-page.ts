import { html, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { Component } from '../shared/component.ts';
import './affinity-matrix.ts';
import './dictionary-shelf.ts';
import './enhance-panel.ts';
import './training-form.ts';

/** Train, inspect, compare and hear NMF dictionaries. */
@customElement('dictionaries-page')
export class DictionariesPage extends Component {
  override render(): TemplateResult {
    return html`<div class="stack">
      <div>
        <h1>Dictionaries</h1>
        <p class="muted">
          A dictionary contains the spectral shapes of a talker or a noise. Two dictionaries
          together can separate speech from noise.
        </p>
      </div>
      <div class="with-sidebar" style="align-items: stretch">
        <training-form class="card"></training-form>
        <dictionary-shelf class="card"></dictionary-shelf>
      </div>
      <enhance-panel></enhance-panel>
      <affinity-matrix class="card"></affinity-matrix>
    </div>`;
  }
}
