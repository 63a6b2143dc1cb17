import { expect } from 'chai';
import type { Voice } from '../../src/browser/sound/audio-output.ts';
import { startPlayback } from '../../src/browser/sound/playback.ts';

const RATE_HZ = 48000;
const DIP_SAMPLES = 0.005 * RATE_HZ;

/** The first sound is in the left ear alone, and the second in the right, so each ear shows one fader. */
async function played(lengths: number[], switches: number[]) {
  const context = new OfflineAudioContext(2, RATE_HZ / 2, RATE_HZ);
  const never = new Promise(() => undefined);
  const voice = { context, input: context.destination, fadeIn() {}, silent: never, stopped: never };
  const sounds = lengths.map((length, at) =>
    [0, 1].map((ear) => new Float32Array(length).fill(Number(ear === at))),
  );
  const options = { loop: true, dips: true, fromSeconds: 1 / RATE_HZ };
  const playback = startPlayback(voice as unknown as Voice, { sounds, rateHz: RATE_HZ }, options);
  for (const place of switches) playback.select(place);
  const rendered = await context.startRendering();
  return [0, 1].map((ear) => rendered.getChannelData(ear));
}

describe('a blind switch', () => {
  it('is a raised cosine of 5 ms out and then in, and never a cross-fade, however fast switches come', async () => {
    const [first, second] = await played([4800, 4800], [1, 0, 1]);
    const start = first.findIndex((gain) => gain < 1) - 1;
    for (let n = 0; n < 6 * DIP_SAMPLES; n++) {
      const wanted = (1 + Math.cos((Math.PI * n) / DIP_SAMPLES)) / 2;
      expect(first[start + n] + second[start + n]).to.be.closeTo(wanted, 0.015);
      expect(Math.min(first[start + n], second[start + n])).to.be.below(1e-3);
    }
    expect([first.at(-1), second.at(-1)]).to.deep.equal([0, 1]);
  });

  it('keeps a shorter sound in step with the longest', async () => {
    const [, second] = await played([4800, 2400], [1]);
    expect([second[3 * 4800 + 1200], second[3 * 4800 + 3600]]).to.deep.equal([1, 0]);
  });
});
