import { InputError } from '../../base/errors.ts';
import { counted, fixed } from '../../base/phrases.ts';
import { SRT } from '../../study/measure.ts';
import { minutesOf, trackCount, warmUpCount } from '../../study/plan.ts';
import { PROCEDURES, type ProcedureName } from '../../study/procedures/procedure.ts';
import { parseProtocol, type Protocol } from '../../study/protocol.ts';
import { measuresOf } from '../../study/results.ts';
import { simulateStudy, type Simulation } from '../../study/simulation.ts';
import { SENTENCE_TRIAL_SECONDS } from '../../study/tasks/sentences/sentences.ts';
import { taskOf } from '../../study/tasks/table.ts';
import { print, printJson } from '../messages.ts';
import { protocolNamed } from './ready.ts';
import { simulateWhole, type ProtocolOptions } from './simulate-protocol.ts';

interface SimulateOptions extends ProtocolOptions {
  readonly procedure?: string;
  readonly protocol?: string;
  readonly srt: number;
  readonly slope: number;
  readonly tracks: number;
  readonly start?: number;
  readonly difference: number;
  readonly differenceSd: number;
  readonly conditions: number;
  readonly repeats: number;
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
    `Duration  about ${counted(Math.ceil(minutes), 'minute')} per listener, without breaks`,
    `Power     ${fixed(100 * power)} % with ${listeners} listeners, for a difference of ${differenceDb} ± ${differenceSdDb} dB`,
    `          80 % needs ${enough ?? 'more than 200'} listeners`,
  ].join('\n');
}

/** One track's precision, and the power for a difference of SRTs that varies among listeners. */
function simulateSrts(protocol: Protocol, options: SimulateOptions): void {
  const { srt, slope, tracks, start, difference, differenceSd, listeners, seed } = options;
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

/** `srtFlags` are the given flags that only a simulation of SRTs takes. */
export async function simulate(
  name: string | undefined,
  options: SimulateOptions,
  srtFlags: readonly string[],
): Promise<void> {
  if (name && options.protocol) throw new InputError('Give the protocol once, without --protocol.');
  const source = name ?? options.protocol;
  const protocol = source ? await protocolNamed(source) : presetProtocol(options);
  const asksForWhole = (name ?? options.traits ?? options.studies ?? options.output) !== undefined;
  if (!asksForWhole && taskOf(protocol).isSpoken && measuresOf(protocol).includes(SRT))
    return simulateSrts(protocol, options);
  if (!source)
    throw new InputError(
      '--traits, --studies and -o need a protocol. Give its file, or a name from “study ready”.',
    );
  if (srtFlags.length > 0) {
    throw new InputError(
      `${srtFlags[0]} does not apply when a whole protocol is simulated. Describe the listeners with --traits. To see the names of the traits, run the command without it.`,
    );
  }
  await simulateWhole(protocol, source, options);
}
