export {
  ACE_CURVE_SNRS_DB,
  equivalentSnrGain,
  equivalentSnrGainDb,
  type SnrGain,
  type SnrPoint,
} from './equivalent-snr.ts';
export type { SweepRequest } from './sweep/plan.ts';
export { settingCurvesOf, type SettingCurves } from './sweep/setting-curves.ts';
export { bestOf, scheduleOf, type Cell as SweepCell, type Variant } from './sweep/summary.ts';
export { sweep, type SweepResult } from './sweep/sweep.ts';
export { evaluateDictionaries } from './dictionary-evaluation/evaluate.ts';
export type { EvaluationOptions } from './dictionary-evaluation/plan.ts';
export type { Evaluation } from './dictionary-evaluation/summary.ts';
