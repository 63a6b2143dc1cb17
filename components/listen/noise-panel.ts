import { html, type TemplateResult } from 'lit';
import { fixed } from '../../src/base/phrases.ts';
import { SNR_RANGE_DB, type NoiseChoice } from '../../src/browser/shell/settings-query.ts';
import { pickFiles } from '../../src/browser/transfer/pick-files.ts';
import { NOISES } from '../../src/formats/bundled/catalogue.ts';
import { CHOSEN_NOISE, type Layout } from '../../src/scene/layout.ts';
import { menuField, sliderField, type Choices } from '../shared/fields.ts';

/** Chooses the noise that is added to the source. */
export function noisePanel(
  choice: NoiseChoice,
  choose: (choice: NoiseChoice) => unknown,
  scene: Layout | undefined,
): TemplateResult {
  const { noise, snrDb } = choice;
  const noises: Choices<string> = [
    ['', 'None'],
    ...NOISES.map(({ id, label }) => [id, label] as const),
    ...(noise instanceof File ? [['file', noise.name] as const] : []),
    ['pick', 'Your own file…'],
  ];
  const chooseNoise = async (value: string): Promise<unknown> => {
    const bundled = NOISES.find(({ id }) => id === value)?.id;
    const picked = value === 'pick' ? ((await pickFiles()).at(0)?.file ?? noise) : bundled;
    return choose({ noise: picked, snrDb });
  };
  const snr = {
    label: 'SNR',
    unit: `${fixed(snrDb)} dB`,
    help: scene
      ? 'The SNR is the talker’s level relative to all maskers, before the effects of distance, head and room.'
      : 'The SNR is the level of the speech relative to the noise.',
  };
  const hasNoise = scene
    ? scene.maskers.some(({ sound }) => noise || sound !== CHOSEN_NOISE)
    : noise;
  return html`<div class="columns">
    ${menuField({ label: 'Added noise' }, noises, noise instanceof File ? 'file' : (noise ?? ''), chooseNoise)}
    ${sliderField(snr, { ...SNR_RANGE_DB, disabled: !hasNoise }, snrDb, (db) => choose({ noise, snrDb: db }))}
  </div>`;
}
