import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { capitalised, plain } from '../../src/base/phrases.ts';
import {
  BY_REVERSALS,
  BY_TRIALS,
  startOf,
  variablesFor,
} from '../../src/browser/study/procedure-starts.ts';
import { isOwnName } from '../../src/implant/settings.ts';
import { procedureKindsOf, variableOf } from '../../src/study/plan.ts';
import {
  MOST_DOWN,
  presetNameOf,
  PROCEDURES,
  type AdaptiveProcedure,
  type Procedure,
  type ProcedureKind,
  type ProcedureName,
} from '../../src/study/procedures/procedure.ts';
import { shareAtThreshold } from '../../src/study/procedures/rules.ts';
import { settingVariableOf, SNR, type Variable } from '../../src/study/procedures/variable.ts';
import type { Protocol } from '../../src/study/protocol.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkField, menuField, type FieldWords } from '../shared/fields.ts';
import { wordsAt } from './field-words.ts';
import { numberField, numberListField } from './fields.ts';

const PRESETS: Readonly<Record<ProcedureName, string>> = {
  digits: 'Digits: 24 trials, 2 dB steps',
  plomp: 'Plomp: 13 trials, 2 dB steps',
  hint: 'HINT: 20 trials, 4 then 2 dB',
  paper: 'Hu et al.: 16 trials, 1 dB steps',
};

const KINDS: Readonly<Record<ProcedureKind, readonly [label: string, help: string]>> = {
  adaptive: [
    'Staircase',
    'The task gets harder after correct responses, and easier after an incorrect one.',
  ],
  fixed: [
    'Fixed levels',
    'This gives percent correct at each level, and fits a psychometric function.',
  ],
  constant: ['Nothing varied', 'Every trial is in quiet, or at its condition’s own SNR.'],
  live: ['Live microphone', 'A talker reads prompts aloud, and a tester scores the responses.'],
};

const SCALES = [
  ['linear', 'Linear'],
  ['log', 'Logarithmic'],
] as const;
const DIRECTIONS = [
  ['lower', 'Lower is harder'],
  ['higher', 'Higher is harder'],
] as const;
const ENDS = [
  ['trials', 'After a number of trials'],
  ['reversals', 'After a number of reversals'],
] as const;
const END_WORDS = { label: 'End', help: 'A reversal is a change in the track’s direction.' };
const CAP_WORDS = { label: 'Maximum trials', help: 'A track that needs more trials is flagged.' };

type Varying = Extract<Procedure, { variable: string }>;
type NumberName =
  | Exclude<keyof AdaptiveProcedure, keyof Varying | 'down' | 'whole' | 'repeatFirst'>
  | 'trialsPerLevel';

/** Fires `edit` with the changed `Procedure`, valid or not. */
@customElement('procedure-form')
export class ProcedureForm extends Component {
  @property({ attribute: false }) fields!: Protocol;
  @property({ attribute: false }) fault: Error | undefined;
  @state() private isCustom = false;

  private get variable(): Variable {
    return variableOf(this.fields) ?? SNR;
  }

  override render(): TemplateResult {
    const { fields } = this;
    const { procedure } = fields;
    const { isSpoken } = taskOf(fields);
    const choices = [
      ...(isSpoken ? Object.entries(PRESETS) : []),
      ...procedureKindsOf(fields).map((kind) => [kind, KINDS[kind][0]] as const),
    ];
    const choice = (isSpoken && !this.isCustom && presetNameOf(procedure)) || procedure.kind;
    const words = { ...wordsAt('procedure.kind', this.fault), help: KINDS[procedure.kind][1] };
    return html`<div class="stack">
      <div class="columns">
        ${menuField(words, choices, choice, (name) => this.choose(name as ProcedureName | ProcedureKind))}
        ${'variable' in procedure ? this.variableFields(procedure) : this.numbers('trials')}
        ${procedure.kind === 'adaptive' ? this.staircase(procedure) : nothing}
        ${procedure.kind === 'fixed' ? [this.levels(procedure.levels), this.numbers('trialsPerLevel')] : nothing}
      </div>
      ${procedure.kind === 'adaptive' ? this.limits(procedure) : nothing}
    </div>`;
  }

  private variableFields(procedure: Varying): unknown[] {
    const { fields, fault, variable } = this;
    const choices = [...variablesFor(fields)].map(
      ([name, { label }]) => [name, capitalised(label)] as const,
    );
    const asksDirection = procedure.kind === 'adaptive' && settingVariableOf(procedure.variable);
    return [
      menuField(wordsAt('procedure.variable', fault), choices, procedure.variable, (name) =>
        emit(this, 'edit', startOf(fields, procedure.kind, name)),
      ),
      variable.unit === 'dB'
        ? nothing
        : menuField(wordsAt('procedure.scale', fault), SCALES, procedure.scale, (scale) =>
            this.edit({ scale }),
          ),
      asksDirection
        ? menuField(
            wordsAt('procedure.harder', fault),
            DIRECTIONS,
            procedure.harder ?? variable.harder ?? 'lower',
            (harder) => this.edit({ harder }),
          )
        : nothing,
    ];
  }

  private staircase(procedure: AdaptiveProcedure): unknown[] {
    const rules = Array.from({ length: MOST_DOWN }, (_, at) => {
      const percent = plain(100 * shareAtThreshold({ ...procedure, down: at + 1 }), 1);
      return [at + 1, `${at + 1}-down 1-up: ${percent} %`] as const;
    });
    const end = procedure.reversals === undefined ? 'trials' : 'reversals';
    return [
      menuField(wordsAt('procedure.down', this.fault), rules, procedure.down, (down) =>
        this.edit({ down }),
      ),
      this.numbers('start', 'step'),
      menuField(END_WORDS, ENDS, end, (by) =>
        this.edit(by === 'trials' ? BY_TRIALS : BY_REVERSALS),
      ),
      end === 'trials' ? this.numbers('trials') : this.numbers('reversals', 'trials'),
      procedure.averageReversals === undefined
        ? this.numbers('averageFrom', 'averageTo')
        : this.numbers('averageReversals'),
    ];
  }

  private levels(values: readonly number[]): TemplateResult {
    return numberListField(this.wordsOf('levels'), values, (levels) => this.edit({ levels }));
  }

  private limits(procedure: AdaptiveProcedure): TemplateResult {
    const { min, max, variable, whole = false, repeatFirst } = procedure;
    const isByTrials =
      procedure.coarseTrials !== 0 ||
      (!procedure.averageReversals && procedure.coarseReversals === 0);
    return html`<details>
      <summary>
        Limits and first steps
        <span class="help">${plain(min)} to ${plain(max)} ${this.variable.unit}</span>
      </summary>
      <div class="columns">
        ${this.numbers('min', 'max', isByTrials ? 'coarseTrials' : 'coarseReversals', 'coarseStep')}
        ${isOwnName(variable) ? checkField(wordsAt('procedure.whole'), whole, (isOn) => this.edit({ whole: isOn })) : nothing}
        ${taskOf(this.fields).isSpoken ? checkField(wordsAt('procedure.repeatFirst'), repeatFirst, (isOn) => this.edit({ repeatFirst: isOn })) : nothing}
      </div>
    </details>`;
  }

  /** In the variable's own name and unit. */
  private wordsOf(name: NumberName | 'levels'): FieldWords {
    const { procedure } = this.fields;
    const { unit, label } = this.variable;
    const words = wordsAt(`procedure.${name}`, this.fault);
    if (name === 'trials' && 'reversals' in procedure && procedure.reversals !== undefined)
      return { ...words, ...CAP_WORDS };
    if (name === 'step' || name === 'coarseStep')
      return { ...words, unit: (procedure as Varying).scale === 'log' ? 'factor' : unit };
    return words.unit ? words : { ...words, unit, label: words.label.replace(/level$/, label) };
  }

  private numbers(...names: NumberName[]): TemplateResult[] {
    const values = this.fields.procedure as Partial<Record<NumberName, number>>;
    return names.map((name) =>
      numberField(this.wordsOf(name), values[name] ?? NaN, (value) => this.edit({ [name]: value })),
    );
  }

  private choose(name: ProcedureName | ProcedureKind): void {
    const { fields } = this;
    this.isCustom = name === 'adaptive';
    if (name in PRESETS) emit(this, 'edit', PROCEDURES[name as ProcedureName]);
    else if (name !== fields.procedure.kind)
      emit(this, 'edit', startOf(fields, name as ProcedureKind));
  }

  private edit(changes: Partial<Procedure>): void {
    const { procedure } = this.fields;
    // A window that ran to the end of the track still does.
    const follows =
      procedure.kind === 'adaptive' &&
      'trials' in changes &&
      procedure.averageTo === procedure.trials + 1;
    const window = follows &&
      Number.isInteger(changes.trials) && { averageTo: changes.trials! + 1 };
    emit(this, 'edit', { ...procedure, ...window, ...changes });
  }
}
