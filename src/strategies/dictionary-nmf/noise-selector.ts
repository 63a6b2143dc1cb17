import type { ChainHeap } from '../../kernels/chain.ts';
import { BIN_COUNT } from '../../nmf/analysis.ts';
import { Cone } from '../../nmf/cone.ts';
import { TABLE_COLUMNS } from '../../nmf/selection.ts';
import type { NoiseTracker } from '../noise-reduction/noise-tracker.ts';
import { NOISE_ATOMS, type LiveDictionaries, type LiveNoise } from './live-dictionaries.ts';

/** Chosen: four atoms of 0.38 s each, so a noise that has gone is forgotten in 1.5 s. */
const REFERENCE_ATOMS = 4;
const ROUND_UPDATES = 48;

/**
 * The conic-affinity paper's selection, made blind. That paper knows the true noise's dictionary; here the
 * reference is a few recent mean spectra, in which each frame counts as far as it lacks speech.
 *
 * It works in rounds. One update measures one candidate, the next applies the rule, and a round's last
 * renews the oldest reference atom. A newcomer must win two rounds running to be taken.
 */
export class NoiseSelector {
  /** Undefined until the first round is judged, unless there is only one candidate. */
  selected: LiveNoise | undefined;
  /** Without one, it needs no updates. */
  readonly hasChoice: boolean;
  private readonly candidates: readonly LiveNoise[];
  private readonly roundUpdates: number;
  private readonly candidate: Cone;
  private readonly notes: readonly number[];
  private readonly pointers: Readonly<
    Record<'reference' | 'nextAtom' | 'table' | 'entries', number>
  >;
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
    this.hasChoice = candidates.length > 1;
    this.nextAtom = heap.floats(BIN_COUNT);
    this.weight = heap.floats(1);
    this.roundUpdates = Math.max(ROUND_UPDATES, candidates.length + 1);
    const reference = new Cone(heap, REFERENCE_ATOMS, BIN_COUNT);
    this.candidate = new Cone(heap, NOISE_ATOMS, BIN_COUNT);
    this.notes = candidates.map(() => reference.createNotes(heap));
    const table = heap.doubles(TABLE_COLUMNS * candidates.length);
    speechDistances.forEach((distance, row) => (table[TABLE_COLUMNS * row + 2] = distance));
    this.pointers = {
      reference: reference.pointer,
      nextAtom: this.nextAtom.byteOffset,
      table: table.byteOffset,
      entries: heap.ints(candidates.length + 1).byteOffset,
    };
    this.reset();
  }

  /**
   * `spectrum` holds magnitudes that are not all zero, and lies in the heap. The rare steps have no
   * methods of their own, which V8 would compile, and so allocate for, only after minutes.
   */
  update(spectrum: Float32Array, { speechAbsence }: NoiseTracker): void {
    const { candidates, candidate, weight, round } = this;
    const { kernels } = this.heap;
    const { reference, nextAtom, table, entries } = this.pointers;
    // Only a frame's shape counts, or one bang would outweigh a round.
    weight[0] = (speechAbsence * speechAbsence) ** 2;
    kernels.addShape(spectrum.byteOffset, weight.byteOffset, nextAtom);

    const step = this.step++;
    if (round > 0 && step < candidates.length) {
      const row = table + 8 * TABLE_COLUMNS * step;
      candidate.cells.set(candidates[step].cone);
      const first = (round - 1) % REFERENCE_ATOMS;
      const count = round === 1 ? REFERENCE_ATOMS : 1;
      kernels.measureAffinity(reference, first, count, candidate.pointer, this.notes[step], row);
    } else if (round > 0 && step === candidates.length) {
      const winner = candidates[kernels.selectCandidate(table, candidates.length, entries)];
      if (winner === this.lastWinner || !this.selected) this.selected = winner;
      this.lastWinner = winner;
    }
    if (this.step === this.roundUpdates) {
      // The first round sets every atom, and each later one renews one.
      const count = round === 0 ? REFERENCE_ATOMS : 1;
      kernels.renewAtoms(reference, round % REFERENCE_ATOMS, count, nextAtom);
      this.round++;
      this.step = 0;
    }
  }

  reset(): void {
    this.selected = this.hasChoice ? undefined : this.candidates[0];
    this.lastWinner = undefined;
    this.nextAtom.fill(0);
    this.round = this.step = 0;
  }
}
