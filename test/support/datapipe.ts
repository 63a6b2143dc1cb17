// A stand-in for DataPipe on loopback, which checks calls in the order that its source does.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import cors from 'cors';
import express from 'express';
import { onTestFinished } from 'vitest';

export const REFUSALS = [
  'MISSING_PARAMETER',
  'EXPERIMENT_NOT_FOUND',
  'EXPERIMENT_DATA_NOT_FOUND',
  'EXPERIMENT_FINALIZED',
  'DATA_COLLECTION_NOT_ACTIVE',
  'SESSION_LIMIT_REACHED',
  'INVALID_DATA',
  'INVALID_OWNER',
  'USER_DATA_NOT_FOUND',
  'INVALID_OSF_TOKEN',
  'OSF_UPLOAD_ERROR',
  'CONDITION_ASSIGNMENT_NOT_ACTIVE',
  'UNKNOWN_ERROR_GETTING_CONDITION',
];

/** Change the fields of the result to change the experiment's settings. */
export async function startDataPipe(experiment = 'abc123') {
  const pipe = {
    url: '',
    files: new Map<string, string>(),
    calls: [] as string[],
    numbersGiven: 0,
    conditionCount: 1000,
    requiredFields: [] as string[],
    /** Given to every call, in place of the true answer. */
    answer: undefined as [status: number, body: unknown] | undefined,
    /** How many files are stored without an answer. */
    answersToLose: 0,
    existsCode: 'OSF_FILE_EXISTS',
  };
  const app = express().use(cors(), express.json({ limit: '32mb' }));
  app.post('/api/:call/', ({ body, params }, response) => {
    const refuse = (error: string) => void response.status(400).json({ error, message: error });
    const { experimentID, filename, data } = body;
    pipe.calls.push(params.call);
    if (pipe.answer) return void response.status(pipe.answer[0]).send(pipe.answer[1]);
    if (!experimentID || (params.call === 'data' && !(filename && data)))
      return refuse('MISSING_PARAMETER');
    if (experimentID !== experiment) return refuse('EXPERIMENT_NOT_FOUND');
    if (params.call === 'condition')
      return void response.json({ condition: pipe.numbersGiven++ % pipe.conditionCount });
    if (!pipe.requiredFields.every((field) => field in JSON.parse(data)))
      return refuse('INVALID_DATA');
    if (pipe.files.has(filename)) return refuse(pipe.existsCode);
    pipe.files.set(filename, data);
    if (pipe.answersToLose-- > 0) response.destroy();
    else response.status(201).json({ message: 'Success' });
  });
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  pipe.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return pipe;
}
