// Coordinate descent (HALS) on ½‖Z − WH‖² + penalty·ΣH, with W, H ≥ 0 and unit-norm columns of W.
//
// Both half-steps have one form. With G the Gram matrix of the other factor,
//   H[k] ← max(0, W[k]·Z  − Σ_{j≠k} G[k][j]·H[j] − penalty)
//   W[k] ← max(0, H[k]·Zᵀ − Σ_{j≠k} G[k][j]·W[j]), normalised
// each taken RELAXATION times as far from the old value. So each is one weighted sum of rows,
// if the factor's rows are stored below the data's:
//   byFrame:   the frames of Z, then the atoms (columns of W);  a row is `channelBytes` long
//   byChannel: the channels of Z, then the rows of H;           a row is `frameBytes` long
// Rows are zero-padded to whole tiles of 12 floats, which fits 22 channels and 10 frames closely.
import { multiplyAdd, sumLanes } from '../shared/vectors';

/** Chosen: atoms of neighbouring frames are nearly parallel, so overshooting each step converges sooner. */
const RELAXATION: f32 = 1.5;
const TILE_BYTES: usize = 48;
/** Below this squared norm an atom has no direction that float32 can hold. */
const LEAST_POWER: f32 = 1e-36;

// A problem is a record of eight 32-bit integers and three floats, shared with SparseFactoriser.
function channelsOf(problem: usize): usize {
  return i32.load(problem);
}
function framesOf(problem: usize): usize {
  return i32.load(problem, 4);
}
function rankOf(problem: usize): usize {
  return i32.load(problem, 8);
}
function channelBytesOf(problem: usize): usize {
  return i32.load(problem, 12);
}
function frameBytesOf(problem: usize): usize {
  return i32.load(problem, 16);
}
function byFrameOf(problem: usize): usize {
  return i32.load(problem, 20);
}
function byChannelOf(problem: usize): usize {
  return i32.load(problem, 24);
}
function workOf(problem: usize): usize {
  return i32.load(problem, 28);
}

function penaltyOf(problem: usize): f32 {
  return f32.load(problem, 32);
}
function gainOf(problem: usize): f32 {
  return f32.load(problem, 36);
}

function dot(a: usize, b: usize, bytes: usize): f32 {
  let sum = f32x4.splat(0);
  const end = a + bytes;
  do {
    const first = f32x4.mul(v128.load(a), v128.load(b));
    const two = multiplyAdd(first, v128.load(a, 16), v128.load(b, 16));
    sum = f32x4.add(sum, multiplyAdd(two, v128.load(a, 32), v128.load(b, 32)));
    a += TILE_BYTES;
    b += TILE_BYTES;
  } while (a < end);
  return inline.always(sumLanes(sum));
}

/** gram[k][j] = −rows[k]·rows[j], with the diagonal scaled to weigh the old value of a relaxed step. */
function negatedGram(rows: usize, rowBytes: usize, rank: usize, gram: usize): void {
  for (let k: usize = 0; k < rank; k++) {
    const own = rows + k * rowBytes;
    f32.store(
      gram + ((k * rank + k) << 2),
      (1 / RELAXATION - 1) * inline.always(dot(own, own, rowBytes)),
    );
    for (let j: usize = 0; j < k; j++) {
      const overlap = -inline.always(dot(own, rows + j * rowBytes, rowBytes));
      f32.store(gram + ((k * rank + j) << 2), overlap);
      f32.store(gram + ((j * rank + k) << 2), overlap);
    }
  }
}

/** out = RELAXATION·max(0, Σ weights[i]·rows[i] + Σ overlaps[j]·rows[count + j] − penalty). */
function combine(
  rows: usize,
  rowBytes: usize,
  weights: usize,
  count: usize,
  overlaps: usize,
  rank: usize,
  penalty: f32,
  out: usize,
): void {
  const zero = f32x4.splat(0);
  for (let tile: usize = 0; tile < rowBytes; tile += TILE_BYTES) {
    let s0 = f32x4.splat(-penalty);
    let s1 = s0;
    let s2 = s0;
    let row = rows + tile;
    let weight = weights;
    let end = weights + (count << 2);
    for (let part = 0; part < 2; part++) {
      do {
        const w = v128.load32_splat(weight);
        s0 = multiplyAdd(s0, w, v128.load(row));
        s1 = multiplyAdd(s1, w, v128.load(row, 16));
        s2 = multiplyAdd(s2, w, v128.load(row, 32));
        row += rowBytes;
        weight += 4;
      } while (weight < end);
      weight = overlaps;
      end = overlaps + (rank << 2);
    }
    v128.store(out + tile, f32x4.mul(f32x4.pmax(zero, s0), f32x4.splat(RELAXATION)));
    v128.store(out + tile, f32x4.mul(f32x4.pmax(zero, s1), f32x4.splat(RELAXATION)), 16);
    v128.store(out + tile, f32x4.mul(f32x4.pmax(zero, s2), f32x4.splat(RELAXATION)), 32);
  }
}

/** Sets the atom to the direction of `source`. An empty source leaves it as it was. */
function normaliseInto(source: usize, atom: usize, bytes: usize): void {
  const power = inline.always(dot(source, source, bytes));
  if (power < LEAST_POWER) return;
  const scale = f32x4.splat(1 / sqrt<f32>(power));
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(atom + at, f32x4.mul(v128.load(source + at), scale));
  }
}

/** Makes `envelopes`, zero-padded to whole vectors, one frame of Z, and leaves its L2 norm in the problem. */
export function storeFrame(problem: usize, frame: usize, envelopes: usize): void {
  const channelBytes = channelBytesOf(problem);
  const frameBytes = frameBytesOf(problem);
  const row = byFrameOf(problem) + frame * channelBytes;
  const end = channelsOf(problem) << 2;
  let power = f32x4.splat(0);
  for (let at: usize = 0; at < end; at += 16) {
    const four = v128.load(envelopes + at);
    v128.store(row + at, four);
    power = multiplyAdd(power, four, four);
  }
  f32.store(problem, sqrt<f32>(inline.always(sumLanes(power))), 40);
  let cell = byChannelOf(problem) + (frame << 2);
  for (let at: usize = 0; at < end; at += 4, cell += frameBytes)
    f32.store(cell, f32.load(envelopes + at));
}

/** Starts one column of H afresh: `atom` alone explains the frame, and takes its direction if `turn` is set. */
function seedFrame(problem: usize, frame: usize, atom: usize, turn: bool): void {
  const channelBytes = channelBytesOf(problem);
  const frameBytes = frameBytesOf(problem);
  const row = byFrameOf(problem) + frame * channelBytes;
  const column = byFrameOf(problem) + (framesOf(problem) + atom) * channelBytes;
  const h = byChannelOf(problem) + channelsOf(problem) * frameBytes + (frame << 2);
  if (turn) normaliseInto(row, column, channelBytes);
  for (let k: usize = 0; k < rankOf(problem); k++) f32.store(h + k * frameBytes, 0);
  f32.store(
    h + atom * frameBytes,
    max<f32>(0, inline.always(dot(row, column, channelBytes)) - penaltyOf(problem)),
  );
}

/**
 * Gives columns `first … first + count − 1` a fresh start, then sweeps over the whole problem.
 *
 * Neighbouring frames are alike, so the columns are dealt to the atoms in runs, and the first of
 * a run turns its atom its own way. That also revives an atom that silence has left unused.
 */
export function factorise(problem: usize, first: usize, count: usize, sweeps: i32): void {
  const frames = framesOf(problem);
  const rank = rankOf(problem);
  for (let frame = first; frame < first + count; frame++)
    seedFrame(problem, frame, (frame * rank) / frames, (frame * rank) % frames < rank);
  sweep(problem, sweeps);
}

/** Updates every row of H and then every column of W, `sweeps` times. */
function sweep(problem: usize, sweeps: i32): void {
  const penalty = penaltyOf(problem);
  const channels = channelsOf(problem);
  const frames = framesOf(problem);
  const rank = rankOf(problem);
  const channelBytes = channelBytesOf(problem);
  const frameBytes = frameBytesOf(problem);
  const byFrame = byFrameOf(problem);
  const byChannel = byChannelOf(problem);
  const w = byFrame + frames * channelBytes;
  const h = byChannel + channels * frameBytes;
  const candidate = workOf(problem);
  const gram = candidate + channelBytes;
  // Two sweeps that leave H empty have changed nothing since the first, and nor would more.
  for (let emptySweeps = 0; sweeps > 0 && emptySweeps < 2; sweeps--) {
    let isEmpty = true;
    negatedGram(w, channelBytes, rank, gram);
    for (let k: usize = 0; k < rank; k++) {
      inline.always(
        combine(
          byChannel,
          frameBytes,
          w + k * channelBytes,
          channels,
          gram + ((k * rank) << 2),
          rank,
          penalty,
          h + k * frameBytes,
        ),
      );
    }
    negatedGram(h, frameBytes, rank, gram);
    for (let k: usize = 0; k < rank; k++) {
      // An atom that no frame uses stays as it is.
      if (f32.load(gram + ((k * rank + k) << 2)) === 0) continue;
      isEmpty = false;
      inline.always(
        combine(
          byFrame,
          channelBytes,
          h + k * frameBytes,
          frames,
          gram + ((k * rank) << 2),
          rank,
          0,
          candidate,
        ),
      );
      inline.always(normaliseInto(candidate, w + k * channelBytes, channelBytes));
    }
    emptySweeps = isEmpty ? emptySweeps + 1 : 0;
  }
}

/** envelopes = gain·(WH)[frame], padded to whole vectors. */
export function rebuildFrame(problem: usize, frame: usize, envelopes: usize): void {
  const channels = channelsOf(problem);
  const rank = rankOf(problem);
  const channelBytes = channelBytesOf(problem);
  const frameBytes = frameBytesOf(problem);
  const w = byFrameOf(problem) + framesOf(problem) * channelBytes;
  const h = byChannelOf(problem) + channels * frameBytes + (frame << 2);
  const sums = workOf(problem);
  for (let tile: usize = 0; tile < channelBytes; tile += TILE_BYTES) {
    let s0 = f32x4.splat(0);
    let s1 = s0;
    let s2 = s0;
    for (let k: usize = 0; k < rank; k++) {
      const atom = w + k * channelBytes + tile;
      const activation = v128.load32_splat(h + k * frameBytes);
      s0 = multiplyAdd(s0, activation, v128.load(atom));
      s1 = multiplyAdd(s1, activation, v128.load(atom, 16));
      s2 = multiplyAdd(s2, activation, v128.load(atom, 32));
    }
    v128.store(sums + tile, s0);
    v128.store(sums + tile, s1, 16);
    v128.store(sums + tile, s2, 32);
  }
  const gain = f32x4.splat(gainOf(problem));
  for (let at: usize = 0; at < channels << 2; at += 16)
    v128.store(envelopes + at, f32x4.mul(v128.load(sums + at), gain));
}
