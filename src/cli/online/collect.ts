import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { isLoopback } from '../../formats/online/address.ts';
import { SITE_FILE_NAME, siteFile, type Site } from '../../formats/online/site-file.ts';
import { sessionFile } from '../../formats/study/files.ts';
import { onFile } from '../file-faults.ts';
import { readSaved } from '../input.ts';
import { listen } from '../listen.ts';
import { print, say, sayNotice } from '../messages.ts';
import { collectorOf, misfitOf, MOST_CALL_BYTES, MOST_CALLS_A_MINUTE } from './collector.ts';
import { DataFolder } from './data-folder.ts';

interface CollectOptions {
  readonly output: string;
  readonly port: number;
  readonly host: string;
  readonly mostMb: number;
}

/** `path` need not exist yet, and either may be reached through links. */
function liesIn(path: string, folder: string): boolean {
  const real = existsSync(path) ? realpathSync.native(path) : resolve(path);
  if (real === realpathSync.native(folder)) return true;
  return dirname(real) !== real && liesIn(dirname(real), folder);
}

/** Sessions of two studies in one folder could not be analysed. */
function checkSameStudy(folder: string, { protocol }: Site): void {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const text = name.endsWith('.json') ? readFileSync(join(folder, name), 'utf8') : '';
    if (!text.includes(`"${sessionFile.format}"`)) continue;
    const misfit = misfitOf(text, protocol);
    if (!misfit) return;
    throw new InputError(
      `${join(folder, name)} does not belong to this study. ${misfit} Choose another -o.`,
    );
  }
}

export async function collect(
  siteFolder: string,
  { output, port, host, mostMb }: CollectOptions,
): Promise<void> {
  const sitePath = join(siteFolder, SITE_FILE_NAME);
  if (!existsSync(sitePath)) {
    throw new InputError(
      `${siteFolder} is not a published study: it has no ${SITE_FILE_NAME}. Give the folder that “study publish” made, or unzip the site.`,
    );
  }
  const site = await readSaved(sitePath, siteFile);
  if (liesIn(output, siteFolder)) {
    throw new InputError(
      `${output} is inside ${siteFolder}, which is public. Keep the data in a folder outside it.`,
    );
  }
  await onFile('read', output, () => checkSameStudy(output, site));
  const data = await onFile('write', output, () => DataFolder.open(output, mostMb * 1e6));
  print(await listen(createServer(collectorOf(site, siteFolder, data)), port, host));
  say(
    `Collecting into ${output}. The limits are ${MOST_CALL_BYTES / 1e6} MB per request, ${MOST_CALLS_A_MINUTE} requests per minute from one address, and ${mostMb} MB in all. Ctrl-C stops the collector.`,
  );
  if (site.sendTo)
    sayNotice(
      `This site sends to ${site.sendTo}. Sessions arrive here only if that address leads to this collector.`,
    );
  if (!isLoopback(host)) {
    sayNotice(
      'Other computers can connect over plain http, so answers cross the network unencrypted. Outside a network that you trust, use an https proxy.',
    );
  }
}
