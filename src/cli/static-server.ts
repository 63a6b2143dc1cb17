import { createServer, type Server } from 'node:http';
import sirv from 'sirv';

/** A part of a path that starts with a dot: a hidden file, or the way out of the folder. */
const DOTTED = /^[^?]*([/\\]|%2f|%5c)(\.|%2e)/i;

/** Serves the files in `folder`, and nothing else. */
export function folderServer(folder: string): Server {
  const serve = sirv(folder, {
    // Looks on the disk for each request, since a new build may replace the files at any time.
    dev: true,
    etag: true,
    setHeaders(response) {
      response.setHeader('Cache-Control', 'no-cache');
      response.setHeader('X-Content-Type-Options', 'nosniff');
    },
  });
  return createServer((request, response) => {
    // sirv handles no errors. A file that vanishes as it is read must end only its own request.
    response.on('pipe', (file) => file.on('error', () => response.destroy()));
    try {
      if (DOTTED.test(request.url ?? '')) response.writeHead(404).end();
      else serve(request, response);
    } catch {
      response.destroy();
    }
  });
}
