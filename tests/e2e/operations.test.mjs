import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForTest } from '../support/client.mjs';
import { launchBinary, tempFolder } from '../support/server.mjs';
import { metric, MIB, until } from '../support/probes.mjs';
import { noStrace, serveTraced } from '../support/strace.mjs';
import { head, request, Wire } from '../support/wire.mjs';

const ACT = 'method="POST",route="/api/games/{id}/act"';

async function playALittle(api) {
  const game = await api.newGame({ maze: 'original' });
  await api.play(game, 'D');
  await api.play(game, 'D');
  await refused(api.act(game, { action: 0, turn: 0 }), 'turn_conflict');
  await refused(api.get('/nowhere'), 'not_found');
}

describe('/metrics', () => {
  const skip = Boolean(spawnSync('promtool', ['--version']).error) && 'promtool is not installed';

  it('passes promtool check metrics, before and after play', { skip }, async (t) => {
    const api = await serverForTest(t);
    const fresh = await api.get('/metrics');
    await playALittle(api);
    for (const input of [fresh, await api.get('/metrics')]) {
      const checked = spawnSync('promtool', ['check', 'metrics'], { input, encoding: 'utf8' });
      assertHas(checked, { status: 0, stdout: '', stderr: '' });
    }
  });

  it('counts requests by route and status, their times, games, memory and commits', async (t) => {
    const api = await serverForTest(t, { args: ['--max-memory', '5M'] });
    await playALittle(api);
    await api.newContest();
    for (const [name, value] of Object.entries({
      [`requests_total{${ACT},status="200"}`]: 2,
      [`requests_total{${ACT},status="409"}`]: 1,
      'requests_total{method="any",route="unmatched",status="404"}': 1,
      [`request_duration_seconds_count{${ACT}}`]: 3,
      [`request_duration_seconds_bucket{${ACT},le="+Inf"}`]: 3,
      games: 1,
      contests: 1,
      memory_limit_bytes: 5 * MIB,
      commit_failures_total: 0,
    })) {
      assert.equal(await metric(api.server, name), value, name);
    }
    assert.ok((await metric(api.server, 'commits_total')) >= 4);
    assert.ok((await metric(api.server, 'memory_bytes')) > 0);
    assert.ok((await metric(api.server, `request_duration_seconds_sum{${ACT}}`)) > 0);
  });
});

describe('the access log', () => {
  const LINE = /^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{3}Z (.*) \d+\.\d{3}ms$/;
  const linesOf = (file) => readFileSync(file, 'utf8').split('\n').slice(0, -1);
  const freshLog = () => join(tempFolder(), 'access.log');

  it('is off unless asked for', async (t) => {
    const api = await serverForTest(t);
    await playALittle(api);
    await api.server.stop();
    assert.equal(api.server.output(), `listening on ${api.url}\n`);
  });

  it('gets a line for each request while the server runs, and is closed to other users', async (t) => {
    const file = freshLog();
    const api = await serverForTest(t, { args: ['--access-log', file] });
    await playALittle(api);
    await request(api.server, 'BREW', '/health?x=%0aforged', { from: '127.0.0.9' });
    await until('the lines are written', () => linesOf(file).length >= 6);
    assert.deepEqual(
      linesOf(file).map((line) => LINE.exec(line)?.[1]),
      [
        '127.0.0.1 POST /api/games 201',
        '127.0.0.1 POST /api/games/{id}/act 200',
        '127.0.0.1 POST /api/games/{id}/act 200',
        '127.0.0.1 POST /api/games/{id}/act 409',
        '127.0.0.1 GET - 404',
        '127.0.0.9 OTHER - 405',
      ],
    );
    assert.equal(statSync(file).mode & 0o007, 0);
  });

  it('is appended to, so it can be rotated by truncation', async (t) => {
    const file = freshLog();
    writeFileSync(file, 'earlier\n');
    const api = await serverForTest(t, { args: ['--access-log', file] });
    await api.get('/health');
    await until('it has grown', () => linesOf(file).length === 2);
    assert.equal(linesOf(file)[0], 'earlier');
    truncateSync(file);
    await api.get('/health');
    await api.server.stop();
    assert.match(linesOf(file).join(), LINE);
  });

  it('stops a start if it cannot be opened, but not play if it cannot be written', async (t) => {
    const { exited } = launchBinary(['--port', '0', '--access-log', 'missing/access.log']);
    assertHas(await exited, { code: 1, stderr: /missing\/access\.log/ });
    const api = await serverForTest(t, { args: ['--access-log', '/dev/full'] });
    await playALittle(api);
    await api.server.stop();
  });
});

describe('a power cut is bounded', { skip: noStrace }, () => {
  it('by syncing the WAL after a change, with no further request to prompt it', async (t) => {
    const server = await serveTraced(t, 'pwrite64,fdatasync');
    // SQLite's own descriptor is synced at checkpoints. The timed sync has another.
    const timedSync = /pwrite64\((\d+)<[^>]*-wal>.*\n(?:\[.*\] )?fdatasync\((?!\1<)\d+<[^>]*-wal>/;
    // The first sync would come anyway, because the server has just started.
    for (const change of ['first', 'second', 'third']) {
      const seen = server.output().length;
      await request(server, 'POST', '/api/games');
      await until(`the ${change} is synced`, () => timedSync.test(server.output().slice(seen)));
    }
  });
});

describe('a stop', { concurrency: true }, () => {
  // "100 Continue" shows that the server has begun on the request, and awaits its body.
  async function beginRequest(server, path, body) {
    const wire = await Wire.open(server);
    wire.write(head('POST', path, `Content-Length: ${body.length}`, 'Expect: 100-continue'));
    assert.equal((await wire.reply()).status, 100);
    return () => wire.write(body).reply();
  }

  const untilDeaf = (server) =>
    until('it takes no more connections', () =>
      Wire.open(server).then(
        (wire) => wire.close(),
        ({ code }) => code === 'ECONNREFUSED',
      ),
    );

  it('takes no new connection, ends streams, and answers and keeps requests in flight', async (t) => {
    const api = await serverForTest(t);
    const game = await api.newGame({ maze: 'original' });
    const events = await api.events(game);
    await events.until('state');
    const finishers = [
      await beginRequest(api.server, `/api/games/${game.id}/act`, 'actions=DD'),
      await beginRequest(api.server, '/api/games', 'rows=300&cols=300'),
    ];
    const stopping = api.server.stop();
    await untilDeaf(api.server);
    assert.equal(await events.next(), undefined);
    const [moved, made] = await Promise.all(finishers.map((finish) => finish()));
    assert.deepEqual([moved.status, made.status, moved.headers.connection], [200, 201, 'close']);
    await stopping;

    assert.throws(() => statSync(`${api.server.dataFile}-wal`), { code: 'ENOENT' });
    const next = await serverForTest(t, { data: api.server.dataFile });
    assertHas(await next.snapshot(game), { turn: 2 });
    assert.deepEqual(await next.snapshot(made.body), made.body);
  });

  it('is still clean when a second signal cuts the wait short', async (t) => {
    const { server } = await serverForTest(t);
    await beginRequest(server, '/api/games', 'rows=3');
    process.kill(server.pid, 'SIGTERM');
    await untilDeaf(server);
    await server.stop();
  });
});
