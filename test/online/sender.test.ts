import { expect, onTestFinished, test, vi } from 'vitest';
import { fileNameOf, Sender } from '../../src/browser/online/sender.ts';
import { REFUSALS, startDataPipe } from '../support/datapipe.ts';

async function connected() {
  const pipe = await startDataPipe();
  return { pipe, sender: new Sender(new URL(pipe.url), 'abc123') };
}

test('participants count from 1, and wrap where DataPipe does', async () => {
  const { pipe, sender } = await connected();
  pipe.conditionCount = 2;
  const numbers = [];
  for (let count = 0; count < 3; count++) numbers.push(await sender.takeParticipantNumber());
  expect(numbers).toEqual([1, 2, 1]);
});

test.each<[number, unknown, string]>([
  ...REFUSALS.map((error): [number, unknown, string] => [400, { error }, error]),
  [500, { error: 'DATA_PERSIST_ERROR' }, 'DATA_PERSIST_ERROR'],
  [200, '<html>A host that answers everything</html>', 'status 200'],
  [200, { condition: -1 }, 'status 200'],
  [502, 'null', 'status 502'],
])('%i %j is no success, is named, and is tried again', async (status, body, named) => {
  const { pipe, sender } = await connected();
  for (const call of [() => sender.takeParticipantNumber(), () => sender.send('s', '{}')]) {
    pipe.answer = [status, body];
    const done = vi.fn();
    const calling = call().then(done);
    await vi.waitFor(() => expect(sender.problem).toContain(named), 10_000);
    expect(done).not.toHaveBeenCalled();
    pipe.answer = undefined;
    sender.retryNow();
    await calling;
    expect(sender.problem).toBeUndefined();
  }
  expect([pipe.numbersGiven, ...pipe.files.values()]).toEqual([1, '{}']);
});

test.each(['OSF_FILE_EXISTS', 'FILE_EXISTS'])(
  'after a lost answer, %s counts as sent, and the file is there once',
  async (existsCode) => {
    const { pipe, sender } = await connected();
    Object.assign(pipe, { existsCode, answersToLose: 1 });
    await sender.send('s', '{"id":1}');
    expect(pipe.calls).toEqual(['data', 'data']);
    expect([...pipe.files.values()]).toEqual(['{"id":1}']);
  },
);

test('another’s file of the same stem is never taken for ours', async () => {
  const { pipe, sender } = await connected();
  await sender.send('s', '{"id":1}');
  await sender.send('s', '{"id":2}');
  expect([...pipe.files.values()]).toEqual(['{"id":1}', '{"id":2}']);
  // SHA-256's own test vector.
  expect(fileNameOf('s', 'abc')).toBe('s-ba7816bf8f01cfea414140de5dae2223.json');
});

test('a file that DataPipe has queued is acknowledged', async () => {
  const { pipe, sender } = await connected();
  pipe.answer = [202, { error: null }];
  await sender.send('s', '{}');
  expect(pipe.calls).toEqual(['data']);
});

test('the waits double, up to a minute', async () => {
  onTestFinished(() => void (vi.useRealTimers(), vi.restoreAllMocks()));
  vi.useFakeTimers({ now: 0 });
  vi.spyOn(Math, 'random').mockReturnValue(1);
  const seconds: number[] = [];
  vi.spyOn(globalThis, 'fetch').mockImplementation(async () => {
    seconds.push(Date.now() / 1000);
    throw new TypeError('No connection');
  });
  void new Sender(new URL('http://127.0.0.1/'), 'abc123').send('s', '{}');
  await vi.advanceTimersByTimeAsync(200_000);
  expect(seconds).toEqual([0, 1, 3, 7, 15, 31, 63, 123, 183]);
});
