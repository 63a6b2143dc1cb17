/** What the command line gave the benchmark. A suite skips, with a notice, what it cannot measure. */
export interface BenchContext {
  /** The reference data folder, from `--data` or BASILAR_REFERENCE_DATA. */
  readonly dataFolder: string | undefined;
  /** The NumPy baseline script, from `--baseline`. */
  readonly baselineScript: string | undefined;
  /** The SciPy filter-bank vocoder, from `--vocoder-baseline`. */
  readonly vocoderBaselineScript: string | undefined;
  /** Another copy of Basilar, built, from `--against`. */
  readonly otherBuildFolder: string | undefined;
  /** A Python with NumPy and SciPy, and scikit-learn for the training peer. */
  readonly python: string;
  /** Whether to run the long forms, such as ten minutes of live sound. */
  readonly long: boolean;
  /** A folder that is deleted afterwards. */
  readonly scratchFolder: string;
  readonly notice: (text: string) => void;
}

export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

export interface Suite {
  run(context: BenchContext): Promise<Figure[]>;
}
