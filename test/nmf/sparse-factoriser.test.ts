import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.ts';
import { renderSync } from '../../src/chain/render.ts';
import { createChainHeap } from '../../src/kernels/chain.ts';
import { SparseFactoriser } from '../../src/nmf/sparse-factoriser.ts';
import { BLOCK_SWEEPS } from '../../src/strategies/sparse-nmf/sparse-nmf.ts';
import { speech } from '../support/signals.ts';

type Matrix = number[][];

const matrix = (rows: number, columns: number, at: (row: number, column: number) => number) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (__, column) => at(row, column)),
  );
const transposed = (A: Matrix) => matrix(A[0].length, A.length, (row, column) => A[column][row]);
const product = (A: Matrix, B: Matrix) =>
  matrix(A.length, B[0].length, (row, column) =>
    A[row].reduce((sum, a, k) => sum + a * B[k][column], 0),
  );
const total = (A: Matrix) => A.flat().reduce((sum, a) => sum + a);
const unitColumns = (W: Matrix) =>
  transposed(transposed(W).map((column) => column.map((w) => w / Math.hypot(...column))));

function costOf(Z: Matrix, { W, H }: { W: Matrix; H: Matrix }, lambda: number) {
  return (
    total(product(W, H).map((row, n) => row.map((fit, m) => (Z[n][m] - fit) ** 2 / 2))) +
    lambda * total(H)
  );
}

const heap = createChainHeap(1e6);

function solve(Z: Matrix, rank: number, lambda: number, sweeps: number) {
  heap.clear();
  const factoriser = new SparseFactoriser(heap, Z.length, Z[0].length, rank);
  transposed(Z).forEach((frame, index) =>
    factoriser.storeFrame(index, heap.copy(frame).byteOffset),
  );
  factoriser.penalty = lambda;
  factoriser.solve(sweeps);
  return {
    W: matrix(Z.length, rank, (channel, atom) => factoriser.weight(channel, atom)),
    H: matrix(rank, Z[0].length, (atom, frame) => factoriser.activation(atom, frame)),
  };
}

/** The paper's solver: projected gradient steps for W and multiplicative updates for H. */
function solveAsThePaper(Z: Matrix, rank: number, lambda: number, iterations: number) {
  const random = new Random(1);
  let W = unitColumns(matrix(Z.length, rank, (channel, atom) => Z[channel][2 * atom] + 1e-9));
  let H = matrix(rank, Z[0].length, () => 0.1 + 0.1 * random.uniform());
  for (let iteration = 0; iteration < iterations; iteration++) {
    const [wanted, got] = [product(transposed(W), Z), product(product(transposed(W), W), H)];
    H = H.map((row, k) => row.map((h, m) => (h * wanted[k][m]) / (got[k][m] + lambda)));
    const gram = product(H, transposed(H));
    const [pull, push] = [product(Z, transposed(H)), product(W, gram)];
    const step = 1 / (total(gram) + 1e-12);
    W = unitColumns(
      W.map((row, n) => row.map((w, k) => Math.max(1e-12, w + step * (pull[n][k] - push[n][k])))),
    );
  }
  return { W, H };
}

async function speechBlocks(name: string) {
  const { envelopes } = renderSync(
    await speech(name),
    16_000,
    { strategy: 'ace' },
    { stages: true },
  ).stages[0]!;
  const norms = Array.from(envelopes[0], (_, frame) =>
    Math.hypot(...envelopes.map((row) => row[frame])),
  ).sort((a, b) => a - b);
  const scale = 1.5 * norms[Math.floor(0.95 * norms.length)];
  return Array.from({ length: Math.floor(norms.length / 10) }, (_, block) =>
    matrix(22, 10, (channel, frame) => envelopes[channel][10 * block + frame] / scale),
  );
}

test.each([0.08, 0.13, 0.18])(
  'on speech, at λ %d, the cost is within 2.5 %% of converged',
  async (lambda) => {
    for (const name of ['librivox-0880', 'allison-vm-sorry']) {
      const blocks = await speechBlocks(name);
      const costAfter = (sweeps: number) =>
        blocks.reduce((sum, Z) => sum + costOf(Z, solve(Z, 5, lambda, sweeps), lambda), 0);
      expect(costAfter(BLOCK_SWEEPS) / costAfter(300)).toBeLessThan(1.025);
    }
  },
);

test('it reaches the cost of the paper’s own updates', async () => {
  const blocks = (await speechBlocks('librivox-0880')).filter((_, block) => block % 8 === 0);
  const ours = blocks.reduce((sum, Z) => sum + costOf(Z, solve(Z, 5, 0.13, BLOCK_SWEEPS), 0.13), 0);
  const papers = blocks.reduce(
    (sum, Z) => sum + costOf(Z, solveAsThePaper(Z, 5, 0.13, 300), 0.13),
    0,
  );
  expect(Math.abs(ours / papers - 1)).toBeLessThan(0.025);
});

test('it recovers planted atoms', () => {
  const planted = unitColumns(
    matrix(22, 3, (channel, atom) => Math.exp(-(((channel - 3 - 7 * atom) / 2.5) ** 2))),
  );
  const Z = product(planted, [
    [1, 0, 0, 0.5, 0.2, 0, 0.7, 0, 0.1, 0],
    [0.3, 1, 0, 0.5, 0, 0.6, 0, 0.9, 0, 0.4],
    [0, 0, 1, 0, 0.8, 0.3, 0, 0, 0.9, 0.4],
  ]);
  const cosines = product(transposed(planted), solve(Z, 3, 0.02, 200).W);
  for (const row of cosines) expect(Math.max(...row)).toBeGreaterThan(0.995);
});

test('one shape loses exactly λ from each frame’s norm', () => {
  const { H } = solve(product([[0.6], [0.8]], [[1, 0.5, 0.1]]), 1, 0.2, BLOCK_SWEEPS);
  expect(H[0]).toEqual([expect.closeTo(0.8, 5), expect.closeTo(0.3, 5), 0]);
});

test('at any size, the factors are not negative, the atoms have unit norm, and the cost beats silence', () => {
  const size = (max: number) => fc.integer({ min: 1, max });
  fc.assert(
    fc.property(
      size(22),
      size(48),
      size(22),
      fc.integer(),
      (channels, frames, wantedRank, seed) => {
        const random = new Random(seed);
        const Z = matrix(channels, frames, () => 0.2 + random.uniform());
        const { W, H } = solve(Z, Math.min(wantedRank, channels, frames), 0.1, BLOCK_SWEEPS);
        expect(Math.min(...W.flat(), ...H.flat())).toBeGreaterThanOrEqual(0);
        for (const atom of transposed(W)) expect(Math.hypot(...atom)).toBeCloseTo(1, 5);
        expect(costOf(Z, { W, H }, 0.1)).toBeLessThan(
          total(Z.map((row) => row.map((z) => z ** 2 / 2))),
        );
      },
    ),
  );
});
