import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { ORIGINAL_ROUTE, range } from '../support/mazes.mjs';
import { eventually } from '../support/retry.mjs';

const names = (events) => events.map(({ event }) => event);
const atTurn =
  (turn) =>
  ({ data }) =>
    data.turn === turn;

describe('watching', { concurrency: true }, () => {
  const api = serverForSuite();
  const original = (fields) => api.newGame({ maze: 'original', ...fields });
  const resume = (game, id) => api.events(game, {}, { 'last-event-id': id });

  it("a watcher sees the player's snapshot, but never the game's id, and cannot play", async () => {
    const game = await original();
    const stream = await api.events(game);
    await api.play(game, ORIGINAL_ROUTE);
    const { id, ...seen } = await api.snapshot(game);
    const views = [await api.watch(game), await api.replay(game), await stream.until('end')];
    assert.deepEqual(views[0], seen);
    assert.ok(!JSON.stringify(views).includes(id));
    for (const call of [api.reset, api.remove, api.agentMove, (target) => api.play(target, 'D')]) {
      await refused(call({ id: game.watchId }), 'not_found');
    }
  });

  it('a stream gives the state, then each move, agent move, ending, reset and deletion', async () => {
    const game = await api.newGame({ maze: ['S.G', '###'], difficulty: 'hard' });
    await api.play(game, 'L');
    const stream = await api.events(game);
    assertHas(await stream.next(), { event: 'state', data: await api.watch(game) });
    const { agent } = await api.agentMove(game);
    await api.play(game, 'RR');
    const events = await stream.until('end');
    assert.deepEqual(names(events), ['agent', 'move', 'move', 'end']);
    assertHas(events[0].data, { agent, status: 'not_over' });
    assertHas(events[1].data, {
      action: 2,
      reward: -0.04,
      totalReward: -0.79,
      turn: 2,
      steps: 1,
      agent,
      seen: null,
    });
    assertHas(events[3].data, {
      status: 'win',
      reason: 'treasure',
      totalReward: 0.21,
      turn: 3,
      steps: 2,
    });
    await api.reset(game, { start: [0, 1] });
    assertHas(await stream.next(), {
      event: 'reset',
      data: { episode: 1, start: [0, 1], seen: null },
    });
    await api.remove(game);
    assertHas(await stream.next(), { event: 'gone' });
    assert.equal(await stream.next(), undefined);
  });

  it('moves made in a batch reach watchers too', async () => {
    const game = await api.newGame({ maze: ['SG', '..'] });
    const stream = await api.events(game, { observe: false });
    assertHas((await stream.next()).data, { envState: undefined });
    const next = () => api.batch({ ids: [game.id], actions: 'R', autoReset: true });
    await next();
    await next();
    assert.deepEqual(names(await stream.until('reset')), ['move', 'end', 'reset']);
  });

  it('Last-Event-ID goes on from any event, with none lost or repeated', async () => {
    const game = await original({ seed: 1 });
    const stream = await api.events(game);
    await api.agentMove(game);
    await api.play(game, ORIGINAL_ROUTE);
    const events = await stream.until('end');
    for (const index of range(events.length - 1)) {
      assert.deepEqual(
        await (await resume(game, events[index].id)).until('end'),
        events.slice(index + 1),
      );
    }
    const afterEnd = await resume(game, events.at(-1).id);
    await api.reset(game);
    assertHas(await afterEnd.next(), { event: 'reset' });
  });

  it('a Last-Event-ID that names no place in this episode gets the full state', async () => {
    const game = await original();
    await api.reset(game);
    for (const id of ['0.0', '1.5', '2.0', '1.-1', 'yesterday', '1.99999999999999999999']) {
      assertHas(await (await resume(game, id)).next(), { event: 'state' });
    }
  });

  it('a watcher who stops reading holds nobody up, and later gets every move in order', async () => {
    const game = await original({ maxTurns: 60000, rewards: { wall: 0 } });
    const slow = await api.events(game);
    // About 20 MB of events, far more than the sockets between the two can hold.
    for (const turn of range(6)) {
      await api.act(game, { actions: 'L'.repeat(10000), turn: turn * 10000 });
    }
    const moves = (await slow.until('end')).filter(({ event }) => event === 'move');
    assert.equal(moves.length, 60000);
    assert.ok(moves.every(({ data }, index) => data.turn === index + 1));
  });

  it('a watcher who falls whole episodes behind skips to the newest', async () => {
    const game = await original({ maxTurns: 60000, rewards: { wall: 0 } });
    const slow = await api.events(game);
    for (const episode of range(5)) {
      await api.act(game, { actions: 'L'.repeat(60000), episode });
      await api.reset(game);
    }
    const events = await slow.until(({ data }) => data.episode === 5);
    assert.ok(events.length < 2 * 60000, `${events.length} events`);
    await api.play(game, 'D');
    assertHas((await slow.next()).data, { episode: 5, turn: 1, action: 3 });
  });

  it('1,000 watchers of one game each get every move', async () => {
    const game = await original();
    const streams = [];
    while (streams.length < 1000) {
      streams.push(...(await Promise.all(range(100).map(() => api.events(game)))));
    }
    for (const action of 'DDR') {
      await api.act(game, { action });
    }
    for (const stream of streams) {
      assert.deepEqual(
        (await stream.until(atTurn(3))).map(({ data }) => data.turn),
        [0, 1, 2, 3],
      );
      stream.close();
    }
  });

  it('watchers who vanish are dropped', async (t) => {
    const own = await serverForTest(t);
    const game = await own.newGame({ maxTurns: 1000000, rewards: { wall: 0 } });
    const streams = await Promise.all(range(20).map(() => own.events(game)));
    // One more connection is the one that asks.
    const watchers = async () => (await own.metric('connections')) - 1;
    assert.equal(await watchers(), 20);
    streams.slice(1).forEach((stream) => stream.close());
    await eventually(async () => {
      await own.play(game, 'L');
      assert.equal(await watchers(), 1);
    });
    await own.server.stop();
  });

  it('the server stops cleanly with streams open, and a watcher resumes after the restart', async (t) => {
    const own = await serverForTest(t);
    const game = await own.newGame({ maze: 'original' });
    const streams = [await own.events(game), await own.contestEvents(await own.newContest())];
    const [{ id }] = await Promise.all(streams.map((stream) => stream.next()));
    await own.server.stop();
    assert.deepEqual(await Promise.all(streams.map((stream) => stream.next())), [
      undefined,
      undefined,
    ]);
    const next = await serverForTest(t, { data: own.server.dataFile });
    await next.play(game, 'D');
    assertHas(await (await next.events(game, {}, { 'last-event-id': id })).next(), {
      event: 'move',
    });
    await next.server.stop();
  });
});
