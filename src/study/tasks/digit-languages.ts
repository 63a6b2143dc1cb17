export const DIGIT_LANGUAGES = {
  en: 'English',
  es: 'Spanish',
  fr: 'French',
  it: 'Italian',
  ru: 'Russian',
} as const;

export type DigitLanguage = keyof typeof DIGIT_LANGUAGES;
