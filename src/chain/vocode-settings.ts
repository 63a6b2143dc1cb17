// The settings under which a given stage is vocoded.
import { InputError } from '../base/errors.ts';
import { clamp } from '../dsp/levels.ts';
import { analysisEdgesHz } from '../implant/band-layout.ts';
import { ELECTRODE_COUNT, PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import type { NumberRange } from '../implant/setting-spec.ts';
import { isOwnName, SettingError, type SettingName, type Settings } from '../implant/settings.ts';
import { isBuiltIn, strategyNamed } from '../strategies/table.ts';
import { STAGE_NAMES, type GivenStages, type Stage, type StageName } from './given-stages.ts';
import { withoutSettings } from './settings/edit.ts';
import { unmetNeedOf } from './settings/effect.ts';
import { parseSettings, resolveSettings, type EarInput } from './settings/resolve.ts';
import { SETTING_NAMES, SETTINGS } from './settings/table.ts';
import { formatSetting } from './settings/values.ts';

/** The stage that a setting, or a group of them, has done its work by. */
const DONE_BY: Readonly<Record<string, StageName>> = {
  agc: 'envelopes',
  strategy: 'selected',
  maxima: 'selected',
  deadElectrodes: 'selected',
  deadBands: 'selected',
  Strategy: 'enhanced',
  'Sparse NMF': 'enhanced',
  'Noise reduction': 'enhanced',
};

/** The filter bank takes its envelopes with these. The FFT's low-pass is in the vocoder instead. */
const BANK_ENVELOPE = ['envelope', 'envelopeCutoffHz', 'envelopeOrder'];
const BAND_SETTINGS = ['bandEdgesHz', 'bandRangeHz', 'bandSpacing'];

type Chosen = Partial<Settings>;

function hasBands(settings: Chosen): boolean {
  return BAND_SETTINGS.some((name) => name in settings);
}

/** To the six digits that a number may have been saved with. */
export function isSame(a: number, b: number): boolean {
  return Math.abs(a / b - 1) < 1e-5;
}

/**
 * The frames' own rate, if that is a whole hop. Others are resampled: to the next faster rate for
 * enhancers, which count in frames, and otherwise to the fastest, which smooths them least.
 */
function rateFor(frameRateHz: number, stage: StageName): number {
  const { min, max } = SETTINGS.rate.form as NumberRange;
  const hop = PROCESSOR_RATE_HZ / frameRateHz;
  const isWhole = isSame(hop, Math.round(hop)) && frameRateHz >= min;
  const wholeHop = isWhole ? Math.round(hop) : stage === 'envelopes' ? Math.floor(hop) : 1;
  return clamp(Math.ceil(PROCESSOR_RATE_HZ / wholeHop), min, max);
}

/** An export holds every setting, even those that others only implied. A new strategy or new bands imply their own. */
function merged(stored: Chosen, chosen: Chosen): Chosen {
  const outdated: string[] = [];
  if (chosen.strategy && chosen.strategy !== stored.strategy)
    outdated.push('sparse', 'maxima', ...Object.keys(stored).filter(isOwnName));
  if (hasBands(chosen)) outdated.push('bandEdgesHz');
  if (stored.analysis === 'fft' && (hasBands(chosen) || chosen.analysis === 'filter-bank'))
    outdated.push('analysis', ...BAND_SETTINGS, ...BANK_ENVELOPE);
  // The vocoder removes the delay of the filters that really made the envelopes.
  const fixed = stored.analysis === 'filter-bank' ? BANK_ENVELOPE : [];
  return { ...withoutSettings(stored, outdated), ...withoutSettings(chosen, fixed) };
}

/** The bands alone decide on the analysis here: on given frames, the vocoder's low-pass delivers any cut-off. */
function resolved(wanted: Chosen): Settings {
  const forced = wanted.channels! > ELECTRODE_COUNT && ({ analysis: 'filter-bank' } as const);
  const { analysis } = resolveSettings({
    ...forced,
    ...withoutSettings(wanted, ['envelopeCutoffHz']),
  });
  return resolveSettings({ ...wanted, analysis });
}

function idleNotices(changed: readonly SettingName[], ear: Settings, stage: StageName): string[] {
  return changed.flatMap((name) => {
    // Such a strategy also sets the vocoder's defaults.
    if (name === 'strategy' && strategyNamed(ear.strategy).defaults?.analysis) return [];
    const isInBank = ear.analysis === 'filter-bank' && BANK_ENVELOPE.includes(name);
    const doneBy = isInBank ? 'envelopes' : (DONE_BY[name] ?? DONE_BY[SETTINGS[name].group]);
    if (doneBy && STAGE_NAMES.indexOf(doneBy) <= STAGE_NAMES.indexOf(stage))
      return `Setting ${name}: it has no effect, because it acts before the stage ${stage}, which is used as given.`;
    const need = unmetNeedOf(name, [ear]);
    return need ? `Setting ${name}: it has no effect here. It needs ${need}.` : [];
  });
}

function checkChannels({ name, rows }: Stage, stated: number | undefined): void {
  const shape = `${name}, which has the shape ${rows.length} × ${rows[0].length} (channel × frame)`;
  if (stated !== undefined && stated !== rows.length)
    throw new SettingError('channels', `${stated} does not fit ${shape}. Correct one of them.`);
  if (stated === undefined && rows.length > Math.max(ELECTRODE_COUNT, rows[0].length))
    throw new InputError(
      `There are more channels than frames in ${shape}. Transpose it, or set channels.`,
    );
}

export function settingsToVocode(
  given: GivenStages,
  stage: Stage,
  overrides: EarInput,
): { ear: Settings; notices: string[] } {
  const { name } = stage;
  const [stored, chosen] = [given.settings ?? {}, overrides].map(parseSettings);
  const edgesHz = given.bandEdgesHz;
  checkChannels(stage, chosen.channels ?? stored.channels ?? (edgesHz && edgesHz.length - 1));
  const frames = {
    channels: stage.rows.length,
    rate: chosen.rate ?? rateFor(given.frameRateHz, name),
  };
  let ear = resolved({ ...merged(stored, chosen), ...frames });
  // The file's edges come before its settings, and after the user's.
  const earEdgesHz = analysisEdgesHz(ear);
  const differs = edgesHz?.some((edgeHz, at) => !isSame(edgeHz, earEdgesHz[at]));
  if (differs && !hasBands(chosen))
    ear = resolved({
      ...merged(stored, { ...chosen, bandEdgesHz: Array.from(edgesHz!) }),
      ...frames,
    });
  if (ear.hearing !== 'implant')
    throw new SettingError('hearing', 'only an implant has stages. Leave the setting hearing out.');

  const changed = SETTING_NAMES.filter(
    (each) => each in chosen && formatSetting(chosen[each]!) !== formatSetting(stored[each] ?? ''),
  );
  const notices = idleNotices(changed, ear, name);
  if (name === 'envelopes') return { ear, notices };
  if (name === 'enhanced' && !isBuiltIn(ear.strategy))
    notices.push(
      'The largest channels were selected. A strategy’s own selection rule is used only when the stage is envelopes.',
    );
  // The strategy's work is in the stage already, and current levels have passed the electric range.
  const electricRange = ear.electricRange && name !== 'currentLevels';
  return { ear: { ...ear, strategy: 'ace', sparse: false, electricRange }, notices };
}
