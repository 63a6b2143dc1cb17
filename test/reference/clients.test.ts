// The Python and MATLAB clients, in real Python and Octave, against the library.
import { spawn } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { render } from '../../src/chain/render.ts';
import { score } from '../../src/measures/score.ts';
import { CLI_PATH, resultOf, workspace } from '../support/cli.ts';
import { speech } from '../support/signals.ts';

const sentence = await speech('librivox-0880');
const SETTINGS = {
  strategy: 'ace',
  channels: 12,
  shiftMm: 0.5,
  deadElectrodes: [15, 16],
  preEmphasis: false,
};
const { samples: expected } = await render(sentence, 16_000, SETTINGS);

/** Runs a program that prints JSON. `starts.log` gets a line for each start of Node. */
async function runIn(program: string, args: string[], files: Record<string, string> = {}) {
  const w = workspace();
  mkdirSync(w.path('tëmp dir'));
  w.write('x.f32', new Uint8Array(sentence.slice().buffer));
  w.write(
    'cli.mjs',
    `import fs from 'node:fs'; fs.appendFileSync(${JSON.stringify(w.path('starts.log'))}, process.pid + '\\n'); await import(${JSON.stringify(CLI_PATH)});`,
  );
  w.write('sub/sine.json', '{"carrier": "sine"}');
  for (const [name, text] of Object.entries(files)) w.write(name, text);
  const env = {
    ...process.env,
    TMPDIR: w.path('tëmp dir'),
    BASILAR_CLI: w.path('cli.mjs'),
    PYTHONPATH: resolve('clients'),
    PYTHONDONTWRITEBYTECODE: '1',
  };
  const { code, stdout, stderr } = await resultOf(spawn(program, args, { cwd: w.folder, env }));
  expect(code, stderr).toBe(0);
  expect(readdirSync(w.path('tëmp dir'))).toEqual([]);
  return { found: JSON.parse(stdout), starts: w.readText('starts.log').trim().split('\n').length };
}

function expectResults(found) {
  expect(found.sound.map(Math.fround)).toEqual([...expected]);
  expect(found.stoi).toBeCloseTo(score(sentence, expected, 16_000).stoi!, 9);
  expect(found).toMatchObject({
    rates: [16_000, 16_000, 48_000],
    shape: [12, 1495],
    stereoShape: [sentence.length, 2],
    ears: ['left', 'right'],
    roundTripError: 0,
    halfError: 0,
    fileError: 0,
    maskError: 0,
    notice: expect.stringMatching(/--rank has no effect/),
  });
  expect(found.errors).toEqual([
    expect.stringMatching(/^Setting --channels: "99" is not allowed/),
    expect.stringMatching(/^unknown option '--chanels=8'\s+\(Did you mean --channels/),
    expect.stringMatching(/^stages(.mat)?: selected holds -1 in channel 1, frame 1 .* negative/),
    expect.stringMatching(/^audio .*NaN/),
    expect.stringMatching(/^audio has the (shape|size) .* samples x channels/),
  ]);
}

describe('Python', () => {
  const python = (script: string) =>
    runIn('python3', [
      '-c',
      `import basilar, json, os, warnings, numpy as np\nx = np.fromfile('x.f32', 'f4')\n${script}`,
    ]);

  test('gives the library’s results and Basilar’s words, on one start', async () => {
    const { found, starts } = await python(`
settings = dict(strategy='ace', channels=np.int64(12), shift_mm=0.5, deadElectrodes=[15, 16], pre_emphasis=False)
y, rate = basilar.render(x.astype(float), 16000.0, **settings)
s = basilar.stages(x, 16000, **settings)
half = basilar.vocode(s | {'selected': s['selected'] / 2}, 'selected')[0]
def error_of(call, *args, **keywords):
    try: call(*args, **keywords)
    except basilar.BasilarError as error: return str(error)
errors = [
    error_of(basilar.render, x, 16000, channels=99),
    error_of(basilar.render, x, 16000, chanels=8),
    error_of(basilar.vocode, {'selected': -np.ones((4, 9)), 'frameRateHz': 500}),
    error_of(basilar.render, x * np.nan, 16000),
    error_of(basilar.render, np.stack([x, x]), 16000),
]
with warnings.catch_warnings(record=True) as caught:
    basilar.render(x, 16000, strategy='ace', rank=3)
os.chdir('sub')
pcm = (x * 32768).astype('i2')
sine = basilar.render(pcm / 32768, 16000, carrier='sine', lambda_=0.2)[0]
print(json.dumps(dict(
    sound=y.tolist(), stoi=basilar.score(x, y, 16000, delay=0, trim=True)['stoi'], shape=s['selected'].shape,
    rates=[rate, basilar.render(x, 8000)[1], basilar.vocode(s, 'selected', sample_rate=48000)[1]],
    stereoShape=basilar.render(x, 16000, left={'channels': 8}, right='residual')[0].shape,
    ears=list(basilar.stages(x, 16000, left='ace')),
    roundTripError=float(abs(basilar.vocode(s, from_='selected')[0] - y).max()),
    halfError=float(abs(2 * half - y)[:-100].max()),
    fileError=float(abs(basilar.render(pcm, 16000, settings='sine.json', lambda_=0.2)[0] - sine).max()),
    maskError=float(abs(basilar.render(x, 16000, strategy='ideal-binary-mask', clean=0 * x)[0]).max()),
    errors=errors, notice=str(caught[0].message))))`);
    expectResults(found);
    expect(starts).toBe(1);
  });

  test('runs a strategy file as it is now, and needs it only to vocode its input', async () => {
    const { found } = await python(`
def write(body):
    open('own.mjs', 'w').write('''export default { name: 'own', label: 'Own', summary: 'Scales.',
      settings: { gain: { min: 0, max: 4, default: 1, help: 'How much.' } },
      create: ({ settings }) => (console.log('noise'), { latencyFrames: 0, reset() {},
        process(frame) { for (let c = 0; c < frame.envelopes.length; c++) frame.envelopes[c] *= %s; } }) };''' % body)
own = dict(strategy='own.mjs', set={'gain': 0.5})
plain = basilar.render(x, 16000, strategy='ace')[0]
ratio = lambda result: round(float(result[0].std() / plain.std()), 3)
write('settings.gain')
s = basilar.stages(x, 16000, **own)
basilar._command.stop()
found = [ratio(basilar.vocode(s, 'selected'))]
try: basilar.vocode(s, 'envelopes')
except basilar.BasilarError as error: found.append(str(error))
found.append(ratio(basilar.vocode(s, 'envelopes', strategy='own.mjs')))
write('settings.gain / 2 + 0 * frame.samples[0]')
found.append(ratio(basilar.render(x, 16000, **own)))
try: basilar.vocode(s, 'envelopes', **own)
except basilar.BasilarError as error: found.append(str(error))
print(json.dumps(found))`);
    expect(found).toEqual([
      0.5,
      expect.stringMatching(/only when you pick it/),
      0.5,
      0.25,
      expect.stringMatching(/needs the waveform/),
    ]);
  });

  test('serves threads and forked workers, and outlives its command', async () => {
    const { found, starts } = await python(`
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import get_context
def total(seed): return float(basilar.render(x, 16000, seed=seed)[0].sum())
plain = list(map(total, range(6)))
with ThreadPoolExecutor(3) as pool: threaded = list(pool.map(total, range(6)))
with get_context('fork').Pool(1) as pool: forked = pool.map(total, range(6))
basilar._command.child.kill(); basilar._command.child.wait()
print(json.dumps([plain, threaded, forked, list(map(total, range(6)))]))`);
    expect(new Set(found[0]).size).toBe(6);
    expect(found).toEqual(Array(4).fill(found[0]));
    expect(starts).toBe(3);
  });
});

const OCTAVE_SCRIPT = `
addpath(pwd); x = fread(fopen('x.f32'), Inf, 'float32');
settings = {'strategy', 'ace', 'channels', 12, 'shiftMm', 0.5, 'dead_electrodes', [15 16], 'preEmphasis', false};
[y, rate] = basilar.render(x', 16000, settings{:});
s = basilar.stages(x, 16000, settings{:});
halved = s; halved.selected = s.selected / 2;
half = basilar.vocode(halved, 'from', 'selected');
calls = {@() basilar.render(x, 16000, 'channels', 99), @() basilar.render(x, 16000, 'chanels', 8), ...
  @() basilar.vocode(struct('selected', -ones(4, 9), 'frameRateHz', 500)), ...
  @() basilar.render(x * NaN, 16000), @() basilar.render([x x]', 16000)};
for i = 1:numel(calls), try, calls{i}(); catch fault, r.errors{i} = fault.message; end, end
basilar.render(x, 16000, 'strategy', 'ace', 'rank', 3); r.notice = lastwarn();
cd sub;
[~, low] = basilar.render(x, 8000);
[~, high] = basilar.vocode(s, 'from', 'selected', 'sampleRate', 48000);
scores = basilar.score(x, y, 16000, 'delay', 0, 'trim', true);
r.stoi = scores.stoi; r.shape = size(s.selected); r.rates = [rate, low, high];
r.stereoShape = size(basilar.render(x, 16000, 'left', struct('channels', 8), 'right', 'residual'));
r.ears = fieldnames(basilar.stages(x, 16000, 'left', 'ace'));
r.roundTripError = max(abs(basilar.vocode(s, 'from', 'selected') - y));
r.halfError = max(abs(2 * half(1:end - 100) - y(1:end - 100)));
r.fileError = max(abs(basilar.render(x, 16000, 'settings', 'sine.json') - basilar.render(x, 16000, 'carrier', 'sine')));
r.maskError = max(abs(basilar.render(x, 16000, 'strategy', 'ideal-binary-mask', 'clean', 0 * x)));
printf('%s,"sound":[%s]}', jsonencode(r)(1:end - 1), sprintf('%.9g,', y)(1:end - 1));`;

const source = readFileSync('clients/basilar.m', 'utf8');
const asMatlab = source.replace(/exist\('OCTAVE_VERSION', 'builtin'\)(?=\s+start =)/, 'false');

// MATLAB's two ways to the command run here through Octave's own Java and `system`.
test.each([
  ['Octave', source, 1],
  ['MATLAB’s way with Java', asMatlab, 1],
  ['MATLAB’s way without Java', asMatlab.replace("usejava('jvm')", 'false'), 17],
])('%s gives the library’s results and Basilar’s words', async (_, client, expectedStarts) => {
  const { found, starts } = await runIn(
    'octave',
    ['--no-gui', '--norc', '--quiet', '--eval', OCTAVE_SCRIPT],
    { 'basilar.m': client },
  );
  expectResults(found);
  expect(starts).toBe(expectedStarts);
});
