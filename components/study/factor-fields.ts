// The factors of a crossed study, in the protocol form.
import { html, type TemplateResult } from 'lit';
import {
  factorNameOf,
  type FactorEntries,
  type FactorEntry,
  type TypedFactor,
} from '../../src/browser/study/factor-entries.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import { freeName } from '../../src/chain/condition.ts';
import { SETTING_NAMES, SETTINGS } from '../../src/chain/settings/table.ts';
import { describeValues } from '../../src/chain/settings/values.ts';
import type { SettingName } from '../../src/implant/settings.ts';
import type { Treatment } from '../../src/study/conditions.ts';
import { beyond, withLevel, type CrossedFactor, type Level } from '../../src/study/crossing.ts';
import { menu, type Choices } from '../shared/fields.ts';
import { textField } from './fields.ts';
import { nameInput, treatmentRow, type Panels } from './treatment-row.ts';

type Setter<Value> = (value: Value, files?: readonly PickedFile[]) => void;

const NAMED = 'named levels';
const KINDS: Choices<string> = [
  ['', 'Cross with a factor…'],
  [NAMED, 'Named levels'],
  ['snrDb', 'SNR'],
  ...SETTING_NAMES.filter((name) =>
    ['number', 'choice', 'switch'].includes(SETTINGS[name].form.kind),
  ).map((name) => [name, `${SETTINGS[name].group}: ${SETTINGS[name].label}`] as const),
];

function withLevelAdded({ name, levels }: CrossedFactor): CrossedFactor {
  const taken = levels.map((level) => level.name);
  const level = { name: freeName(`Level ${levels.length + 1}`, taken), settings: {} };
  return { name, levels: [...levels, level] };
}

export function factorMenu(
  taken: readonly FactorEntry[],
  add: Setter<FactorEntry>,
): TemplateResult {
  const name = freeName('Factor', taken.map(factorNameOf));
  return menu({ label: 'Cross with a factor' }, KINDS, '', (kind) =>
    add(
      kind === NAMED
        ? withLevelAdded(withLevelAdded({ name, levels: [] }))
        : { setting: kind, text: '' },
    ),
  );
}

function valuesField(
  { setting, text }: TypedFactor,
  which: string,
  set: Setter<FactorEntry>,
): TemplateResult {
  const each =
    setting === 'snrDb' ? 'an SNR in dB, or quiet' : describeValues(setting as SettingName);
  const words = {
    label: 'Values',
    owner: which,
    help: `Separate the values with commas. Each is ${each}.`,
  };
  return textField(words, text, (typed) => set({ setting, text: typed }));
}

/** A level shows what is in common too, and keeps only what it changes. */
function levelRows(
  factor: CrossedFactor,
  which: string,
  common: Treatment,
  panels: Panels,
  set: Setter<FactorEntry>,
): TemplateResult {
  const rows = factor.levels.map((level, at) => {
    const own = `level ${at + 1} of ${which}`;
    const put: Setter<Level> = (changed, files) =>
      set({ ...factor, levels: factor.levels.with(at, changed) }, files);
    const treatment = withLevel(common, level);
    return treatmentRow(
      {
        which: own,
        treatment,
        head: nameInput(own, level.name, (name) => put({ ...level, name })),
        change: (changes, files) =>
          put({ ...beyond(common, { ...treatment, ...changes }), name: level.name }, files),
        remove:
          factor.levels.length > 2
            ? () => set({ ...factor, levels: factor.levels.toSpliced(at, 1) })
            : undefined,
      },
      panels,
    );
  });
  return html`${rows}
    <div class="small">
      <button aria-label="Add a level to ${which}" @click=${() => set(withLevelAdded(factor))}>
        Add a level
      </button>
    </div>`;
}

export function factorFields(
  entries: FactorEntries,
  panels: Panels,
  set: Setter<FactorEntries>,
): TemplateResult {
  const { common, factors } = entries;
  const commonRow = treatmentRow(
    {
      which: 'all crossed conditions',
      treatment: common,
      head: html`<h3 class="name">In common</h3>`,
      change: (changes, files) => set({ factors, common: { ...common, ...changes } }, files),
    },
    panels,
  );
  return html`${commonRow}
  ${factors.map((factor, at) => {
    const which = `factor ${at + 1}`;
    const put: Setter<FactorEntry> = (changed, files) =>
      set({ common, factors: factors.with(at, changed) }, files);
    return html`<div class="factor stack" role="group" aria-label=${which}>
      <div class="row apart">
        <h3 class="row">
          Factor ${at + 1}:
          ${'setting' in factor ? factorNameOf(factor) : nameInput(which, factor.name, (name) => put({ ...factor, name }))}
        </h3>
        <span class="small"
          ><button
            class="quiet"
            aria-label="Remove ${which}"
            @click=${() => set({ common, factors: factors.toSpliced(at, 1) })}
          >
            Remove
          </button></span
        >
      </div>
      ${'setting' in factor ? valuesField(factor, which, put) : levelRows(factor, which, common, panels, put)}
    </div>`;
  })}`;
}
