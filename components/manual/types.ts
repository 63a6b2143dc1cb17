export interface Manual {
  readonly contents: readonly {
    readonly part: string;
    readonly entries: readonly { readonly title: string; readonly chapter: string }[];
  }[];
  /** The HTML of each chapter. */
  readonly chapters: Readonly<Record<string, string>>;
}
