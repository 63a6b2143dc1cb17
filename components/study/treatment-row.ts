// One row of the list of conditions: a condition, a level of a factor, or what all have in common.
import { html, nothing, type TemplateResult } from 'lit';
import { plain } from '../../src/base/phrases.ts';
import type { PickedFile } from '../../src/browser/transfer/pick-files.ts';
import type { ChosenSettings } from '../../src/chain/settings/resolve.ts';
import { maskerLabelOf } from '../../src/formats/study/bundled.ts';
import { sceneInBrief } from '../../src/reports/scene-words.ts';
import type { Layout } from '../../src/scene/layout.ts';
import type { Treatment } from '../../src/study/conditions.ts';
import { versionOf, type ProcessedAudio } from '../../src/study/processed-audio.ts';
import '../scene/optional-scene.ts';
import { valueOf } from '../shared/events.ts';
import { menuField } from '../shared/fields.ts';
import '../shared/settings-form.ts';
import { numberField, textField } from './fields.ts';
import { maskerFields } from './masker-fields.ts';
import { unlessFocused } from './unless-focused.ts';

const PANELS = ['Settings', 'Scene', 'Noise', 'Audio'] as const;
const NOISES = [
  [undefined, 'As the procedure sets it'],
  ['quiet', 'Quiet'],
  [5, 'At a fixed SNR'],
] as const;

/** The one panel that is open among all rows, such as “Scene of condition 2”. */
export interface Panels {
  readonly opened: string | undefined;
  toggle(panel: string): void;
}

export interface Row {
  /** Such as “condition 2”. */
  readonly which: string;
  readonly treatment: Treatment;
  /** What stands before its buttons. */
  readonly head: TemplateResult;
  readonly change: (changes: Partial<Treatment>, files?: readonly PickedFile[]) => void;
  /** Gets the settings that an unfinished entry would make. */
  readonly onTyping?: (settings: ChosenSettings) => void;
  readonly remove?: (() => void) | undefined;
}

export function nameInput(
  which: string,
  name: string,
  set: (name: string) => void,
): TemplateResult {
  return html`<input
    class="name"
    aria-label="Name of ${which}"
    .value=${unlessFocused(name)}
    @input=${(event: Event) => set(valueOf(event))}
  />`;
}

export function noiseInBrief({ snrDb, masker }: Treatment): string {
  if (snrDb === 'quiet') return 'Quiet';
  const parts = [masker && maskerLabelOf(masker), snrDb !== undefined && `${plain(snrDb)} dB SNR`];
  return parts.filter(Boolean).join(' at ');
}

export function audioInBrief({ audio }: Treatment): string {
  return audio ? versionOf({ name: '…' }, audio).name : '';
}

function noisePanel({ treatment: { snrDb, masker }, change }: Row): TemplateResult {
  const kinds = NOISES.map(([, text], at) => [at, text] as const);
  const kind = typeof snrDb === 'number' ? 2 : Number(snrDb === 'quiet');
  const help = 'A procedure that does not vary the SNR adds no noise.';
  return html`<div class="columns">
    ${menuField({ label: 'Background', help }, kinds, kind, (at) => change({ snrDb: NOISES[at][0] }))}
    ${typeof snrDb === 'number' ? numberField({ label: 'SNR', unit: 'dB', help: 'This SNR is used in every trial.' }, snrDb, (value) => change({ snrDb: value })) : nothing}
    ${
      snrDb === 'quiet'
        ? nothing
        : maskerFields(
            { label: 'Masker to use' },
            'Choose a file to use',
            masker,
            [['', 'The study’s masker']],
            (chosen, files) => change({ masker: chosen.name ? chosen : undefined }, files),
          )
    }
  </div>`;
}

/** Audio that was processed elsewhere starts unprocessed here. */
function audioPanel({ treatment: { audio }, change }: Row): TemplateResult {
  const field = (part: keyof ProcessedAudio, label: string, help: string): TemplateResult =>
    textField({ label, help }, audio?.[part] ?? '', (text) => {
      const next = { ...audio, [part]: text.trim() || undefined };
      change({
        audio: (next.folder ?? next.suffix) ? next : undefined,
        ...(!audio && text.trim() && { settings: { hearing: 'unprocessed' } }),
      });
    });
  return html`<p class="help">
      To play your recordings as other software has processed them, say where those versions are,
      and add them under Task. They are not processed again unless you then change Hearing under
      Settings.
    </p>
    <div class="columns">
      ${field('folder', 'Folder', 'With “wiener”, s01.wav is played from wiener/s01.wav.')}
      ${field('suffix', 'Suffix', 'With “_wiener”, s01.wav is played from s01_wiener.wav.')}
    </div>`;
}

function panelOf(panel: (typeof PANELS)[number], row: Row): TemplateResult {
  const { treatment, change, onTyping } = row;
  if (panel === 'Noise') return noisePanel(row);
  if (panel === 'Audio') return audioPanel(row);
  if (panel === 'Settings')
    return html`<settings-form
      .settings=${treatment.settings}
      @settings-change=${({ detail }: CustomEvent<ChosenSettings>) => change({ settings: detail })}
      @settings-typing=${({ detail }: CustomEvent<ChosenSettings>) => onTyping?.(detail)}
    ></settings-form>`;
  return html`<optional-scene
    help="A scene places the talker and the maskers in a room, and is heard with two ears. The SNR is set at the sources, before the effects of head and room."
    chosenNoiseLabel="The study’s masker"
    .layout=${treatment.scene}
    @layout-change=${({ detail }: CustomEvent<Layout | null>) => change({ scene: detail ?? undefined })}
  ></optional-scene>`;
}

export function treatmentRow(row: Row, panels: Panels): TemplateResult {
  const { which, treatment, head, remove } = row;
  const open = PANELS.find((panel) => panels.opened === `${panel} of ${which}`);
  const brief = [
    treatment.scene && sceneInBrief(treatment.scene),
    noiseInBrief(treatment),
    audioInBrief(treatment),
  ].filter(Boolean);
  return html`<div class="condition stack">
    <div class="row">
      ${head}
      <span class="small row">
        ${PANELS.map(
          (panel) =>
            html`<button
              aria-label="${panel} of ${which}"
              aria-expanded=${panel === open}
              @click=${() => panels.toggle(`${panel} of ${which}`)}
            >
              ${panel}
            </button>`,
        )}
        ${remove ? html`<button class="quiet" aria-label="Remove ${which}" @click=${remove}>Remove</button>` : nothing}
      </span>
    </div>
    ${open ? panelOf(open, row) : brief.length > 0 ? html`<p class="help">${brief.join(' · ')}</p>` : nothing}
  </div>`;
}
