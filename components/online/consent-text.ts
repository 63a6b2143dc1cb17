import { html, nothing, type TemplateResult } from 'lit';
import type { Visit } from '../../src/browser/online/visit.ts';
import { onlineOf } from '../../src/study/online.ts';

/** The researcher's text, if there is one, and always the facts of what this page does. */
export function consentText({ site, sender, listener }: Visit): TemplateResult {
  const { consent, questions } = onlineOf(site.protocol);
  const { host, protocol } = sender.address;
  return html`<p
      class="consent"
      .textContent=${consent || 'The researcher has given no information on this page. Take part only if you have been told who runs the study, and how your data will be used.'}
    ></p>
    <h2>What this page does</h2>
    <ul>
      <li>It plays sounds, for which you need headphones and a quiet room.</li>
      <li>
        When you agree, it sends the
        time${listener === undefined ? '' : ' and the identifier in your link'}.
      </li>
      <li>
        When you finish, it sends your
        answers${questions.length > 0 ? ' to the questions and in the test' : ''}, their times, and
        your volume setting. Until then they are kept in this browser.
      </li>
      <li>
        It sends data only to ${host}${protocol === 'https:' ? nothing : ', without encryption'}.
      </li>
      <li>You can stop at any time. The researcher then learns only that you started.</li>
    </ul>`;
}
