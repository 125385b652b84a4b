import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { randomSource, range } from '../support/mazes.mjs';
import { packBatch } from '../support/packed.mjs';
import { tempFolder } from '../support/server.mjs';

const SERIES = { rows: 9, cols: 9, generator: 'wilson', ends: 'random' };
const world = ({ maze, start, target }) => ({ maze, start, target });

describe('a maze for each episode', () => {
  const api = serverForSuite();

  it("follows from the game's seed, and each episode's seed gives its maze", async () => {
    const fields = { ...SERIES, newMaze: true, seed: 4 };
    const [game, twin] = [await api.newGame(fields), await api.newGame(fields)];
    const seeds = new Set([game.seed]);
    for (let round = 0; round < 4; round++) {
      const episode = await api.reset(game);
      const plain = await api.newGame({ ...SERIES, seed: episode.seed });
      assert.deepEqual(world(await api.reset(twin)), world(episode));
      assert.deepEqual(world(plain), world(episode));
      assert.equal(episode.shortestRoute, plain.shortestRoute);
      seeds.add(episode.seed);
    }
    assert.equal(seeds.size, 5);
  });

  it('keeps to so many levels, and to a least route', async () => {
    const game = await api.newGame({ ...SERIES, newMaze: true, levels: 3, minRoute: 12, seed: 1 });
    const episodes = await Promise.all(range(30).map(() => api.reset(game)));
    assert.deepEqual([...new Set(episodes.map(({ seed }) => seed))].sort(), [0, 1, 2]);
    assert.ok(episodes.every(({ shortestRoute }) => shortestRoute >= 12));
  });

  it('is chosen by a seed at the reset of any generated game, and survives a kill', async (t) => {
    const data = join(tempFolder(), 'games.db');
    const before = await serverForTest(t, { data });
    const game = await before.newGame(SERIES);
    const chosen = await before.reset(game, { seed: 77 });
    assert.deepEqual(world(chosen), world(await api.newGame({ ...SERIES, seed: 77 })));
    await before.server.kill();
    assert.deepEqual(await (await serverForTest(t, { data })).snapshot(game), chosen);
    const given = await api.newGame({ maze: 'original' });
    await refused(api.reset(given, { seed: 1 }), 'invalid_field', { field: 'seed' });
  });

  it('is right when large mazes are made while other resets arrive', async () => {
    const large = { rows: 201, cols: 201, generator: 'backtracker', observe: false };
    const game = await api.newGame({ ...large, newMaze: true });
    const episodes = await Promise.all(range(4).map(() => api.reset(game, { observe: false })));
    assert.deepEqual(episodes.map(({ episode }) => episode).sort(), [1, 2, 3, 4]);
    for (const { seed, maze } of episodes) {
      assert.deepEqual(maze, (await api.newGame({ ...large, seed })).maze);
    }
  });

  it('reaches a watcher as a snapshot, with nothing of the new maze before it', async () => {
    const game = await api.newGame({ ...SERIES, newMaze: true, sight: 1 });
    const events = await api.events(game);
    await events.next();
    await api.reset(game);
    assertHas(await events.next(), { event: 'state', data: await api.watch(game) });
    events.close();
  });

  it('comes in a batch after a long search, and one that fails stops only its own game', async () => {
    const fields = { rows: 24, cols: 24, newMaze: true, maxTurns: 1, minRoute: 205 };
    const make = () => Promise.all([0, 1, 3].map((seed) => api.newGame({ ...fields, seed })));
    const [games, twins] = [await make(), await make()];
    const batch = { ids: games.map(({ id }) => id), actions: 'UUU', autoReset: true };
    await api.batch(batch);
    const results = await api.batch(batch);
    assert.deepEqual(
      results.map(({ episode, error }) => episode ?? error.field),
      [1, 'seed', 1],
    );
    await refused(api.reset(twins[1]), 'invalid_field', { field: 'seed' });
    for (const index of [0, 2]) {
      assert.deepEqual(
        world(await api.snapshot(games[index])),
        world(await api.reset(twins[index])),
      );
    }
  });

  it('comes in a batch too', async () => {
    const fields = { ...SERIES, newMaze: true, maxTurns: 1, seed: 9 };
    const [game, twin] = [await api.newGame(fields), await api.newGame(fields)];
    await api.play(game, 'U');
    await api.batch({ ids: [game.id], actions: 'U', autoReset: true });
    assert.deepEqual(world(await api.snapshot(game)), world(await api.reset(twin)));
  });
});

describe('views and counts', () => {
  const api = serverForSuite();
  const tiles = ['S~#.', '$K#G'];

  it('a window is centred on the player, and a grid shows where the player is', async () => {
    const game = await api.newGame({ tiles, sight: 1, view: 'window' });
    assert.deepEqual(game.view, [
      [0, 0, 0],
      [0, 1, 3],
      [0, 5, 6],
    ]);
    const { view } = await api.act(game, { action: 'down', view: 'grid' });
    assert.deepEqual(view, [
      [1, 3, -1, -1],
      [9, 6, -1, 2],
    ]);
    const [result] = await api.batch({ ids: [game.id], actions: 'R', view: 'window' });
    assert.deepEqual(result.view, [
      [1, 3, 0],
      [1, 1, 0],
      [0, 0, 0],
    ]);
  });

  it('a window needs sight, and asking without it changes nothing', async () => {
    const game = await api.newGame({ tiles });
    const games = await api.metric('games');
    const view = 'window';
    for (const call of [
      () => api.newGame({ view }),
      () => api.snapshot(game, { view }),
      () => api.act(game, { action: 'down', view }),
      () => api.reset(game, { view }),
      () => api.batch({ ids: [game.id], actions: 'D', view }),
    ]) {
      await refused(call(), 'invalid_field', { field: 'view' });
    }
    assert.deepEqual(await api.snapshot(game), game);
    assert.equal(await api.metric('games'), games);
  });

  it('count makes games with seeds from seed upwards', async () => {
    const { id, ids, watchIds } = await api.newGame({ ...SERIES, count: 3, seed: 10 });
    assert.equal(id, ids[0]);
    for (const index of range(3)) {
      const game = await api.snapshot({ id: ids[index] });
      assertHas(game, { seed: 10 + index, watchId: watchIds[index] });
      assert.deepEqual(world(game), world(await api.newGame({ ...SERIES, seed: 10 + index })));
    }
    assert.equal((await api.newGame({ count: 4096 })).ids.length, 4096);
  });

  it("under fog, one game's drawn seed does not give away the next game's", async () => {
    const { ids } = await api.newGame({ count: 2, sight: 1, maxTurns: 1 });
    await api.batch({ ids, actions: 'UU' });
    const [first, second] = await Promise.all(ids.map((id) => api.snapshot({ id })));
    assert.ok(Math.abs(second.seed - first.seed) > 4096);
  });

  it('count makes all of its games or none', async (t) => {
    const small = await serverForTest(t, { args: ['--max-memory', '16M'] });
    await refused(small.newGame({ count: 5, rows: 2048, cols: 2048 }), 'too_large', {
      field: 'count',
    });
    await refused(small.newGame({ count: 2, format: 'text' }), 'invalid_field', {
      field: 'format',
    });
    await assert.rejects(small.newGame({ count: 4096, rows: 64, cols: 64 }), /--max-/);
    assert.equal(await small.metric('games'), 0);
  });
});

describe('packed batches', () => {
  const api = serverForSuite();
  const FIELDS = {
    rows: 7,
    cols: 7,
    coins: 0.2,
    pits: 0.1,
    door: true,
    slip: 0.2,
    sight: 2,
    maxTurns: 9,
    newMaze: true,
  };

  /** Gives an object for each game. */
  async function packed(ids, actions, query = {}) {
    const { bytes } = await api.call('POST', '/api/batch/packed', {
      body: packBatch(ids, actions),
      query,
    });
    const count = ids.length;
    const size = bytes.length / count - (query.details ? 15 : 13);
    const place = (array, index) => bytes.readUInt16LE((4 + 2 * array) * count + 2 * index);
    const views = bytes.subarray(13 * count);
    const details = views.subarray(size * count);
    return range(count).map((index) => ({
      reward: bytes.readFloatLE(4 * index),
      player: [place(0, index), place(1, index)],
      target: [place(2, index), place(3, index)],
      flags: bytes[12 * count + index],
      view: [...views.subarray(size * index, size * (index + 1))],
      details: [details[index], details[count + index]],
    }));
  }

  for (const view of ['window', 'grid']) {
    it(`give what a batch in JSON gives, with view=${view}`, async () => {
      const make = async () => (await api.newGame({ ...FIELDS, count: 9, seed: 1 })).ids;
      const [ids, twins] = [await make(), await make()];
      const random = randomSource(2);
      const options = { autoReset: true, start: 'random', view };
      let flagsSeen = 0;
      for (let round = 0; round < 40; round++) {
        const actions = ids.map(() => random(4));
        const got = await packed(ids, actions, { ...options, details: true });
        const wanted = await api.batch({ ids: twins, actions, ...options });
        for (const [index, result] of wanted.entries()) {
          assertHas(got[index], {
            reward: Math.fround(result.reward),
            player: [result.state.row, result.state.col],
            flags:
              result.terminated +
              2 * result.truncated +
              4 * (result.turn === 0) +
              8 * result.hasKey,
            view: result.view.flat().map((tile) => tile & 255),
          });
          assert.equal(
            got[index].details[0],
            result.validActions.reduce((bits, a) => bits | (1 << a), 0),
          );
          assert.equal(got[index].details[1] > 0, result.reason !== null);
          flagsSeen |= got[index].flags;
        }
      }
      assert.equal(flagsSeen, 15);
    });
  }

  it('flag a game that is missing or has ended, and play the rest', async () => {
    const { ids } = await api.newGame({ maze: ['S.', '.G'], count: 2 });
    await api.play({ id: ids[0] }, 'RD');
    const [ended, missing, played] = await packed([ids[0], randomUUID(), ids[1]], [0, 0, 2]);
    assertHas(ended, { flags: 129, reward: 0, player: [1, 1] });
    assertHas(missing, { flags: 128, reward: 0 });
    assertHas(played, { flags: 0, player: [0, 1], target: [1, 1] });
  });

  it('look and reset without a move, and refuse a repeat by its turn', async () => {
    const { ids } = await api.newGame({ maze: 'original', count: 2 });
    await packed(ids, [3, 3], { turn: 0 });
    await refused(packed(ids, [3, 3], { turn: 0 }), 'turn_conflict', { turn: 1 });
    assertHas((await packed(ids, [], { do: 'look' }))[1], { player: [1, 0], flags: 0 });
    assertHas((await packed(ids, [], { do: 'reset' }))[1], { player: [0, 0], flags: 4 });
  });

  it('refuse a bad batch whole', async () => {
    const [small, large] = [await api.newGame({}), await api.newGame({ rows: 9 })];
    const ids = [small.id, large.id];
    await refused(packed([], []), 'malformed_body');
    await refused(packed(ids, [3]), 'malformed_body', { detail: /33 bytes/ });
    await refused(packed(ids, [3, 68]), 'malformed_body', { detail: /index 1/ });
    await refused(packed([small.id, small.id], [3, 3]), 'invalid_field', { field: 'ids' });
    await refused(packed(ids, [3, 3], { view: 'grid' }), 'invalid_field', { detail: /one size/ });
    await refused(packed(ids, [3, 3], { view: 'window' }), 'invalid_field', { detail: /sight/ });
    await refused(
      packed(
        range(4097).map(() => randomUUID()),
        Array(4097).fill(0),
      ),
      'too_large',
    );
    assertHas(await api.snapshot(small), { turn: 0 });
  });
});
