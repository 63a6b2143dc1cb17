import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

test.each([
  ['18.20.4', 1],
  ['20.18.3', 1],
  ['20.19.0', 0],
  ['21.7.3', 1],
  ['22.11.0', 1],
  ['22.12.0', 0],
  ['24.0.0', 0],
])('the check of Node %s exits with %i', (version, code) => {
  const pretence = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'${version}'})`;
  const { status, stderr } = spawnSync(process.execPath, [
    '--import',
    pretence,
    'scripts/check-node.js',
  ]);
  expect([status, /needs Node 20\.19.*22\.12/.test(String(stderr))]).toEqual([code, code === 1]);
});
