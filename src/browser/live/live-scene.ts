// A scene in live sound. The browser's own convolvers run its responses, and add no delay to them.
import type { IAudioContext, IAudioNode, IGainNode } from 'standardized-audio-context';
import { MOST_MASKERS, type Layout, type LayoutMasker } from '../../scene/layout.ts';
import { liveGainsOf, type NoiseLoop } from '../../scene/live.ts';
import type { EarPair } from '../../scene/space/head.ts';
import { responsePartsOf, sumOf } from '../../scene/space/response.ts';
import { gainNodeOf } from '../sound/gain.ts';
import { pause } from '../sound/pause.ts';
import { fade, FADED_SECONDS } from './fade.ts';
import { NoisePlayer } from './noise-player.ts';

type Node = IAudioNode<IAudioContext>;

/** A layout, and the sound of each of its maskers. */
export interface LoadedScene {
  readonly layout: Layout;
  readonly loops: readonly NoiseLoop[];
}

/** Chosen: a dragged source moves this often. Each move keeps a convolver busy until it has rung out. */
const ARRANGE_SECONDS = 0.06;

/**
 * Convolves a mono `input` into `sink`. A new response takes over the input, and the old one rings
 * out, so that no change makes a click.
 */
class Convolution {
  private endPresent: (() => void) | undefined;

  constructor(
    private readonly input: Node,
    private readonly sink: Node,
  ) {}

  /** Does the slow work, and gives the quick step that makes the response heard. */
  prepare(response: EarPair | undefined): () => void {
    if (!response) return () => this.clear();
    const { context } = this.input;
    const buffer = context.createBuffer(2, response[0].length, context.sampleRate);
    response.forEach((samples, ear) => buffer.getChannelData(ear).set(samples));
    const convolver = Object.assign(context.createConvolver(), { normalize: false, buffer });
    return () => this.start(convolver, buffer.duration);
  }

  clear(): void {
    this.endPresent?.();
    this.endPresent = undefined;
  }

  private start(convolver: Node, ringSeconds: number): void {
    this.clear();
    const { context } = this.input;
    const fader = Object.assign(gainNodeOf(context, 0), {
      channelCount: 1,
      channelCountMode: 'explicit',
    });
    this.input.connect(fader).connect(convolver).connect(this.sink);
    fade(fader, 1);
    this.endPresent = () => {
      fade(fader, 0);
      const release = (): void => (this.input.disconnect(fader), convolver.disconnect());
      void pause(context, FADED_SECONDS + ringSeconds).then(release);
    };
  }
}

/** One source's way to the ears. The room's tail is shared, so it only sends to that. */
class PlacedSource {
  readonly input: IGainNode<IAudioContext>;
  private readonly direct: Convolution | undefined;
  private readonly early: Convolution;
  private readonly send: IGainNode<IAudioContext>;
  private readonly straight: IGainNode<IAudioContext>;
  private key = '';

  /** With `directSink`, the direct sound goes there and not to `sink`. */
  constructor(sink: Node, tailInput: Node, directSink?: Node) {
    const { context } = sink;
    [this.input, this.send, this.straight] = [0, 0, 0].map((gain) => gainNodeOf(context, gain));
    this.input.connect(this.send).connect(tailInput);
    this.input.connect(this.straight).connect(sink);
    this.direct = directSink && new Convolution(this.input, directSink);
    this.early = new Convolution(this.input, sink);
  }

  /** Gives the step that makes the move heard, so that all of a scene's can be taken at once. */
  async prepare(layout: Layout, place: LayoutMasker['place']): Promise<() => void> {
    const key = JSON.stringify([layout.room, layout.head, layout.equalise, place]);
    if (key === this.key) return () => {};
    const { sampleRate } = this.input.context;
    const parts = place === 'stereo' ? undefined : await responsePartsOf(layout, place, sampleRate);
    const startDirect = this.direct?.prepare(parts?.direct);
    const startEarly = this.early.prepare(
      parts && this.direct ? sumOf(parts.early, parts.direct, -1) : parts?.early,
    );
    return () => {
      this.key = key;
      startDirect?.();
      startEarly();
      fade(this.send, Number(typeof place !== 'string'));
      fade(this.straight, Number(!parts));
    };
  }

  clear(): void {
    this.direct?.clear();
    this.early.clear();
    this.key = '';
  }
}

export class LiveScene {
  latencySeconds = 0;
  private readonly tail: Convolution;
  private readonly talker: PlacedSource;
  private readonly maskers: readonly { source: PlacedSource; player: NoisePlayer }[];
  private heardTail: EarPair | undefined;
  private isClear = true;
  private isClosed = false;

  /** As in `hear`, a strategy that is given the parts takes the direct sound alone as the speech. */
  constructor(speech: Node, directSink: Node, restSink: Node) {
    const tailInput = speech.context.createGain();
    this.tail = new Convolution(tailInput, restSink);
    this.talker = new PlacedSource(restSink, tailInput, directSink);
    speech.connect(this.talker.input);
    this.maskers = Array.from({ length: MOST_MASKERS }, (_, at) => {
      const source = new PlacedSource(restSink, tailInput);
      // Maskers that share a sound are far apart in it, and so uncorrelated.
      return { source, player: new NoisePlayer(source.input, at / MOST_MASKERS) };
    });
  }

  /** Resolves when the next may be sent, and the first when it is ready for sound. A scene that cannot be built throws, and changes nothing. */
  async arrange({ layout, loops }: LoadedScene, snrDb: number): Promise<void> {
    const { context } = this.talker.input;
    const { sampleRate } = context;
    const [gains, { tail, delaySamples }, ...moves] = await Promise.all([
      liveGainsOf(layout, snrDb),
      responsePartsOf(layout, layout.talker, sampleRate),
      this.talker.prepare(layout, layout.talker),
      ...layout.maskers.map(({ place }, at) => this.maskers[at].source.prepare(layout, place)),
    ]);
    if (tail !== this.heardTail) moves.push(this.tail.prepare(tail));
    await pause(context, 0);
    if (this.isClosed) return;
    for (const move of moves) move();
    this.heardTail = tail;
    fade(this.talker.input, gains.talker);
    for (const [at, { source, player }] of this.maskers.entries()) {
      player.play(loops.at(at), layout.maskers.at(at)?.place === 'stereo');
      if (at < loops.length) fade(source.input, gains.maskers[at]);
      else source.clear();
    }
    this.latencySeconds = delaySamples / sampleRate;
    const wasClear = this.isClear;
    this.isClear = false;
    await pause(context, wasClear ? FADED_SECONDS : ARRANGE_SECONDS);
  }

  setSpeechLevel(levelDbFs: number): void {
    for (const { player } of this.maskers) player.setLevel(levelDbFs);
  }

  /** It rings out, and then costs nothing until it is arranged again. */
  clear(): void {
    this.isClear = true;
    this.heardTail = undefined;
    this.tail.clear();
    this.talker.clear();
    for (const { source, player } of this.maskers) {
      source.clear();
      player.play(undefined);
    }
  }

  close(): void {
    this.isClosed = true;
    this.clear();
  }
}
