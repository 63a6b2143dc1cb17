// What a listener is told of each phase. Nothing here depends on the conditions.

export const PHASES = {
  practice: {
    title: 'Practice',
    about: 'These trials are not scored. You will see the correct answer after each one.',
  },
  quiet: {
    title: 'Without noise',
    about: 'These few trials have no noise. You will not see the correct answers.',
  },
  test: {
    title: 'Test',
    about:
      'Rest for as long as you like. The test is designed to be difficult, so mistakes are normal.',
  },
};

/** In place of `about`, where no answer is right or wrong. */
export const ABOUT_OPINIONS = {
  practice: 'These trials are not scored.',
  test: 'Rest for as long as you like. No answer is right or wrong.',
};
