// Studies by link: publishing, and the collector under 200 participants at once.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { Sender } from '../../src/browser/online/sender.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { paperStudy } from '../../src/study/presets.ts';
import { begin, logistic, sit } from '../../test/study/support.ts';
import type { BenchContext, Figure } from '../suite.ts';
import { secondsOf } from '../timing.ts';

const PARTICIPANTS = 200;

function argumentsOf(line: string): string[] {
  return [resolve('dist/lib/cli.js'), 'study', ...line.split(' ')];
}

export async function run({ scratchFolder: cwd }: BenchContext): Promise<Figure[]> {
  const protocol = paperStudy();
  await writeFile(join(cwd, 'paper.json'), protocolFile.write(protocol));
  const publish = argumentsOf('publish paper.json --experiment bench -o site');
  const publishing = await secondsOf(() => promisify(execFile)(process.execPath, publish, { cwd }));
  const texts = Array.from({ length: PARTICIPANTS }, (_, at) =>
    sessionFile.write(sit(begin(protocol, at + 1), logistic([5, 4, 4, 4, 4], at))),
  );
  const collector = spawn(process.execPath, argumentsOf('collect site -o data --port 0'), { cwd });
  try {
    const address = new URL(String(await once(collector.stdout, 'data')));
    const takePart = async (text: string): Promise<void> => {
      const sender = new Sender(address, 'bench');
      await sender.takeParticipantNumber();
      await sender.send('session', text);
    };
    return [
      { name: 'study publish, the sparse-NMF paper’s study', value: publishing, unit: 's' },
      {
        name: `study collect, ${PARTICIPANTS} numbers and sessions of 115 trials at once`,
        value: await secondsOf(() => Promise.all(texts.map(takePart))),
        unit: 's',
      },
    ];
  } finally {
    collector.kill();
  }
}
