import { Simulator } from '../../src/chain/index.ts';

/** The live SNR estimate and the λ in use, every tenth of a second of 16 kHz sound. */
export function snrTrack(input: Float32Array, settings = {}) {
  const simulator = new Simulator(16_000, { ...settings, lambda: 'auto' });
  const output = new Float32Array(1600);
  return Array.from({ length: Math.floor(input.length / 1600) }, (_, step) => {
    simulator.process(input.subarray(1600 * step, 1600 * (step + 1)), output);
    const { snrEstimator, lambda } = simulator.sparseNmf!;
    return { snrDb: snrEstimator!.snrDb, lambda };
  });
}

export function meanErrorDb(track: { snrDb: number }[], trueDb: number) {
  return track.reduce((sum, { snrDb }) => sum + Math.abs(snrDb - trueDb), 0) / track.length;
}
