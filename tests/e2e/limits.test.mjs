import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { playOut, range } from '../support/mazes.mjs';
import { callMany, createMany } from '../support/bulk.mjs';
import { ENDLESS_GAME } from '../support/crowd.mjs';
import { KIB, LONG, metric, MIB, until, untilMetric } from '../support/probes.mjs';
import {
  assertRefusal,
  chunk,
  exchange,
  head,
  request,
  untilRefused,
  Wire,
} from '../support/wire.mjs';

const [GREEDY, OTHER, THIRD] = ['127.0.0.2', '127.0.0.3', '127.0.0.4'];
const longOnly = { skip: !LONG && 'only in the long form' };

const create = (server, from, body) => request(server, 'POST', '/api/games', { from, body });
const fill = (server, from) => untilRefused(() => create(server, from, 'rows=30&cols=30'));
const chunked = (path, ...pieces) =>
  head('POST', path, 'Transfer-Encoding: chunked') + [...pieces, ''].map(chunk).join('');

describe('--game-ttl', () => {
  it('sweeps away thousands of games, and gives back all their memory', async (t) => {
    const { server } = await serverForTest(t, { args: ['--game-ttl', '1s'] });
    await createMany(server, 5000);
    await untilMetric(server, 'games', 0);
    assert.equal(await metric(server, 'memory_bytes'), 0);
    await server.stop();
  });
});

describe('--max-memory, with no data file', () => {
  const limited = (t, size, data = 'none') =>
    serverForTest(t, { data, args: ['--max-memory', size, '--create-rate', '0'] });

  it('refuses new games and contests, lets old games play on, and takes more after a deletion', async (t) => {
    const api = await limited(t, '1M');
    const { accepted, refusal } = await fill(api.server);
    assertRefusal(refusal, 503, 'server_full', /--max-memory/);
    const used = await metric(api.server, 'memory_bytes');
    assert.ok(used > MIB - 16 * KIB && used <= MIB + KIB, `${used} bytes are in use`);
    await refused(api.newContest({ entrants: range(50).map(String) }), 'server_full');
    await api.agentMove(accepted[0]);
    assertHas(await playOut(api, accepted[0]), { status: 'win' });
    await api.reset(accepted[0]);
    await Promise.all(accepted.slice(0, 2).map(api.remove));
    await api.newGame({ rows: 30, cols: 30 });
    await api.server.stop();
  });

  it('refuses a maze that would not fit, and charges nothing for it', async (t) => {
    const api = await limited(t, '1M');
    await refused(api.newGame({ rows: 2048, cols: 2048 }), 'server_full');
    assert.equal(await metric(api.server, 'memory_bytes'), 0);
  });

  it('counts move histories, until a reset', async (t) => {
    const api = await limited(t, '512K');
    const game = await api.newGame(ENDLESS_GAME);
    await api.play(game, 'L'.repeat(600_000));
    await refused(api.newGame(), 'server_full');
    await api.reset(game);
    await api.newGame();
  });

  it('counts a body while it arrives, and refuses one that would not fit', async (t) => {
    const { server } = await limited(t, '1M');
    const body = 'rows=3'.padEnd(700 * KIB, '&');
    const text = head('POST', '/api/games', `Content-Length: ${body.length}`) + body;
    const slow = (await Wire.open(server)).write(text.slice(0, -1));
    t.after(() => slow.close());
    await untilMetric(server, 'memory_bytes', body.length - 1);
    assertRefusal(await exchange(server, text), 503, 'server_full');
    assertRefusal(await exchange(server, chunked('/api/games', body)), 503, 'server_full');
    assert.equal((await slow.write(text.at(-1)).reply()).status, 201);
    assert.equal((await exchange(server, text)).status, 201);
  });

  it('bounds even play, at the end of a reserve of 192 MiB', longOnly, async (t) => {
    const api = await limited(t, '1M');
    const ids = await createMany(api.server, 250, JSON.stringify(ENDLESS_GAME));
    const body = `actions=${'L'.repeat(1_000_000)}`;
    const act = (id) => request(api.server, 'POST', `/api/games/${id}/act`, { body });
    const waiting = [...ids];
    const { accepted, refusal } = await untilRefused(() => act(waiting.shift()));
    assertRefusal(refusal, 503, 'server_full');
    const used = await metric(api.server, 'memory_bytes');
    assert.ok(used > 190 * MIB && used <= 193 * MIB, `${used} bytes are in use`);
    assertHas(await api.snapshot({ id: ids[accepted.length] }), { turn: 0 });
    await Promise.all(ids.slice(0, 3).map((id) => api.reset({ id })));
    assert.equal((await act(ids[accepted.length])).status, 200);
  });
});

describe('--create-rate', () => {
  it('allows a burst of ten seconds, then refuses that address alone, and only for a while', async (t) => {
    const { server } = await serverForTest(t, { args: ['--create-rate', '2'] });
    const began = Date.now();
    const { accepted, refusal } = await untilRefused(() => create(server, GREEDY));
    const earned = (2 * (Date.now() - began + 1)) / 1000;
    assertRefusal(refusal, 429, 'rate_limited', /--create-rate/);
    assert.ok(accepted.length >= 20 && accepted.length <= 20 + earned, `${accepted.length} made`);
    assert.equal((await create(server, OTHER)).status, 201);
    for (const verb of ['act?action=0', 'agent-move', 'reset']) {
      const reply = await request(server, 'POST', `/api/games/${accepted[0].id}/${verb}`, {
        from: GREEDY,
      });
      assert.equal(reply.status, 200);
    }
    await until('one more is allowed', async () => (await create(server, GREEDY)).status === 201);
  });

  it('also meters imports and contests', async (t) => {
    const api = await serverForTest(t, { args: ['--create-rate', '1'] });
    for (const [from, path, body] of [
      [GREEDY, '/api/games/import', () => 'S.\n.G\n'],
      [OTHER, '/api/contests', () => ''],
    ]) {
      const { refusal } = await untilRefused(
        () => request(api.server, 'POST', path, { from, body: body() }),
        200,
      );
      assertRefusal(refusal, 429, 'rate_limited', /--create-rate/);
    }
  });

  it('holds an address to half of the memory, with no data file, and leaves the rest to others', async (t) => {
    const api = await serverForTest(t, { args: ['--max-memory', '1M'], data: 'none' });
    const { accepted, refusal } = await fill(api.server, GREEDY);
    assertRefusal(refusal, 429, 'rate_limited', /share/);
    const used = await metric(api.server, 'memory_bytes');
    assert.ok(Math.abs(used - MIB / 2) < 16 * KIB, `${used} bytes are in use`);
    const upload = head('POST', '/api/solve', `Content-Length: ${100 * KIB}`);
    assertRefusal(await exchange(api.server, upload, GREEDY), 429, 'rate_limited', /share/);
    assertHas(await playOut(api, accepted[0]), { status: 'win' });
    assert.ok((await fill(api.server, OTHER)).accepted.length >= accepted.length - 1);
    assertRefusal((await fill(api.server, THIRD)).refusal, 503, 'server_full');
  });
});

describe('contests', () => {
  const make = (wire) => wire.call('POST', '/api/contests');

  it('an address may hold 10,000', async (t) => {
    const { server } = await serverForTest(t, { data: 'none', args: ['--create-rate', '2000'] });
    await callMany(server, 10_000, 201, make);
    assertRefusal(await request(server, 'POST', '/api/contests'), 429, 'rate_limited', /contests/);
    assert.equal((await request(server, 'POST', '/api/contests', { from: OTHER })).status, 201);
  });

  it('the server may hold 100,000', longOnly, async (t) => {
    const { server } = await serverForTest(t, { data: 'none', args: ['--create-rate', '0'] });
    await callMany(server, 100_000, 201, make);
    assertRefusal(await request(server, 'POST', '/api/contests'), 503, 'server_full', /contests/);
  });

  it('one may have 5,000 entrants, by roster or by joining, who count towards --max-memory', async (t) => {
    const api = await serverForTest(t);
    const roster = (count) => JSON.stringify({ entrants: range(count).map(String) });
    await api.send('/api/contests', roster(5000));
    await refused(api.send('/api/contests', roster(5001)), 'invalid_field', { field: 'entrants' });
    const before = await api.metric('memory_bytes');
    const contest = await api.newContest();
    const join = (wire, index) =>
      wire.call('POST', `/api/contests/${contest.id}/join`, `name=Bot${index}`);
    await callMany(api.server, 5000, 201, join);
    await refused(api.join(contest, 'Late'), 'forbidden', { detail: /as many entrants/ });
    assert.ok((await api.metric('memory_bytes')) > before + 5000 * 32);
    assert.equal((await api.contest(contest)).standings.length, 5000);
  });
});

describe('bodies', () => {
  const api = serverForSuite();

  for (const [mebibytes, route, fields] of [
    [1, '/api/games/{id}/act', '{"action": 0}'],
    [16, '/api/games', '{"rows": 3}'],
  ]) {
    const pathOf = async () => route.replace('{id}', (await api.newGame()).id);
    const full = fields.padEnd(mebibytes * MIB);
    const assertTooLarge = (reply) =>
      assertRefusal(reply, 413, 'too_large', RegExp(` ${mebibytes} MiB`));

    it(`${route} takes ${mebibytes} MiB by Content-Length, and refuses a byte more`, async () => {
      const path = await pathOf();
      assert.ok((await request(api.server, 'POST', path, { body: full })).status < 300);
      assertTooLarge(await request(api.server, 'POST', path, { body: `${full} ` }));
    });

    it(`${route} takes ${mebibytes} MiB in chunks, and refuses a byte more`, async () => {
      const path = await pathOf();
      const pieces = [full.slice(0, 5), full.slice(5)];
      assert.ok((await exchange(api.server, chunked(path, ...pieces))).status < 300);
      assertTooLarge(await exchange(api.server, chunked(path, ...pieces, ' ')));
    });

    it(`${route} refuses too large a body before it is sent`, async () => {
      const headers = [`Content-Length: ${full.length + 1}`, 'Expect: 100-continue'];
      assertTooLarge(await exchange(api.server, head('POST', await pathOf(), ...headers)));
    });
  }

  it('/api/solve refuses a byte more than 16 MiB', async () => {
    const upload = head('POST', '/api/solve', `Content-Length: ${16 * MIB + 1}`);
    assertRefusal(await exchange(api.server, upload), 413, 'too_large', / 16 MiB/);
  });

  it('chunks that go past 64 MiB are hung up on, and leave nothing held', async () => {
    const before = await metric(api.server, 'memory_bytes');
    assert.equal(
      await exchange(api.server, chunked('/api/batch', ' '.repeat(65 * MIB))),
      undefined,
    );
    await untilMetric(api.server, 'memory_bytes', before);
  });

  it('JSON may nest 8 deep and no deeper, wherever it is sent', async () => {
    const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
    await refused(api.send('/api/games', `{"maze": ${nested(7)}}`), 'invalid_maze');
    for (const depth of [8, 3000, 400_000]) {
      const detail = /nests too deep.* 8 /;
      await refused(api.send('/api/games', `{"maze": ${nested(depth)}}`), 'malformed_body', {
        detail,
      });
      await refused(api.send('/api/solve', `{"maze": ${nested(depth)}}`), 'invalid_maze', {
        detail,
      });
      await refused(api.send('/api/games', `start=${nested(depth)}`), 'invalid_field');
    }
  });

  it('JSON may not hold more values than the largest maze', async () => {
    for (const items of ['[],'.repeat(9000), '0,'.repeat(4_300_000)]) {
      await refused(api.send('/api/games', `{"maze": [${items}0]}`), 'too_large', {
        detail: /values/,
      });
    }
  });
});

describe('a class of 200 behind one address', () => {
  it('meets no limit while all make, watch, race, upload and enter a contest at once', async (t) => {
    const api = await serverForTest(t);
    const contest = await runningContest(api, { entrants: range(200).map((n) => `Student ${n}`) });
    const upload = `${'.'.repeat(150)}\n`.repeat(150);
    const lesson = async (entrant) => {
      const game = await api.newGame();
      const streams = [await api.events(game), await api.contestEvents(contest)];
      await api.agentMove(game);
      await playOut(api, game);
      await streams[0].until('end');
      await api.send('/api/games/import', upload, { format: 'text' });
      await playOut(api, await api.enter(contest, entrant));
      streams.forEach((stream) => stream.close());
    };
    // Meanwhile each also runs a bot that makes 32 games to train on.
    await Promise.all([...contest.entrants.map(lesson), createMany(api.server, 200 * 32)]);
    assert.equal(await metric(api.server, 'games'), 200 * 35);
    assert.ok((await api.contest(contest)).standings.every(({ solved }) => solved === 1));
    await api.server.stop();
  });
});
