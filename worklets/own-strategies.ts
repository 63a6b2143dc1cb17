// The audio thread cannot import at run time. So the page adds a module that imports a user's file and hands it over here.
import { keepOpened, openedFile, partsOfId, type OwnFile } from '../src/base/own-files.ts';
import { ADD_STRATEGY } from '../src/browser/live/worklet-protocol.ts';
import { resolveEars, type ChosenSettings } from '../src/chain/settings/resolve.ts';
import type { AnyDefinition } from '../src/strategies/own/definition.ts';
import { StrategyFault } from '../src/strategies/own/guard.ts';
import { openedStrategy } from '../src/strategies/own/strategy.ts';
import { isBuiltIn } from '../src/strategies/table.ts';

Object.assign(globalThis, {
  [ADD_STRATEGY](id: OwnFile['id'], definition: AnyDefinition): void {
    // Nothing on this thread reads the bytes.
    keepOpened({ file: { id, bytes: new Uint8Array() }, strategy: openedStrategy(id, definition) });
  },
});

/** A browser need not tell the page when such a module throws. */
export function checkStrategiesAdded(settings: ChosenSettings): void {
  for (const { hearing, strategy } of resolveEars(settings)) {
    if (hearing !== 'implant' || isBuiltIn(strategy) || openedFile(strategy)) continue;
    throw new StrategyFault(
      partsOfId(strategy).name,
      'it does not load on the audio thread, which has no window, fetch or performance. Use only the language’s own objects.',
    );
  }
}
