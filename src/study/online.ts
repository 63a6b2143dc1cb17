// What a study adds for participants who come by a link. None of it changes what they hear, so none of it blocks pooling.
import { z } from 'zod';

export const MOST_QUESTIONS = 30;
export const MOST_REPLY_LENGTH = 500;
const DEFAULT_ID_PARAMETER = 'PROLIFIC_PID';
/** Stands for the link's identifier in the completion address. */
const ID_PLACEHOLDER = '{id}';

const questionSchema = z
  .strictObject({
    /** Heads its column in sessions.csv. */
    name: z
      .string()
      .regex(/^[a-z]\w{0,29}$/i, 'give a short name: a letter, and then letters, digits and _'),
    text: z.string().trim().min(1, 'write the question').max(500),
    kind: z.enum(['text', 'number', 'choice']).default('text'),
    choices: z.array(z.string().trim().min(1).max(200)).max(30).default([]),
    required: z.boolean().default(false),
  })
  .refine(({ kind, choices }) => kind !== 'choice' || choices.length > 0, {
    path: ['choices'],
    error: 'give the choices',
  })
  .refine(({ kind, choices }) => kind === 'choice' || choices.length === 0, {
    path: ['kind'],
    error: 'a question with choices must have the kind choice',
  });

export const onlineSchema = z.strictObject({
  consent: z.string().trim().max(20_000).optional(),
  questions: z
    .array(questionSchema)
    .max(MOST_QUESTIONS)
    .refine(
      (questions) => new Set(questions.map(({ name }) => name)).size === questions.length,
      'give each question its own name',
    )
    .default([]),
  /** The link's parameter that holds the participant's identifier. */
  idParameter: z
    .string()
    .regex(/^[\w.-]{1,60}$/, 'use letters, digits, dots, hyphens and _')
    .default(DEFAULT_ID_PARAMETER),
  completionUrl: z
    .url({
      protocol: /^https?$/,
      error: 'give a complete address that starts with https:// or http://',
    })
    .max(2000)
    .refine(
      (url) => !url.split(/[?#]/)[0].includes(ID_PLACEHOLDER),
      `put ${ID_PLACEHOLDER} after the ?, so that a participant’s link cannot change the destination`,
    )
    .optional(),
});

/** One for each question. Null where none was given. */
export const repliesSchema = z
  .array(z.union([z.string().max(MOST_REPLY_LENGTH), z.number(), z.null()]))
  .max(MOST_QUESTIONS);

export type Online = z.output<typeof onlineSchema>;
export type Question = z.output<typeof questionSchema>;
export type Replies = z.output<typeof repliesSchema>;

export function onlineOf({ online }: { readonly online?: Online | undefined }): Online {
  return online ?? onlineSchema.parse({});
}

export function completionUrlOf({ completionUrl }: Online, identifier = ''): string | undefined {
  return completionUrl?.replaceAll(ID_PLACEHOLDER, encodeURIComponent(identifier));
}
