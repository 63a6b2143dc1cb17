// What one listener's tracks do and do not show, in plain words.
import { counted, fixed } from '../../base/phrases.ts';
import { SRT } from '../../study/measure.ts';
import { procedureOf } from '../../study/plan.ts';
import { placesWith, type StudyResults } from '../../study/results.ts';
import { resolutionOf } from '../../study/simulation.ts';

/** A steep and a shallow listener. One test cannot tell which it met, so the statement gives both. */
const SLOPES = [0.18, 0.1];

/** Empty unless there is one listener with an adaptive SRT in the baseline and another condition. */
export function statementOf({ protocol, measures, tracks }: StudyResults): string[] {
  const procedure = procedureOf(protocol);
  const {
    baseline,
    listeners = [],
    comparisons = [],
  } = measures.find(({ measure }) => measure === SRT.measure) ?? {};
  if (procedure.kind !== 'adaptive' || listeners.length !== 1 || comparisons.length === 0)
    return [];
  const usable = placesWith(protocol, SRT).map(
    (index) =>
      tracks.filter(({ condition, srtDb }) => condition === index && srtDb !== undefined).length,
  );
  const fewest = Math.max(1, Math.min(...usable));
  const srtDb =
    listeners[0].values.find((value) => value !== undefined) ?? (procedure.min + procedure.max) / 2;
  const [steep, shallow] = SLOPES.map((slope) =>
    resolutionOf(procedure, { threshold: srtDb, slope }, fewest),
  );

  const findings = comparisons.map(({ condition, mean }) => {
    if (mean === undefined)
      return `${condition} cannot be compared with ${baseline}: a track is flagged or unfinished.`;
    const sizeDb = Math.abs(mean);
    const finding =
      sizeDb < 0.05
        ? `${condition} gave the same SRT as ${baseline}.`
        : `${condition} gave an SRT ${fixed(sizeDb, 1)} dB ${mean < 0 ? 'lower (better)' : 'higher (worse)'} than ${baseline}.`;
    if (sizeDb <= steep.chanceDb)
      return `${finding} A difference of this size can occur by chance.`;
    return `${finding} ${sizeDb <= shallow.chanceDb ? 'This difference may still be due to chance.' : 'A difference of this size rarely occurs by chance.'}`;
  });
  return [
    ...findings,
    `With one listener and ${counted(fewest, 'track')} per condition, this test can detect a true difference of about ` +
      `${fixed(steep.detectableDb, 1)} to ${fixed(shallow.detectableDb, 1)} dB, with a probability of 80 %. Chance alone gives differences of up to ` +
      `${fixed(steep.chanceDb, 1)} to ${fixed(shallow.chanceDb, 1)} dB, depending on how consistent the listener is. Smaller effects need more tracks or more listeners.`,
  ];
}
