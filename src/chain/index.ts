export { bandEdgesHz } from '../implant/bands.ts';
export { Ears } from './ears.ts';
export type { Enhancer, EnhancerContext } from '../implant/enhancer.ts';
export { PRESETS, type Preset } from './presets.ts';
export { render, renderSync, type Rendering, type RenderOptions } from './render.ts';
export { Renderer, type RenderReport } from './renderer.ts';
export { loadResources, type Resources } from './resources.ts';
export { lambdaAt, PAPER_SCHEDULE, type Schedule } from '../implant/schedule.ts';
export {
  parseSettings,
  resolveEars,
  resolveSettings,
  type ChosenSettings,
  type EarInput,
  type SettingsInput,
} from './settings/resolve.ts';
export { SETTINGS } from './settings/table.ts';
export type { SettingName, Settings } from '../implant/settings.ts';
export { SettingError } from '../implant/settings.ts';
export { Simulator, type FrameObserver } from './simulator.ts';
export type { GivenStages, StageName } from './given-stages.ts';
export { vocode, type VocodeOptions, type Vocoding } from './vocode.ts';
export type { Stages } from '../implant/stages.ts';
export { microampsOf } from '../implant/stimulation/loudness-map.ts';
export { pulsesOf, type PulseSequence } from '../implant/stimulation/pulses.ts';
export type { Frame } from '../implant/frame.ts';
export type {
  SettingDefinition,
  StrategyContext,
  StrategyDefinition,
  StrategyStage,
} from '../strategies/own/definition.ts';
export type { OwnFile } from '../base/own-files.ts';
export { STRATEGIES } from '../strategies/table.ts';
export type { StrategyName } from '../implant/settings.ts';
