// Stops at once on a Node that the build tools refuse. npm itself only warns, and then leaves out
// their native parts. It is plain JavaScript because it runs before anything is installed.
import { readFileSync } from 'node:fs';

const { engines } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const [major, minor] = process.versions.node.split('.').map(Number);
const ranges = [...engines.node.matchAll(/(\^|>=)(\d+)\.(\d+)/g)];
const isAllowed = ranges.some(([, sign, least, leastMinor]) =>
  major === Number(least) ? minor >= Number(leastMinor) : sign === '>=' && major > Number(least),
);

if (!isAllowed) {
  const wanted = ranges.map(([, sign, least, leastMinor]) =>
    sign === '^' ? `${least}.${leastMinor} or a later ${least}` : `${least}.${leastMinor} or later`,
  );
  console.error(
    `Basilar needs Node ${wanted.join(', or Node ')}, and this is Node ${process.versions.node}. Install a newer one from https://nodejs.org, and run the command again.`,
  );
  process.exit(1);
}
