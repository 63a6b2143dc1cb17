// Turns docs/ into the app's manual, which the app imports as `virtual:manual`.
import { readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { Marked, Renderer, type Token, type Tokens } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import type { Plugin } from 'vite';
import type { Manual } from '../components/manual/types.ts';

const MODULE = 'virtual:manual';
/** A table's cell with more characters than this holds a sentence. */
const PROSE_LENGTH = 40;

function isExternal(href: string): boolean {
  return URL.canParse(href);
}

/** `docs/methods/rooms.md` is the chapter `methods/rooms`. */
export function chapterOf(file: string): string {
  return file.replaceAll(/^docs\/|\.md$/g, '');
}

/** The file and the anchor that a link in `page` leads to. */
function targetOf(href: string, page: string): { file: string; anchor?: string } {
  const [path, anchor] = href.split('#');
  return { file: path ? posix.join(posix.dirname(page), path) : page, anchor };
}

/** A file that is not Markdown, such as an example, is shown as it is. */
function markdownOf(file: string): string {
  const text = readFileSync(file, 'utf8');
  if (file.endsWith('.md')) return text;
  const name = posix.basename(file);
  const url = `data:application/octet-stream,${encodeURIComponent(text)}`;
  return `# ${name}\n\n<a download="${name}" href="${url}">Download this file</a>\n\n~~~~\n${text}\n~~~~`;
}

/** Adds the files that the page links to to `files`. An image's `src` is its path from the project's root. */
function htmlOf(page: string, files: Set<string>): string {
  return new Marked(gfmHeadingId(), {
    walkTokens(token) {
      if ((token.type !== 'link' && token.type !== 'image') || isExternal(token.href)) return;
      const { file, anchor } = targetOf(token.href, page);
      if (token.type === 'link') files.add(file);
      token.href =
        token.type === 'link' ? `#/manual/${chapterOf(file)}${anchor ? `#${anchor}` : ''}` : file;
    },
    renderer: {
      // Another site must not replace the app, and the work that is open in it.
      link(token) {
        const link = Renderer.prototype.link.call(this, token);
        return isExternal(token.href)
          ? link.replace('<a', '<a target="_blank" rel="noreferrer"')
          : link;
      },
      // What scrolls sideways takes the focus, so that the arrow keys reach all of it.
      table(token) {
        const hasProse = token.rows.flat().some(({ text }) => text.length > PROSE_LENGTH);
        // On a phone, a table of sentences becomes a list, in which each cell shows its column's name.
        const names = token.header.map(({ tokens }) => this.parser.parseInline(tokens));
        let cell = 0;
        const table = Renderer.prototype.table
          .call(this, token)
          .replaceAll(/(<td[^>]*>)(<\/td>)?/g, (whole: string, tag: string, empty?: string) => {
            const name = names[cell++ % names.length];
            return empty ? whole : `${tag}<span class="column">${name}</span>`;
          });
        return `<div class="scroll ${hasProse ? 'prose' : ''}" tabindex="0">${table}</div>`;
      },
      code(token) {
        return Renderer.prototype.code.call(this, token).replace('<pre', '<pre tabindex="0"');
      },
    },
  }).parse(markdownOf(page), { async: false });
}

/** The contents are the README's last table. The chapters are all the files that its links reach. */
export function buildManual(): Manual & { files: string[] } {
  const files = new Set<string>();
  const table = new Marked()
    .lexer(readFileSync('README.md', 'utf8'))
    .findLast(({ type }) => type === 'table') as Tokens.Table;
  const isLink = (token: Token): token is Tokens.Link => token.type === 'link';
  const contents = table.rows.map(([part, pages]) => ({
    part: part.text,
    entries: pages.tokens.filter(isLink).map(({ text, href }) => {
      files.add(href);
      return { title: text, chapter: chapterOf(href) };
    }),
  }));
  const chapters: Record<string, string> = {};
  for (const file of files) chapters[chapterOf(file)] = htmlOf(file, files);
  return { contents, chapters, files: ['README.md', ...files] };
}

export function manual(): Plugin {
  return {
    name: 'manual',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
    load(id) {
      if (id !== `\0${MODULE}`) return null;
      const { files, ...built } = buildManual();
      for (const file of files) this.addWatchFile(resolve(file));
      return `export default ${JSON.stringify(built)};`;
    },
  };
}
