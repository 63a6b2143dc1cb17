import type {
  IAudioBufferSourceNode,
  IAudioContext,
  IAudioNode,
  IAudioWorkletNode,
  IGainNode,
} from 'standardized-audio-context';
import { baselineOf } from '../../chain/condition.ts';
import { NOISE_CHANNEL } from '../../chain/live/input-mixer.ts';
import type { Configuration } from '../../chain/live/live-chain.ts';
import type { Resources } from '../../chain/resources.ts';
import { hasTwoEars, type ChosenSettings } from '../../chain/settings/resolve.ts';
import type { LiveClip, NoiseLoop } from '../../scene/live.ts';
import type { Voice } from '../sound/audio-output.ts';
import { gainNodeOf } from '../sound/gain.ts';
import { bufferSourceOf } from '../sound/playback.ts';
import { ChainLink, latencySamplesOf, parametersOf, prepareConfiguration } from './chain-link.ts';
import { fade } from './fade.ts';
import { LiveScene, type LoadedScene } from './live-scene.ts';
import { NoisePlayer } from './noise-player.ts';
import { addStrategies, createWorkletNode } from './worklet-node.ts';
import {
  MICROPHONE_PROCESSOR,
  MONITOR_PROCESSOR,
  type ChainOptions,
  type Reply,
} from './worklet-protocol.ts';

/** The sound that a source gives to one ear, to two, and to a scene. */
const FORMS = ['mono', 'stereo', 'placed'] as const;
type Form = (typeof FORMS)[number];

/** What the source is heard against: a noise, or a scene, which then takes its place. */
export interface Backdrop {
  readonly noise?: NoiseLoop | undefined;
  readonly scene?: LoadedScene | undefined;
  readonly snrDb: number;
}

type ResourceFinder = (settings: ChosenSettings) => Promise<Resources>;

async function configurationOf(
  { context }: Voice,
  settings: ChosenSettings,
  resourcesFor: ResourceFinder,
): Promise<Configuration> {
  await addStrategies(context, settings);
  // The source counts as the speech, and the added noise as the noise.
  const resources = { ...(await resourcesFor(settings)), hasParts: true };
  return prepareConfiguration(context.sampleRate, settings, resources, [baselineOf(settings)]);
}

/** The nodes of one spell of live sound: a source and a noise, or a scene of them, into the monitor, and that into a voice. */
export class LiveGraph {
  readonly link: ChainLink;
  /** Makes one input of the source and the noise: the fallback for AudioWorklet cannot close a node that has two. */
  private readonly merger: IAudioNode<IAudioContext>;
  private readonly speechInput: IGainNode<IAudioContext>;
  private readonly noiseInput: IGainNode<IAudioContext>;
  /** The source's forms play in step, and one of them is heard. */
  private readonly faders: Readonly<Record<Form, IGainNode<IAudioContext>>>;
  private readonly noise: NoisePlayer;
  private scene: LiveScene | undefined;
  private isPlaced = false;
  private hasTwoEars: boolean;
  private snrDb = 0;
  private chainSeconds = 0;

  private constructor(
    private readonly voice: Voice,
    readonly node: IAudioWorkletNode<IAudioContext>,
    configuration: Configuration,
    private readonly resourcesFor: ResourceFinder,
    onReply: (reply: Reply) => void,
  ) {
    this.link = new ChainLink(node.port, onReply);
    const { context } = voice;
    this.merger = context.createChannelMerger(NOISE_CHANNEL + 2);
    [this.speechInput, this.noiseInput] = [0, NOISE_CHANNEL].map((first) => {
      const input = Object.assign(context.createGain(), { channelCountMode: 'explicit' });
      const splitter = input.connect(context.createChannelSplitter(2));
      for (const side of [0, 1]) splitter.connect(this.merger, side, first + side);
      return input;
    });
    this.hasTwoEars = hasTwoEars(configuration.settings);
    const [mono, stereo, placed] = FORMS.map(() => gainNodeOf(context, 0));
    this.faders = { mono, stereo, placed };
    for (const fader of [mono, stereo]) fader.connect(this.speechInput);
    this.noise = new NoisePlayer(this.noiseInput);
    this.merger.connect(node).connect(voice.input);
    this.measureLatency(configuration);
    node.onprocessorerror = () => onReply({ type: 'fault', message: 'the browser ended it' });
    void voice.silent.then(() => {
      this.noise.play(undefined);
      this.scene?.close();
      for (const fader of Object.values(this.faders)) fader.disconnect();
      this.merger.disconnect();
      node.disconnect();
      this.link.close();
    });
  }

  /** It is silent until it has a source and the voice fades in. */
  static async create(
    voice: Voice,
    settings: ChosenSettings,
    resourcesFor: ResourceFinder,
    onReply: (reply: Reply) => void,
  ): Promise<LiveGraph> {
    const configuration = await configurationOf(voice, settings, resourcesFor);
    const node = await createWorkletNode(voice.context, MONITOR_PROCESSOR, 2, {
      channelCount: NOISE_CHANNEL + 2,
      processorOptions: { ...configuration, channels: 2 } satisfies ChainOptions,
      parameterData: parametersOf(settings),
    });
    return new LiveGraph(voice, node, configuration, resourcesFor, onReply);
  }

  get latencySeconds(): number {
    return this.chainSeconds + (this.isPlaced ? this.scene!.latencySeconds : 0);
  }

  /** Resolves once the settings are the ones heard. */
  async configure(settings: ChosenSettings): Promise<void> {
    const configuration = await configurationOf(this.voice, settings, this.resourcesFor);
    this.hasTwoEars = hasTwoEars(settings);
    this.fadeToForm();
    await this.link.configure(configuration);
    this.measureLatency(configuration);
  }

  /** Plays it until the voice is silent, and returns a node that ends with it. */
  playClip(
    { mono, stereo, rateHz }: LiveClip,
    loop: boolean,
  ): IAudioBufferSourceNode<IAudioContext> {
    const { context, silent } = this.voice;
    const monoSource = bufferSourceOf(context, [mono], rateHz);
    const stereoSource = stereo && bufferSourceOf(context, stereo, rateHz);
    this.connectSource(monoSource, stereoSource);
    const { currentTime } = context;
    for (const source of stereoSource ? [monoSource, stereoSource] : [monoSource]) {
      source.loop = loop;
      source.start(currentTime);
      void silent.then(() => source.stop());
    }
    return monoSource;
  }

  /** Gives a node that has the microphone's sound, and that measures the talker before any scene. */
  async createMicrophoneInput(): Promise<IAudioWorkletNode<IAudioContext>> {
    const input = await createWorkletNode(this.voice.context, MICROPHONE_PROCESSOR, 2, {});
    void this.voice.silent.then(() => {
      input.port.postMessage('close');
      input.port.onmessage = null;
      input.disconnect();
    });
    return input;
  }

  connectSource(mono: IAudioNode<IAudioContext>, stereo = mono): void {
    for (const form of FORMS) {
      (form === 'stereo' ? stereo : mono).connect(this.faders[form]);
      this.faders[form].gain.value = Number(form === this.form);
    }
  }

  /** Resolves once the backdrop is the one heard. Send one at a time. */
  async setBackdrop({ noise, scene, snrDb }: Backdrop): Promise<void> {
    if (scene) {
      this.scene ??= new LiveScene(this.faders.placed, this.speechInput, this.noiseInput);
      await this.scene.arrange(scene, snrDb);
    } else this.scene?.clear();
    if (this.voice.signal.aborted) return;
    this.snrDb = snrDb;
    this.noise.play(scene ? undefined : noise);
    if (this.isPlaced === (scene !== undefined)) return;
    this.isPlaced = !this.isPlaced;
    this.fadeToForm();
  }

  /** The noise, or the maskers, follow it at the backdrop's SNR. */
  setSpeechLevel(levelDbFs: number): void {
    this.noise.setLevel(levelDbFs - this.snrDb);
    this.scene?.setSpeechLevel(levelDbFs);
  }

  private get form(): Form {
    if (this.isPlaced) return 'placed';
    return this.hasTwoEars ? 'stereo' : 'mono';
  }

  private fadeToForm(): void {
    for (const form of FORMS) fade(this.faders[form], Number(form === this.form));
  }

  /** The monitor delays the strategy and ACE alike, to the slower of the two. */
  private measureLatency({ settings, resources }: Configuration): void {
    const rateHz = this.node.context.sampleRate;
    const both = [settings, baselineOf(settings)].map((each) =>
      latencySamplesOf(rateHz, { settings: each, resources }),
    );
    this.chainSeconds = Math.max(...both) / rateHz;
  }
}
