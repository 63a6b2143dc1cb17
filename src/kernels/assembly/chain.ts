export { emphasise, limit, multiply, sanitise } from './chain/filters';
export { blendPhases, polyphase } from './chain/resampler';
export { spectrum } from './chain/spectrum';
export { pool, powerSum, selectMaxima, vectorSum } from './chain/bands';
export { factorise, rebuildFrame, storeFrame } from './chain/sparse-nmf';
export { quadrature } from './shared/quadrature';
export { fillRows, filterRows, modulus, rectify, sumRows } from './chain/band-rows';
export { crossFade, modulate, modulateRows, moveVoices, spreadPower } from './chain/vocoder';
export { dense, quantise, recur } from './chain/network';
export { decimate, interpolate } from './chain/whole-ratio';
export {
  attenuate,
  boundNoise,
  estimateSpeech,
  finePowers,
  learnNoise,
  sumRatios,
  thresholdGains,
} from './chain/noise';
export {
  addShape,
  combineAtoms,
  compareFit,
  scaleToUnitSum,
  updateActivations,
} from './chain/frame-fit';
export { explainedPower } from './chain/least-squares';
export { measureAffinity, prepareCone, renewAtoms, selectCandidate } from './chain/cones';
