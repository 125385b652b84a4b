// A small tmpfs in a mount namespace of its own, so that filling it troubles nobody else.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from './client.mjs';
import { binary, launch, serving, tempFolder } from './server.mjs';

const mounting = (folder, bytes, then) => [
  ...['--map-root-user', '--mount', 'sh', '-c'],
  `mount -t tmpfs -o size=${bytes} tmpfs "$0" && ${then}`,
  folder,
];

/** A reason to skip, where this user may not mount one. */
export const noSmallDisk =
  spawnSync('unshare', mounting(tempFolder(), 4096, 'true')).status !== 0 &&
  'this system does not let unshare mount a tmpfs';

export async function smallDisk(t, bytes) {
  const folder = tempFolder();
  // This process keeps the namespace, and so the disk, in being while servers come and go.
  const { child, printed } = launch(
    'unshare',
    mounting(folder, bytes, 'echo ready && exec sleep 3600'),
  );
  t.after(() => child.kill());
  await printed(/ready/);
  const ballast = join(`/proc/${child.pid}/root`, folder, 'ballast');
  const launchOnDisk = (...args) =>
    launch('nsenter', [
      ...['--target', String(child.pid), '--user', '--mount', '--preserve-credentials'],
      ...[binary(), '--data', join(folder, 'games.db'), ...args],
    ]);
  return {
    folder,
    launch: launchOnDisk,
    fill: () =>
      assert.throws(() => appendFileSync(ballast, Buffer.alloc(bytes + 1)), { code: 'ENOSPC' }),
    free: () => rmSync(ballast),
    async serve() {
      const server = await serving(launchOnDisk('--port', '0'));
      t.after(() => server.kill());
      return Object.assign(new Client(server.url), { server });
    },
  };
}
