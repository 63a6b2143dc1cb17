// Which versions of Basilar sound different, and for which trials.
import { version } from '../../package.json';
import { resolveEars } from '../chain/settings/resolve.ts';
import type { Settings } from '../implant/settings.ts';
import type { Recipe } from './recipe.ts';

export const APP_VERSION: string = version;

/** What matters here of a trial's recipe. */
type Sound = Pick<Recipe, 'speech' | 'masker' | 'snrDb' | 'settings'>;

interface SoundChange {
  /** The first version with the new sound. */
  readonly since: string;
  readonly what: string;
  affects(sound: Sound): boolean;
}

/** Chosen: 0.1.0 turned a mixture down where it would have clipped, which babble does from about −12 dB. */
const VERY_LOW_SNR_DB = -10;

function hasImplant({ settings }: Sound, test: (ear: Settings) => boolean): boolean {
  return resolveEars(settings).some((ear) => ear.hearing === 'implant' && test(ear));
}

const SOUND_CHANGES: readonly SoundChange[] = [
  {
    since: '0.2.0',
    what: 'sparse NMF with an automatic scale',
    affects: (sound) => hasImplant(sound, ({ sparse, nmfScale }) => sparse && nmfScale === 'auto'),
  },
  {
    since: '0.2.0',
    what: 'the noise reduction of SNR gain and dictionary NMF',
    affects: (sound) =>
      hasImplant(sound, ({ strategy }) => strategy === 'snr-gain' || strategy === 'dictionary-nmf'),
  },
  {
    since: '0.2.0',
    what: 'user-supplied recordings that have a DC offset, channels that cancel or long silence',
    affects: ({ speech, masker, snrDb }) =>
      [...speech, ...(snrDb === null ? [] : [masker])].some(({ source }) => source === 'own'),
  },
  {
    since: '0.2.0',
    what: `SNRs below −${-VERY_LOW_SNR_DB} dB`,
    affects: ({ snrDb }) => snrDb !== null && snrDb < VERY_LOW_SNR_DB,
  },
];

export function compareVersions(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}

/** In words, what differs among these versions for any of these sounds. */
export function soundChangesAmong(versions: readonly string[], sounds: readonly Sound[]): string[] {
  return SOUND_CHANGES.filter(
    (change) =>
      new Set(versions.map((each) => compareVersions(each, change.since) < 0)).size > 1 &&
      sounds.some((sound) => change.affects(sound)),
  ).map(({ what }) => what);
}
