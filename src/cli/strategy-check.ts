import { InputError } from '../base/errors.ts';
import { fixed } from '../base/phrases.ts';
import { loadResources } from '../chain/resources.ts';
import { Simulator } from '../chain/simulator.ts';
import { resample } from '../dsp/resampler.ts';
import { CONTRACT, type Clause, type Subject } from '../experiments/strategy-contract.ts';
import { PROCESSOR_RATE_HZ } from '../implant/bands.ts';
import { atNominalLevel, speechOf } from '../scene/speech.ts';
import { quantile } from '../stats/statistics.ts';
import { StrategyFault } from '../strategies/own/guard.ts';
import { bytesAllocatedPerCall } from './allocation.ts';
import { loadBundledAudio } from './bundled-audio.ts';
import { print, printJson, reportFailure } from './messages.ts';
import { readSettings } from './settings-options.ts';

const SENTENCE = 'sentence-librivox-0870';
/** As a browser runs it. */
const LIVE = { rateHz: 48_000, quantumSamples: 128 };
const QUANTUM_MS = (1000 * LIVE.quantumSamples) / LIVE.rateHz;
const TIMED_QUANTA = 4000;
/** Chosen: enough to warm the compiler up, and quick for a slow strategy. */
const QUANTA_A_ROUND = 200;
/** Chosen: Listen also runs ACE, and two chains of each during a change. */
const MOST_QUANTUM_PERCENT = 25;

/** The smallest thing that code allocates. Less than one a quantum is harmless. */
const NUMBER_BYTES = 12;

interface Verdict {
  readonly title: string;
  readonly result: 'pass' | 'note' | 'fail';
  readonly problem?: string;
}

function verdictOf({ title, isRequired, check }: Clause, subject: Subject): Verdict {
  try {
    check(subject);
    return { title, result: 'pass' };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const hasFailed = isRequired || error instanceof StrategyFault;
    return { title, result: hasFailed ? 'fail' : 'note', problem: error.message };
  }
}

interface Cost {
  readonly timesRealTime: number;
  /** The 99th percentile. */
  readonly slowQuantumPercent: number;
  readonly bytesPerQuantum: number;
  readonly latencyMs: number;
}

/** Of the whole chain, with the analysis of the parts. */
function costOf({ settings, resources, voice }: Subject): Cost {
  const { rateHz, quantumSamples } = LIVE;
  const simulator = new Simulator(rateHz, settings, { ...resources, hasParts: true });
  const sound = resample(voice, PROCESSOR_RATE_HZ, rateHz);
  const quanta = Array.from({ length: Math.floor(sound.length / quantumSamples) }, (_, at) =>
    sound.subarray(at * quantumSamples, (at + 1) * quantumSamples),
  );
  const output = new Float32Array(quantumSamples);
  const step = (index: number): void => {
    const quantum = quanta[index % quanta.length];
    simulator.process(quantum, output, quantum);
  };
  const bytesPerQuantum = Math.round(bytesAllocatedPerCall(step, QUANTA_A_ROUND));
  const times = Array.from({ length: TIMED_QUANTA }, (_, index) => {
    const start = performance.now();
    step(index);
    return (performance.now() - start) / QUANTUM_MS;
  });
  return {
    timesRealTime: TIMED_QUANTA / times.reduce((sum, time) => sum + time),
    slowQuantumPercent: 100 * quantile(times, 0.99),
    bytesPerQuantum,
    latencyMs: (1000 * simulator.latencySamples) / rateHz,
  };
}

function printCost({ timesRealTime, slowQuantumPercent, bytesPerQuantum, latencyMs }: Cost): void {
  const risk = ' Live sound may drop out.';
  print(`Delay: ${fixed(latencyMs, 1)} ms, for the whole chain at 48 kHz.`);
  print(
    `Speed: ${fixed(timesRealTime)} × real time; 99 % of quanta take at most ${fixed(slowQuantumPercent, 1)} % of the available time.${slowQuantumPercent > MOST_QUANTUM_PERCENT ? risk : ''}`,
  );
  print(
    `Allocation: ${fixed(bytesPerQuantum)} bytes per quantum.${bytesPerQuantum >= NUMBER_BYTES ? `${risk} Allocate arrays and functions only in create.` : ''}`,
  );
}

export async function checkStrategy(
  strategy: string,
  { set, json }: { readonly set?: readonly string[]; readonly json?: boolean },
): Promise<void> {
  const { settings } = await readSettings({ strategy, set });
  const recorded = await loadBundledAudio(SENTENCE);
  const voice = atNominalLevel(speechOf(recorded, PROCESSOR_RATE_HZ)).samples;
  const subject = { settings, resources: await loadResources(settings), voice };
  const checks = CONTRACT.map((clause) => verdictOf(clause, subject));
  const hasFailed = checks.some(({ result }) => result === 'fail');
  const cost = hasFailed ? undefined : costOf(subject);

  if (json) printJson({ strategy: settings.strategy, checks, ...cost });
  else {
    print(settings.strategy!);
    for (const { title, result, problem } of checks) {
      print(`${result}  ${title}`);
      if (problem) print(`      ${problem}`);
    }
    if (cost) printCost(cost);
  }
  if (hasFailed) reportFailure(new InputError(`${strategy} failed its check.`));
}
