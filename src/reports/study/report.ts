// Everything that an analysis hands over: the HTML report, its figures, and the tidy tables.
import { tunedScheduleFile } from '../../formats/schedule-file.ts';
import { tidyFilesOf } from '../../formats/study/tables.ts';
import type { Protocol } from '../../study/protocol.ts';
import type { StudyResults } from '../../study/results.ts';
import { bandsFigures } from '../bands-figure.ts';
import { figureBlock, figureGrid, html, reportPage, tableBlock } from '../html.ts';
import { figureToSvg } from '../svg.ts';
import { withMatricesApart } from './panels.ts';
import { conditionsAtEnds } from './procedure-text.ts';
import { statisticsJson, summaryOf, type StudySummary } from './summary.ts';

/** Chosen: more would make a report too large to open. */
const MOST_TRACK_FIGURES = 200;

function reportOf(protocol: Protocol, summary: StudySummary): string {
  const { statement, notices, figures, tables, trackTable, trackFigures, methods } = summary;
  const { leading, matrices } = withMatricesApart(figures);
  return reportPage(
    protocol.name,
    html`<h2>Results</h2>
      ${[...statement, ...notices].map((text) => html`<p>${text}</p>`)}
      ${leading.map(({ figure }) => figureBlock(figure))} ${tables.map(tableBlock)}
      ${matrices.map(({ figure }) => figureBlock(figure))}
      <h2>Methods</h2>
      ${methods.split('\n\n').map((text) => html`<p>${text}</p>`)}
      ${figureGrid(bandsFigures(conditionsAtEnds(protocol)))}
      <h2>Tracks</h2>
      ${tableBlock(trackTable)} ${figureGrid(trackFigures.slice(0, MOST_TRACK_FIGURES))}
      ${trackFigures.length > MOST_TRACK_FIGURES ? html`<p>These are the first ${MOST_TRACK_FIGURES} of ${trackFigures.length} figures of tracks. The Test page shows those of any session.</p>` : ''}`,
  );
}

/** The text of each file, by its name. */
export function studyFiles(
  results: StudyResults,
  summary: StudySummary = summaryOf(results),
): Record<string, string> {
  return {
    'report.html': reportOf(results.protocol, summary),
    ...Object.fromEntries(
      tidyFilesOf(results, summary.files).map(([name, text]) => [name, text()]),
    ),
    ...(summary.schedule && { 'schedule.json': tunedScheduleFile.write(summary.schedule) }),
    'summary.json': statisticsJson(results),
    'methods.txt': `${summary.methods}\n`,
    ...Object.fromEntries(
      summary.figures.map(({ name, figure }) => [`${name}.svg`, figureToSvg(figure)]),
    ),
  };
}
