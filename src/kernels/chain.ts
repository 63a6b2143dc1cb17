import wasm from './generated/chain.ts';
import { Heap, type Pointer } from './heap.ts';

/**
 * The signal chain's SIMD loops. Each is described where it is written, in `assembly/chain/`.
 * On the audio path they take and return only integers: a fraction would be boxed on the way, which allocates.
 */
// prettier-ignore
export interface ChainKernels {
  polyphase(source: Pointer, sink: Pointer, count: number, rows: Pointer, taps: number, up: number, down: number, turn: number): void;
  blendPhases(source: Pointer, sink: Pointer, count: number, rows: Pointer, rowCount: number, taps: number, up: number, down: number, phase: number): void;
  decimate(source: Pointer, sink: Pointer, count: number, row: Pointer, taps: number, centre: number, ratio: number, strands: Pointer): void;
  interpolate(source: Pointer, sink: Pointer, count: number, rows: Pointer, taps: number, centre: number, ratio: number, strands: Pointer): void;
  emphasise(source: Pointer, sink: Pointer, count: number, taps: Pointer): void;
  sanitise(samples: Pointer, count: number): void;
  limit(source: Pointer, sink: Pointer, count: number, state: Pointer): void;
  spectrum(samples: Pointer, size: number, tables: Pointer, work: Pointer, real: Pointer, imaginary: Pointer): void;
  pool(values: Pointer, plan: Pointer, sums: Pointer): void;
  powerSum(real: Pointer, imaginary: Pointer, plan: Pointer, channels: number, work: Pointer, envelopes: Pointer): void;
  vectorSum(real: Pointer, imaginary: Pointer, plan: Pointer, channels: number, work: Pointer, envelopes: Pointer): void;
  quadrature(source: Pointer, sink: Pointer, count: number, taps: Pointer, tapCount: number): void;
  fillRows(source: Pointer, rows: Pointer, lanes: number, count: number): void;
  filterRows(rows: Pointer, lanes: number, count: number, sections: Pointer, sectionCount: number): void;
  rectify(rows: Pointer, count: number, slope: number): void;
  modulus(rows: Pointer, others: Pointer, count: number): void;
  sumRows(rows: Pointer, lanes: number, count: number, gains: Pointer, sink: Pointer): void;
  storeFrame(problem: Pointer, frame: number, envelopes: Pointer): void;
  factorise(problem: Pointer, first: number, count: number, sweeps: number): void;
  rebuildFrame(problem: Pointer, frame: number, envelopes: Pointer): void;
  finePowers(real: Pointer, imaginary: Pointer, terms: Pointer, powers: Pointer, magnitudes: Pointer): void;
  sumRatios(powers: Pointer, noise: Pointer, count: number, terms: Pointer): void;
  learnNoise(powers: Pointer, terms: Pointer, noise: Pointer): void;
  boundNoise(noise: Pointer, bounds: Pointer, terms: Pointer, faded: Pointer): void;
  estimateSpeech(powers: Pointer, noise: Pointer, terms: Pointer, speech: Pointer): void;
  thresholdGains(powers: Pointer, thresholds: Pointer, bands: number, terms: Pointer, gains: Pointer): void;
  attenuate(powers: Pointer, gains: Pointer, bands: number, plan: Pointer, channels: number, work: Pointer, envelopes: Pointer): void;
  addShape(magnitudes: Pointer, weight: Pointer, shape: Pointer): void;
  scaleToUnitSum(magnitudes: Pointer, noisePowers: Pointer, terms: Pointer, spectrum: Pointer, noise: Pointer): void;
  combineAtoms(atoms: Pointer, activations: Pointer, count: number, start: Pointer, sum: Pointer): void;
  compareFit(spectrum: Pointer, speech: Pointer, noise: Pointer, ratios: Pointer): void;
  updateActivations(atoms: Pointer, activations: Pointer, count: number, ratios: Pointer): void;
  prepareCone(cone: Pointer): void;
  renewAtoms(cone: Pointer, first: number, count: number, shape: Pointer): void;
  measureAffinity(from: Pointer, first: number, count: number, to: Pointer, notes: Pointer, result: Pointer): void;
  selectCandidate(table: Pointer, count: number, entries: Pointer): number;
  explainedPower(cone: Pointer): number;
  quantise(values: Pointer, count: number, isNormalised: boolean, sink: Pointer): void;
  dense(layer: Pointer, rows: number, columns: number, quantised: Pointer, first: number, isRectified: boolean, sink: Pointer): void;
  recur(heard: Pointer, recalled: Pointer, width: number, memory: Pointer, stream: Pointer): void;
  selectMaxima(envelopes: Pointer, channels: number, maxima: number, ring: Pointer, selected: Pointer, chosen: Pointer): void;
  multiply(values: Pointer, gains: Pointer, count: number, sink: Pointer): void;
  spreadPower(envelopes: Pointer, weights: Pointer, channels: number, spread: Pointer): void;
  moveVoices(levels: Pointer, channels: number, voices: Pointer): void;
  modulate(voices: Pointer, carriers: Pointer, offset: number, ramp: Pointer, sink: Pointer, count: number): void;
  crossFade(samples: Pointer, fadeIn: Pointer, others: Pointer, fadeOut: Pointer, count: number): void;
  modulateRows(voices: Pointer, channels: number, carriers: Pointer, previous: Pointer, offset: number, fadeIn: Pointer, fadeOut: Pointer, ramp: Pointer, rows: Pointer, lanes: number, count: number): void;
}

export type ChainHeap = Heap<ChainKernels>;

export function createChainHeap(capacityBytes: number): ChainHeap {
  return new Heap(wasm, capacityBytes);
}

/** Room for the carriers (6 MB), two resamplers at their largest (2.4 MB), the network (1.6 MB) or the dictionaries, the filter banks and the queues. */
const SIMULATOR_BYTES = 14 * 2 ** 20;
/** Enough for Listen with two ears, each on three paths, with a level match and the parts. */
const MOST_SPARES = 10;
const spares: ChainHeap[] = [];

/** A heap for one ear. Reusing one spares the page faults that dominate a fresh start. */
export function takePooledHeap(): ChainHeap {
  return spares.pop() ?? createChainHeap(SIMULATOR_BYTES);
}

export function returnPooledHeap(heap: ChainHeap): void {
  if (spares.length === MOST_SPARES) return;
  heap.clear();
  spares.push(heap);
}
