// Cutting text into words, and the ways in which words may be spelt.

const UNITS = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen ' +
  'fifteen sixteen seventeen eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
/** Shorter stems would make "his" the plural of "hi". */
const SHORTEST_STEM = 3;

/** Scripts written without spaces count a character as a word. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+`, 'gu');
/** The French and Italian words that lose their vowel before another word, as in l'homme. */
const ELIDED =
  /(?<![\p{L}\p{M}])([cdjlmnst]|qu|un|(?:a|da|de|ne|su)ll)['’`´](?=[aeiouyhàâéèêîôœ])/giu;

/**
 * The words of a text, without case or punctuation. An apostrophe does not split a word.
 * Stored protocols were checked by this rule, so it must not become looser: see `markedWordsOf`.
 */
export function wordsOf(text: string): string[] {
  // By way of upper case, so that ß equals ss.
  const folded = text
    .replaceAll(/['’`´]/g, '')
    .normalize('NFKC')
    .toUpperCase()
    .toLowerCase();
  return folded.match(WORD) ?? [];
}

/** The words as marking compares them. In lower case, İ keeps a second dot, and Σ has two forms. */
export function markedWordsOf(text: string): string[] {
  return wordsOf(text.normalize().replaceAll(ELIDED, '$1 ')).map((word) =>
    word.replaceAll('i\u0307', 'i').replaceAll('ς', 'σ'),
  );
}

/** A numeral up to 99 as English words. Any other word stays. */
export function speltOut(word: string): string[] {
  if (!/^[1-9]?\d$/.test(word)) return [word];
  const number = Number(word);
  if (number < UNITS.length) return [UNITS[number]];
  const tens = TENS[Math.floor(number / 10) - 2];
  return number % 10 === 0 ? [tens] : [tens, UNITS[number % 10]];
}

/** Spacing does not matter, except between numbers: 1 2 is not 12, though 1 000 is 1000. */
export function withWord(text: string, word: string): string {
  const isOwnNumber = /\d$/.test(text) && /^\d/.test(word) && !/^\d{3}(?!\d)/.test(word);
  return text + (isOwnNumber ? ' ' : '') + word;
}

export function isPluralOf(word: string, stem: string): boolean {
  if (stem.length < SHORTEST_STEM) return false;
  if (/(s|x|z|ch|sh)$/.test(stem)) return word === `${stem}es`;
  if (/[^aeiou]y$/.test(stem)) return word === `${stem.slice(0, -1)}ies`;
  return word === `${stem}s` || (stem.endsWith('o') && word === `${stem}es`);
}
