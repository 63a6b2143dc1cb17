// DataPipe's two calls, which are all that a published site ever sends.
import { sha256Of } from '../../base/sha256.ts';
import { tracked } from '../state/tracked.ts';

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;
/** DataPipe's host gives up after 60 s. The rest is for a slow upload. */
const CALL_TIMEOUT_MS = 120_000;
/** With 202, DataPipe has stored the file and will pass it on later. */
const ACKNOWLEDGED = [201, 202];
/** DataPipe has used both names. */
const EXISTS: unknown[] = ['OSF_FILE_EXISTS', 'FILE_EXISTS'];
const CLOSED: unknown[] = [
  'DATA_COLLECTION_NOT_ACTIVE',
  'CONDITION_ASSIGNMENT_NOT_ACTIVE',
  'SESSION_LIMIT_REACHED',
  'EXPERIMENT_FINALIZED',
];
/** 128 bits. */
const NAME_DIGITS = 32;

interface Reply {
  readonly status: number;
  readonly error?: unknown;
  readonly condition?: unknown;
}

/**
 * The name follows from the content, which holds a random id and times that nobody else knows.
 * So a file of this name on the server is this very file.
 */
export function fileNameOf(stem: string, text: string): string {
  return `${stem}-${sha256Of(new TextEncoder().encode(text)).slice(0, NAME_DIGITS)}.json`;
}

function problemOf(reply: Reply | undefined): string {
  if (!reply) return 'The study’s server cannot be reached. Check your connection.';
  const { error, status } = reply;
  const cause = CLOSED.includes(error)
    ? 'The study is full or closed'
    : 'The study’s server did not accept this';
  return `${cause} (${typeof error === 'string' ? error : `status ${status}`}). If the problem continues, tell the researcher.`;
}

/** Each call is tried until it succeeds, since the researcher can mend even a refusal. */
export class Sender {
  /** Why the call in hand has failed so far. */
  @tracked problem: string | undefined;
  private wake: (() => void) | undefined;

  constructor(
    readonly address: URL,
    private readonly experimentID: string,
  ) {}

  /** From 1. */
  async takeParticipantNumber(): Promise<number> {
    const { condition } = await this.call(
      'condition',
      {},
      (reply) =>
        reply.status === 200 && Number.isInteger(reply.condition) && Number(reply.condition) >= 0,
    );
    return Number(condition) + 1;
  }

  /** Resolves once the server has the file. */
  async send(stem: string, data: string): Promise<void> {
    await this.call(
      'data',
      { filename: fileNameOf(stem, data), data },
      ({ status, error }) => ACKNOWLEDGED.includes(status) || EXISTS.includes(error),
    );
  }

  retryNow(): void {
    this.wake?.();
  }

  private async call(
    name: string,
    fields: object,
    isDone: (reply: Reply) => boolean,
  ): Promise<Reply> {
    for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS)) {
      const reply = await this.post(name, fields).catch(() => undefined);
      if (reply && isDone(reply)) {
        this.problem = undefined;
        return reply;
      }
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        // At random, so that those who failed together do not return together.
        setTimeout(resolve, waitMs * (0.5 + Math.random() / 2));
        this.problem = problemOf(reply);
      });
    }
  }

  private async post(name: string, fields: object): Promise<Reply> {
    const response = await fetch(new URL(`api/${name}/`, this.address), {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify({ experimentID: this.experimentID, ...fields }),
      redirect: 'error',
      signal: AbortSignal.timeout(CALL_TIMEOUT_MS),
    });
    // A proxy or a plain host answers with a page.
    return { ...(await response.json().catch(() => undefined)), status: response.status };
  }
}
