import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../base/errors.ts';

export const LOOPBACK = '127.0.0.1';

/** Starts the server, and gives its address. */
export async function listen(server: Server, port: number, host = LOOPBACK): Promise<string> {
  await once(server.listen(port, host), 'listening').catch(({ code }: NodeJS.ErrnoException) => {
    throw new InputError(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. Choose another with --port.`
        : `Port ${port} cannot be opened on ${host} (${code}). Check both.`,
    );
  });
  const bound = server.address() as AddressInfo;
  return `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}/`;
}
