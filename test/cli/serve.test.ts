import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../src/cli/listen.ts';
import { folderServer } from '../../src/cli/static-server.ts';
import { workspace } from '../support/cli.ts';

test('the server gives the app’s files to this computer, and no others', async () => {
  const w = workspace();
  w.write('app/index.html', 'the page');
  w.write('app/assets/a.js', 'a script');
  w.write('app/.env', 'private');
  w.write('app-private/notes.txt', 'private');
  w.write('notes.txt', 'private');
  const server = folderServer(w.path('app'));
  await listen(server, 0);
  onTestFinished(() => void server.close());
  const { address, port } = server.address() as AddressInfo;
  expect(address).toBe('127.0.0.1');

  // Unlike fetch, this sends the path as it is written.
  const ask = async (path: string) => {
    const [response] = await once(get({ host: address, port, path, agent: false }), 'response');
    return [response.statusCode, await text(response), response.headers['content-type']];
  };
  expect(await ask('/?lambda=0.2')).toEqual([
    200,
    'the page',
    expect.stringContaining('text/html'),
  ]);
  expect(await ask('/assets/a.js')).toEqual([200, 'a script', 'text/javascript']);
  const outside = [
    '/../notes.txt',
    '/%2e%2e/notes.txt',
    '/..%2fnotes.txt',
    '/..\\notes.txt',
    '/../app-private/notes.txt',
  ];
  for (const path of [
    ...outside,
    w.path('notes.txt'),
    '/.env',
    '/%2Eenv',
    '/assets/',
    '/%',
    '/%00',
    '/constructor',
  ])
    expect([path, (await ask(path))[0]]).toEqual([path, 404]);

  // As a new build does.
  rmSync(w.path('app/assets/a.js'));
  w.write('app/index.html', 'a longer page');
  expect((await ask('/assets/a.js'))[0]).toBe(404);
  expect((await ask('/'))[1]).toBe('a longer page');
});
