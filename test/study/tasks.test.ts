// What every task must do, tried on each of its ready protocols.
import { describe, expect, it } from 'vitest';
import { loadBundledAudio } from '../../src/cli/bundled-audio.ts';
import { gainToDb, peak } from '../../src/dsp/levels.ts';
import { readCsv } from '../../src/formats/csv.ts';
import { trialAudioSource } from '../../src/formats/study/bundled.ts';
import { protocolFile, sessionFile } from '../../src/formats/study/files.ts';
import { readTrialsTable } from '../../src/formats/study/played-trials.ts';
import { studyFiles } from '../../src/reports/study/report.ts';
import { nextTrial, outcomeOf, statusOf } from '../../src/study/course.ts';
import { READY_STUDIES } from '../../src/study/presets.ts';
import { parseProtocol } from '../../src/study/protocol.ts';
import { analyseSessions } from '../../src/study/results.ts';
import { withAnswer, withTrialBegun } from '../../src/study/session.ts';
import { simulatedSessions } from '../../src/study/simulated-sessions.ts';
import { renderStimulus } from '../../src/study/stimulus.ts';
import { taskOf } from '../../src/study/tasks/table.ts';
import { soundsOf } from '../../src/study/trial-sounds.ts';
import { begin, NOW } from './support.ts';

const source = trialAudioSource(loadBundledAudio, () => Promise.reject(new Error('not bundled')));

describe.each([...READY_STUDIES])('the ready protocol %s', (_, ready) => {
  const protocol = parseProtocol(ready.protocol);
  const task = taskOf(protocol);
  const sessions = simulatedSessions(protocol, task.plant(protocol, undefined), 3, 1);

  it('is saved and opened unchanged, as are its sessions', () => {
    expect(protocolFile.read(protocolFile.write(protocol), 'p')).toEqual(protocol);
    expect(sessionFile.read(sessionFile.write(sessions[0]), 's')).toEqual(sessions[0]);
  });

  it('takes its ideal answer as right', () => {
    const start = begin(protocol);
    const trial = nextTrial(start)!;
    const begun = withTrialBegun(start, trial, NOW, 0);
    const [answered] = withAnswer(begun, task.idealAnswer(protocol, trial), 1).trials;
    expect(outcomeOf(protocol, answered).isRight).toBe(true);
  });

  it('plays audible sounds below full scale, from the audio that it names', async () => {
    const named = task.audioOf(protocol.task).map(({ name }) => name);
    for (const { recipe } of soundsOf(protocol, sessions[0].trials.at(-1)!)) {
      const recorded = recipe.speech.filter((part) => part.source !== 'synthesised');
      expect(named).toEqual(expect.arrayContaining(recorded.map(({ name }) => name)));
      const peakDb = gainToDb(Math.max(...(await renderStimulus(recipe, source)).ears.map(peak)));
      expect(peakDb).toBeGreaterThan(-40);
      expect(peakDb).toBeLessThan(0);
    }
  });

  it('reports no figure, and nothing undefined, when every listener is excluded', () => {
    const strict = { ...protocol, exclude: { ...protocol.exclude, medianResponseBelowMs: 1e4 } };
    const files = studyFiles(analyseSessions([{ ...sessions[0], protocol: strict }]));
    expect(Object.keys(files).filter((name) => name.endsWith('.svg'))).toEqual([]);
    expect(files['report.html']).not.toMatch(/undefined|NaN|\bnull\b/);
  });

  it('keeps an excluded listener in every table of listeners, marked as excluded and simulated', () => {
    const strict = { ...protocol, exclude: { ...protocol.exclude, medianResponseBelowMs: 1e4 } };
    const files = studyFiles(analyseSessions([{ ...sessions[0], protocol: strict }]));
    const tables = Object.entries(files).filter(([, text]) => text.startsWith('\uFEFFsession,'));
    expect(tables.length).toBeGreaterThanOrEqual(3);
    for (const [name, text] of tables) {
      const rows = readCsv(text, name, { required: ['excluded', 'simulated'] });
      const marks = new Set(rows.map(({ cells }) => `${cells.excluded} ${cells.simulated}`));
      expect([...marks], name).toEqual(['speed 1']);
    }
  });

  it('runs to a report with a figure, and to tables that give its sounds again', () => {
    expect(sessions.map(statusOf)).toEqual(['finished', 'finished', 'finished']);
    const files = studyFiles(analyseSessions(sessions));
    expect(Object.keys(files).filter((name) => name.endsWith('.svg'))).not.toEqual([]);
    expect(files['report.html']).not.toMatch(/undefined|NaN|\bnull\b/);
    expect(readTrialsTable(files['trials.csv'], 't').map(({ sounds }) => sounds)).toEqual(
      sessions.flatMap(({ trials }) => trials.map((trial) => soundsOf(protocol, trial))),
    );
  });
});
