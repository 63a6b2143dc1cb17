import { InputError } from '../../base/errors.ts';
import { counted, fixed } from '../../base/number-text.ts';
import { protocolFile } from '../../formats/study/files.ts';
import { minutesOf, trackCount, warmUpCount } from '../../study/plan.ts';
import { PROCEDURES, type ProcedureName } from '../../study/procedures/procedure.ts';
import { parseProtocol, type Protocol } from '../../study/protocol.ts';
import { simulateStudy, type Simulation } from '../../study/simulation.ts';
import { SENTENCE_TRIAL_SECONDS } from '../../study/tasks/sentences/sentences.ts';
import { readSaved } from '../input.ts';
import { print, printJson } from '../messages.ts';

interface SimulateOptions {
  readonly procedure?: string;
  readonly protocol?: string;
  readonly srt: number;
  readonly slope: number;
  readonly tracks: number;
  readonly start?: number;
  readonly difference: number;
  readonly differenceSd: number;
  readonly listeners: number;
  readonly conditions: number;
  readonly repeats: number;
  readonly seed: number;
  readonly json?: boolean;
}

/** Only its procedure and its counts matter. It has the default practice. */
function presetProtocol({ procedure = 'digits', conditions, repeats }: SimulateOptions): Protocol {
  if (!Object.hasOwn(PROCEDURES, procedure)) {
    throw new InputError(
      `There is no --procedure ${procedure}. Use one of ${Object.keys(PROCEDURES).join(', ')}.`,
    );
  }
  return parseProtocol({
    name: procedure,
    conditions: Array.from({ length: conditions }, (_, index) => ({
      name: String(index),
      settings: {},
    })),
    procedure: PROCEDURES[procedure as ProcedureName],
    repeats,
  });
}

function described(simulation: Simulation, minutes: number): string {
  const {
    tracks,
    srtDb,
    slope,
    biasDb,
    sdDb,
    flagged,
    flags,
    power,
    listeners,
    differenceDb,
    differenceSdDb,
  } = simulation;
  const decibels = (value: number | null): string =>
    value === null ? 'undefined' : `${fixed(value, 2)} dB`;
  const reasons = Object.entries(flags).map(([flag, count]) => `${flag} ${count}`);
  const enough = simulation.listenersFor80Percent;
  return [
    `${counted(tracks, 'track')} at a true SRT of ${srtDb} dB and ${fixed(100 * slope)} %/dB`,
    `Bias      ${decibels(biasDb)}`,
    `SD        ${decibels(sdDb)}`,
    `Flagged   ${flagged}${flagged > 0 ? ` (${reasons.join(', ')})` : ''}`,
    `Duration  about ${counted(Math.ceil(minutes), 'minute')} a listener, without rests`,
    `Power     ${fixed(100 * power)} % with ${listeners} listeners, for a difference of ${differenceDb} ± ${differenceSdDb} dB`,
    `          80 % takes ${enough ?? 'more than 200'} listeners`,
  ].join('\n');
}

export async function simulate(options: SimulateOptions): Promise<void> {
  const { srt, slope, tracks, start, difference, differenceSd, listeners, seed } = options;
  const protocol = options.protocol
    ? await readSaved(options.protocol, protocolFile)
    : presetProtocol(options);
  const simulation = simulateStudy({
    procedure: { ...protocol.procedure, ...(start !== undefined && { start }) },
    srtDb: srt,
    slope,
    tracks,
    differenceDb: difference,
    differenceSdDb: differenceSd,
    listeners,
    conditions: Math.max(2, protocol.conditions.length),
    repeats: protocol.repeats,
    seed,
  });
  const trials = warmUpCount(protocol) + trackCount(protocol) * simulation.trialsPerTrack;
  // The other presets are made for sentences.
  const minutes =
    options.protocol || protocol.name === 'digits'
      ? minutesOf(protocol, trials)
      : (trials * SENTENCE_TRIAL_SECONDS) / 60;
  if (options.json) printJson({ ...simulation, minutes });
  else print(described(simulation, minutes));
}
