// What version 1 stored of a study, changed so that it plays what it played then.
// The fields are unchecked: whatever is out of shape is passed on, for the schema to name.
import { InputError } from '../../base/errors.ts';
import { parseSettings } from '../../chain/settings/resolve.ts';
import { upgradeSettings } from '../../chain/settings/upgrade.ts';

type Fields = Record<string, unknown>;

/** The only release that wrote version 1. */
export const VERSION_1_RELEASE = '0.1.0';
const VERSION_1_MASKER = { source: 'bundled', name: 'noise-babble' };

function changed(value: unknown, change: (fields: Fields) => Fields): unknown {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value);
  return isObject ? change(value as Fields) : value;
}

function eachChanged(list: unknown, change: (fields: Fields) => Fields): unknown {
  return Array.isArray(list) ? list.map((item) => changed(item, change)) : list;
}

/** For a condition or a trial's recipe. */
export function withSettingsUpgraded(fields: Fields): Fields {
  try {
    return { ...fields, settings: upgradeSettings(parseSettings(fields.settings)) };
  } catch (error) {
    if (error instanceof InputError) return fields;
    throw error;
  }
}

export function upgradeProtocol(fields: Fields): Fields {
  const conditions = eachChanged(fields.conditions, withSettingsUpgraded);
  return { masker: VERSION_1_MASKER, ...fields, conditions };
}

export function upgradeSession(fields: Fields): Fields {
  const heard = (trial: Fields): Fields => ({ ...trial, appVersion: VERSION_1_RELEASE });
  return {
    ...fields,
    protocol: changed(fields.protocol, upgradeProtocol),
    trials: eachChanged(fields.trials, heard),
    playing: changed(fields.playing, heard),
    breaks: eachChanged(fields.breaks, (each) => ({
      ...each,
      dropped: changed(each.dropped, heard),
    })),
  };
}
