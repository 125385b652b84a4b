// The system may drop what it could not sync, and then let the next sync succeed.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { until } from '../support/probes.mjs';
import { noStrace, serveTraced } from '../support/strace.mjs';
import { assertRefusal, request } from '../support/wire.mjs';

describe('one failed sync', { skip: noStrace }, () => {
  // strace counts each thread's calls, and the start makes fewer than this.
  it('ends all changes, and fails /health, though the disk then seems well', async (t) => {
    const server = await serveTraced(t, 'fdatasync', 'error=EIO:when=16');
    const create = () => request(server, 'POST', '/api/games');
    const { id } = (await create()).body;
    await until('a change is refused', async () => (await create()).status !== 201);
    for (const reply of [await create(), await request(server, 'GET', '/health')]) {
      assertRefusal(reply, 503, 'storage_failed', /starts it again/);
      assert.equal(reply.headers['retry-after'], undefined);
    }
    assert.equal((await request(server, 'GET', `/api/games/${id}`)).status, 200);
  });
});
