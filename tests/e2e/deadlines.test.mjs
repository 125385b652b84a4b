// The tests that wait seconds for the real clock. They run side by side, so the waits overlap.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForTest } from '../support/client.mjs';
import { fromNow, runningContest } from '../support/contests.mjs';
import { ENDLESS_GAME } from '../support/crowd.mjs';
import { ORIGINAL_ROUTE } from '../support/mazes.mjs';
import { metric, until, untilMetric } from '../support/probes.mjs';
import { eventually } from '../support/retry.mjs';
import { drip, UNFINISHED } from '../support/slow-clients.mjs';
import { head, openMany, request, Wire } from '../support/wire.mjs';

const health = (wire) => wire.call('GET', '/health');

describe('deadlines', { concurrency: true }, () => {
  describe('of a connection', { concurrency: true }, () => {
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
      upload.write(
        head('POST', '/api/games', `Content-Length: ${body.length}`) + body.slice(0, -1),
      );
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

    it('at the limit, idle connections give way long before their own deadline', async (t) => {
      const { server } = await serverForTest(t, {
        args: ['--max-connections', '20', '--request-timeout', '1h'],
      });
      await openMany(t, server, 20);
      await until('there is room', () =>
        request(server, 'GET', '/health').then((reply) => reply?.status === 200),
      );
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

    it('a quiet stream gets a heartbeat', async (t) => {
      const api = await serverForTest(t);
      const stream = await api.events(await api.newGame());
      await stream.next();
      assert.equal(await stream.nextBlock(), ': heartbeat');
    });

    it('a stop gives up on a request that never ends', async (t) => {
      const { server } = await serverForTest(t, { args: ['--request-timeout', '1h'] });
      const wire = await Wire.open(server);
      wire.write(head('POST', '/api/games', 'Content-Length: 6', 'Expect: 100-continue'));
      assert.equal((await wire.reply()).status, 100);
      await server.stop();
      assert.equal(await wire.write('rows=3').reply(), undefined);
    });
  });

  describe('of --game-ttl', { concurrency: true }, () => {
    it('deletes an untouched game for good and tells its watchers, but spares a contest', async (t) => {
      const api = await serverForTest(t, { args: ['--game-ttl', '3s'] });
      const contest = await runningContest(api);
      const entry = await api.enter(contest, contest.entrants[0]);
      const game = await api.newGame();
      await api.play(game, 'D');
      const events = await (await api.events(game)).until('gone');
      assert.deepEqual(
        events.map(({ event }) => event),
        ['state', 'gone'],
      );
      await refused(api.snapshot(game), 'not_found', { detail: /expired/ });
      await api.server.kill();
      const next = await serverForTest(t, { data: api.server.dataFile });
      await refused(next.snapshot(game), 'not_found');
      assert.deepEqual(await next.snapshot(entry), entry);
    });

    it("counts from its player's last move or look, even over a restart, and not from a watcher's", async (t) => {
      const args = ['--game-ttl', '4s'];
      const api = await serverForTest(t, { args });
      const [played, seen] = [await api.newGame(ENDLESS_GAME), await api.newGame()];
      const watched = await api.newGame();
      await until('the watched game expires', async () => {
        await Promise.all([api.play(played, 'L'), api.snapshot(seen)]);
        return (await request(api.server, 'GET', `/api/watch/${watched.watchId}`)).status === 404;
      });
      await api.server.kill();
      const next = await serverForTest(t, { args, data: api.server.dataFile });
      await Promise.all([next.snapshot(played), next.snapshot(seen)]);
    });

    it("a contest's results outlast --game-ttl, for 90 days", async (t) => {
      const own = await serverForTest(t, { args: ['--game-ttl', '1s'] });
      const contest = await runningContest(own, { game: { maze: 'original' } });
      const game = await own.enter(contest, contest.entrants[0]);
      await own.play(game, ORIGINAL_ROUTE);
      const { closesAt } = await own.host(contest, 'close');
      await own.newGame();
      await eventually(async () => assert.equal(await own.metric('games'), 1));
      assert.equal(
        Date.parse((await own.contest(contest)).expiresAt) - Date.parse(closesAt),
        90 * 24 * 3600_000,
      );
      assertHas((await own.replay(game)).result, { status: 'win' });
      await own.server.stop();
    });
  });

  it('a contest refuses moves after its closing time, though the host never closes it', async (t) => {
    const api = await serverForTest(t);
    const contest = await runningContest(api, { closesAt: fromNow(6000) });
    const game = await api.enter(contest, contest.entrants[0]);
    await (await api.contestEvents(contest)).until(({ data }) => data.state === 'closed');
    await refused(api.play(game, 'D'), 'contest_closed');
  });
});
