// index.ts must stay one bare import of this file: standardized-audio-context rewrites the entry's
// source, and breaks on a comment before an import or on any export.
import {
  MICROPHONE_PROCESSOR,
  MONITOR_PROCESSOR,
  RECORDER_PROCESSOR,
  SIMULATOR_PROCESSOR,
} from '../src/browser/live/worklet-protocol.ts';
import { prepareResampler } from '../src/dsp/resampler.ts';
import { PROCESSOR_RATE_HZ } from '../src/implant/bands.ts';
import { MOST_VOCODER_RATE_HZ } from '../src/implant/vocoder/places.ts';
import { MicrophoneProcessor } from './microphone-processor.ts';
import { MonitorProcessor } from './monitor-processor.ts';
import { RecorderProcessor } from './recorder-processor.ts';
import { SimulatorProcessor } from './simulator-processor.ts';

// A change of settings can change the vocoder's rate, and a filter takes more than a quantum to design.
for (let rateHz = PROCESSOR_RATE_HZ; rateHz <= MOST_VOCODER_RATE_HZ; rateHz += PROCESSOR_RATE_HZ)
  prepareResampler(rateHz, sampleRate);

registerProcessor(SIMULATOR_PROCESSOR, SimulatorProcessor);
registerProcessor(MONITOR_PROCESSOR, MonitorProcessor);
registerProcessor(MICROPHONE_PROCESSOR, MicrophoneProcessor);
registerProcessor(RECORDER_PROCESSOR, RecorderProcessor);
