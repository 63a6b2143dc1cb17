// Scenes through the commands.
import { expect, test } from 'vitest';
import { gainToDb, rms, scaled } from '../../src/dsp/levels.ts';
import { workspace } from '../support/cli.ts';
import { largestGap, readSamples, speech } from '../support/signals.ts';

const voice = await speech('librivox-0880');
const rain = await readSamples('assets/audio/noise-rain.flac');

function withVoice() {
  const w = workspace();
  w.writeWav('s.wav', voice);
  return w;
}

test('flags and a scene file give one mixture, and its better ear is away from the noise', async () => {
  const w = withVoice();
  w.write(
    'scene.json',
    JSON.stringify({ room: 'classroom', maskers: [{ place: { azimuthDeg: -90 } }] }),
  );
  const { stdout } = await w.run(
    'mix s.wav talker-1 --snr 0 --noise-azimuth -90 --rt60 0.6 --parts --json -o a.wav',
  );
  await w.run('mix s.wav talker-1 --snr 0 --scene scene.json -o b.wav');
  const [a, b] = await Promise.all(['a.wav', 'b.wav'].map(w.readAudio));
  expect([0, 1].map((ear) => largestGap(a.channels[ear], b.channels[ear]))).toEqual([0, 0]);
  const { left, right } = JSON.parse(stdout);
  expect(right.snrDb).toBeGreaterThan(left.snrDb + 1);

  const stoiOf = async (ear) =>
    JSON.parse((await w.run(`score a.direct.wav a.wav --ear ${ear} --json`)).stdout).stoi;
  const [near, far, better] = await Promise.all(['left', 'right', 'better'].map(stoiOf));
  expect(far).toBeGreaterThan(near);
  expect(better).toBe(far);
});

test('a stereo noise stays stereo in a scene, and is never made mono in silence', async () => {
  const w = withVoice();
  w.writeWav('n.wav', [rain, scaled(rain, 0.1)]);
  expect((await w.run('mix s.wav n.wav --snr 0 -o mono.wav')).stderr).toMatch(
    /stereo, and was mixed down to mono/,
  );
  await w.run('mix s.wav n.wav --snr 0 --speech-azimuth 0 --parts -o a.wav');
  const [left, right] = (await w.readAudio('a.noise.wav')).channels.map(rms);
  expect(gainToDb(left / right)).toBeCloseTo(20, 1);
});

test('a measured response is read from beside the scene’s file, and a script is not', async () => {
  const w = withVoice();
  const click = new Float32Array(400).fill(0.5, 100, 101);
  w.writeWav('rooms/ahead.wav', [click, scaled(click, 0.5)]);
  w.write(
    'rooms/a.json',
    JSON.stringify({ room: { responses: [{ azimuthDeg: 0, file: 'ahead.wav' }] } }),
  );
  w.write('rooms/b.json', JSON.stringify({ head: 'head.js' }));
  await w.run('mix s.wav pink --snr 0 --scene rooms/a.json -o a.wav');
  const [left, right] = (await w.readAudio('a.wav')).channels.map(rms);
  expect(left / right).toBeCloseTo(2, 3);
  expect((await w.run('mix s.wav pink --snr 0 --scene rooms/b.json -o b.wav')).stderr).toMatch(
    /neither a SOFA file/,
  );
});

test('shards of a sweep over a scene merge, with a row for each ear', async () => {
  const w = withVoice();
  const sweep =
    'sweep --speech s.wav --noise pink --snr 0 --strategy ace --vary rt60=0,0.6 --noise-azimuth 60 -o out';
  for (const shard of ['1/2', '2/2']) await w.run(`${sweep} --shard ${shard}`);
  expect((await w.run('sweep --merge out -o out')).stdout).toMatch(/Left ear +Right ear/);
  const [header, ...rows] = w.readText('out/rows.csv').trim().split(/\r?\n/);
  expect(header).toMatch(/,rt60,ear,ear_snr_db$/);
  expect(rows.filter((row) => row.includes(',pink,'))).toHaveLength(6);
  expect(w.readText('out/report.html')).toContain('reverberation time of 0.6 s');
});

test.each([
  'mix s.wav NOISE --snr 0 -o OUT.wav',
  'sweep --speech s.wav --noise NOISE --snr 0 --strategy ace -o OUT',
])('a sentence never masks itself unnoticed: %s', async (command) => {
  const w = withVoice();
  w.writeWav('copy.wav', voice);
  w.writeWav('reversed.wav', voice.toReversed());
  const run = async (noise, out, flags = '') => {
    const { code, stderr } = await w.run(
      command.replace('NOISE', noise).replace('OUT', out) + flags,
    );
    return [code, stderr.match(/same recording as s\.wav/g)?.length ?? 0];
  };
  expect(await run('copy.wav', 'a', ' --noise-azimuth 90')).toEqual([1, 1]);
  expect(await run('copy.wav', 'b')).toEqual([0, 1]);
  expect(await run('reversed.wav', 'c', ' --noise-azimuth 90')).toEqual([0, 0]);
});

test('an ear that is off links nothing, and is never the better one', async () => {
  const w = withVoice();
  const { stderr } = await w.run(
    'process s.wav --left off --right implant --link-maxima on -o heard.wav',
  );
  expect(stderr).toContain('--link-maxima has no effect here. It needs two implants.');
  const [right, better] = await Promise.all(
    ['right', 'better'].map(async (ear) =>
      JSON.parse((await w.run(`score s.wav heard.wav --ear ${ear} --json`)).stdout),
    ),
  );
  expect(right.snr).toBeLessThan(0);
  expect(better).toEqual({ ...right, warnings: [expect.stringContaining('Only the right ear')] });
});
