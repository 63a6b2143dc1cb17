// Runs before each build. Packages that were installed under another Node, or on another system,
// lack the build tools' native parts, and are installed again.
import './check-node.js';
import { execSync } from 'node:child_process';

await import('vite').catch(() => {
  console.error('The build tools do not run here, so they are being installed again.');
  execSync('npm ci --include=dev --include=optional --ignore-scripts', { stdio: 'inherit' });
});
