import type { TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { fixed } from '../../src/base/phrases.ts';
import type { AutoReading } from '../../src/browser/listen/meters.ts';
import {
  resolveEars,
  SIDES,
  type ChosenSettings,
  type Side,
} from '../../src/chain/settings/resolve.ts';
import { SETTINGS } from '../../src/chain/settings/table.ts';
import type { Settings } from '../../src/implant/settings.ts';
import { LAMBDA_RANGE } from '../../src/strategies/sparse-nmf/settings.ts';
import { Component } from '../shared/component.ts';
import { emit } from '../shared/events.ts';
import { checkbox } from '../shared/fields.ts';
import { largeSlider, largeSliderStyles } from './large-slider.ts';

/** An ear that runs sparse NMF. It has a `side` where its λ is its own. */
interface SparseEar {
  readonly lambda: Settings['lambda'];
  readonly side: Side | undefined;
}

/** Those that share a λ come first. The slider moves the first's. */
function sparseEarsOf(settings: ChosenSettings): SparseEar[] {
  const ears = resolveEars(settings).flatMap(({ hearing, sparse, lambda }, index) => {
    const side = settings[SIDES[index]]?.lambda === undefined ? undefined : SIDES[index];
    return hearing === 'implant' && sparse ? { lambda, side } : [];
  });
  return ears.sort((a, b) => Number(Boolean(a.side)) - Number(Boolean(b.side)));
}

/** The large λ slider. It fires `settings-change` with new `ChosenSettings`. */
@customElement('lambda-control')
export class LambdaControl extends Component {
  static override styles = largeSliderStyles;

  @property({ attribute: false }) settings: ChosenSettings = {};
  /** What the schedule is doing, while λ is auto and there is sound. */
  @property({ attribute: false }) auto: AutoReading | undefined;

  override render(): TemplateResult {
    const ears = sparseEarsOf(this.settings);
    const applies = ears.length > 0;
    const { lambda, side } = ears.at(0) ?? { lambda: resolveEars(this.settings)[0].lambda };
    const isAuto = lambda === 'auto';
    const value = isAuto ? this.auto?.lambda : lambda;
    const position = value ?? Number(SETTINGS.lambda.default);
    const follow = (isOn: boolean): void =>
      this.change(side, isOn ? 'auto' : Number(position.toFixed(2)));
    return largeSlider({
      id: 'lambda',
      label: SETTINGS.lambda.label,
      reading: !applies ? 'off' : value === undefined ? 'auto' : fixed(value, 2),
      help: `${this.explanation(ears)} ${this.earsInWords(ears)}`,
      range: LAMBDA_RANGE,
      value: position,
      set: (to) => this.change(side, to),
      disabled: !applies,
      beside: checkbox({ label: 'Follow the SNR' }, isAuto, follow, !applies),
    });
  }

  private change(side: Side | undefined, lambda: Settings['lambda']): void {
    const { settings } = this;
    const change = side ? { [side]: { ...settings[side], lambda } } : { lambda };
    emit<ChosenSettings>(this, 'settings-change', { ...settings, ...change });
  }

  private earsInWords([moved, other]: readonly (SparseEar | undefined)[]): string {
    const own = moved?.side ? `This is the ${moved.side} ear’s λ.` : '';
    return other?.side ? `${own} The ${other.side} ear has its own, ${other.lambda}.` : own;
  }

  private explanation(ears: readonly SparseEar[]): string {
    if (ears.length === 0)
      return 'λ needs sparse NMF. Choose that strategy, or switch it on in the settings.';
    if (ears[0].lambda !== 'auto')
      return 'A λ of 0 keeps everything, and 0.5 keeps only the strongest components.';
    return this.auto
      ? `λ follows the schedule at an estimated SNR of ${fixed(this.auto.snrDb)} dB.`
      : 'λ will follow the schedule, from an estimate of the SNR.';
  }
}
