import { expect } from 'chai';
import type { SettingControl } from '../../components/shared/setting-control.ts';
import { SettingsForm } from '../../components/shared/settings-form.ts';
import type { ChosenSettings } from '../../src/chain/index.ts';

describe('<settings-form>', () => {
  let form: SettingsForm;
  const controlOf = (name: string) =>
    [...form.shadowRoot!.querySelectorAll<SettingControl>('setting-control')].find(
      (control) => control.name === name,
    );

  async function enter(name: string, text: string) {
    await form.updateComplete;
    const control = controlOf(name)!;
    await control.updateComplete;
    const input = control.shadowRoot!.querySelector<HTMLInputElement>('#control')!;
    input.value = text;
    input.dispatchEvent(new Event('change'));
    await form.updateComplete;
    await control.updateComplete;
    return { input, text: control.shadowRoot!.textContent };
  }

  beforeEach(() => {
    form = document.body.appendChild(new SettingsForm());
    form.addEventListener(
      'settings-change',
      (event) => (form.settings = (event as CustomEvent<ChosenSettings>).detail),
    );
  });
  afterEach(() => form.remove());

  it('gives only what was chosen, and hides what no longer applies', async () => {
    await enter('deadElectrodes', '5, 9-10');
    await enter('strategy', 'ace');
    expect(form.settings).to.deep.equal({ deadElectrodes: [5, 9, 10], strategy: 'ace' });
    expect(controlOf('rank')).to.equal(undefined);
    expect(controlOf('deadBands')!.value).to.equal('drop');
  });

  it('keeps a refused entry in its field, as text, with the reason', async () => {
    const { input, text } = await enter('deadElectrodes', '<b>5</b>');
    expect(form.settings).to.deep.equal({});
    expect(input.value).to.equal('<b>5</b>');
    expect(text).to.contain('"<b>5</b>" is not allowed');
  });
});
