import { html, type TemplateResult } from 'lit';
import { batch } from '../../src/browser/files/batch.ts';
import type { OutputOptions } from '../../src/browser/files/outputs.ts';
import { checkField, menuField } from '../shared/fields.ts';

const BITS = [
  [32, '32-bit float WAV'],
  [24, '24-bit WAV'],
  [16, '16-bit WAV'],
] as const;
const STAGES = [
  ['none', 'None'],
  ['npz', 'NumPy (.npz)'],
  ['mat', 'MATLAB (.mat)'],
  ['csv', 'CSV'],
  ['json', 'JSON'],
] as const;
const WORDS = {
  bits: { label: 'Sound', help: 'Each file has the length of its input, and is aligned with it.' },
  stages: { label: 'Stages', help: 'These are the envelopes and current levels of every frame.' },
  pulses: {
    label: 'Pulses as CSV',
    help: 'The table has one row per pulse, and the same columns as in the Nucleus Toolbox.',
  },
  plots: {
    label: 'Electrodograms as SVG',
    help: 'The plots show the envelopes, maxima and current levels against time.',
  },
};

function setOptions(changes: Partial<OutputOptions>): void {
  batch.options = { ...batch.options, ...changes };
}

/** What goes into the zip beside the manifest. */
export function outputOptions(): TemplateResult {
  const { options, working } = batch;
  return html`<fieldset class="card stack" aria-labelledby="output" ?disabled=${working.isBusy}>
    <h2 id="output">Output</h2>
    ${menuField(WORDS.bits, BITS, options.bits, (bits) => setOptions({ bits }))}
    ${menuField(WORDS.stages, STAGES, options.stages, (stages) => setOptions({ stages }))}
    ${checkField(WORDS.pulses, options.pulses, (pulses) => setOptions({ pulses }))}
    ${checkField(WORDS.plots, options.plots, (plots) => setOptions({ plots }))}
  </fieldset>`;
}
