import { DelayLine } from '../../dsp/delay-line.ts';
import type { Enhancer, EnhancerContext } from '../../implant/enhancer.ts';
import type { Frame } from '../../implant/frame.ts';
import { BandGains } from '../noise-reduction/band-gains.ts';
import { BAND_COUNT } from '../noise-reduction/fine-bands.ts';
import { Features } from './features.ts';
import { Network } from './network.ts';
import { FRAME_RATE_HZ, LOOK_AHEADS_MS, STEP_FRAMES, TERMS, type Weights } from './shape.ts';

/**
 * Noise reduction by a recurrent network. Whatever the settings, it decides in ACE's 22 bands, on
 * frames of 2 ms of its own. Every fourth frame the network takes a step, and gives each band a rule
 * for that frame and the next three. The rule also reads the frame's own power, so it is not late for
 * an onset or a click. With a look-ahead, the rule serves frames that lie that far back.
 */
export class Neural implements Enhancer {
  readonly latencyFrames: number;
  private readonly bands: BandGains;
  private readonly network: Network;
  private readonly features: Features;
  private readonly terms: Float32Array;
  private readonly strengthDb: Float32Array;
  private readonly powerDelay: DelayLine;
  private readonly envelopeDelay: DelayLine;
  private readonly rises = new Float64Array(BAND_COUNT);
  private framesSinceStep = 0;
  private hasStepped = false;

  constructor(context: EnhancerContext<Weights>) {
    const { lookAheadMs, channels } = context.settings;
    this.latencyFrames = Math.round((lookAheadMs * context.frameRateHz) / 1000);
    this.bands = new BandGains(context, FRAME_RATE_HZ);
    this.network = new Network(context.heap, context.data);
    this.features = new Features(context.heap, this.network.bins, this.network.bands);
    const head = LOOK_AHEADS_MS.indexOf(lookAheadMs);
    this.terms = this.network.terms.subarray(head * TERMS * BAND_COUNT);
    this.strengthDb = context.live.strengthDb;
    this.powerDelay = new DelayLine(((lookAheadMs * FRAME_RATE_HZ) / 1000) * BAND_COUNT);
    this.envelopeDelay = new DelayLine(this.latencyFrames * channels);
  }

  process(frame: Frame): void {
    this.bands.admit(frame);
    while (this.bands.measure()) this.takeOwnFrame();
    this.envelopeDelay.process(frame.envelopes);
    if (this.hasStepped) this.bands.apply(frame);
  }

  reset(): void {
    for (const part of [this.bands, this.network, this.features]) part.reset();
    this.powerDelay.reset();
    this.envelopeDelay.reset();
    this.framesSinceStep = 0;
    this.hasStepped = false;
  }

  private takeOwnFrame(): void {
    const { bands, features } = this;
    features.powers.set(bands.powers, this.framesSinceStep * BAND_COUNT);
    this.framesSinceStep = (this.framesSinceStep + 1) % STEP_FRAMES;
    if (this.framesSinceStep === 0) this.step();
    this.powerDelay.process(bands.powers);
    if (this.hasStepped) this.decideGains();
  }

  private step(): void {
    const presence = this.features.update(this.bands.frame);
    if (presence === 'silent') return;
    if (presence === 'new-scene') this.network.reset();
    this.network.step();
    this.hasStepped = true;
  }

  private decideGains(): void {
    const { terms, rises } = this;
    const { powers, gains } = this.bands;
    const least = 10 ** (-this.strengthDb[0] / 20);
    const phase = this.framesSinceStep / (STEP_FRAMES - 1) - 0.5;
    this.features.measureRises(powers, rises);
    for (let band = 0; band < BAND_COUNT; band++) {
      const logit =
        terms[band] + phase * terms[BAND_COUNT + band] + rises[band] * terms[2 * BAND_COUNT + band];
      gains[band] = least + (1 - least) / (1 + Math.exp(-logit));
    }
  }
}
