import { z } from 'zod';
import { InputError } from '../base/errors.ts';
import { ANALYSES, BIN_COUNT } from '../nmf/analysis.ts';
import {
  describeAnalysis,
  DICTIONARY_KINDS,
  MOST_ATOMS,
  MOST_NAME_LENGTH,
  toAtom,
  type Dictionary,
} from '../nmf/dictionary.ts';
import { SavedFile } from './saved-file.ts';

const analysisSchema = z
  .object({
    rateHz: z.number(),
    fftSamples: z.number(),
    riseSamples: z.number(),
    fallSamples: z.number(),
    hopSamples: z.number(),
  })
  .transform((analysis) => {
    const description = describeAnalysis(analysis);
    if (description in ANALYSES) return analysis;
    throw new InputError(
      `It was made with other analysis settings (${description}) than Basilar offers. Train it again.`,
    );
  });

/** Files that other programs wrote need not have atoms of unit norm. */
const atomSchema = z
  .array(z.number().min(0).max(1e30))
  .length(BIN_COUNT, `an atom must have ${BIN_COUNT} bins`)
  .refine((atom) => atom.some((magnitude) => magnitude > 1e-30), 'an atom must not be all zeros')
  .transform(toAtom);

const file = new SavedFile<Dictionary, object>({
  kind: 'dictionary',
  version: 1,
  schema: z.object({
    name: z
      .string()
      .default('')
      .transform((name) => name.slice(0, MOST_NAME_LENGTH).trim() || 'untitled'),
    kind: z.enum(DICTIONARY_KINDS).optional(),
    analysis: analysisSchema,
    atoms: z.array(atomSchema).min(1).max(MOST_ATOMS),
  }),
});

/** Chosen: what single precision holds. */
const DIGITS = 7;

export const dictionaryFile = {
  checkSize: file.checkSize.bind(file),
  read: file.read.bind(file),
  write: ({ name, kind, analysis, atoms }: Dictionary): string =>
    file.write({
      name,
      kind,
      analysis,
      atoms: atoms.map((atom) => Array.from(atom, (cell) => Number(cell.toPrecision(DIGITS)))),
    }),
};
