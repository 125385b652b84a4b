import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, serverForTest } from '../support/client.mjs';
import { ORIGINAL_ROUTE, range } from '../support/mazes.mjs';
import { launch, serving } from '../support/server.mjs';
import { inMib, LONG, metric, residentBytes, until, untilMetric } from '../support/probes.mjs';
import { assertRefusal, head, openMany, request, untilRefused, Wire } from '../support/wire.mjs';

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

/** Sends each of these connections one more byte at intervals, until `t` ends. */
function drip(t, wires) {
  const timer = setInterval(() => wires.forEach((wire) => wire.write('a')), 200);
  t.after(() => clearInterval(timer));
}

const UNFINISHED = {
  'request line': 'GET /',
  header: 'GET /health HTTP/1.1\r\nX-Slow: ',
  body: head('POST', '/api/games', 'Content-Length: 9000'),
  chunk: `${head('POST', '/api/games', 'Transfer-Encoding: chunked')}ffff\r\n`,
};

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

describe('deadlines and --max-connections', { concurrency: true }, () => {
  const TIMEOUT_MS = 2000;
  const impatient = (t) =>
    serverForTest(t, { args: ['--request-timeout', `${TIMEOUT_MS / 1000}s`] });

  for (const [part, text] of Object.entries({ silence: '', ...UNFINISHED })) {
    it(`a ${part} that drags on is hung up on after --request-timeout`, async (t) => {
      const { server } = await impatient(t);
      const began = Date.now();
      const wires = await openMany(t, server, 1);
      drip(t, text ? [wires[0].write(text)] : []);
      await until('it is hung up on', () => !wires[0].isOpen);
      assert.ok(Date.now() - began >= TIMEOUT_MS / 2);
      assert.equal(await wires[0].rest(), '');
      assert.equal(await metric(server, 'games'), 0);
      await server.stop();
    });
  }

  it('a client may rest four times as long between requests, and a stream for ever', async (t) => {
    const api = await impatient(t);
    const game = await api.newGame();
    const events = await api.events(game);
    const wire = await Wire.open(api.server);
    const began = Date.now();
    await health(wire);
    await until('the idle connection is closed', () => !wire.isOpen);
    assert.ok(Date.now() - began >= 3 * TIMEOUT_MS);
    await request(api.server, 'POST', `/api/games/${game.id}/act?action=0`);
    await events.until('move');
  });

  it('a large body earns time as it arrives', async (t) => {
    const { server } = await impatient(t);
    const body = '{"rows": 3}'.padEnd(8_000_000);
    const upload = await Wire.open(server);
    upload.write(head('POST', '/api/games', `Content-Length: ${body.length}`) + body.slice(0, -1));
    await untilMetric(server, 'memory_bytes', body.length - 1);
    await (await Wire.open(server)).rest();
    assert.equal((await upload.write(' ').reply())?.status, 201);
  });

  it('a watcher that stops reading is dropped', async (t) => {
    const api = await impatient(t);
    const game = await api.newGame({
      rows: 200,
      cols: 200,
      maxTurns: 500_000,
      rewards: { wall: 0 },
    });
    const [watcher] = await openMany(t, api.server, 1);
    await watcher.call('GET', `/api/watch/${game.watchId}/events`);
    watcher.stopReading();
    await api.act(game, { actions: 'L'.repeat(500_000), observe: false });
    api.close();
    await untilMetric(api.server, 'connections', 1);
  });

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

  it('at the limit, idle connections give way long before their own deadline', async (t) => {
    const { server } = await serverForTest(t, {
      args: ['--max-connections', '20', '--request-timeout', '1h'],
    });
    await openMany(t, server, 20);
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

  it('a client that hangs up in mid-request is let go without waiting for its deadline', async (t) => {
    const { server } = await serverForTest(t, { args: ['--request-timeout', '1h'] });
    const wires = await openMany(t, server, 20);
    await Promise.all(wires.map(health));
    // Paused, so that the last bytes and the hang-up reach it together.
    process.kill(server.pid, 'SIGSTOP');
    wires.forEach((wire) => wire.write(UNFINISHED.body).close());
    process.kill(server.pid, 'SIGCONT');
    await untilMetric(server, 'connections', 1);
  });

  it('a hard limit on open files lowers the limit, with a warning that says what to raise', async (t) => {
    const server = await serveWithUlimit(t, '-n 200');
    await until('it warns', () => /allows 40 connections; raise it to \d+/.test(server.output()));
    await Promise.all((await openMany(t, server, 40)).map(health));
    assertRefusal(await request(server, 'GET', '/health'), 503, 'server_full');
  });
});
