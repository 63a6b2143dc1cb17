// Where a sound came from. An item's id, and an answer, is an azimuth in degrees.
import { z } from 'zod';
import { InputError } from '../../base/errors.ts';
import { listed, plain } from '../../base/phrases.ts';
import { Random } from '../../base/random.ts';
import { resolveEars } from '../../chain/settings/resolve.ts';
import { checkPlace, wrappedDeg } from '../../scene/space/room.ts';
import { mean, sum } from '../../stats/statistics.ts';
import type { ProtocolOf } from '../design.ts';
import { parseFields, type Fault } from '../fields.ts';
import type { Measure } from '../measure.ts';
import { bandFields } from '../synthesis/band.ts';
import { BURSTS } from '../synthesis/noise.ts';
import type { Trial } from '../trial.ts';
import { itemInRounds } from './rounds.ts';
import { rovedDb, roveSchema, roveText } from './rove.ts';
import type { Planting, Task } from './task.ts';

/** Closer buttons would overlap on a phone. */
const LEAST_APART_DEG = 15;

export const LAYOUTS_DEG = {
  arc: [-80, -60, -40, -20, 0, 20, 40, 60, 80],
  circle: [-150, -120, -90, -60, -30, 0, 30, 60, 90, 120, 150, 180],
};

/** The signed angle from the source to the response, the short way round. */
export function errorDeg(sourceDeg: number, responseDeg: number): number {
  return wrappedDeg(responseDeg - sourceDeg);
}

/** The angle from the median plane, which a source shares with its mirror image behind. */
export function lateralDeg(azimuthDeg: number): number {
  return isBehind(azimuthDeg) ? Math.sign(azimuthDeg) * 180 - azimuthDeg : azimuthDeg;
}

function isBehind(azimuthDeg: number): boolean {
  return Math.abs(azimuthDeg) > 90;
}

/** Undefined for a source straight to one side, which has no front or back. A response there is no reversal. */
export function isReversal(sourceDeg: number, responseDeg: number): boolean | undefined {
  if (Math.abs(sourceDeg) === 90) return undefined;
  return Math.abs(responseDeg) !== 90 && isBehind(sourceDeg) !== isBehind(responseDeg);
}

function areApart(azimuthsDeg: readonly number[]): boolean {
  return azimuthsDeg.every((a, at) =>
    azimuthsDeg.slice(0, at).every((b) => Math.abs(errorDeg(a, b)) >= LEAST_APART_DEG),
  );
}

export const localisationSchema = z.strictObject({
  kind: z.literal('localisation'),
  /** The sources, each of which has a button. 0 is ahead, and positive is to the right. */
  azimuthsDeg: z
    .array(z.number().min(-360).max(360))
    .min(2, 'give at least two azimuths')
    .max(360 / LEAST_APART_DEG)
    .refine(areApart, `give each azimuth once, and keep them at least ${LEAST_APART_DEG}° apart`)
    .transform((given) => given.map(wrappedDeg).sort((a, b) => a - b))
    .default(LAYOUTS_DEG.arc),
  // Chosen: the range of ACE's analysis, roughly.
  lowHz: bandFields.lowHz.default(200),
  highHz: bandFields.highHz.default(7900),
  roveDb: roveSchema.default(10),
});
export type Localisation = z.output<typeof localisationSchema>;

/** Such as “40° left” or “150° right, behind”. */
export function directionText(azimuthDeg: number): string {
  if (lateralDeg(azimuthDeg) === 0) return azimuthDeg === 0 ? '0°, ahead' : '180°, behind';
  return `${plain(Math.abs(azimuthDeg))}° ${azimuthDeg < 0 ? 'left' : 'right'}${isBehind(azimuthDeg) ? ', behind' : ''}`;
}

type Pairs = readonly (readonly [sourceDeg: number, responseDeg: number])[];

function rmsErrorDeg(pairs: Pairs): number {
  return Math.sqrt(mean(pairs.map((pair) => errorDeg(...pair) ** 2)));
}

/** By the lateral angle, since an error of 180° has no side. */
function biasDeg(pairs: Pairs): number {
  return mean(pairs.map(([source, response]) => lateralDeg(response) - lateralDeg(source)));
}

function reversalPercent(pairs: Pairs): number {
  return 100 * mean(pairs.flatMap((pair) => isReversal(...pair) ?? []).map(Number));
}

/** What a listener gives who presses every button equally often. */
function guessesAt({ azimuthsDeg }: Localisation): Pairs {
  return azimuthsDeg.flatMap((source) =>
    azimuthsDeg.map((response) => [source, response] as const),
  );
}

function canReverse(fields: Localisation): boolean {
  return reversalPercent(guessesAt(fields)) > 0;
}

function measuresOf({ task }: ProtocolOf<Localisation>): Measure[] {
  const of = (statistic: (pairs: Pairs) => number): Pick<Measure, 'chance' | 'valueIn'> => ({
    chance: statistic(guessesAt(task)),
    valueIn: ({ trials }) =>
      statistic(trials.map(({ item, answer }: Trial) => [Number(item), Number(answer)])),
  });
  const degrees = { unit: '°', differenceUnit: '°' };
  const measures: Measure[] = [
    { measure: 'rmsErrorDeg', name: 'RMS error', ...degrees, better: 'lower', ...of(rmsErrorDeg) },
    { measure: 'biasDeg', name: 'Rightward bias', ...degrees, valueIn: of(biasDeg).valueIn },
    {
      measure: 'reversalPercent',
      name: 'Front-back reversals',
      unit: '%',
      differenceUnit: 'points',
      better: 'lower',
      range: { min: 0, max: 100 },
      ...of(reversalPercent),
    },
  ];
  return canReverse(task) ? measures : measures.slice(0, -1);
}

/** For each source, the chance of each button: a bell of the given width about the source. */
function responseShares(azimuthsDeg: readonly number[], widthDeg: number): number[][] {
  return azimuthsDeg.map((source) => {
    const weights = azimuthsDeg.map((each) =>
      Math.exp(-((errorDeg(source, each) / widthDeg) ** 2) / 2),
    );
    return weights.map((weight) => weight / sum(weights));
  });
}

/** The buttons and the ends of the arc change the error, so the width that gives it is found by bisection. */
function sharesWithError(azimuthsDeg: readonly number[], wantedDeg: number): number[][] {
  let [low, high] = [0.1, 1e5];
  while (high / low > 1.000001) {
    const widthDeg = Math.sqrt(low * high);
    const squares = responseShares(azimuthsDeg, widthDeg).map((row, source) =>
      sum(row.map((share, at) => share * errorDeg(azimuthsDeg[source], azimuthsDeg[at]) ** 2)),
    );
    if (mean(squares) < wantedDeg ** 2) low = widthDeg;
    else high = widthDeg;
  }
  return responseShares(azimuthsDeg, low);
}

/** By default the errors rise evenly from condition to condition, and stay below chance. */
function plant({ conditions, task }: ProtocolOf<Localisation>, given: unknown): Planting {
  const { azimuthsDeg } = task;
  const chanceDeg = rmsErrorDeg(guessesAt(task));
  const traits = parseFields(
    z.strictObject({
      rmsErrorsDeg: z
        .array(
          z
            .number()
            .min(0)
            .max(
              chanceDeg,
              `use at most ${Math.floor(chanceDeg)}, which is the error that guessing gives`,
            ),
        )
        .length(conditions.length, 'give one for each condition')
        .default(
          conditions.map((_, at) => Math.round((chanceDeg * (at + 1)) / (conditions.length + 1))),
        ),
    }),
    given ?? {},
  );
  const shares = traits.rmsErrorsDeg.map((wantedDeg) => sharesWithError(azimuthsDeg, wantedDeg));
  return {
    traits,
    expected: { rmsErrorDeg: traits.rmsErrorsDeg },
    listener: (random) => (trial) => {
      const row = shares[trial.condition!][azimuthsDeg.indexOf(Number(trial.item))];
      return String(azimuthsDeg[random.weighted(row)]);
    },
  };
}

function faultOf({ task, conditions, quietTrials }: ProtocolOf<Localisation>): Fault | undefined {
  if (quietTrials > 0)
    return [
      ['quietTrials'],
      'in these trials, a response near the source would count as wrong. Use 0, and add a condition in quiet',
    ];
  if (task.highHz < 1.1 * task.lowHz)
    return [['task', 'highHz'], 'use a value at least 10 % above the lower edge'];
  for (const [at, { scene }] of conditions.entries()) {
    try {
      for (const azimuthDeg of task.azimuthsDeg)
        checkPlace({ ...scene!.talker, azimuthDeg }, scene!.room);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return [['conditions', at, 'scene'], error.message];
    }
  }
  return undefined;
}

const isButton = ({ azimuthsDeg }: Localisation, id: string): boolean =>
  azimuthsDeg.map(String).includes(id);

export const localisation: Task<Localisation> = {
  label: 'Localisation',
  usual: { procedure: { kind: 'constant', trials: 36 }, practiceTrials: 9, quietTrials: 0 },
  ready: {
    localisation: {
      about: 'Nine sources in front: unprocessed, with two implants, and with one.',
      protocol: {
        name: 'Localisation',
        task: { kind: 'localisation' },
        conditions: [
          { name: 'Unprocessed', settings: { hearing: 'unprocessed' } },
          // Carriers that both ears shared would pull every sound to the middle.
          { name: 'Two implants', settings: { strategy: 'ace', left: {}, right: { seed: 2 } } },
          {
            name: 'One implant',
            settings: { strategy: 'ace', left: { hearing: 'off' }, right: {} },
          },
        ],
        baseline: 'Two implants',
      },
    },
  },
  procedureKinds: ['constant'],
  placesTarget: true,

  audioOf: () => [],
  roundLengthOf: ({ task }) => task.azimuthsDeg.length,
  trialSecondsOf: () => 4,
  faultOf,
  warningsOf: ({ conditions }) =>
    conditions.flatMap(({ name, settings }) => {
      const [left, right = left] = resolveEars(settings);
      const share = [left, right].every(
        ({ hearing, carrier, seed }) =>
          hearing === 'implant' && carrier === left.carrier && seed === left.seed,
      );
      return share
        ? `Both ears of “${name}” have the same carriers, so their interaural time difference indicates straight ahead for every direction. With noise carriers, give one ear a different seed to remove this cue.`
        : [];
    }),

  nextItem: ({ task, procedure }, draw) =>
    itemInRounds(task.azimuthsDeg.map(String), procedure, draw),
  itemOf: ({ task }, id) =>
    isButton(task, id) ? { text: directionText(Number(id)), keywords: [id] } : undefined,
  soundsOf({ task: { lowHz, highHz, roveDb }, conditions }, { item, condition, seed }) {
    const scene = conditions[condition!].scene!;
    return [
      {
        speech: [
          { source: 'synthesised', name: 'noise-bursts', values: { lowHz, highHz }, gainDb: 0 },
        ],
        scene: { ...scene, talker: { ...scene.talker, azimuthDeg: Number(item) } },
        isLevelOfTarget: true,
        attenuationDb: rovedDb(roveDb, new Random(seed, 'rove')),
      },
    ];
  },
  accepts: ({ task }, _, answer) => isButton(task, answer),
  mark: (_, { item }, answer) => [answer === item],
  idealAnswer: (_, { item }) => item,
  answerTextOf: (answer) => directionText(Number(answer)),

  measuresOf,
  plant,

  summaryOf: ({ azimuthsDeg }) => `localisation among ${azimuthsDeg.length} sources`,
  instructionsOf: () =>
    'You will hear a few bursts of noise. Choose the direction that they came from. Guess if you are not sure. The picture shows you from above, facing the top of the screen. Check that the left earphone is on your left ear.',
  methodsOf: ({ task }) =>
    [
      `The stimulus consisted of ${BURSTS.count} bursts of newly generated pink noise from ${plain(task.lowHz)} to ${plain(task.highHz)} Hz. Each burst lasted ${1000 * BURSTS.seconds} ms, with ${1000 * BURSTS.rampSeconds} ms ramps, and the gaps lasted ${1000 * BURSTS.gapSeconds} ms.`,
      `The stimulus was presented over headphones, without head tracking, from a virtual source at one of ${listed(task.azimuthsDeg.map((deg) => `${plain(deg)}°`))} (positive azimuths are to the right). The azimuths were presented in randomly ordered rounds, and the listener chose among buttons at those azimuths.`,
      'Level matching applied the same gain to both ears. This preserved the interaural level difference and removed overall level as a cue, even with only one ear.',
      roveText(task.roveDb),
      `The RMS error was computed over all trials of a track, with each error measured along the shorter arc. Random responses give an RMS error of ${plain(rmsErrorDeg(guessesAt(task)), 1)}°. The bias was the mean error of the lateral angle.`,
      ...(canReverse(task)
        ? [
            'A front-back reversal was a response on the opposite side of the interaural axis from the source, for sources that were not on that axis. Reversals were not corrected in the RMS error.',
          ]
        : []),
    ].join(' '),
};
