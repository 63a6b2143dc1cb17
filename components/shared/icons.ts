import { html, svg, type SVGTemplateResult, type TemplateResult } from 'lit';

export function icon(shapes: SVGTemplateResult): TemplateResult {
  return html`<svg
    viewBox="0 0 16 16"
    fill="none"
    stroke="currentColor"
    stroke-width="1.5"
    stroke-linecap="round"
    stroke-linejoin="round"
    aria-hidden="true"
  >
    ${shapes}
  </svg>`;
}

/** Decoration beside a button's words. */
export const ICONS = {
  play: icon(svg`<path d="M4 2.5v11l9-5.5z" fill="currentColor"/>`),
  stop: icon(svg`<rect x="3.5" y="3.5" width="9" height="9" rx="1" fill="currentColor"/>`),
  pause: icon(svg`<path d="M4 3h2v10H4zM10 3h2v10h-2z" fill="currentColor"/>`),
  record: icon(svg`<circle cx="8" cy="8" r="4.5" fill="currentColor"/>`),
  microphone: icon(
    svg`<rect x="5.75" y="1.5" width="4.5" height="8" rx="2.25"/><path d="M3 7.5a5 5 0 0 0 10 0M8 12.5v2"/>`,
  ),
  download: icon(svg`<path d="M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11"/>`),
  manual: icon(
    svg`<circle cx="8" cy="8" r="6.5"/><path d="M6.2 6.3a1.85 1.85 0 1 1 2.6 1.7c-.5.25-.8.6-.8 1.1M8 11.4v.1"/>`,
  ),
  theme: icon(
    svg`<circle cx="8" cy="8" r="6"/><path d="M8 2a6 6 0 0 1 0 12z" fill="currentColor"/>`,
  ),
} as const;
