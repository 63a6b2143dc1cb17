// What two implants share, and what they must agree on to share it.
import { hopSamplesOf } from '../../implant/bands.ts';
import { lookaheadSamplesOf } from '../../implant/filter-bank.ts';
import { SettingError, type Settings } from '../../implant/settings.ts';

export interface Links {
  readonly agc: boolean;
  readonly maxima: boolean;
}

function checkAlike(link: string, ears: readonly Settings[], more: (keyof Settings)[]): void {
  const [left, right] = ears;
  const unlike = [
    hopSamplesOf(left.rate) !== hopSamplesOf(right.rate) && 'rate',
    lookaheadSamplesOf(left) !== lookaheadSamplesOf(right) && 'envelope',
    ...more.filter((name) => left[name] !== right[name]),
  ].find(Boolean);
  if (!unlike) return;
  throw new SettingError(
    link,
    `the two ears differ in ${unlike}, so they cannot be linked. Use the same value in both ears.`,
    unlike,
  );
}

export function areTwoImplants(ears: readonly Settings[]): boolean {
  return ears.length === 2 && ears.every(({ hearing }) => hearing === 'implant');
}

/** Nothing is linked unless both ears have an implant. */
export function linksOf(ears: readonly Settings[]): Links {
  const isPair = areTwoImplants(ears);
  const agc = isPair && ears.some((ear) => ear.agc && ear.linkAgc);
  const maxima = isPair && ears.some((ear) => ear.linkMaxima);
  if (agc) checkAlike('linkAgc', ears, ['linkAgc', 'agc']);
  if (maxima) checkAlike('linkMaxima', ears, ['linkMaxima', 'channels', 'maxima']);
  return { agc, maxima };
}
