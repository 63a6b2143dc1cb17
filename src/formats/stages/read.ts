// Stages from a file, whose kind is told by its first bytes.
import { InputError, naming } from '../../base/errors.ts';
import { STAGE_NAMES, type GivenStages } from '../../chain/given-stages.ts';
import { parseSettings, type ChosenSettings } from '../../chain/settings/resolve.ts';
import { SETTINGS } from '../../chain/settings/table.ts';
import { upgradeSettings } from '../../chain/settings/upgrade.ts';
import type { SettingName } from '../../implant/settings.ts';
import { charactersOf } from '../audio/byte-source.ts';
import { parseJson, SavedFile } from '../saved-file.ts';
import { checkFileSize } from '../text.ts';
import { MATRIX_NAMES, STAGES_HEADER } from './arrays.ts';
import { stagesOfFrames, stagesOfPulses } from './read-csv.ts';
import { matVariables } from './read-mat.ts';
import { npzVariables } from './read-npz.ts';
import { SavedArray, type Variables } from './saved-array.ts';

/** Room for the largest export. */
const MOST_BYTES = 1e9;
const HEAD_BYTES = 4096;
const NUMBER_NAMES = ['frameRateHz', 'bandEdgesHz', 'electrodes', 'seconds', 'inputLevelDbFs'];
const SAVE_V7 = "Save it with save('-v7', 'stages.mat', 'selected', 'frameRateHz').";
const SAVE_NPZ = "Save it with np.savez('stages.npz', selected=array, frameRateHz=500).";

const REFUSED: readonly (readonly [RegExp, string])[] = [
  [/^MATLAB 7\.3/, `a MATLAB 7.3 file, which is HDF5. ${SAVE_V7}`],
  [/^\x89HDF/, `an HDF5 file. ${SAVE_V7}`],
  [/^# (Created by Octave|name: )/, `in Octave’s text format. ${SAVE_V7}`],
  [/^Octave-1-/, `in Octave’s own binary format. ${SAVE_V7}`],
  [/^\x80/, `a pickle, which Basilar never loads. ${SAVE_NPZ}`],
  [/^\x93NUMPY/, `a single array, without its name and frame rate. ${SAVE_NPZ}`],
];

type Fields = Record<string, unknown>;

/** MATLAB and SciPy make numbers of switches, and a schedule is two columns there. */
function settingsIn(saved: unknown): ChosenSettings {
  const fields = typeof saved === 'string' ? parseJson(saved, 'settings') : saved;
  if (fields?.constructor !== Object) return parseSettings(fields);
  const entries = Object.entries(fields).map(([name, value]) => {
    if (name.startsWith('own_')) return [name.replace('_', '.'), value];
    const kind = SETTINGS[name as SettingName]?.form?.kind;
    if (kind === 'switch' && (value === 0 || value === 1)) return [name, value === 1];
    const numbers = [value].flat(2);
    if (kind !== 'schedule' || typeof numbers[0] !== 'number') return [name, value];
    return [name, numbers.flatMap((snrDb, i) => (i % 2 ? [] : { snrDb, lambda: numbers[i + 1] }))];
  });
  return parseSettings(Object.fromEntries(entries));
}

/** The values are left for `vocode` to check, since it needs only one stage. */
function stagesIn(fields: Fields): GivenStages {
  const entries = [...NUMBER_NAMES, ...MATRIX_NAMES].map((name) => [name, fields[name]]);
  return { ...Object.fromEntries(entries), settings: settingsIn(fields.settings ?? {}) };
}

const jsonFile = new SavedFile<GivenStages>({
  kind: 'stages',
  version: STAGES_HEADER.version,
  upgrade: (fields) => ({
    ...fields,
    settings: upgradeSettings(settingsIn(fields.settings ?? {})),
  }),
  schema: { parse: stagesIn },
  mostBytes: 250e6,
  headerIsOptional: true,
});

function plainOf(value: unknown): unknown {
  if (value instanceof SavedArray) return value.plain();
  if (!(value instanceof Map)) return value;
  return Object.fromEntries(
    [...(value as Variables)].map(([name, read]) => [name, plainOf(read())]),
  );
}

/** The variables as JSON would hold them. */
function fieldsOf(variables: Variables): Fields {
  // As `save('stages.mat', 'stages')` leaves them.
  if (variables.size === 1 && !STAGE_NAMES.some((name) => variables.has(name))) {
    const only = [...variables.values()][0]();
    if (only instanceof Map) return fieldsOf(only);
  }
  const fields: Fields = {};
  for (const name of ['format', 'version', 'settings', ...NUMBER_NAMES])
    if (variables.has(name)) fields[name] = plainOf(variables.get(name)!());
  for (const name of MATRIX_NAMES) {
    const value = variables.get(name)?.();
    if (value !== undefined) fields[name] = value instanceof SavedArray ? value.rows() : value;
  }
  return fields;
}

function stagesOfVariables(open: () => Variables, name: string): GivenStages {
  const fields = naming(name, () => {
    try {
      return fieldsOf(open());
    } catch (error) {
      throw error instanceof InputError ? error : new InputError('It is damaged. Save it again.');
    }
  });
  return jsonFile.fromJson(fields, name);
}

/** For refusing a huge file before reading it. `readStages` checks too. */
export function checkStagesFileSize(bytes: number, name: string): void {
  checkFileSize(bytes, MOST_BYTES, name, 'stages file');
}

/** Reads .npz, .mat, JSON, and CSV of pulses or of stages. Pulses do not say how many `channels` their map has. */
export function readStages(content: Uint8Array, name: string, channels?: number): GivenStages {
  checkStagesFileSize(content.length, name);
  const head = charactersOf(content, 0, HEAD_BYTES);
  const refusal = REFUSED.find(([signature]) => signature.test(head));
  if (refusal) throw new InputError(`${name} is ${refusal[1]}`);
  if (head.startsWith('PK')) return stagesOfVariables(() => npzVariables(content), name);
  if (head.startsWith('\x00\x01IM', 124))
    return stagesOfVariables(() => matVariables(content), name);
  if (/^(\xef\xbb\xbf)?\s*[{[]/.test(head)) return jsonFile.read(content, name);
  if (/electrode/i.test(head)) return stagesOfPulses(content, name, channels);
  if (/time.?s\b/i.test(head)) return stagesOfFrames(content, name);
  throw new InputError(
    `${name} contains no stages that Basilar can read. Give .npz, .mat (saved with -v7), JSON, or CSV with the columns electrodes, current_levels and periods_us.`,
  );
}
