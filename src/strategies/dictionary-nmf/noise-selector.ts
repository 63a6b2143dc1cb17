import type { ChainHeap } from '../../kernels/chain.ts';
import { AffinityMeter } from '../../nmf/affinity.ts';
import { BIN_COUNT } from '../../nmf/analysis.ts';
import { Cone } from '../../nmf/cone.ts';
import { SelectionRule } from '../../nmf/selection.ts';
import type { NoiseTracker } from '../noise-reduction/noise-tracker.ts';
import { NOISE_ATOMS, type LiveDictionaries, type LiveNoise } from './live-dictionaries.ts';

/** Chosen: four atoms of 0.38 s each, so a noise that has gone is forgotten in 1.5 s. */
const REFERENCE_ATOMS = 4;
const ROUND_UPDATES = 48;

function emptyAtoms(count: number): Float32Array[] {
  return Array.from({ length: count }, () => new Float32Array(BIN_COUNT));
}

/**
 * The conic-affinity paper's selection, made blind. The conic-affinity paper knows the true noise's dictionary; here the
 * reference is a few recent mean spectra, in which each frame counts as far as it lacks speech.
 *
 * It works in rounds. One update measures one candidate, and a round's last applies the rule and
 * renews the oldest reference atom. A newcomer must win two rounds running to be taken.
 */
export class NoiseSelector {
  /** Undefined until the first round is judged, unless there is only one candidate. */
  selected: LiveNoise | undefined;
  private readonly candidates: readonly LiveNoise[];
  private readonly roundUpdates: number;
  private readonly reference = new Cone(emptyAtoms(REFERENCE_ATOMS));
  private readonly candidate = new Cone(emptyAtoms(NOISE_ATOMS));
  private readonly meters: readonly AffinityMeter[];
  private readonly rule: SelectionRule;
  private readonly nextAtom: Float32Array;
  private readonly weight: Float32Array;
  private lastWinner: LiveNoise | undefined;
  private round = 0;
  private step = 0;

  constructor(
    private readonly heap: ChainHeap,
    { candidates, speechDistances }: LiveDictionaries,
  ) {
    this.candidates = candidates;
    this.nextAtom = heap.floats(BIN_COUNT);
    this.weight = heap.floats(1);
    this.meters = candidates.map(() => new AffinityMeter(REFERENCE_ATOMS));
    this.roundUpdates = Math.max(ROUND_UPDATES, candidates.length + 1);
    this.rule = new SelectionRule(candidates.length);
    this.rule.speechDistances.set(speechDistances);
    this.reset();
  }

  /** `spectrum` holds magnitudes that are not all zero, and lies in the heap. */
  update(spectrum: Float32Array, tracker: NoiseTracker): void {
    const { candidates, round } = this;
    if (candidates.length === 1) return;
    this.gather(spectrum, tracker);
    const step = this.step++;
    if (round > 0 && step < candidates.length) this.measure(step);
    if (round > 0 && step === candidates.length) this.judge();
    if (this.step === this.roundUpdates) this.endRound();
  }

  reset(): void {
    this.selected = this.candidates.length === 1 ? this.candidates[0] : undefined;
    this.lastWinner = undefined;
    this.nextAtom.fill(0);
    this.round = this.step = 0;
  }

  /** Only a frame's shape counts, or one bang would outweigh a round. */
  private gather(spectrum: Float32Array, { speechAbsence }: NoiseTracker): void {
    const { weight, nextAtom } = this;
    weight[0] = (speechAbsence * speechAbsence) ** 2;
    this.heap.kernels.addShape(spectrum.byteOffset, weight.byteOffset, nextAtom.byteOffset);
  }

  private measure(index: number): void {
    const { candidate, rule, round } = this;
    const meter = this.meters[index];
    candidate.copy(this.candidates[index].cone);
    // The first round set every atom, and each later one renews one.
    meter.measure(
      this.reference,
      candidate,
      round === 1 ? undefined : (round - 1) % REFERENCE_ATOMS,
    );
    rule.cosines[index] = meter.cosine;
    rule.distances[index] = meter.distance;
  }

  private judge(): void {
    const winner = this.candidates[this.rule.select()];
    if (!this.selected || winner === this.lastWinner) this.selected = winner;
    this.lastWinner = winner;
  }

  private endRound(): void {
    const { nextAtom, reference, round } = this;
    let power = 0;
    for (let bin = 0; bin < BIN_COUNT; bin++) power += nextAtom[bin] ** 2;
    const scale = 1 / Math.sqrt(power);
    for (let bin = 0; bin < BIN_COUNT; bin++) nextAtom[bin] *= scale;
    for (let atom = 0; atom < REFERENCE_ATOMS; atom++) {
      if (round === 0 || atom === round % REFERENCE_ATOMS) reference.atoms[atom].set(nextAtom);
    }
    reference.refresh();
    nextAtom.fill(0);
    this.round++;
    this.step = 0;
  }
}
