import { parseSettings, resolveSettings } from '../chain/settings/resolve.ts';
import { parseSetting } from '../chain/settings/values.ts';
import type { TunedSchedule } from '../experiments/tuned-schedule.ts';
import type { Schedule } from '../implant/schedule.ts';
import { SavedFile } from './saved-file.ts';

const SPEC = { kind: 'schedule', version: 1, mostBytes: 1e6 };

type Fields = Partial<Record<keyof TunedSchedule, unknown>>;

/** Reads as the `schedule` setting. */
export const scheduleFile = new SavedFile<Schedule, TunedSchedule>({
  ...SPEC,
  schema: { parse: ({ points }: Fields) => parseSetting('schedule', points ?? []) },
});

/** The same file, read whole. */
export const tunedScheduleFile = new SavedFile<TunedSchedule>({
  ...SPEC,
  schema: {
    parse({ source, warnings, settings, points }: Fields) {
      const chosen = settings === undefined ? undefined : parseSettings(settings);
      resolveSettings(chosen);
      return {
        source: typeof source === 'string' ? source : '',
        ...(Array.isArray(warnings) && { warnings: warnings.map(String) }),
        ...(chosen && { settings: chosen }),
        points: parseSetting('schedule', points ?? []),
      };
    },
  },
});
