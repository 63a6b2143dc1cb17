// Studies that 0.1.0 ran and analysed. test/support/make-released-studies.ts made them.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readCsv } from '../../src/formats/csv.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { nextTrial } from '../../src/study/course.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { withBreak, type Session } from '../../src/study/session.ts';
import { NOW } from './support.ts';

const studies: any[] = JSON.parse(
  gunzipSync(readFileSync('test/fixtures/studies-v1.json.gz')).toString(),
);

describe.each(studies)('$name, from 0.1.0', (study) => {
  const sessions: Session[] = study.sessions.map(({ file }: any) => sessionFile.read(file, 's'));
  const files = studyFiles(analyseSessions(sessions));

  it('opens its protocol, as it was saved and as it was written by hand', () => {
    expect(protocolFile.read(study.protocol, 'p')).toEqual(sessions[0].protocol);
    expect(protocolFile.fromJson({ ...study.written, version: 1 }, 'p')).toEqual(
      sessions[0].protocol,
    );
  });

  it('gives the same statistics, in the same places', () => {
    // A fitted threshold is the end of an iteration, and so is the same only to where that stops.
    const isFitted = study.written.procedure.kind === 'fixed';
    const { baseline, measures } = JSON.parse(study.summary, (_, value) =>
      isFitted && typeof value === 'number' ? expect.closeTo(value, 6) : value,
    );
    const now = JSON.parse(files['summary.json']);
    expect(now.baseline).toBe(baseline);
    expect(now.measures.slice(0, measures.length)).toMatchObject(measures);
  });

  it('gives the same cells in every column that tracks.csv had', () => {
    const required: string[] = study.tracks.trim().split('\n')[0].split(',');
    const cellsOf = (text: string) => readCsv(text, 't', { required }).map(({ cells }) => cells);
    expect(cellsOf(files['tracks.csv'])).toEqual(cellsOf(study.tracks));
  });

  it('goes on with the trial that 0.1.0 would have played', () => {
    const resumed = sessions.map((each) =>
      each.playing ? withBreak(each, 'reopened', NOW) : each,
    );
    expect(resumed.map(nextTrial)).toEqual(study.sessions.map(({ next }: any) => next));
  });
});
