import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { before, describe, it } from 'node:test';
import { assertHas } from '../support/client.mjs';
import { binary, launch, startServer, tempFolder } from '../support/server.mjs';
import { noStrace } from '../support/strace.mjs';

// In a user namespace with no users, even root must heed a folder's mode.
const AS_NOBODY = ['unshare', '--user'];
const noNamespace = spawnSync('unshare', ['--user', 'true']).status !== 0 && 'unshare cannot run';

describe('a backup that cannot be finished', () => {
  let data;
  before(async () => {
    const server = await startServer();
    await fetch(`${server.url}/api/games`, { method: 'POST' });
    await server.stop();
    data = server.dataFile;
  });

  const backUp = ([wrapper, ...options], folder) =>
    launch(wrapper, [
      ...options,
      ...[binary(), '--data', data],
      ...['--backup', join(folder, 'copy.db')],
    ]).exited;
  const signalledAtSync = (signal) => [
    ...['strace', '-D', '-qq', '-o', '/dev/null'],
    ...['-e', `inject=fsync,fdatasync:signal=${signal}:when=1`],
  ];

  it('says that a read-only folder is the cause', { skip: noNamespace }, async (t) => {
    const [source, destination] = [dirname(data), tempFolder()];
    t.after(() => chmodSync(source, 0o700));
    chmodSync(source, 0o500);
    const cause = { code: 1, stderr: /its folder is read-only/ };
    assertHas(await backUp(AS_NOBODY, destination), cause);
    chmodSync(source, 0o700);
    chmodSync(destination, 0o500);
    assertHas(await backUp(AS_NOBODY, destination), { code: 1, stderr: /writable folder/ });
  });

  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    it(`leaves nothing after ${signal}`, { skip: noStrace }, async () => {
      const folder = tempFolder();
      const ending = await backUp(signalledAtSync(signal), folder);
      assertHas(ending, { code: 1, stderr: /no backup was made.*interrupted/ });
      assert.deepEqual(readdirSync(folder), []);
    });
  }

  it('leaves nothing under the final name after SIGKILL', { skip: noStrace }, async () => {
    const folder = tempFolder();
    assertHas(await backUp(signalledAtSync('SIGKILL'), folder), { signal: 'SIGKILL' });
    assert.match(readdirSync(folder).join(), /^(copy\.db\.partial-[\w-]+,?)+$/);
  });
});
