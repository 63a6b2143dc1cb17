// The one file from which a published site, and its collector, learn what the study is.
import { z } from 'zod';
import type { Protocol } from '../../study/protocol.ts';
import { SavedFile } from '../saved-file.ts';
import { protocolFile } from '../study/files.ts';

export const SITE_FILE_NAME = 'study.json';
export const PAGE_NAME = 'index.html';

/** No part starts with a dot, so it cannot lead out of the site. */
const pathSchema = z.string().regex(/^\w[\w.-]*(\/\w[\w.-]*)*$/);

const schema = z.strictObject({
  experiment: z.string(),
  /** Ends in a slash. Without it, the site sends to where it is served from. */
  sendTo: z.string().optional(),
  protocol: z.unknown().transform((json): Protocol => protocolFile.fromJson(json, 'Its protocol')),
  /** 32-bit floats at the rate of trials: the mono sound, and then any stereo channels. */
  recordings: z.array(z.strictObject({ name: z.string(), paths: z.array(pathSchema).min(1) })),
  dictionaries: z.array(pathSchema),
  ownFiles: z.array(z.strictObject({ id: z.string(), path: pathSchema })),
  /** Every file of the site. */
  paths: z.array(pathSchema),
});

export type Site = z.output<typeof schema>;

export const siteFile = new SavedFile<Site>({ kind: 'site', version: 1, schema });
