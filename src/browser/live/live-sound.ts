import { batch, effect } from '@preact/signals-core';
import { InputError, messageOf } from '../../base/errors.ts';
import type { Heard } from '../../chain/live/comparison.ts';
import type { Readings } from '../../chain/live/readings.ts';
import type { Resources } from '../../chain/resources.ts';
import type { ChosenSettings } from '../../chain/settings/resolve.ts';
import { wordsOf } from '../../chain/settings/words.ts';
import { dbToGain } from '../../dsp/levels.ts';
import { NOMINAL_LEVEL_DB_FS } from '../../implant/stimulation/presentation.ts';
import type { LiveClip } from '../../scene/live.ts';
import { audioOutput, type Voice } from '../sound/audio-output.ts';
import { gainNodeOf, glide } from '../sound/gain.ts';
import { microphoneChoice, openMicrophone } from '../sound/microphone.ts';
import { record, type Recorder } from '../sound/recorder.ts';
import { tracked } from '../state/tracked.ts';
import { parametersOf, setParameters } from './chain-link.ts';
import { LiveGraph, type Backdrop } from './live-graph.ts';
import type { Reply } from './worklet-protocol.ts';

const FADE_IN_SECONDS = 0.6;
/** Lets the chain play out its delay after a source has ended. */
const TAIL_MS = 600;
/** Keeps added noise following the talker, and a meter moving, while nothing is drawing. */
const SLOW_READ_MS = 125;
/** Chosen: below the noise of any microphone that is on. */
const NO_SIGNAL_DB_FS = -110;
const NO_SIGNAL_MS = 2000;
const NO_SIGNAL =
  'No sound is coming from the microphone. Check that it is plugged in and not muted.';

export type LiveSource =
  | { readonly kind: 'microphone' }
  | { readonly kind: 'clip'; readonly load: () => Promise<LiveClip>; readonly loop: boolean };

/** Whether two settings are the same chain, with at most other numbers for its live settings. */
function areOneChain(a: ChosenSettings, b: ChosenSettings): boolean {
  const chainOf = (settings: ChosenSettings): string => {
    const live = parametersOf(settings);
    return JSON.stringify(Object.entries(settings).filter(([name]) => !(name in live)));
  };
  return chainOf(a) === chainOf(b);
}

/**
 * Live sound through the simulator, from the microphone or a clip. Any fault stops it and leaves a
 * `problem`; unprocessed sound is heard only when it is asked for.
 */
export class LiveSound {
  /** Set from the start of loading until the sound stops. */
  @tracked source: LiveSource | undefined;
  /** The settings that are being heard, once there is sound. */
  @tracked confirmed: ChosenSettings | undefined;
  @tracked heard: Heard = 'strategy';
  @tracked problem: string | undefined;
  @tracked notice: string | undefined;
  /** The answer to the latest `read`. The microphone is read by itself, 8 times a second. */
  @tracked readings: Readings | undefined;
  /** Whether a new backdrop is being built, and the last is still heard. */
  @tracked isArranging = false;

  private voice: Voice | undefined;
  private graph: LiveGraph | undefined;
  private settings: ChosenSettings = {};
  private backdrop: Backdrop = { snrDb: 0 };
  /** The one that is heard. */
  private heardBackdrop: Backdrop | undefined;
  private speechLevelDbFs: number | undefined;
  private microphoneNotice: string | undefined;
  /** When the microphone last gave a signal. */
  private signalTime = 0;
  private isConfiguring = false;
  private isReading = false;

  /** `resourcesFor` gives the dictionaries that settings name. */
  constructor(private readonly resourcesFor: (settings: ChosenSettings) => Promise<Resources>) {}

  /** The simulator's own delay. */
  get latencySeconds(): number | undefined {
    return this.graph?.latencySeconds;
  }

  /** The output's sample rate, while there is sound. */
  get rateHz(): number | undefined {
    return this.confirmed && this.voice?.context.sampleRate;
  }

  /** Stops any other sound. `beforeSound` runs last before the source starts, and may `record`. It never rejects. */
  async start(source: LiveSource, beforeSound?: () => Promise<unknown>): Promise<void> {
    const opening = audioOutput.open({ outlastsPage: true });
    batch(() => {
      this.forget();
      this.source = source;
      this.problem = this.notice = undefined;
      this.heard = 'strategy';
    });
    let voice: Voice | undefined;
    try {
      voice = await opening;
      if (voice.signal.aborted || this.source !== source) return this.ended(source);
      this.voice = voice;
      voice.signal.addEventListener('abort', () => this.ended(source, voice!.fault));
      await this.connect(voice, source, beforeSound);
    } catch (error) {
      this.ended(source, error);
      voice?.stop();
    }
  }

  stop(): void {
    if (this.source) audioOutput.stopAll();
  }

  /** A live setting, such as λ, acts at once. Other changes cross-fade, and show in `confirmed` when they have. */
  setSettings(settings: ChosenSettings): void {
    this.settings = settings;
    if (this.graph) setParameters(this.graph.node, settings);
    void this.catchUp();
  }

  /** The SNR is against the clip's speech level, or the level at which the talker has been speaking. */
  setBackdrop(backdrop: Backdrop): void {
    this.backdrop = backdrop;
    void this.arrange();
  }

  hear(heard: Heard): void {
    this.heard = heard;
    this.graph?.link.send({ type: 'hear', heard });
  }

  read(): void {
    if (!this.graph || this.isReading) return;
    this.isReading = true;
    this.graph.link.send({ type: 'read' });
  }

  /** Records what both ears hear, before the volume, until the sound stops at the latest. */
  async record(mostSeconds: number): Promise<Recorder> {
    const { graph, voice } = this;
    if (!graph || !voice)
      throw new InputError('There is nothing to record yet. Start a source first.');
    const recorder = await record(graph.node, 2, mostSeconds);
    void voice.silent.then(() => recorder.stop());
    return recorder;
  }

  private async connect(
    voice: Voice,
    source: LiveSource,
    beforeSound: (() => Promise<unknown>) | undefined,
  ): Promise<void> {
    const { settings, resourcesFor } = this;
    const onReply = (reply: Reply): unknown => voice.signal.aborted || this.receive(reply);
    const creating = LiveGraph.create(voice, settings, resourcesFor, onReply);
    const [graph, startSource] = await Promise.all([
      creating,
      source.kind === 'clip'
        ? this.prepareClip(voice, source.load, source.loop)
        : this.prepareMicrophone(voice, creating),
    ]);
    if (voice.signal.aborted) return;
    this.graph = graph;
    await this.arrange();
    await beforeSound?.();
    if (voice.signal.aborted) return;
    this.confirmed = settings;
    startSource(graph);
    this.hear(this.heard);
    this.applySpeechLevel();
    this.setSettings(this.settings);
    voice.fadeIn(FADE_IN_SECONDS);
  }

  private async prepareClip(
    voice: Voice,
    load: () => Promise<LiveClip>,
    loop: boolean,
  ): Promise<(graph: LiveGraph) => void> {
    const clip = await load();
    return (graph) => {
      const node = graph.playClip(clip, loop);
      node.onended = () => setTimeout(() => voice.stop(), TAIL_MS);
      this.notice = clip.notice;
      this.speechLevelDbFs = NOMINAL_LEVEL_DB_FS;
    };
  }

  private async prepareMicrophone(
    voice: Voice,
    creating: Promise<LiveGraph>,
  ): Promise<(graph: LiveGraph) => void> {
    const { node, notice } = await openMicrophone(voice);
    const input = await (await creating).createMicrophoneInput();
    return (graph) => {
      const trim = gainNodeOf(voice.context, dbToGain(microphoneChoice.gainDb));
      graph.connectSource(node.connect(trim).connect(input));
      const stopFollowing = effect(() => glide(trim, dbToGain(microphoneChoice.gainDb)));
      input.port.onmessage = ({ data }: MessageEvent<number>) => {
        if (voice.signal.aborted || data === this.speechLevelDbFs) return;
        this.speechLevelDbFs = data;
        this.applySpeechLevel();
      };
      const timer = setInterval(() => (this.read(), input.port.postMessage('read')), SLOW_READ_MS);
      void voice.silent.then(() => (stopFollowing(), clearInterval(timer), trim.disconnect()));
      this.notice = this.microphoneNotice = notice;
      this.signalTime = performance.now();
    };
  }

  /** Brings the worklet to the latest settings, skipping any that were replaced on the way. */
  private async catchUp(): Promise<void> {
    const { graph, voice, settings, confirmed } = this;
    if (!graph || !confirmed || settings === confirmed || this.isConfiguring) return;
    if (!areOneChain(settings, confirmed)) {
      this.isConfiguring = true;
      await graph.configure(settings).catch((error: Error) => voice?.stop(error));
      if (this.graph !== graph) return;
      this.isConfiguring = false;
    }
    this.confirmed = settings;
    await this.catchUp();
  }

  /** Likewise for the backdrop, of which a drag makes many. */
  private async arrange(): Promise<void> {
    const { graph, voice, backdrop } = this;
    if (!graph || backdrop === this.heardBackdrop || this.isArranging) return;
    this.isArranging = true;
    await graph.setBackdrop(backdrop).catch((error: Error) => voice?.stop(error));
    if (this.graph !== graph) return;
    this.heardBackdrop = backdrop;
    this.applySpeechLevel();
    this.isArranging = false;
    await this.arrange();
  }

  private applySpeechLevel(): void {
    if (this.speechLevelDbFs !== undefined) this.graph?.setSpeechLevel(this.speechLevelDbFs);
  }

  private receive(reply: Reply): void {
    if (reply.type === 'fault') this.voice?.stop(new Error(reply.message));
    if (reply.type !== 'readings') return;
    this.isReading = false;
    if (!reply.readings) return;
    if (this.source?.kind === 'microphone') this.watchForSilence(reply.readings);
    this.readings = reply.readings;
  }

  /** Not every mute reaches the page. It is only a notice, since some microphones are gated in pauses. */
  private watchForSilence({ inputDbFs }: Readings): void {
    if (inputDbFs > NO_SIGNAL_DB_FS) this.signalTime = performance.now();
    const isSilent = performance.now() - this.signalTime > NO_SIGNAL_MS;
    this.notice = isSilent ? NO_SIGNAL : this.microphoneNotice;
  }

  private ended(source: LiveSource, fault?: unknown): void {
    if (this.source !== source) return;
    batch(() => {
      this.forget();
      this.notice = undefined;
      if (fault === undefined) return;
      this.problem =
        fault instanceof InputError
          ? wordsOf(fault)
          : `The sound has stopped (${messageOf(fault)}). Start it again, or reload the page if this repeats.`;
    });
  }

  private forget(): void {
    this.source = this.confirmed = this.readings = undefined;
    this.voice = this.graph = this.heardBackdrop = this.speechLevelDbFs = undefined;
    this.isConfiguring = this.isArranging = this.isReading = false;
  }
}
