import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DataFolder } from '../../src/cli/online/data-folder.ts';

const disk = vi.hoisted(() => ({ steps: [] as string[], isFailing: false }));

vi.mock('node:fs/promises', async (original) => {
  const real = await original<typeof import('node:fs/promises')>();
  return {
    ...real,
    async writeFile(path: string, text: string, options: { flush?: boolean }) {
      await real.writeFile(path, text, options);
      disk.steps.push(`${options.flush ? 'synced' : 'wrote'} a file in ${basename(dirname(path))}`);
    },
    async link(from: string, to: string) {
      await real.link(from, to);
      disk.steps.push(`named ${basename(to)}`);
    },
    async open(path: string, flags: string) {
      const handle = await real.open(path, flags);
      const sync = async () => {
        if (disk.isFailing) throw new Error('EIO');
        await handle.sync();
        disk.steps.push(`synced ${basename(path)}`);
      };
      return { sync, close: () => handle.close() };
    },
  };
});

test.skipIf(process.platform === 'win32')(
  'a file and then its folder are synced before the answer, also for a retry',
  async () => {
    const parent = mkdtempSync(join(tmpdir(), 'basilar-test-'));
    onTestFinished(() => rmSync(parent, { recursive: true }));
    const folder = await DataFolder.open(join(parent, 'data'), 1e6);
    disk.steps.length = 0;
    await folder.takeNumber();
    expect(disk.steps.splice(0)).toEqual(['synced a file in numbers', 'synced numbers']);
    await folder.keep('a.json', 'text');
    expect(disk.steps.splice(0)).toEqual([
      'synced a file in drafts',
      'named a.json',
      'synced data',
    ]);

    disk.isFailing = true;
    await expect(folder.keep('b.json', 'text')).rejects.toThrow('EIO');
    await expect(folder.keep('b.json', 'text')).rejects.toThrow('EIO');
    disk.isFailing = false;
    expect(await folder.keep('b.json', 'text')).toBe('exists');
  },
);
