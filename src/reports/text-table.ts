export interface TextTable {
  readonly caption: string;
  readonly headings: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** Sentences that stand below it. */
  readonly notes?: readonly string[];
}
