import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import type { Dictionary } from '../../nmf/dictionary.ts';
import { dictionariesOf } from '../dictionaries/store.ts';
import type { Output, OutputOptions } from './outputs.ts';
import type { Source } from './source.ts';

/** A job's output, the message that says why there is none, or undefined if it has not run. */
export type Outcome = Output | string | undefined;

/** What has been made of the recordings with these inputs. */
export interface Results {
  readonly settings: ChosenSettings;
  readonly dictionaries: readonly Dictionary[];
  readonly options: OutputOptions;
  readonly outcomes: WeakMap<Source, Outcome>;
  /** Why these inputs can make nothing, of any recording. */
  problem?: string | undefined;
}

/** Keeps results by all that made them, so that none is shown for other inputs, and none is lost to a change that does not touch it. */
export class ResultStore {
  private readonly kept = new Map<string, Results>();
  /** Once a dictionary is deleted, its name can come to mean another. */
  private readonly serials = new Map<Dictionary, number>();

  /** With the dictionaries as they are now. Equal inputs give the same object. */
  of(settings: ChosenSettings, options: OutputOptions): Results {
    const dictionaries = dictionariesOf(settings);
    const { kept, serials } = this;
    for (const each of dictionaries) if (!serials.has(each)) serials.set(each, serials.size);
    const key = JSON.stringify([settings, options, dictionaries.map((each) => serials.get(each))]);
    if (!kept.has(key)) kept.set(key, { settings, dictionaries, options, outcomes: new WeakMap() });
    return kept.get(key)!;
  }

  /** Frees all others. */
  keepOnly(wanted: readonly Results[]): void {
    for (const [key, results] of this.kept) if (!wanted.includes(results)) this.kept.delete(key);
  }
}
