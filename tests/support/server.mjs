// Starts the real server binary, named by TREASURE_MAZE_BIN, for a test.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const children = new Set();
const folders = [];

// Folders outlive their server so that a test can restart on the same data file.
process.on('exit', () => {
  children.forEach((child) => child.kill('SIGKILL'));
  folders.forEach((folder) => rmSync(folder, { recursive: true, force: true }));
});

/** A fresh folder that is removed when the test process ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'treasure-maze-'));
  folders.push(folder);
  return folder;
}

/**
 * Runs any program. `exited` resolves to {code, signal, stdout, stderr}, and `printed(pattern)`
 * to the pattern's first match in what it has written.
 */
export function launch(program, args, { env = {}, cwd = tempFolder() } = {}) {
  // The developer's own server settings must not reach a test.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('TREASURE_MAZE_'),
  );
  const child = spawn(program, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  children.add(child);
  const text = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (chunk) => (text[stream] += chunk));
  }
  const output = () => text.stdout + text.stderr;
  const exited = new Promise((done, fail) => {
    child.on('error', fail).on('close', (code, signal) => {
      children.delete(child);
      done({ code, signal, ...text });
    });
  });
  const printed = (pattern) =>
    new Promise((done, fail) => {
      const look = () => pattern.test(output()) && done(pattern.exec(output()));
      look();
      child.stdout.on('data', look);
      child.stderr.on('data', look);
      exited.then(
        () => fail(new Error(`${program} ended without printing ${pattern}:\n${output()}`)),
        fail,
      );
    });
  return { child, output, exited, printed };
}

/** For a program that cannot choose a port itself. */
export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Asserts that a launched program exits with 0, and gives its standard output. */
export async function succeeds({ exited, output }) {
  const { code, signal, stdout } = await exited;
  assert.equal(code, 0, `it ended with ${signal ?? code}:\n${output()}`);
  return stdout;
}

/** The full path of the server binary. */
export function binary() {
  const path = process.env.TREASURE_MAZE_BIN;
  assert.ok(path, 'set TREASURE_MAZE_BIN to the path of the treasure-maze binary');
  return resolve(path);
}

/** Runs the server binary with exactly these arguments. */
export const launchBinary = (args, options) => launch(binary(), args, options);

/** Waits until a launched binary is listening. `stop` asserts a clean exit, so a sanitizer report fails the test. */
export async function serving({ child, output, exited, printed }) {
  const [, url, port] = await printed(/^listening on (http:\/\/\S+:(\d+))\n/m);
  return {
    url,
    port: Number(port),
    pid: child.pid,
    output,
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      await succeeds({ exited, output });
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
}

/** Starts a server on a free port with a fresh data file. Pass the same `data` and `port` to restart one. */
export async function startServer({ args = [], env = {}, data, port = 0 } = {}) {
  const cwd = tempFolder();
  const dataFile = data ?? join(cwd, 'games.db');
  const server = await serving(
    launchBinary(['--port', String(port), '--data', dataFile, ...args], { env, cwd }),
  );
  return { ...server, dataFile };
}
