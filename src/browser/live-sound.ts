import { InputError, messageOf } from '../dsp/errors.ts';
import { dbToGain } from '../dsp/levels.ts';
import type { Heard } from '../implant/live/comparison.ts';
import type { Readings } from '../implant/live/readings.ts';
import { hasTwoEars, type ChosenSettings } from '../implant/settings/resolve.ts';
import { NOMINAL_LEVEL_DB_FS } from '../implant/stimulation/presentation.ts';
import type { LiveClip, NoiseLoop } from '../scene/live.ts';
import { audioOutput, glide, type Voice } from './audio-output.ts';
import { LiveGraph } from './live-graph.ts';
import { openMicrophone } from './microphone.ts';
import { Observable } from './observable.ts';
import { record, type Recording } from './recorder.ts';
import type { Reply } from './worklet-protocol.ts';

const FADE_IN_SECONDS = 0.6;
/** Lets the chain play out its delay after a source has ended. */
const TAIL_MS = 600;
/** Keeps added noise following the talker while nothing is drawing. */
const SLOW_READ_MS = 500;

export type LiveSource =
  | { readonly kind: 'microphone'; readonly deviceId?: string | undefined }
  | { readonly kind: 'clip'; readonly load: () => Promise<LiveClip>; readonly loop: boolean };

/** Whether two settings are the same chain, with at most another fixed λ. */
function differOnlyInLambda(a: ChosenSettings, b: ChosenSettings): boolean {
  const chainOf = ({ lambda, ...rest }: ChosenSettings): string =>
    JSON.stringify([rest, lambda === 'auto']);
  return chainOf(a) === chainOf(b);
}

/**
 * Live sound through the simulator, from the microphone or a clip. Any fault stops it and leaves a
 * `problem`; unprocessed sound is heard only when it is asked for.
 */
export class LiveSound extends Observable {
  /** Set from the start of loading until the sound stops. */
  source: LiveSource | undefined;
  /** The settings that are being heard, once there is sound. */
  confirmed: ChosenSettings | undefined;
  heard: Heard = 'strategy';
  problem: string | undefined;
  notice: string | undefined;
  /** Gets the answer to each `read`. */
  onReadings: ((readings: Readings) => void) | undefined;

  private voice: Voice | undefined;
  private graph: LiveGraph | undefined;
  private settings: ChosenSettings = {};
  private noise: { readonly loop: NoiseLoop; readonly snrDb: number } | undefined;
  private speechLevelDbFs: number | undefined;
  private microphoneGainDb = 0;
  private isConfiguring = false;
  private isReading = false;

  /** The simulator's own delay. */
  get latencySeconds(): number | undefined {
    return this.graph?.latencySeconds;
  }

  /** Stops any other sound. It never rejects. */
  async start(source: LiveSource): Promise<void> {
    const opening = audioOutput.open();
    this.forget();
    this.source = source;
    this.problem = this.notice = undefined;
    this.heard = 'strategy';
    this.changed();
    let voice: Voice | undefined;
    try {
      voice = await opening;
      if (voice.signal.aborted || this.source !== source) return this.ended(source);
      this.voice = voice;
      voice.signal.addEventListener('abort', () => this.ended(source));
      await this.connect(voice, source);
    } catch (error) {
      if (this.source === source) this.fail(error);
      voice?.stop();
      this.ended(source);
    }
  }

  stop(): void {
    if (this.source) audioOutput.stopAll();
  }

  /** A new λ acts at once. Other changes cross-fade, and show in `confirmed` when they have. */
  setSettings(settings: ChosenSettings): void {
    this.settings = settings;
    this.graph?.setLambda(settings);
    void this.catchUp();
  }

  /** The SNR is against the clip's speech level, or the level at which the talker has been speaking. */
  setNoise(loop: NoiseLoop | undefined, snrDb: number): void {
    this.noise = loop && { loop, snrDb };
    this.applyNoise();
  }

  setMicrophoneGain(gainDb: number): void {
    this.microphoneGainDb = gainDb;
    if (this.graph && this.source?.kind === 'microphone') glide(this.graph.trim, dbToGain(gainDb));
  }

  hear(heard: Heard): void {
    this.heard = heard;
    this.graph?.link.send({ type: 'hear', heard });
    this.changed();
  }

  read(): void {
    if (!this.graph || this.isReading) return;
    this.isReading = true;
    this.graph.link.send({ type: 'read' });
  }

  /** Records what is heard, before the volume, until the sound stops at the latest. */
  async record(mostSeconds: number): Promise<Recording> {
    const { graph, voice } = this;
    if (!graph || !voice)
      throw new InputError('There is nothing to record yet. Start a source first.');
    const recording = await record(graph.node, hasTwoEars(this.settings) ? 2 : 1, mostSeconds);
    void voice.silent.then(() => recording.stop());
    return recording;
  }

  private async connect(voice: Voice, source: LiveSource): Promise<void> {
    const { settings } = this;
    const [graph, startSource] = await Promise.all([
      LiveGraph.create(voice, settings, (reply) => voice.signal.aborted || this.receive(reply)),
      source.kind === 'clip'
        ? this.prepareClip(voice, source.load, source.loop)
        : this.prepareMicrophone(voice, source.deviceId),
    ]);
    if (voice.signal.aborted) return;
    this.graph = graph;
    this.confirmed = settings;
    startSource(graph);
    this.hear(this.heard);
    this.applyNoise();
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
      graph.playClip(clip, this.confirmed!, loop).onended = () =>
        setTimeout(() => voice.stop(), TAIL_MS);
      this.notice = clip.notice;
      this.speechLevelDbFs = NOMINAL_LEVEL_DB_FS;
    };
  }

  private async prepareMicrophone(
    voice: Voice,
    deviceId: string | undefined,
  ): Promise<(graph: LiveGraph) => void> {
    const microphone = await openMicrophone(deviceId);
    void voice.silent.then(() => microphone.close());
    // It is not reopened unasked: the headphones may have gone with it.
    const onEnded = (): void =>
      this.fail(
        new InputError('The microphone was disconnected. Plug it in, then press Use microphone.'),
      );
    microphone.track.addEventListener('ended', onEnded, { signal: voice.signal });
    return (graph) => {
      graph.trim.gain.value = dbToGain(this.microphoneGainDb);
      voice.context.createMediaStreamSource(microphone.stream).connect(graph.trim);
      const timer = setInterval(() => this.read(), SLOW_READ_MS);
      void voice.silent.then(() => clearInterval(timer));
      this.notice = microphone.notice;
    };
  }

  /** Brings the worklet to the latest settings, skipping any that were replaced on the way. */
  private async catchUp(): Promise<void> {
    const { graph, settings, confirmed } = this;
    if (!graph || !confirmed || settings === confirmed || this.isConfiguring) return;
    if (!differOnlyInLambda(settings, confirmed)) {
      this.isConfiguring = true;
      await graph
        .configure(settings)
        .catch((error: unknown) => this.graph === graph && this.fail(error));
      if (this.graph !== graph) return;
      this.isConfiguring = false;
    }
    this.confirmed = settings;
    this.changed();
    await this.catchUp();
  }

  private applyNoise(): void {
    const { noise, speechLevelDbFs } = this;
    if (speechLevelDbFs !== undefined)
      this.graph?.setNoise(noise?.loop, speechLevelDbFs - (noise?.snrDb ?? 0));
  }

  private receive(reply: Reply): void {
    if (reply.type === 'fault') this.fail(new Error(reply.message));
    if (reply.type !== 'readings') return;
    this.isReading = false;
    if (!reply.readings) return;
    if (this.source?.kind === 'microphone' && reply.readings.talkerDbFs !== this.speechLevelDbFs) {
      this.speechLevelDbFs = reply.readings.talkerDbFs;
      this.applyNoise();
    }
    this.onReadings?.(reply.readings);
  }

  private fail(error: unknown): void {
    this.problem =
      error instanceof InputError
        ? error.message
        : `The sound has stopped (${messageOf(error)}). Start it again, or reload the page if this repeats.`;
    this.voice?.stop();
  }

  private ended(source: LiveSource): void {
    if (this.source !== source) return;
    this.forget();
    this.changed();
  }

  private forget(): void {
    this.source = this.confirmed = this.voice = this.graph = this.speechLevelDbFs = undefined;
    this.isConfiguring = this.isReading = false;
  }
}
