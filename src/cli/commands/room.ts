import type { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { LEAST_RATE_HZ, MOST_RATE_HZ } from '../../dsp/rates.ts';
import { encodeWav } from '../../formats/audio/encode-wav.ts';
import { withParts } from '../../scene/layout-parts.ts';
import { DEFAULT_LAYOUT, type Layout } from '../../scene/layout.ts';
import { KEMAR_FILE } from '../../scene/space/kemar.ts';
import { responseOf } from '../../scene/space/response.ts';
import {
  DEFAULT_PLACE,
  DISTANCE_RANGE_M,
  KEMAR,
  ROOM_NAMES,
  type Place,
} from '../../scene/space/room.ts';
import { print, printJson } from '../messages.ts';
import { integerIn, numberIn } from '../options.ts';
import { checkWavName, forceOption, Outputs } from '../output.ts';
import { pickSceneFile } from '../scene-options.ts';

interface Options {
  readonly output: string;
  readonly azimuth: number | 'diffuse';
  readonly distance: number;
  readonly room?: string;
  readonly roomSize?: string;
  readonly rt60?: string;
  readonly head: string;
  readonly sampleRate: number;
  readonly force?: boolean;
  readonly json?: boolean;
}

async function spaceOf({ room, roomSize, rt60, head }: Options): Promise<Layout> {
  if (roomSize !== undefined && (room ?? 'anechoic') === 'anechoic' && rt60 === undefined)
    throw new InputError('--room-size needs a reverberation time. Add --rt60 or --room.');
  const id = await pickSceneFile(head, '.', []);
  // The layout's own talker is near enough for any room.
  const bare = {
    ...DEFAULT_LAYOUT,
    talker: { azimuthDeg: 0, distanceM: DISTANCE_RANGE_M.min },
    maskers: [],
  };
  return withParts(bare, { room, roomSize, rt60, head: id });
}

async function run(options: Options): Promise<void> {
  const { output, azimuth, distance, sampleRate: rateHz, force } = options;
  checkWavName(output);
  const outputs = new Outputs({ force, inputs: [options.head] });
  await outputs.check(output);
  const { room, head } = await spaceOf(options);
  const place: Place | 'diffuse' =
    azimuth === 'diffuse' ? azimuth : { azimuthDeg: azimuth, distanceM: distance };
  const { whole, delaySamples } = await responseOf({ room, head }, place, rateHz);
  await outputs.write(output, encodeWav({ channels: whole, rateHz }, { bits: 32 }));

  const seconds = whole[0].length / rateHz;
  if (options.json) printJson({ output, room, head, place, rateHz, seconds, delaySamples });
  else print(`${output}: ${seconds.toFixed(3)} s at ${rateHz} Hz, left ear first`);
}

export default function (command: Command): void {
  command
    .description('write the impulse response from a source to the two ears')
    .requiredOption('-o, --output <file>', 'the WAV file')
    .option(
      '--azimuth <degrees>',
      'the direction of the source: 0 is ahead, and positive is to the right; or diffuse',
      (text): Options['azimuth'] => (text === 'diffuse' ? text : numberIn(-360, 360)(text)),
      DEFAULT_PLACE.azimuthDeg,
    )
    .option(
      '--distance <m>',
      'the distance of the source from the head',
      numberIn(DISTANCE_RANGE_M.min, DISTANCE_RANGE_M.max),
      DEFAULT_PLACE.distanceM,
    )
    .option('--room <name>', ROOM_NAMES.join(', '))
    .option('--room-size <WxLxH>', 'the size of the room in metres, such as 7x9x3')
    .option('--rt60 <seconds>', 'the reverberation time, from 0.1 to 3; 0 is a free field')
    .option('--head <file>', 'your own SOFA file', KEMAR)
    .option(
      '--sample-rate <Hz>',
      'the sample rate of the response',
      integerIn(LEAST_RATE_HZ, MOST_RATE_HZ),
      KEMAR_FILE.rateHz,
    )
    .addOption(forceOption())
    .option('--json', 'print the result as JSON')
    .action(run);
}
