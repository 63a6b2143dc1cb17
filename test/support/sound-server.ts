import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { findOnPath } from '../../scripts/find-chrome.ts';

export interface SoundServer {
  /** The environment for a browser that should use it. */
  env: NodeJS.ProcessEnv;
  /** Runs one of PulseAudio's programs on it. */
  run(program: string, ...args: string[]): ChildProcessWithoutNullStreams;
  stop(): void;
}

/** A private PulseAudio whose microphone hears its own silent output: a true loopback. Undefined without PulseAudio. */
export async function startSoundServer(): Promise<SoundServer | undefined> {
  const program = findOnPath('pulseaudio');
  if (!program) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'basilar-sound-'));
  const socket = join(folder, 'socket');
  // Otherwise the server hides an unplugged microphone, by moving its stream to another source.
  writeFileSync(join(folder, 'daemon.conf'), 'rescue-streams = no\n');
  const modules = [
    'module-null-sink sink_name=out rate=48000 norewinds=1',
    'module-remap-source master=out.monitor source_name=in',
    `module-native-protocol-unix socket=${socket} auth-anonymous=1`,
  ];
  const server = spawn(
    program,
    [
      '-n',
      '--exit-idle-time=-1',
      '--use-pid-file=no',
      ...modules.flatMap((module) => ['--load', module]),
    ],
    {
      stdio: 'ignore',
      env: { HOME: folder, XDG_RUNTIME_DIR: folder, PULSE_CONFIG: join(folder, 'daemon.conf') },
    },
  );
  while (!existsSync(socket)) {
    if (server.exitCode !== null) throw new Error('PulseAudio did not start.');
    await pause(50);
  }
  const env = { ...process.env, PULSE_SERVER: `unix:${socket}` };
  return {
    env,
    run: (name, ...args) => spawn(name, args, { env }),
    stop() {
      server.once('exit', () => rmSync(folder, { recursive: true })).kill();
    },
  };
}
