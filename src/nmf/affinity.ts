import { conesOf } from './cone.ts';
import { checkAnalysis, oncePerAtoms, type Dictionary } from './dictionary.ts';

/** The conic-affinity paper's two measures of how alike two cones are. */
export interface Affinity {
  /** δd: the mean distance from the first cone's atoms to the second cone. 0 is closest, 1 farthest. */
  readonly distance: number;
  /** δs: the mean cosine of greedily paired random points of the two. 1 is closest, 0 farthest. */
  readonly cosine: number;
}

// Selection asks for the same pairs again and again.
const affinitiesFrom = oncePerAtoms((fromAtoms) =>
  oncePerAtoms((toAtoms): Affinity => {
    const { heap, cones } = conesOf(fromAtoms, toAtoms);
    const [from, to] = cones;
    const notes = from.createNotes(heap);
    const result = heap.doubles(2);
    heap.kernels.measureAffinity(from.pointer, 0, from.size, to.pointer, notes, result.byteOffset);
    return { distance: result[1], cosine: result[0] };
  }),
);

/** The distance from the atoms of `from` to the cone of `to`, and the cosine affinity of the two. */
export function affinity(from: Dictionary, to: Dictionary): Affinity {
  checkAnalysis(to, from.analysis, `"${from.name}"`);
  return affinitiesFrom(from.atoms)(to.atoms);
}
