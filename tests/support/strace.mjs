// A server under strace, to see one of its system calls or to make that call fail.
import { spawnSync } from 'node:child_process';
import { binary, launch, serving } from './server.mjs';

/** A reason to skip, where strace is missing or may not trace. */
export const noStrace =
  spawnSync('strace', ['-D', 'true']).status !== 0 && 'strace cannot run here';

/** The calls appear in the server's `output()`. `fault` is in the form of strace's -e inject. */
export async function serveTraced(t, call, fault) {
  // With -D the process that is launched becomes the server, so killing it leaves nothing behind.
  const tracing = ['-D', '-f', '-y', '-qq', '-e', `trace=${call}`];
  const injecting = fault ? ['-e', `inject=${call}:${fault}`] : [];
  const command = [binary(), '--port', '0'];
  const server = await serving(launch('strace', [...tracing, ...injecting, ...command]));
  t.after(() => server.kill());
  return server;
}
