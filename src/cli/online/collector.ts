// Serves a published site, and answers DataPipe's two calls with DataPipe's codes.
import { createHmac, randomBytes } from 'node:crypto';
import compression from 'compression';
import cors from 'cors';
import express, { type Express, type NextFunction, type Request, type Response } from 'express';
import { ipKeyGenerator, rateLimit } from 'express-rate-limit';
import { InputError, messageOf } from '../../base/errors.ts';
import { PAGE_NAME, type Site } from '../../formats/online/site-file.ts';
import { sessionFile } from '../../formats/study/files.ts';
import { differenceBetween, type Protocol } from '../../study/protocol.ts';
import { say } from '../messages.ts';
import type { DataFolder } from './data-folder.ts';

/** Chosen: twice a session of the most trials. */
export const MOST_CALL_BYTES = 10e6;
/** Chosen: a participant makes three calls, so 200 behind one address can each try three times. */
export const MOST_CALLS_A_MINUTE = 2000;
/** Disks allow 255. */
const MOST_NAME_BYTES = 240;

class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

/** Why a session file is not one of this study, if it is not. */
export function misfitOf(text: string, protocol: Protocol): string | undefined {
  try {
    const own = sessionFile.read(text, 'The data').protocol;
    const field = own.name === protocol.name ? differenceBetween(protocol, own) : 'name';
    return field && `The session’s protocol differs from the site’s in its ${field}.`;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function fieldsOf({ body }: Request, site: Site, ...names: string[]): string[] {
  const [experiment, ...fields]: unknown[] = ['experimentID', ...names].map((name) => body?.[name]);
  if (![experiment, ...fields].every((field) => field && typeof field === 'string'))
    throw new Refusal(
      'MISSING_PARAMETER',
      `Give ${['experimentID', ...names].join(', ')} as text.`,
    );
  if (experiment !== site.experiment)
    throw new Refusal('EXPERIMENT_NOT_FOUND', 'This collector is for another experiment.');
  return fields as string[];
}

/** Characters that Windows forbids are escaped, so that the folder can be copied to any disk. */
function storedNameOf(given: string): string {
  const name = given.replaceAll(/["%*:<>?|]/g, (each) => `%${each.charCodeAt(0).toString(16)}`);
  if (/^\.|[/\\\p{Cc}]/u.test(name) || Buffer.byteLength(name) > MOST_NAME_BYTES)
    throw new Refusal(
      'INVALID_DATA',
      'Give a short file name, with no folder and no dot at its start.',
    );
  return name.endsWith('.json') ? name : `${name}.json`;
}

const parseJson = express.json({ limit: MOST_CALL_BYTES, inflate: false, type: () => true });

/** By itself, the parser would wait for the end of a call that is too long before refusing it. */
function readBody(request: Request, response: Response, next: NextFunction): void {
  const refuse = (): void =>
    next(
      new Refusal('INVALID_DATA', `A request can have at most ${MOST_CALL_BYTES / 1e6} MB.`, 413),
    );
  if (Number(request.headers['content-length']) > MOST_CALL_BYTES) return refuse();
  let bytes = 0;
  request.on('data', ({ length }: Buffer) => {
    if (bytes <= MOST_CALL_BYTES && (bytes += length) > MOST_CALL_BYTES) refuse();
  });
  parseJson(request, response, (error) => bytes <= MOST_CALL_BYTES && next(error));
}

function answerFault(error: unknown, _: Request, response: Response, next: NextFunction): void {
  if (response.headersSent) return next(error);
  // Express marks what is the caller's fault, such as broken JSON, by a status.
  const { status = 500 } = error as { status?: number };
  if (status < 500) {
    const code = error instanceof Refusal ? error.code : 'INVALID_DATA';
    response.status(status).json({ error: code, message: messageOf(error) });
    return;
  }
  say(`error: A request was not acknowledged (${messageOf(error)}). Check the disk.`);
  response
    .status(500)
    .json({ error: 'DATA_PERSIST_ERROR', message: 'The data could not be stored.' });
}

export function collectorOf(site: Site, siteFolder: string, data: DataFolder): Express {
  const secret = randomBytes(32);
  const limiter = rateLimit({
    limit: MOST_CALLS_A_MINUTE,
    // Callers are told apart without keeping their addresses, even in memory.
    keyGenerator: ({ ip = '' }) =>
      createHmac('sha256', secret).update(ipKeyGenerator(ip)).digest('hex'),
    message: { error: 'TOO_MANY_CALLS', message: 'Wait a minute, and try again.' },
    // Its warnings would log addresses.
    validate: false,
  });
  const app = express().disable('x-powered-by');
  app.use('/api', cors(), limiter, readBody);

  app.post('/api/condition', async (request, response) => {
    fieldsOf(request, site);
    const condition = await data.takeNumber();
    if (condition === undefined)
      throw new Refusal('SESSION_LIMIT_REACHED', 'All participant numbers have been given.');
    response.json({ message: 'Success', condition });
  });

  app.post('/api/data', async (request, response) => {
    const [name, text] = fieldsOf(request, site, 'filename', 'data');
    const misfit = misfitOf(text, site.protocol);
    if (misfit) throw new Refusal('INVALID_DATA', misfit);
    const outcome = await data.keep(storedNameOf(name), text);
    if (outcome === 'exists') throw new Refusal('OSF_FILE_EXISTS', 'That file exists already.');
    if (outcome === 'full') {
      say('error: A session was refused, because the folder is at its limit. Raise --most-mb.');
      throw new Refusal('SESSION_LIMIT_REACHED', 'The collector’s folder is full.');
    }
    response.status(201).json({ message: 'Success' });
  });

  // Only what was published is served, whatever else has come to lie in the site's folder.
  const published = new Set(['/', ...site.paths.map((path) => `/${path}`)]);
  const files = express.static(siteFolder, { index: PAGE_NAME });
  // By default it would pass over heads, weights and recordings, which have no type.
  app.use(compression({ filter: ({ path }) => !path.endsWith('.flac') }));
  app.use((request, response, next) =>
    published.has(request.path) ? files(request, response, next) : next(),
  );
  app.use((_, response) => void response.sendStatus(404));
  return app.use(answerFault);
}
