import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { onFile } from '../../src/cli/file-faults.ts';
import { Outputs } from '../../src/cli/output.ts';
import { CLI_PATH, resultOf, workspace } from '../support/cli.ts';

const onUnix = test.skipIf(process.platform === 'win32');

/** Hours of silence that take no room on the disk. */
function writeLongWav(w: ReturnType<typeof workspace>, name: string) {
  w.writeWav(name, new Float32Array(), 16_000, { bits: 16 });
  const header = fs.readFileSync(w.path(name)).fill(255, 4, 8).fill(255, 40, 44);
  w.write(name, header);
  fs.truncateSync(w.path(name), 1e9);
}

test('an existing file is replaced only by force', async () => {
  const w = workspace();
  w.write('old', 'old');
  const files = { [w.path('new')]: 'new', [w.path('old')]: 'new' };
  await expect(new Outputs({ inputs: [] }).writeAll(files)).rejects.toThrow(
    /old exists already.*--force/,
  );
  expect([w.list(), w.readText('old')]).toEqual([['old'], 'old']);
  await new Outputs({ force: true, inputs: [] }).writeAll(files);
  expect([w.list(), w.readText('old')]).toEqual([['new', 'old'], 'new']);
});

onUnix('an input is never replaced, under any name, and neither is a folder', async () => {
  const w = workspace();
  w.write('folder/in', 'precious');
  fs.symlinkSync(w.path('folder/in'), w.path('soft'));
  fs.linkSync(w.path('folder/in'), w.path('hard'));
  const outputs = new Outputs({ force: true, inputs: [w.path('folder/in')] });
  for (const name of ['folder/in', 'folder/../folder/in', 'folder/missing/../in', 'soft', 'hard'])
    await expect(outputs.write(`${w.folder}/${name}`, '')).rejects.toThrow('is an input');
  await expect(outputs.write(w.path('folder'), '')).rejects.toThrow('is a folder');
  expect(w.readText('folder/in')).toBe('precious');
});

test('a file that appears during the work is kept', async () => {
  const w = workspace();
  const writing = new Outputs({ inputs: [] }).produce([w.path('out')], async () =>
    w.write('out', 'theirs'),
  );
  await expect(writing).rejects.toThrow('exists already');
  expect([w.list(), w.readText('out')]).toEqual([['out'], 'theirs']);
});

onUnix.each(['in/a.wav -o out.wav', 'in -o out --jobs 2'])(
  'Ctrl-C in process %s leaves nothing',
  async (args) => {
    const w = workspace();
    for (const name of ['in/a.wav', 'in/b.wav']) writeLongWav(w, name);
    const before = w.list();
    const child = w.start(`process ${args}`);
    await vi.waitUntil(() => w.list().some((name) => /^\.basilar-.*\/0$/.test(name)), 30_000);
    child.kill('SIGINT');
    expect((await resultOf(child)).code).toBe(130);
    expect(w.list()).toEqual(before);
  },
);

onUnix(
  'a write that fails midway keeps the old output, and leaves no part of the new',
  async () => {
    const w = workspace();
    writeLongWav(w, 'in.wav');
    w.write('out.wav', 'old');
    // A limit on file size stands in for a full disk, which only root could set up.
    const script = 'ulimit -f 2000; exec "$0" "$1" process in.wav -o out.wav --force';
    const { code, stderr } = await resultOf(
      spawn('sh', ['-c', script, process.execPath, CLI_PATH], { cwd: w.folder }),
    );
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/^error: Cannot write out\.wav: .*disk.*\n$/m),
    ]);
    expect([w.list(), w.readText('out.wav')]).toEqual([['in.wav', 'out.wav'], 'old']);
  },
);

test('a full disk is named as the cause', async () => {
  const full = Object.assign(new Error(), { code: 'ENOSPC', syscall: 'write' });
  await expect(onFile('write', 'out.wav', () => Promise.reject(full))).rejects.toThrow(
    'Cannot write out.wav: the disk is full',
  );
});
