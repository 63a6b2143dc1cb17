// Brings a clone to the point where it can run: `node scripts/prepare.js` installs and builds
// whatever is missing or older than its sources. It is plain JavaScript because it runs first.
import './check-node.js';
import { execSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = [
  'src',
  'components',
  'worklets',
  'assets',
  'public',
  'docs',
  'examples',
  'README.md',
  'CHANGELOG.md',
  'index.html',
  'package-lock.json',
  'vite.config.ts',
  'vite.lib.config.ts',
];

/** @returns {number} */
function lastChange(/** @type {string} */ path) {
  const stats = statSync(path);
  const inside = stats.isDirectory()
    ? readdirSync(path).map((name) => lastChange(join(path, name)))
    : [];
  return Math.max(stats.mtimeMs, ...inside);
}

/** @returns {void} */
function refresh(
  /** @type {string} */ product,
  /** @type {string[]} */ sources,
  /** @type {string} */ command,
) {
  if (!existsSync(product) || sources.some((source) => lastChange(source) > lastChange(product))) {
    execSync(command, { stdio: 'inherit' });
  }
}

refresh(
  'node_modules/.package-lock.json',
  ['package-lock.json'],
  'npm install --include=dev --ignore-scripts --no-save',
);
for (const product of ['dist/app/index.html', 'dist/lib/cli.js'])
  refresh(product, SOURCES, 'npm run build');
