import type { IAudioContext, IGainNode } from 'standardized-audio-context';
import { InputError } from '../../base/errors.ts';
import { clamp, dbToGain } from '../../dsp/levels.ts';
import { delay } from '../state/delay.ts';
import { tracked } from '../state/tracked.ts';
import { createAudioContext, declareAudioSession } from './audio-context.ts';
import { gainNodeOf, glide } from './gain.ts';
import { pause } from './pause.ts';

export const VOLUME_RANGE_DB = { min: -48, max: 0 } as const;
/** Every visit starts here, so that no earlier setting meets new headphones. */
export const FIRST_VOLUME_DB = -12;
/** Chosen: Firefox jumps into a fade whose start has passed, which clicks. */
const FADE_OUT_LEAD_SECONDS = 0.05;
const FADE_OUT_SECONDS = 0.13;
/** Chosen: should the sound's clock stand still, a stopped voice lets go of the microphone all the same. */
const FADE_OUT_TIMEOUT_MS = 2000;
const RESUME_TIMEOUT_MS = 4000;
const INTERRUPTED =
  'The device interrupted the sound, as it does for a call. Start it again when you are ready.';

/** The right to be heard. It lasts until it is stopped, or until another sound takes it. */
export interface Voice {
  readonly context: IAudioContext;
  /** Connect the sound here. It is silent until `fadeIn`. */
  readonly input: IGainNode<IAudioContext>;
  /** Aborted when the voice stops, for whatever reason. */
  readonly signal: AbortSignal;
  readonly stopped: Promise<undefined>;
  /** Resolves once it has stopped and faded out. */
  readonly silent: Promise<void>;
  /** What stopped it, unless a person or another sound did. */
  readonly fault: Error | undefined;
  fadeIn(seconds: number): void;
  stop(fault?: Error): void;
}

export interface VoiceOptions {
  /** Stops the voice. */
  readonly signal?: AbortSignal;
  /** Whether it goes on when another page is opened. */
  readonly outlastsPage?: boolean;
}

/** Chromium's `playbackStats`, which standardized-audio-context hides with the native context. */
interface NativeContext extends AudioContext {
  readonly playbackStats?: { readonly underrunEvents: number };
}

/** The one owner of the app's audio context and volume. It lets one sound play at a time. */
class AudioOutput {
  @tracked private current: { control: AbortController; outlastsPage: boolean } | undefined;
  @tracked private volume = FIRST_VOLUME_DB;
  private graph: Promise<IGainNode<IAudioContext>> | undefined;
  private master: IGainNode<IAudioContext> | undefined;

  get isSounding(): boolean {
    return this.current !== undefined;
  }

  get volumeDb(): number {
    return this.volume;
  }

  set volumeDb(db: number) {
    this.volume = clamp(db, VOLUME_RANGE_DB.min, VOLUME_RANGE_DB.max);
    if (this.master) glide(this.master, dbToGain(this.volume));
  }

  /**
   * What the browser and the device add on the way out. Only Chromium is asked, which `playbackStats`
   * stands for: in Firefox, reading `outputLatency` while sound is starting can hang the page for good.
   */
  get deviceDelaySeconds(): number | undefined {
    const { native } = this;
    return native?.playbackStats && native.baseLatency + native.outputLatency;
  }

  /** How often the device has run out of sound, where the browser counts that. */
  get dropOuts(): number | undefined {
    return this.native?.playbackStats?.underrunEvents;
  }

  private get native(): NativeContext | undefined {
    return (this.master?.context as { _nativeAudioContext?: NativeContext } | undefined)
      ?._nativeAudioContext;
  }

  /** Stops whatever sounds, and starts the context if need be. The first call must follow a click or a key. */
  async open({ signal: given, outlastsPage = false }: VoiceOptions = {}): Promise<Voice> {
    this.stopAll();
    declareAudioSession('playback');
    const control = new AbortController();
    const { signal } = control;
    const stopped = new Promise<undefined>((resolve) =>
      signal.addEventListener('abort', () => resolve((this.current = undefined))),
    );
    given?.addEventListener('abort', () => control.abort(), { signal });
    this.current = { control, outlastsPage };

    const master = await this.start().catch((error: unknown) => {
      control.abort();
      throw error;
    });
    const { context } = master;
    const input = gainNodeOf(context, 0);
    input.connect(master);
    const onStateChange = (): void => {
      if (context.state !== 'running') voice.stop(new InputError(INTERRUPTED));
    };
    context.addEventListener('statechange', onStateChange);
    let fault: Error | undefined;
    const voice: Voice = {
      context,
      input,
      signal,
      stopped,
      silent: stopped.then(async () => {
        context.removeEventListener('statechange', onStateChange);
        glide(input, 0, undefined, FADE_OUT_LEAD_SECONDS);
        await Promise.race([pause(context, FADE_OUT_SECONDS), delay(FADE_OUT_TIMEOUT_MS)]);
        input.disconnect();
      }),
      get fault() {
        return fault;
      },
      // After three time constants a glide is within half a decibel.
      fadeIn: (seconds) => (signal.aborted ? undefined : glide(input, 1, seconds / 3)),
      stop(cause) {
        if (!signal.aborted) fault = cause;
        control.abort();
      },
    };
    return voice;
  }

  stopAll(): void {
    this.current?.control.abort();
  }

  /** Stops a sound that belongs to the page. */
  leavePage(): void {
    if (!this.current?.outlastsPage) this.stopAll();
  }

  private async start(): Promise<IGainNode<IAudioContext>> {
    this.graph ??= createAudioContext().then(
      (context) => {
        this.master = gainNodeOf(context, dbToGain(this.volume));
        this.master.connect(context.destination);
        return this.master;
      },
      (error: unknown) => {
        this.graph = undefined;
        throw error;
      },
    );
    const master = await this.graph;
    await Promise.race([master.context.resume(), delay(RESUME_TIMEOUT_MS)]);
    if (master.context.state === 'running') return master;
    throw new InputError(
      'The browser did not start the sound. Check that headphones or speakers are connected and that this site may play sound, then try again.',
    );
  }
}

export const audioOutput = new AudioOutput();
