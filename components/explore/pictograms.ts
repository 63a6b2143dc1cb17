import { svg, type TemplateResult } from 'lit';
import type { Choices } from '../../src/browser/explore/choices.ts';
import { icon, ICONS } from '../shared/icons.ts';

/** Decoration above the words of the sounds and the places. */
// prettier-ignore
export const PICTOGRAMS: Readonly<Record<string, TemplateResult | undefined>> = {
  woman: icon(svg`<circle cx="8" cy="3" r="1.75"/><path d="M6.75 6.5h2.5l2 5h-6.5zM6.75 11.5v3M9.25 11.5v3"/>`),
  man: icon(svg`<circle cx="8" cy="3" r="1.75"/><path d="M5.25 10.5v-3a1 1 0 0 1 1-1h3.5a1 1 0 0 1 1 1v3zM6.75 10.5v4M9.25 10.5v4"/>`),
  music: icon(svg`<path d="M6 12V3.5l7.5-1.5v8.5M6 6l7.5-1.5"/><circle cx="4.25" cy="12" r="1.75"/><circle cx="11.75" cy="10.5" r="1.75"/>`),
  microphone: ICONS.microphone,
  quiet: icon(svg`<path d="M13.5 9.75A6 6 0 1 1 6.25 2.5a5.5 5.5 0 0 0 7.25 7.25z"/>`),
  restaurant: icon(svg`<path d="M3 1.5v3.5a2 2 0 0 0 4 0V1.5M5 1.5v13M12.75 14.5v-13c-2 1-2.75 4-2.75 7.5h2.75"/>`),
  classroom: icon(svg`<rect x="1.5" y="2" width="13" height="8.5" rx="1"/><path d="M4.5 5h7M4.5 7.5h4M5.5 10.5l-1.5 4M10.5 10.5l1.5 4"/>`),
} satisfies Record<Choices['sound' | 'place'], TemplateResult>;
