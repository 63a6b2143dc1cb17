// What a listening task is. The procedure, the session, the runner and the statistics know tasks only by this.
import type { z } from 'zod';
import type { Random } from '../../base/random.ts';
import type { designSchema, ProtocolOf } from '../design.ts';
import type { Fault } from '../fields.ts';
import type { Measure } from '../measure.ts';
import type { ProcedureKind } from '../procedures/procedure.ts';
import type { Outcome } from '../procedures/track.ts';
import type { Variable } from '../procedures/variable.ts';
import type { AudioRef, Recipe } from '../recipe.ts';
import type { Answer, PlannedTrial, Slot, Trial, TrialContent } from '../trial.ts';

export interface Item {
  /** What it is, for feedback and tables. */
  readonly text: string;
  /** What an answer is marked against, one mark each. There are none where no answer is right or wrong. */
  readonly keywords: readonly string[];
  readonly list?: string;
}

/** One sound of a trial. What it leaves out of its recipe comes from its condition and its trial. */
export interface TrialSound extends Pick<Recipe, 'speech'>, Partial<Omit<Recipe, 'speech'>> {
  /** In a trial that compares conditions. */
  readonly condition?: number;
  /** What stimuli.csv calls it, where a trial has several sounds. By default it is its place, from 1. */
  readonly label?: string;
}

/** What a task knows when it chooses an item. */
export interface Draw {
  readonly slot: Slot;
  readonly participant: number;
  readonly answered: readonly Trial[];
  /** Every trial whose sound began, answered or not. */
  readonly heard: readonly PlannedTrial[];
  /** Fresh for each trial that begins. */
  readonly random: Random;
}

/** Listeners whose truth is known. */
export interface Planting {
  /** Their traits, with the defaults filled in. */
  readonly traits: object;
  /** By a measure's key, what the analysis should find in each condition. */
  readonly expected: Readonly<Record<string, readonly (number | undefined)[]>>;
  /** One listener, who takes all their chance from `random`. */
  listener(random: Random): (trial: PlannedTrial) => Answer;
}

/** A rule by which listeners are excluded. */
export interface Screening {
  /** A word for the column `excluded`. */
  readonly reason: string;
  /** It completes “listeners were excluded who …”. */
  readonly rule: string;
  /** For each of the listeners that were judged. */
  readonly fails: readonly boolean[];
}

export interface ReadyStudy {
  readonly about: string;
  /** What to know before running it, which its form shows. */
  readonly note?: string;
  /** As a protocol file would hold it. */
  readonly protocol: { readonly name: string } & Record<string, unknown>;
}

/** `Fields` is what a protocol's `task` holds. */
export interface Task<Fields> {
  readonly label: string;
  /** What its protocols have unless they say otherwise. */
  readonly usual: Pick<
    z.input<typeof designSchema>,
    'procedure' | 'practiceTrials' | 'quietTrials'
  >;
  /** Protocols that run at once, by their names in the command. */
  readonly ready: Readonly<Record<string, ReadyStudy>>;
  /** Whether the listener switches among a trial's sounds at will. Otherwise they play once, in order. */
  readonly isSelfPaced?: boolean;
  /** Whether a trial holds several conditions, so that one track serves them all. */
  readonly comparesConditions?: boolean;
  /** Whether an answer can be spoken and marked by a tester, which a live test needs too. */
  readonly isSpoken?: boolean;
  /** Whether a listener who has heard an item can never be tested on it again. */
  readonly spendsItems?: boolean;
  /** The values of λ that it sets in place of its conditions' own. */
  readonly lambdas?: readonly number[];
  /** Whether each trial gives the target its own direction, so that every condition has a scene. */
  readonly placesTarget?: boolean;
  /** Where only some suit it. */
  readonly procedureKinds?: readonly ProcedureKind[];

  /** The share of trials that guesses get right, where that is not about 0. */
  guessRateOf?(protocol: ProtocolOf<Fields>): number;
  /** What a procedure can vary besides the SNR and the settings. */
  variablesOf?(fields: Fields): Readonly<Record<string, Variable>>;
  /** Every recording that it may play. The fields may be out of range, as in a form. */
  audioOf(fields: Fields): AudioRef[];
  /** How many trials present each item once. A track that does not adapt has whole rounds. */
  roundLengthOf?(protocol: ProtocolOf<Fields>): number;
  /** The pause, the sound and an unhurried answer. */
  trialSecondsOf(protocol: ProtocolOf<Fields>): number;
  /** Why the protocol cannot run. */
  faultOf?(protocol: ProtocolOf<Fields>): Fault | undefined;
  /** Faults that leave it possible. */
  warningsOf?(protocol: ProtocolOf<Fields>): string[];

  /** The id of the next item. Undefined if none is left. */
  nextItem(protocol: ProtocolOf<Fields>, draw: Draw): string | undefined;
  /** Undefined for an id that is not one of its own. */
  itemOf(protocol: ProtocolOf<Fields>, id: string): Item | undefined;
  soundsOf(protocol: ProtocolOf<Fields>, trial: TrialContent): TrialSound[];
  /** Whether its answer view could have given this. Without it, any text is an answer. */
  accepts?(protocol: ProtocolOf<Fields>, trial: PlannedTrial, answer: string): boolean;
  /** One mark for each of the item's keywords. */
  mark(protocol: ProtocolOf<Fields>, trial: PlannedTrial, answer: string): boolean[];
  /** By default, a trial is right if all its marks are, and percent correct counts marks. */
  outcomeOf?(protocol: ProtocolOf<Fields>, marks: readonly boolean[]): Outcome;
  /** An answer in the listener's words, for feedback. By default it is shown as it is. */
  answerTextOf?(answer: string): string;
  /** An answer that is right, or at least valid. */
  idealAnswer(protocol: ProtocolOf<Fields>, trial: PlannedTrial): Answer;

  /** In place of the procedure's score and threshold. */
  measuresOf?(protocol: ProtocolOf<Fields>): Measure[];
  /** Its own exclusion rules, given the test trials of each listener whom the protocol's rules kept. */
  screeningsOf?(
    protocol: ProtocolOf<Fields>,
    listeners: readonly (readonly Trial[])[],
  ): Screening[];
  /** `traits` are the user's, unchecked. Without any, the conditions differ by chosen amounts. */
  plant(protocol: ProtocolOf<Fields>, traits: unknown): Planting;

  /** A few words for a list of studies, such as “English digits”. */
  summaryOf(fields: Fields): string;
  /** For the listener. Nothing in it depends on the conditions. */
  instructionsOf(protocol: ProtocolOf<Fields>): string;
  /** Its sentences of the methods text, given the test trials of all sessions. */
  methodsOf(protocol: ProtocolOf<Fields>, trials: readonly Trial[]): string;
}
