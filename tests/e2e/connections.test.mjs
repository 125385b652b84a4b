import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, serverForTest } from '../support/client.mjs';
import { ORIGINAL_ROUTE, range } from '../support/mazes.mjs';
import { launch, serving } from '../support/server.mjs';
import { inMib, LONG, metric, residentBytes, until } from '../support/probes.mjs';
import { drip, UNFINISHED } from '../support/slow-clients.mjs';
import { assertRefusal, head, openMany, request, untilRefused } from '../support/wire.mjs';

const HARD_LIMIT = Number(execFileSync('sh', ['-c', 'ulimit -Hn'], { encoding: 'utf8' }));
const allowing = (files) => ({ skip: HARD_LIMIT < files && `this needs ${files} open files` });

const health = (wire) => wire.call('GET', '/health');
const isHealthy = async (server) => (await request(server, 'GET', '/health'))?.status === 200;

async function serveWithUlimit(t, limit) {
  const command = `ulimit ${limit} && exec "$0" --port 0 --data none`;
  const server = await serving(
    launch('sh', ['-c', command, resolve(process.env.TREASURE_MAZE_BIN)]),
  );
  t.after(() => server.kill());
  return server;
}

describe('many connections', () => {
  it(
    '10,000 are served at once, though the server began with 1,024 open files',
    allowing(10_500),
    async (t) => {
      const server = await serveWithUlimit(t, '-Sn 1024');
      const before = residentBytes(server);
      const wires = await openMany(t, server, 10_000);
      const replies = await Promise.all(wires.map(health));
      assert.ok(replies.every((reply) => reply?.status === 200));
      assert.equal(await metric(server, 'connections'), 10_001);
      t.diagnostic(`they took ${inMib(residentBytes(server) - before)}`);
      await server.stop();
    },
  );

  it(
    '1,000 that are slow or idle do not keep a game from being played and watched',
    allowing(1500),
    async (t) => {
      const api = await serverForTest(t, { args: ['--request-timeout', '10m'] });
      const game = await api.newGame({ maze: 'original' });
      const large = await api.newGame({ rows: 300, cols: 300, observe: false });
      const wires = await openMany(t, api.server, 1000);
      const waiting = [...wires];
      for (const text of Object.values(UNFINISHED)) {
        drip(
          t,
          waiting.splice(0, 150).map((wire) => wire.write(text)),
        );
      }
      const neverRead = (count, text) =>
        waiting.splice(0, count).forEach((wire) => wire.write(text).stopReading());
      neverRead(190, head('GET', `/api/watch/${game.watchId}/events`));
      neverRead(10, head('GET', `/api/games/${large.id}`).repeat(50));

      const events = await api.events(game);
      for (const round of range(LONG ? 500 : 10)) {
        for (const action of ORIGINAL_ROUTE) {
          await api.act(game, { action });
        }
        assertHas((await events.until('end')).at(-1).data, { status: 'win', episode: round });
        await api.reset(game);
      }
      assert.ok((await metric(api.server, 'connections')) > 1000);
      t.diagnostic(`the server held ${inMib(residentBytes(api.server))}`);
    },
  );
});

describe('--max-connections', { concurrency: true }, () => {
  it('one past the limit is told so, while those within it are served', async (t) => {
    const { server } = await serverForTest(t, { args: ['--max-connections', '20'] });
    const wires = await openMany(t, server, 20);
    await Promise.all(wires.map(health));
    const refusal = await request(server, 'GET', '/health');
    assertRefusal(refusal, 503, 'server_full', /--max-connections/);
    // By then the idle ones have been closed.
    assert.equal(refusal.headers['retry-after'], '6');
    assert.equal((await health(wires[0])).status, 200);
    wires[0].close();
    await until('there is room', () => isHealthy(server));
  });

  it('a body that no wait would make room for is too large, with no Retry-After', async (t) => {
    const { server } = await serverForTest(t, { args: ['--max-memory', '1M'] });
    const reply = await request(server, 'POST', '/api/solve', { body: '.'.repeat(600_000) });
    assertRefusal(reply, 413, 'too_large', /--max-memory/);
  });

  it('streams may take half of the connections for one address, and three quarters in all', async (t) => {
    const api = await serverForTest(t, { args: ['--max-connections', '40'] });
    const game = await api.newGame();
    const leakStreams = (from) =>
      untilRefused(async () => {
        const [wire] = await openMany(t, api.server, 1, from);
        return wire.call('GET', `/api/watch/${game.watchId}/events`);
      });
    const [first, second] = [await leakStreams('127.0.0.2'), await leakStreams('127.0.0.3')];
    assert.deepEqual([first.accepted.length, second.accepted.length], [20, 10]);
    assertRefusal(first.refusal, 429, 'rate_limited', /stream/);
    assertRefusal(second.refusal, 503, 'server_full', /stream/);
    assert.ok([first, second].every(({ refusal }) => !('retry-after' in refusal.headers)));
    assert.ok(await isHealthy(api.server));
  });

  it('a hard limit on open files lowers the limit, with a warning that says what to raise', async (t) => {
    const server = await serveWithUlimit(t, '-n 200');
    await until('it warns', () => /allows 40 connections; raise it to \d+/.test(server.output()));
    await Promise.all((await openMany(t, server, 40)).map(health));
    assertRefusal(await request(server, 'GET', '/health'), 503, 'server_full');
  });
});
