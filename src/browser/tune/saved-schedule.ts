import { parseSetting } from '../../chain/settings/values.ts';
import type { TunedSchedule } from '../../experiments/tuned-schedule.ts';
import { tunedScheduleFile } from '../../formats/schedule-file.ts';
import { PAPER_SCHEDULE } from '../../implant/schedule.ts';
import { follow } from '../state/follow.ts';
import { Stored } from '../state/stored.ts';
import { Undoable } from '../state/undoable.ts';

export const FIRST_SCHEDULE: TunedSchedule = {
  source: 'the paper by Hu et al. (2012)',
  points: PAPER_SCHEDULE,
};

/** The schedule being edited, which this browser keeps. Every change can be undone, another tab's too. */
class SavedSchedule extends Undoable<TunedSchedule> {
  constructor(private readonly stored: Stored<TunedSchedule>) {
    super(stored.value ?? FIRST_SCHEDULE);
    follow(
      () => stored.value ?? FIRST_SCHEDULE,
      (schedule) => super.set(schedule),
    );
  }

  /** Why it could not be read or kept. */
  get problem(): string | undefined {
    return this.stored.problem;
  }

  /** Throws an `InputError`, and changes nothing, if the points are no schedule. */
  override set(schedule: TunedSchedule): void {
    this.stored.value = { ...schedule, points: parseSetting('schedule', schedule.points) };
  }

  override undo(): void {
    super.undo();
    this.stored.value = this.value;
  }

  override redo(): void {
    super.redo();
    this.stored.value = this.value;
  }
}

export const savedSchedule = new SavedSchedule(
  new Stored('basilar-schedule', 'the schedule', tunedScheduleFile),
);
