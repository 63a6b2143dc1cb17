/** Chosen: a muted source may still hiss or hum, but 30 dB or more below the noise that it had. */
const FAINT_SHARE = 1e-3;
/** Chosen: a faint sound that outlasts this is no mute, but a quieter scene … */
const MOST_FAINT_SECONDS = 2;
/** … unless it is below one step of 16-bit audio, −90 dBFS. Dither lies about 6 dB below that. */
const SILENT_POWER = 2 ** -30;
/** Chosen: a sound 40 dB above the mean of all before it shows that the source began muted. */
const START_RATIO = 1e4;
/** Chosen: longer than the windows over which a click is smeared. */
const CLICK_SECONDS = 0.1;

/**
 * A `silent` or `faint` block says nothing about the noise, so an estimate of it should wait.
 * At a `new-scene` that estimate is out of date, and should start afresh.
 */
export type Presence = 'sound' | 'silent' | 'faint' | 'new-scene';

/** Tells a muted source, or the gap between joined files, from sound. It takes one block at a time. */
export class MuteDetector {
  /** The block's mean square, without any offset, and the estimated noise's. Set both before `judge`. */
  readonly powers = new Float64Array(2);
  private readonly mostFaintBlocks: number;
  private readonly clickBlocks: number;
  private faintBlocks = 0;
  private soundBlocks = 0;
  private meanPower = 0;

  constructor(blocksPerSecond: number) {
    this.mostFaintBlocks = Math.round(MOST_FAINT_SECONDS * blocksPerSecond);
    this.clickBlocks = Math.round(CLICK_SECONDS * blocksPerSecond);
  }

  judge(): Presence {
    const power = this.powers[0];
    const isFaint = power <= FAINT_SHARE * this.powers[1];
    // A click before a mute, as the start of an offset makes, was no scene.
    const wasClick = this.soundBlocks < this.clickBlocks && power <= FAINT_SHARE * this.meanPower;
    if (wasClick) this.soundBlocks = this.meanPower = 0;
    if (isFaint && power < SILENT_POWER) return 'silent';
    if (isFaint && ++this.faintBlocks <= this.mostFaintBlocks) return 'faint';

    const isNew = isFaint || power > START_RATIO * this.meanPower;
    if (isNew) this.reset();
    this.faintBlocks = 0;
    this.meanPower += (power - this.meanPower) / ++this.soundBlocks;
    return isNew ? 'new-scene' : 'sound';
  }

  reset(): void {
    this.faintBlocks = this.soundBlocks = this.meanPower = 0;
  }
}
