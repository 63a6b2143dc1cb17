// Runs the worklet's own processors, and prints the bytes that they allocate once warm, case by case.
// test/chain/allocation.test.ts starts it, with V8 on one thread so that every run is the same.
import { Session } from 'node:inspector/promises';
import { LevelMatch } from '../../src/chain/live/level-match.ts';
import { loadResources } from '../../src/chain/resources.ts';
import { parseSettings, type SettingsInput } from '../../src/chain/settings/resolve.ts';
import { LIVE_SETTINGS, SETTINGS } from '../../src/chain/settings/table.ts';
import { resample } from '../../src/dsp/resampler.ts';
import { speech, whiteNoise } from './signals.ts';

const RATE_HZ = 48_000;
const QUANTUM = 128;
/** The page asks for readings about this often. Its answer, a message between quanta, is not counted. */
const QUANTA_A_READING = 6;
/** Of 4 s each. Until V8 has compiled a function, each fraction in it is boxed. */
const WARM_ROUNDS = 12;

class AudioWorkletProcessor {
  port = {
    postMessage(reply) {
      if (reply.type === 'fault') throw new Error(reply.message);
    },
  };
}
Object.assign(globalThis, { sampleRate: RATE_HZ, AudioWorkletProcessor });
// The worklet's files compile only against its own globals.
const workletFile = (name: string) => import(`../../worklets/${name}-processor.ts`);
const { MonitorProcessor } = await workletFile('monitor');
const { SimulatorProcessor } = await workletFile('simulator');
const { MicrophoneProcessor } = await workletFile('microphone');

// As a scene gives them: the speech at each ear, and then the noise.
const noise = whiteNoise(4 * RATE_HZ, 0.02);
const spoken = resample(await speech(), 16_000, RATE_HZ);
const voice = noise.map((hiss, n) => spoken[n] + hiss / 100);
const channels = [voice, voice.map((sample) => sample / 2), noise, noise.toReversed()];
const quanta = Array.from({ length: voice.length / QUANTUM }, (_, at) => [
  channels.map((samples) => samples.subarray(at * QUANTUM, (at + 1) * QUANTUM)),
]);
const outputs = [[new Float32Array(QUANTUM), new Float32Array(QUANTUM)]];
const parameters = Object.fromEntries(
  LIVE_SETTINGS.map((name) => [name, Float32Array.of(Number(SETTINGS[name].default))]),
);

function playRound(processor): void {
  for (let at = 0; at < quanta.length; at++) {
    processor.process(quanta[at], outputs, parameters);
    if (at % QUANTA_A_READING === 0) processor.port.onmessage({ data: { type: 'read' } });
  }
}

const session = new Session();
session.connect();

/** By function. At a sample for each byte, the profiler misses nothing. */
async function bytesOf(processor): Promise<Record<string, number>> {
  playRound(processor);
  // Collecting the chain before makes V8 compile some code again, so that must not come late.
  gc!();
  for (let round = 1; round < WARM_ROUNDS; round++) playRound(processor);
  const options = {
    samplingInterval: 1,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  };
  await session.post('HeapProfiler.startSampling', options);
  playRound(processor);
  const { profile } = await session.post('HeapProfiler.stopSampling');
  if (outputs[0][0].every((sample) => sample === 0)) throw new Error('There was no sound.');
  const bytes = {};
  const count = ({ callFrame: { functionName, url }, selfSize, children }, isInside: boolean) => {
    const name = `${functionName} in ${url.split('/').at(-1)}`;
    const isCounted = isInside || functionName === 'process';
    if (isCounted && selfSize > 0) bytes[name] = (bytes[name] ?? 0) + selfSize;
    for (const child of children) count(child, isCounted);
  };
  count(profile.head, false);
  return bytes;
}

async function configurationOf(input: SettingsInput) {
  const settings = parseSettings(input);
  return { settings, resources: await loadResources(settings, { hasParts: true }), channels: 2 };
}

const cases: Record<string, SettingsInput> = JSON.parse(process.argv[2]);
const monitor = new MonitorProcessor({ processorOptions: await configurationOf({}) });
const bytes = {};
for (const [name, settings] of Object.entries(cases)) {
  monitor.port.onmessage({ data: { type: 'configure', ...(await configurationOf(settings)) } });
  bytes[name] = await bytesOf(monitor);
}
const processorOptions = await configurationOf({ left: { strategy: 'ace' } });
bytes['the library’s node'] = await bytesOf(new SimulatorProcessor({ processorOptions }));
bytes['the microphone'] = await bytesOf(new MicrophoneProcessor());

let calls = 0;
const { process: match } = Object.getOwnPropertyDescriptors(LevelMatch.prototype);
LevelMatch.prototype.process = function plant(samples, reference, controls) {
  match.value!.call(this, samples, ++calls % 1000 ? reference : reference.subarray(0), controls);
};
bytes['planted'] = await bytesOf(monitor);
console.log(JSON.stringify(bytes));
