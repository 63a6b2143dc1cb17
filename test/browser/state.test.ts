import { expect } from 'chai';
import { Job } from '../../src/browser/state/job.ts';
import { Undoable } from '../../src/browser/state/undoable.ts';

const after = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

describe('a job', () => {
  const waiting = () =>
    new Job('Waiting', async (ms: number, { report }) => {
      await after(Math.abs(ms));
      report('Late');
      if (ms < 0) throw new Error('Failed.');
      return 2 * ms;
    });

  it('keeps the result of the latest run alone, with its inputs', async () => {
    const job = waiting();
    await Promise.all([job.run(40), job.run(-30), job.run(1)]);
    expect([job.result, job.problem, job.progress]).to.deep.equal([
      { inputs: 1, value: 2 },
      undefined,
      undefined,
    ]);
  });

  it('keeps its result when it is cancelled, and loses it when it fails', async () => {
    const job = waiting();
    await job.run(1);
    const cancelled = job.run(2);
    job.cancel();
    expect([await cancelled, job.result?.inputs]).to.deep.equal([undefined, 1]);
    await job.run(-1);
    expect([job.result, job.problem]).to.deep.equal([undefined, 'Failed.']);
  });
});

it('undo takes a run of changes by one control as one step', () => {
  const store = new Undoable(0);
  for (const [value, control] of [[1], [2, 'slider'], [3, 'slider'], [3], [4]])
    store.set(value, control);
  const values = ['undo', 'undo', 'redo', 'undo', 'undo', 'undo'].map(
    (step) => (store[step](), store.value),
  );
  expect(values).to.deep.equal([3, 1, 3, 1, 0, 0]);
});
