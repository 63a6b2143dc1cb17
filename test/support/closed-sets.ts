// Small closed sets, and a listener of any of them who uses the keyboard.
import type { Page } from 'puppeteer-core';

export const CONSONANTS = {
  kind: 'closed-set',
  recordings: ['f', 'm'].flatMap((talker) =>
    ['p', 'b', 't', 'd'].map((label, at) => ({
      file: `${label}-${talker}.wav`,
      label,
      talker,
      features: { voicing: at % 2 ? 'voiced' : 'voiceless' },
    })),
  ),
} as const;

const WORDS = {
  name: 'Alan Doris Kathy Lucy Nina Peter Rachel Steven Thomas William',
  verb: 'brought gives got has kept ordered prefers sees sold wants',
  number: 'two three four seven eight nine twelve fifteen nineteen sixty',
  adjective: 'cheap dark green heavy large old pretty red small white',
  noun: 'chairs desks flowers houses rings sofas spoons tables toys windows',
};
const SLOTS = Object.entries(WORDS).map(([slot, words]) => ({ slot, words: words.split(' ') }));

export function matrixWords(talkers = ['']) {
  const recordings = talkers.flatMap((talker) =>
    SLOTS.flatMap(({ slot, words }) =>
      words.map((label) => ({ file: `${label}${talker}.wav`, label, slot, talker })),
    ),
  );
  return { kind: 'closed-set' as const, recordings };
}

/** Each list of ten holds every word once. */
export function matrixSentences(lists: number) {
  const recordings = Array.from({ length: 10 * lists }, (_, row) => ({
    file: `s${row}.wav`,
    label: SLOTS.map(({ words }, slot) => words[(row + slot * Math.floor(row / 10)) % 10]),
  }));
  return { kind: 'closed-set' as const, recordings, sentenceSlots: Object.keys(WORDS) };
}

/** Waits for the trial to open, and chooses the label at each slot's place, from 0. */
export async function chooseByKeyboard(page: Page, places: number[]) {
  await page.waitForFunction(() => {
    let focused = document.activeElement;
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
    return focused?.ariaLabel === 'Answers';
  });
  for (const place of places) {
    await page.keyboard.press('Tab');
    // Tab alone chooses no word of a sentence.
    if (places.length > 1) await page.keyboard.press(' ');
    for (let step = 0; step < place; step++) await page.keyboard.press('ArrowRight');
  }
  await page.keyboard.press('Enter');
}
