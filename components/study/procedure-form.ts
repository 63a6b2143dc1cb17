import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { fixed } from '../../src/base/number-text.ts';
import {
  presetNameOf,
  PROCEDURES,
  type AdaptiveProcedure,
  type Procedure,
} from '../../src/study/procedures/procedure.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkField, menuField } from '../shared/fields.ts';
import { wordsAt } from './field-words.ts';
import { numberField, numberListField } from './fields.ts';

const STARTS = {
  ...PROCEDURES,
  fixed: { kind: 'fixed', variable: 'snr', levels: [-6, -3, 0, 3, 6], trialsPerLevel: 8 },
  constant: { kind: 'constant', trials: 20 },
  live: { kind: 'live', trials: 10 },
} satisfies Record<string, Procedure>;

const PROCEDURE_LABELS: Readonly<Record<keyof typeof STARTS | 'adaptive', string>> = {
  digits: 'Digits: 24 trials, 2 dB steps',
  plomp: 'Plomp: 13 trials, 2 dB steps',
  hint: 'HINT: 20 trials, 4 then 2 dB',
  paper: 'Paper: 16 trials, 1 dB steps',
  adaptive: 'Your own staircase',
  fixed: 'Fixed SNRs',
  constant: 'Nothing varied, as in quiet',
  live: 'Live microphone',
};

const HELP = {
  adaptive: 'The SNR falls after a right answer and rises after a wrong one.',
  fixed: 'Gives percent correct, and fits a psychometric function.',
  constant: 'Every trial is in quiet, or at its condition’s own SNR.',
  live: 'A talker reads prompts aloud, and a tester marks the answers.',
};

type NumberName =
  Exclude<keyof AdaptiveProcedure, 'kind' | 'variable' | 'repeatFirst'> | 'trialsPerLevel';

/** Fires `edit` with the changed `Procedure`, valid or not. */
@customElement('procedure-form')
export class ProcedureForm extends Component {
  @property({ attribute: false }) procedure!: Procedure;
  @property({ attribute: false }) fault: Error | undefined;
  @state() private isCustom = false;

  override render(): TemplateResult {
    const { procedure } = this;
    const choice = (!this.isCustom && presetNameOf(procedure)) || procedure.kind;
    return html`<div class="stack">
      <div class="columns">
        ${menuField({ ...wordsAt('procedure.kind'), help: HELP[procedure.kind] }, Object.entries(PROCEDURE_LABELS), choice, (name) => this.choose(name as keyof typeof PROCEDURE_LABELS))}
        ${procedure.kind === 'adaptive' ? this.numbers(procedure, 'trials', 'start', 'step', 'averageFrom', 'averageTo') : nothing}
        ${procedure.kind === 'live' || procedure.kind === 'constant' ? this.numbers(procedure, 'trials') : nothing}
        ${procedure.kind === 'fixed' ? [this.snrs(procedure.levels), this.numbers(procedure, 'trialsPerLevel')] : nothing}
      </div>
      ${procedure.kind === 'adaptive' ? this.limits(procedure) : nothing}
    </div>`;
  }

  private snrs(values: readonly number[]): TemplateResult {
    const words = wordsAt('procedure.levels', this.fault);
    return numberListField(words, values, (levels) => this.edit({ levels }));
  }

  private limits(procedure: AdaptiveProcedure): TemplateResult {
    return html`<details>
      <summary>
        Limits and first steps
        <span class="help">${fixed(procedure.min)} to ${fixed(procedure.max)} dB</span>
      </summary>
      <div class="columns">
        ${this.numbers(procedure, 'min', 'max', 'coarseTrials', 'coarseStep')}
        ${checkField(wordsAt('procedure.repeatFirst'), procedure.repeatFirst, (repeatFirst) => this.edit({ repeatFirst }))}
      </div>
    </details>`;
  }

  private numbers<Name extends NumberName>(
    values: Record<Name, number>,
    ...names: Name[]
  ): TemplateResult[] {
    return names.map((name) =>
      numberField(wordsAt(`procedure.${name}`, this.fault), values[name], (value) =>
        this.edit({ [name]: value }),
      ),
    );
  }

  private choose(name: keyof typeof PROCEDURE_LABELS): void {
    this.isCustom = name === 'adaptive';
    if (name !== 'adaptive') emit(this, 'edit', STARTS[name]);
    else if (this.procedure.kind !== 'adaptive') emit(this, 'edit', STARTS.digits);
  }

  private edit(changes: Partial<Procedure>): void {
    const { procedure } = this;
    // A window that ran to the end of the track still does.
    const follows =
      procedure.kind === 'adaptive' &&
      'trials' in changes &&
      procedure.averageTo === procedure.trials + 1;
    const window = follows &&
      Number.isInteger(changes.trials) && { averageTo: changes.trials! + 1 };
    emit(this, 'edit', { ...procedure, ...changes, ...window });
  }
}
