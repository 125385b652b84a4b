import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForTest } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { ORIGINAL_ROUTE, range } from '../support/mazes.mjs';
import { Crowd, ENDLESS_GAME, randomForTest } from '../support/crowd.mjs';
import { LONG, metric, MIB } from '../support/probes.mjs';
import { noSmallDisk, smallDisk } from '../support/small-disk.mjs';
import { assertRefusal, request, untilRefused } from '../support/wire.mjs';

// The large maze leaves the WAL more than the file has room for, so no checkpoint can make space.
async function fillUp(api, disk) {
  const spare = await api.newGame(ENDLESS_GAME);
  await api.newGame({ rows: 300, cols: 300, observe: false });
  disk.fill();
  const act = () => request(api.server, 'POST', `/api/games/${spare.id}/act?action=0`);
  assertRefusal((await untilRefused(act)).refusal, 503, 'storage_failed', /disk/);
}

async function setScene(api) {
  const game = await api.newGame({ maze: 'original', sight: 1, seed: 5 });
  await api.play(game, 'DD');
  await api.agentMove(game);
  const other = await api.newGame();
  const waiting = await api.newContest();
  const running = await runningContest(api, { game: { maze: 'original' } });
  const entry = await api.enter(running, running.entrants[0]);
  const board = async (contest) => ({ ...(await api.contest(contest)), serverTime: null });
  return {
    game,
    look: (client) =>
      Promise.all([
        ...[game, other, entry].map((each) => client.snapshot(each)),
        ...[waiting, running].map(board),
        client.replay(other),
        client.solution(other),
        client.enter(running, running.entrants[0]),
        ...['games', 'contests'].map((name) => metric(client.server, name)),
      ]),
    changes: [
      () => api.act(game, { action: 'right' }),
      () => api.newGame(),
      () => api.send('/api/games/import', 'S.\n.G\n'),
      () => api.agentMove(game),
      () => api.batch({ ids: [game.id, other.id], actions: [2, 3] }),
      () => api.reset(game, { start: 'random' }),
      () => api.remove(other),
      () => api.newContest({ entrants: ['Cy'] }),
      () => api.join(waiting, 'Di'),
      () => api.host(waiting, 'start'),
      () => api.enter(running, running.entrants[1]),
      () => api.play(entry, ORIGINAL_ROUTE),
      () => api.host(running, 'tokens', { name: 'Ada' }),
      () => api.host(waiting, 'close'),
      () => api.host(running, 'rematch'),
    ],
  };
}

describe('a full disk', { skip: noSmallDisk }, () => {
  it('refuses every change and makes none, serves reads, and recovers when space returns', async (t) => {
    const disk = await smallDisk(t, 4 * MIB);
    const api = await disk.serve();
    const { game, look, changes } = await setScene(api);
    const events = await api.events(game);
    await fillUp(api, disk);
    const before = await look(api);
    for (const change of changes) {
      await refused(change(), 'storage_failed');
      assert.deepEqual(await look(api), before, String(change));
    }
    assert.deepEqual(await api.get('/health'), { status: 'ok' });
    assert.ok((await metric(api.server, 'commit_failures_total')) > changes.length);

    disk.free();
    for (const change of changes) {
      await change();
    }
    const heard = await events.until('reset');
    const names = heard.map(({ event }) => event);
    assert.deepEqual(
      names,
      ['state', 'move', 'agent', 'move', 'reset'],
      'refused moves are not sent',
    );
    await api.server.stop();
    assert.match(api.server.output(), /cannot write .* full.*\n.* works again\n$/);
  });

  it('keeps what was acknowledged when the server is killed or stopped on it', async (t) => {
    for (const end of ['kill', 'stop']) {
      const disk = await smallDisk(t, 4 * MIB);
      const api = await disk.serve();
      const game = await api.newGame({ maze: 'original' });
      await api.play(game, 'DDR');
      await fillUp(api, disk);
      await refused(api.play(game, 'R'), 'storage_failed');
      await api.server[end]();
      const next = await disk.serve();
      assertHas(await next.snapshot(game), { turn: 3 });
      disk.free();
      assertHas(await next.play(game, 'R'), { turn: 4 });
      await next.server.stop();
    }
  });

  it('that comes and goes under concurrent play leaves exactly what clients were told', async (t) => {
    const random = randomForTest(t);
    const crowd = new Crowd(await serverForTest(t, { args: ['--data', 'none'] }), random);
    const disk = await smallDisk(t, 64 * MIB);
    let api = await disk.serve();
    const playUntil = (count, more) => {
      const goal = crowd[count] + more;
      return crowd.play(api, () => crowd[count] >= goal);
    };
    for (const round of range(LONG ? 30 : 3)) {
      await playUntil('changesMade', 20 + random(60));
      disk.fill();
      await playUntil('notStored', 20 + random(60));
      await crowd.compare(api);
      disk.free();
      await playUntil('changesMade', random(40));
      await api.server[round % 2 ? 'kill' : 'stop']();
      api = await disk.serve();
      await crowd.compare(api);
    }
    await api.server.stop();
    t.diagnostic(`${crowd.changesMade} changes made and ${crowd.notStored} refused`);
  });

  it('fails a start or a backup with the cause, and spoils neither a later one', async (t) => {
    const disk = await smallDisk(t, 4 * MIB);
    const fails = async (...args) => {
      const { code, stderr } = await disk.launch(...args).exited;
      assert.equal(code, 1);
      assert.match(stderr, /full/);
    };
    disk.fill();
    await fails('--port', '0');
    disk.free();
    const api = await disk.serve();
    await fillUp(api, disk);
    const backup = ['--backup', join(disk.folder, 'backup.db')];
    await fails(...backup);
    disk.free();
    assert.equal((await disk.launch(...backup).exited).code, 0);
    await api.server.stop();
  });
});
