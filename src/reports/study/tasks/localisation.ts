// Where listeners placed each source.
import { plain } from '../../../base/phrases.ts';
import { SESSION_COLUMNS, tidyTable } from '../../../formats/study/tables.ts';
import type { StudyResults } from '../../../study/results.ts';
import {
  errorDeg,
  isReversal,
  lateralDeg,
  type Localisation,
} from '../../../study/tasks/localisation.ts';
import { matrixFigure } from '../../matrix-figure.ts';
import type { Findings } from '../findings.ts';

export function localisationFindings({ protocol, tracks }: StudyResults): Partial<Findings> {
  const { azimuthsDeg } = protocol.task as Localisation;
  const rows = tracks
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
  const labels = azimuthsDeg.map((deg) => plain(deg));
  const figures = protocol.conditions.flatMap(({ name }, at) => {
    const own = rows.filter(({ condition }) => condition === at);
    if (own.length === 0) return [];
    const counts = azimuthsDeg.map((from) =>
      azimuthsDeg.map(
        (to) => own.filter(({ source, response }) => source === from && response === to).length,
      ),
    );
    const matrix = matrixFigure({
      title: `Responses by source: ${name}`,
      stimuli: labels,
      responses: labels,
      counts,
    });
    const figure = {
      ...matrix,
      x: { ...matrix.x, label: 'Response (°, positive is right)' },
      y: { ...matrix.y, label: 'Source (°)' },
    };
    return { name: `responses-${at + 1}`, figure };
  });
  // prettier-ignore
  const table = tidyTable<(typeof rows)[number]>({
    ...SESSION_COLUMNS,
    track: ['The track’s place in the session. Only finished tracks have rows.', ({ track }) => track],
    trial: ['The trial’s place in its track, from 1.', ({ trial }) => trial],
    condition: ['The condition’s name.', ({ condition }) => protocol.conditions[condition].name],
    source_deg: ['The azimuth of the source. 0 is ahead, and positive is to the right.', ({ source }) => source],
    response_deg: ['The azimuth of the button that was chosen.', ({ response }) => response],
    error_deg: ['Response minus source, the short way round: above −180 and up to 180.', ({ source, response }) => errorDeg(source, response)],
    lateral_error_deg: ['The same for the angles from the median plane, which ignore front and back.', ({ source, response }) => lateralDeg(response) - lateralDeg(source)],
    reversal: ['1 if the response lay across the interaural axis, otherwise 0. Empty for a source on that axis.', ({ source, response }) => [isReversal(source, response) ?? []].flat().map(Number)[0]],
  }, rows);
  return { figures, files: { 'localisation.csv': table } };
}
