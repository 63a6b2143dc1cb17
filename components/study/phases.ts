// What a listener is told of each phase. Nothing here depends on the conditions.

export const PHASES = {
  practice: { title: 'Practice', about: 'These trials do not count, and show the right answer.' },
  quiet: { title: 'Without noise', about: 'A few trials without noise, and without the answers.' },
  test: {
    title: 'Test',
    about: 'Rest for as long as you like. It is meant to be hard, and mistakes are expected.',
  },
};

/** In place of `about`, where no answer is right or wrong. */
export const ABOUT_OPINIONS = {
  practice: 'These trials do not count.',
  test: 'Rest for as long as you like. No answer is right or wrong.',
};
