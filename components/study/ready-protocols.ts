// The ready protocols, under what they measure.
import { html, type TemplateResult } from 'lit';
import { groupBy } from '../../src/base/group-by.ts';
import { READY_STUDIES } from '../../src/study/presets.ts';
import { parseProtocol, type Protocol } from '../../src/study/protocol.ts';
import type { TaskKind } from '../../src/study/tasks/table.ts';

const FAMILIES: Readonly<Record<TaskKind, string>> = {
  digits: 'Speech',
  sentences: 'Speech',
  vowels: 'Identification',
  contours: 'Identification',
  'closed-set': 'Identification',
  localisation: 'Identification',
  ripple: 'Discrimination',
  pitch: 'Discrimination',
  modulation: 'Discrimination',
  mushra: 'Quality and preference',
  preference: 'Quality and preference',
  tuning: 'Quality and preference',
};

const READY = Array.from(READY_STUDIES.values(), (ready) => ({
  ...ready,
  protocol: parseProtocol(ready.protocol),
}));

/** `entry` draws one of them. */
export function readyProtocols(
  entry: (protocol: Protocol, about: string, note: string | undefined) => TemplateResult,
): TemplateResult[] {
  return Array.from(
    groupBy(READY, ({ protocol }) => FAMILIES[protocol.task.kind]),
    ([family, own]) =>
      html`<section class="card stack">
        <h2>Ready protocols: ${family.toLowerCase()}</h2>
        ${own.map(({ protocol, about, note }) => entry(protocol, about, note))}
      </section>`,
  );
}
