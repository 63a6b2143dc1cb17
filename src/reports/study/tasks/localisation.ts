// Where listeners placed each source.
import { plain } from '../../../base/phrases.ts';
import {
  factorColumns,
  SESSION_COLUMNS,
  standingColumns,
  tidyTable,
  type Columns,
} from '../../../formats/study/tidy-table.ts';
import { trackRecordsOf, type StudyResults, type TrackRecord } from '../../../study/results.ts';
import type { Session } from '../../../study/session.ts';
import {
  errorDeg,
  isReversal,
  lateralDeg,
  type Localisation,
} from '../../../study/tasks/localisation.ts';
import type { HeatMap } from '../../figure.ts';
import { matrixFigure } from '../../matrix-figure.ts';
import type { Findings } from '../findings.ts';

interface Pointing extends Record<'track' | 'trial' | 'condition' | 'source' | 'response', number> {
  readonly session: Session;
}

function reversalOf({ source, response }: Pointing): number | undefined {
  const isReversed = isReversal(source, response);
  return isReversed === undefined ? undefined : Number(isReversed);
}

// prettier-ignore
const COLUMNS: Columns<Pointing> = {
  ...SESSION_COLUMNS,
  track: ['The number of the track in the session. Only finished tracks have rows.', ({ track }) => track],
  trial: ['The number of the trial in its track, from 1.', ({ trial }) => trial],
  condition: ['The condition’s name.', ({ session, condition }) => session.protocol.conditions[condition].name],
  source_deg: ['The azimuth of the source. 0 is ahead, and positive is to the right.', ({ source }) => source],
  response_deg: ['The azimuth of the button that was chosen.', ({ response }) => response],
  error_deg: ['The response minus the source azimuth, along the shorter arc: above −180 and up to 180.', ({ source, response }) => errorDeg(source, response)],
  lateral_error_deg: ['The error in lateral angle, which is measured from the median plane and ignores front and back.', ({ source, response }) => lateralDeg(response) - lateralDeg(source)],
  reversal: ['1 if the response was on the opposite side of the interaural axis from the source, otherwise 0. Empty for a source on that axis.', reversalOf],
};

function pointingsIn(tracks: readonly TrackRecord[]): Pointing[] {
  return tracks
    .filter(({ track }) => !track.next)
    .flatMap(({ session, number, condition, trials }) =>
      trials.map(({ trial, item, answer }) => ({
        session,
        track: number,
        trial,
        condition: condition!,
        source: Number(item),
        response: Number(answer),
      })),
    );
}

function responsesFigure(
  { azimuthsDeg }: Localisation,
  name: string,
  pointings: readonly Pointing[],
): HeatMap {
  const labels = azimuthsDeg.map((deg) => plain(deg));
  const counts = azimuthsDeg.map((from) =>
    azimuthsDeg.map(
      (to) => pointings.filter(({ source, response }) => source === from && response === to).length,
    ),
  );
  const title = `Responses by source: ${name}`;
  const matrix = matrixFigure({ title, stimuli: labels, responses: labels, counts });
  return {
    ...matrix,
    x: { ...matrix.x, label: 'Response (°, positive is right)' },
    y: { ...matrix.y, label: 'Source (°)' },
  };
}

export function localisationFindings({
  protocol,
  tracks,
  allSessions,
}: StudyResults): Partial<Findings> {
  const figures = protocol.conditions.flatMap(({ name }, at) => {
    const own = pointingsIn(tracks.filter(({ condition }) => condition === at));
    if (own.length === 0) return [];
    return {
      name: `responses-${at + 1}`,
      figure: responsesFigure(protocol.task as Localisation, name, own),
    };
  });
  const factors = factorColumns(allSessions, ({ condition }: Pointing) => condition);
  const table = tidyTable<Pointing>(
    { ...COLUMNS, ...factors, ...standingColumns(allSessions) },
    pointingsIn(allSessions.flatMap(trackRecordsOf)),
  );
  return { figures, files: { 'localisation.csv': table } };
}
