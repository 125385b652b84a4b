import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { assertHas, Client, refused } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { ORIGINAL_ROUTE, range } from '../support/mazes.mjs';
import { packBatch } from '../support/packed.mjs';
import { eventually } from '../support/retry.mjs';
import { startServer } from '../support/server.mjs';
import { shardOf, startProxy, startShard } from '../support/shards.mjs';
import { assertRefusal, exchange, request } from '../support/wire.mjs';

const SHARDS = [0, 1, 2];
const ENDLESS = { maze: 'original', maxTurns: 1e6, rewards: { revisit: 0, wall: 0 } };

const shardsOf = (things) => [...new Set(things.map(({ id }) => shardOf(id)))].sort();
const many = (count, make) => Promise.all(range(count).map(make));

describe('three shards behind HAProxy', () => {
  const api = new Client();
  let shards, proxy, oldGame;

  before(async () => {
    const single = await startServer();
    oldGame = (await request(single, 'POST', '/api/games?maze=original')).body;
    await single.stop();
    shards = await many(3, (k) => startShard(k, { data: k === 0 ? single.dataFile : undefined }));
    proxy = await startProxy(shards);
    api.url = proxy.url;
  });
  after(async () => {
    api.close();
    await proxy.kill();
    await Promise.all(shards.map((shard) => shard.stop()));
  });

  const gameOn = (shard, fields = ENDLESS) =>
    api.post('/api/games', fields, { headers: { 'x-shard': shard } });
  const create = async (through, options) =>
    (await request(through, 'POST', '/api/games', options)).body;
  const asBrowser = (through) => create(through, { headers: ['Origin: http://localhost'] });

  async function otherProxy(t, ...options) {
    const other = await startProxy(...options);
    t.after(other.kill);
    return other;
  }

  async function tool(name, args) {
    const body = JSON.stringify({
      jsonrpc: '2.0',
      id: 'a-b-c',
      method: 'tools/call',
      params: { name, arguments: args },
    });
    const { result } = (await request(proxy, 'POST', '/mcp', { body })).body;
    assert.ok(!result.isError, JSON.stringify(result));
    return result.structuredContent;
  }

  async function packed(ids, action) {
    const body = packBatch(ids, Buffer.alloc(ids.length, action));
    const reply = await fetch(`${proxy.url}/api/batch/packed`, { method: 'POST', body });
    return reply.ok
      ? [...Buffer.from(await reply.arrayBuffer()).subarray(-ids.length)]
      : reply.json();
  }

  it('serve the page, and a game on each is watched, won and replayed by its ids', async () => {
    assert.match(await api.get('/'), /<title>.*Treasure Maze/);
    for (const shard of SHARDS) {
      const game = await gameOn(shard, { maze: 'original' });
      assert.deepEqual([game.id, game.watchId].map(shardOf), [shard, shard]);
      const events = await api.events(game);
      await events.until('state');
      assertHas(await api.play({ id: game.id.toUpperCase() }, ORIGINAL_ROUTE), { status: 'win' });
      await events.until('end');
      events.close();
      assertHas((await api.replay(game)).result, { status: 'win' });
    }
  });

  it('send a game from before there were shards to the first', async () => {
    assert.equal(oldGame.id[14], '4');
    assertHas(await api.play(oldGame, 'D'), { turn: 1 });
    assertHas((await api.batch({ ids: [oldGame.id], actions: [3] }))[0], { turn: 2 });
    assert.deepEqual(await packed([oldGame.id], 2), [0]);
  });

  it("keep a bot's games together, and spread those of other addresses and of browsers", async () => {
    assert.equal(shardsOf(await many(30, () => create(proxy))).length, 1);
    assert.deepEqual(
      shardsOf(await many(60, (n) => create(proxy, { from: `127.0.0.${n + 2}` }))),
      SHARDS,
    );
    assert.deepEqual(shardsOf(await many(80, () => asBrowser(proxy))), SHARDS);
  });

  it('take a batch to its games, as JSON, as pairs, in a query and packed', async () => {
    for (const shard of SHARDS) {
      const { ids } = await gameOn(shard, { ...ENDLESS, count: 2 });
      const turnsOf = ({ results }) => results.map(({ turn }) => turn);
      const late = `{"actions": ["down", "down"],${' '.repeat(50_000)}"ids": ${JSON.stringify(ids)}}`;
      assert.deepEqual(turnsOf(await api.send('/api/batch', late)), [1, 1]);
      assert.deepEqual(turnsOf(await api.send('/api/batch', `actions=UU&ids=${ids}`)), [2, 2]);
      assert.deepEqual(turnsOf(await api.send(`/api/batch?ids=${ids}`, 'actions=DD')), [3, 3]);
      assert.deepEqual(await packed(ids, 1), [0, 0]);
      assertHas(await api.snapshot({ id: ids[1] }), { turn: 4 });
    }
  });

  it("take the largest batch, and a maze file, though neither fits in the proxy's buffer", async () => {
    const { ids } = await gameOn(2, { count: 4096, rows: 2, cols: 2 });
    const fields = { actions: ids.map(() => 'left'), ids, columns: true, observe: false };
    assertHas(await api.post('/api/batch', fields), { errors: [], turn: ids.map(() => 1) });
    assert.ok((await packed(ids, 0)).every((flags) => flags < 128));
    const file = `${'.'.repeat(600)}\n`.repeat(600);
    assert.equal((await api.send('/api/solve', file)).actions.length, 1198);
  });

  it("refuse a batch that has another shard's game, and say so", async () => {
    const ids = (await many(2, (n) => gameOn(n + 1))).map(({ id }) => id);
    const problem = { field: 'ids', detail: /shard 2 at index 1/ };
    await refused(api.batch({ ids, actions: 'DD' }), 'invalid_field', problem);
    assertHas(await packed(ids, 3), problem);
    assertHas(await api.snapshot({ id: ids[0] }), { turn: 0 });
  });

  it('spread contests, and keep each with its games, its stream and its rematch', async () => {
    const contests = await many(60, () => runningContest(api, { game: { maze: 'original' } }));
    for (const shard of SHARDS) {
      const contest = contests.find(({ id }) => shardOf(id) === shard);
      const standings = await api.contestEvents(contest);
      const game = await api.enter(contest, contest.entrants[0]);
      await api.play(game, ORIGINAL_ROUTE);
      await standings.until(({ data }) => data.standings?.[0]?.solved === 1);
      standings.close();
      const byMcp = await tool('next_contest_game', {
        contest: contest.id,
        token: contest.entrants[1].token,
      });
      assert.deepEqual(shardsOf([game, byMcp, await api.host(contest, 'rematch')]), [shard]);
    }
  });

  it("take an MCP tool's call to its game", async () => {
    const games = await many(60, () => tool('new_game', { maze: 'original' }));
    assert.deepEqual(shardsOf(games), SHARDS);
    for (const { id } of games) {
      assertHas(await tool('move', { id, actions: ORIGINAL_ROUTE }), { status: 'win' });
    }
  });

  it('make nothing new on one that is drained, whose games play on', async (t) => {
    const game = await gameOn(1);
    const draining = await otherProxy(t, shards, { drained: [1] });
    assert.deepEqual(shardsOf(await many(80, () => asBrowser(draining))), [0, 2]);
    assert.equal(
      (await request(draining, 'POST', `/api/games/${game.id}/act?action=3`)).status,
      200,
    );
  });

  it('move nothing when one is added', async (t) => {
    const two = await otherProxy(t, shards.slice(0, 2));
    const games = await many(40, () => asBrowser(two));
    assert.deepEqual(shardsOf(games), [0, 1]);
    assert.deepEqual(await many(40, (n) => api.snapshot(games[n])), games);
  });

  it('answer only to local names while Compose publishes them on loopback', async (t) => {
    const local = await otherProxy(t, shards, { env: { PUBLISH: '127.0.0.1:8080' } });
    const statusOf = async (through, host) =>
      (await exchange(through, `GET /health HTTP/1.1\r\nHost: ${host}\r\n\r\n`)).status;
    assert.equal(await statusOf(local, 'localhost:8080'), 200);
    assert.equal(await statusOf(local, 'school.example'), 403);
    assert.equal(await statusOf(proxy, 'school.example'), 200);
  });

  it('lose no acknowledged move when one is killed in mid-play, and the others play on', async () => {
    const players = await many(12, async (n) => ({
      game: await gameOn(n % 3),
      turn: 0,
      failures: [],
    }));
    let isPlaying = true;
    const playing = many(players.length, async (n) => {
      const player = players[n];
      while (isPlaying) {
        const path = `/api/games/${player.game.id}/act?action=${player.turn % 2 ? 1 : 3}&turn=${player.turn}`;
        const reply = await request(proxy, 'POST', path);
        if (reply?.status === 200 || reply?.status === 409) {
          // A move may have been saved, and its reply lost. Never the other way about.
          assert.equal(reply.body.turn, player.turn + 1);
          player.turn++;
        } else {
          player.failures.push(reply);
        }
      }
    });
    const allMove = async (movers) => {
      const turns = movers.map(({ turn }) => turn);
      await Promise.race([
        playing,
        eventually(() => assert.ok(movers.every(({ turn }, n) => turn > turns[n] + 10))),
      ]);
    };
    const [struck, spared] = [true, false].map((hit) =>
      players.filter(({ game }) => (shardOf(game.id) === 1) === hit),
    );
    try {
      await allMove(players);
      await shards[1].kill();
      // At once, before the proxy's checks have noticed, and again afterwards.
      assert.deepEqual(shardsOf(await many(60, () => asBrowser(proxy))), [0, 2]);
      await eventually(() => assert.match(proxy.output(), /shard-1 is DOWN/));
      await refused(api.snapshot(struck[0].game), 'server_full', { detail: /shard/ });
      await allMove(spared);
      shards[1] = await startShard(1, { data: shards[1].dataFile, port: shards[1].port });
      await allMove(players);
    } finally {
      isPlaying = false;
      await playing;
    }
    assert.deepEqual(
      spared.flatMap(({ failures }) => failures),
      [],
    );
    for (const { failures } of struck) {
      assert.ok(failures.length > 0);
      failures.forEach((reply) => assertRefusal(reply, 503, 'server_full', /shard/));
    }
    for (const { game, turn } of players) {
      assertHas(await api.snapshot(game), { turn });
      assert.ok(!proxy.output().includes(game.id));
    }
  });
});
