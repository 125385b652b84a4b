// What one script can take from those who share its address, and what a refusal says of waiting.
import assert from 'node:assert/strict';
import { connect } from 'node:net';
import { describe, it } from 'node:test';
import { assertHas, serverForTest } from '../support/client.mjs';
import { playOut, range } from '../support/mazes.mjs';
import { createMany } from '../support/bulk.mjs';
import { metric, MIB, until } from '../support/probes.mjs';
import { assertRefusal, head, request, untilRefused } from '../support/wire.mjs';

const [GREEDY, OTHER, THIRD] = ['127.0.0.2', '127.0.0.3', '127.0.0.4'];
const create = (server, from, body) => request(server, 'POST', '/api/games', { from, body });

describe('--max-data', () => {
  const fill = (server, from) =>
    untilRefused(() =>
      create(server, from, 'rows=256&cols=256&sight=1&observe=false&format=report'),
    );

  it('holds an address to half, even after a crash, and leaves the rest to others', async (t) => {
    const args = ['--max-data', '1M'];
    const first = await serverForTest(t, { args });
    const small = (await create(first.server, GREEDY)).body;
    const { accepted, refusal } = await fill(first.server, GREEDY);
    assertRefusal(refusal, 429, 'rate_limited', /share.*--max-data/);
    assert.equal(refusal.headers['retry-after'], undefined);
    await first.server.kill();

    const api = await serverForTest(t, { args, data: first.server.dataFile });
    assert.equal((await fill(api.server, GREEDY)).accepted.length, 0);
    assert.ok((await fill(api.server, OTHER)).accepted.length > accepted.length / 2);
    const last = (await fill(api.server, THIRD)).refusal;
    assertRefusal(last, 503, 'server_full', /--max-data/);
    assert.equal(last.headers['retry-after'], undefined);
    assertHas(await playOut(api, small), { status: 'win' });
    assert.ok((await metric(api.server, 'data_bytes')) <= MIB);
  });
});

describe('one address', () => {
  it('is told when its next game is due', async (t) => {
    const { server } = await serverForTest(t, { args: ['--create-rate', '1'] });
    await createMany(server, 10);
    const { refusal } = await untilRefused(() => create(server, undefined, 'count=8'));
    assertRefusal(refusal, 429, 'rate_limited', /--create-rate/);
    const seconds = Number(refusal.headers['retry-after']);
    assert.ok(seconds > 1 && seconds <= 9, `it says ${seconds} s`);
  });

  it('is slowed and not refused by a tight loop of creations', async (t) => {
    const { server } = await serverForTest(t, { args: ['--create-rate', '400'] });
    const began = Date.now();
    assert.equal((await create(server, undefined, 'count=4000')).status, 201);
    const neighbour = async () => {
      for (let games = 0; games < 5; games++) {
        assert.equal((await create(server)).status, 201);
      }
    };
    await Promise.all([createMany(server, 400), neighbour()]);
    assert.ok(Date.now() - began >= 750, 'the rate still holds');
  });

  it('can make and play a small game while large replies lie unread', async (t) => {
    const api = await serverForTest(t, { args: ['--max-memory', '64M'] });
    const large = await api.newGame({ rows: 2048, cols: 2048, sight: 1, observe: false });
    const unread = range(40).map(() => connect(api.server.port, '127.0.0.1').pause());
    t.after(() => unread.forEach((socket) => socket.destroy()));
    unread.forEach((socket) =>
      socket.on('error', () => {}).write(head('GET', `/api/games/${large.id}`)),
    );
    const route = 'method="GET",route="/api/games/{id}",status="429"';
    await until('the share is full', async () =>
      (await request(api.server, 'GET', '/metrics')).text.includes(route),
    );
    assertHas(await playOut(api, await api.newGame()), { status: 'win' });
    await api.send('/api/games/import', `${'.'.repeat(150)}\n`.repeat(150), { format: 'text' });
  });
});

describe('--shard', () => {
  it('ends the ids, and names the shard of an id that is not its own', async (t) => {
    const [mine, other] = await Promise.all(
      ['0', '171'].map((shard) => serverForTest(t, { args: ['--shard', shard] })),
    );
    const [game, stranger] = [await mine.newGame(), await other.newGame()];
    for (const id of [stranger.id, stranger.watchId, (await other.newContest()).id]) {
      assert.match(id, /^\w{8}-\w{4}-8\w{3}-[89ab]\w{3}-\w{10}ab$/);
    }
    assertRefusal(
      await request(mine.server, 'GET', `/api/games/${stranger.id}`),
      404,
      'not_found',
      /shard 171/,
    );
    const body = `ids=${game.id},${stranger.id}&actions=DD`;
    assertRefusal(
      await request(mine.server, 'POST', '/api/batch', { body }),
      400,
      'invalid_field',
      /shard 171 at index 1/,
    );
    assertHas(await mine.snapshot(game), { turn: 0 });
  });
});
