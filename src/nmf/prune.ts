import { conesOf } from './cone.ts';
import type { Dictionary } from './dictionary.ts';

/** Chosen: an atom this near to the cone of the others, 60 dB below its own norm, counts as inside. */
const INSIDE_DISTANCE = 1e-3;

/** The dictionary without the atoms that are non-negative sums of others (the conic-affinity paper's footnote 1). */
export function pruneDictionary(dictionary: Dictionary): Dictionary {
  const { heap, cones } = conesOf(dictionary.atoms);
  const [{ pointer, size, gram, targets }] = cones;
  const kept = dictionary.atoms.map(() => true);
  // From the last, so that of two equal atoms the first stays.
  for (let atom = size - 1; atom >= 0; atom--) {
    kept[atom] = false;
    for (let j = 0; j < size; j++) targets[j] = kept[j] ? gram[atom * size + j] : -Infinity;
    const explainedPower = heap.kernels.explainedPower(pointer);
    kept[atom] = gram[atom * size + atom] - explainedPower > INSIDE_DISTANCE ** 2;
  }
  return { ...dictionary, atoms: dictionary.atoms.filter((_, atom) => kept[atom]) };
}
