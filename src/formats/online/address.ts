// Where a published site may send.
import { InputError } from '../../base/errors.ts';

export const DATAPIPE_ADDRESS = 'https://pipe.jspsych.org';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1)$/.test(host);
}

/** The address below which both calls lie, with a slash at its end. One call's own address stands for it too. */
export function sendAddressOf(given: string): string {
  const refusal = (problem: string): InputError =>
    new InputError(`The site cannot send to ${given}. ${problem}`);
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:')
    throw refusal(`Give a complete address, such as ${DATAPIPE_ADDRESS}.`);
  // A Content-Security-Policy can name no other kind of host.
  if (!/^[a-z\d.-]+$/.test(url.hostname)) throw refusal('Give the server’s name or IPv4 address.');
  if (url.protocol === 'http:' && !isLoopback(url.hostname))
    throw refusal('Participants’ data would travel unencrypted. Use https.');
  if (url.username || url.password || url.search || url.hash)
    throw refusal(
      'The address becomes public, and must not contain a password, ? or #. Leave those out.',
    );
  return `${url.origin}${url.pathname.replace(/(\/api(\/data|\/condition)?)?\/*$/, '')}/`;
}
