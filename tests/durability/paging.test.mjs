// Memory is a cache of the data file.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForTest } from '../support/client.mjs';
import { playOut, range } from '../support/mazes.mjs';
import { ENDLESS_GAME } from '../support/crowd.mjs';
import { countRows, sizeOf, sql } from '../support/data-files.mjs';
import {
  KIB,
  LONG,
  metric,
  MIB,
  inMib,
  residentBytes,
  sanitized,
  until,
  untilMetric,
} from '../support/probes.mjs';
import { assertRefusal, request } from '../support/wire.mjs';

const AT_ONCE = 4000;
const limited = (t, size, data) =>
  serverForTest(t, { data, args: ['--max-memory', size, '--create-rate', '0'] });

/** Makes games, plays two moves in each, and gives the first id of each lot. */
async function makePlayed(api, count) {
  const firsts = [];
  for (let made = 0; made < count; made += AT_ONCE) {
    const { ids } = await api.newGame({ count: AT_ONCE });
    for (const letter of 'DR') {
      const body = `ids=${ids}&actions=${letter.repeat(AT_ONCE)}`;
      const reply = await request(api.server, 'POST', '/api/batch?observe=false&columns=true', {
        body,
      });
      assert.deepEqual(reply.body.errors, []);
    }
    firsts.push(ids[0]);
  }
  return firsts;
}

describe('games that are idle', { concurrency: true }, () => {
  const [count, mebibytes] = LONG ? [5_000_000, 256] : [60_000, 8];

  it(`${count} of them fit under --max-memory ${mebibytes}M, and a start loads few`, async (t) => {
    const api = await limited(t, `${mebibytes}M`);
    const empty = residentBytes(api.server);
    const firsts = await makePlayed(api, count);
    assert.equal(await metric(api.server, 'games'), count);
    await until(
      'memory is within its limit',
      async () => (await metric(api.server, 'memory_bytes')) <= mebibytes * MIB,
    );
    const grown = residentBytes(api.server) - empty;
    t.diagnostic(
      `resident memory grew by ${inMib(grown)}, and the file to ${inMib(sizeOf(api.server.dataFile))}`,
    );
    assert.ok(sanitized || grown < (1.25 * mebibytes + 24) * MIB);
    await api.server.kill();

    const next = await limited(t, `${mebibytes}M`, api.server.dataFile);
    assert.equal(await metric(next.server, 'games'), count);
    assert.ok((await metric(next.server, 'loads_total')) < 50_000);
    for (const id of firsts) {
      assertHas(await next.snapshot({ id }), { turn: 2 });
    }
    await next.server.stop();
  });

  it('come back by id and by watchId as they were, and a watched one stays', async (t) => {
    const api = await limited(t, '64K');
    const watched = await api.newGame();
    const stream = await api.events(watched);
    const games = [];
    for (const seed of range(150)) {
      const game = await api.newGame({ seed, sight: seed % 2 || undefined, coins: 0.2, slip: 0.3 });
      await api.play(game, 'DRDR');
      await api.agentMove(game);
      games.push(await api.snapshot(game));
    }
    assert.ok((await metric(api.server, 'games_in_memory')) < games.length / 2);
    for (const game of games) {
      assert.deepEqual(await api.snapshot(game), game);
    }
    for (const { watchId, totalReward } of games) {
      assertHas((await request(api.server, 'GET', `/api/watch/${watchId}`)).body, { totalReward });
    }
    await playOut(api, watched);
    await stream.until('end');
    stream.close();
    await api.server.stop();
  });

  it('come back onto the large maze of their last reset, with the one before for a replay', async (t) => {
    let api = await limited(t, '1G');
    const game = await api.newGame({ rows: 750, cols: 750, newMaze: true, observe: false });
    // A start in too little memory sends the game out of it.
    const callIdle = async (method, path) => {
      await api.server.stop();
      api = await limited(t, '1M', api.server.dataFile);
      await untilMetric(api.server, 'games_in_memory', 0);
      const { status, text } = await request(api.server, method, path);
      assert.equal(status, 200, text);
      return text;
    };
    const reset = () => callIdle('POST', `/api/games/${game.id}/reset?format=text`);
    const replay = () => callIdle('GET', `/api/watch/${game.watchId}/replay?episode=1`);
    const first = await reset();
    await callIdle('POST', `/api/games/${game.id}/resign?observe=false`);
    const played = await replay();
    const second = await reset();
    assert.ok(second !== first);
    assert.ok((await callIdle('GET', `/api/games/${game.id}?format=text`)) === second);
    assert.ok((await replay()) === played);
  });

  it(
    'give their memory back to the system when they are deleted',
    { skip: sanitized },
    async (t) => {
      const api = await limited(t, '1G');
      const empty = residentBytes(api.server);
      const ids = [];
      for (let lots = 0; lots < 4; lots++) {
        ids.push(...(await api.newGame({ count: 50, rows: 300, cols: 300 })).ids);
        await api.newGame(); // stays, above them in the heap
      }
      assert.ok(residentBytes(api.server) > empty + 30 * MIB);
      await Promise.all(ids.map((id) => api.remove({ id })));
      await until('the memory is back', () => residentBytes(api.server) < empty + 28 * MIB);
    },
  );
});

describe('damage in a file too large to check at the start', () => {
  it('is noticed when the game is touched, and never served', async (t) => {
    const api = await limited(t, '1G');
    const [first, second, sound] = [
      await api.newGame(),
      await api.newGame(ENDLESS_GAME),
      await api.newGame(),
    ];
    await api.play(second, 'L'.repeat(100 * KIB));
    const ballast = { rows: 2048, cols: 2048, sight: 1, mud: 0.1, format: 'report' };
    await Promise.all(range(5).map(() => api.newGame(ballast)));
    await until('the log is compacted', () => countRows(api.server.dataFile, 'log') === 0);
    await api.server.stop();
    sql(
      api.server.dataFile,
      'UPDATE games SET created_at = created_at + 1 WHERE number = 1; UPDATE episodes SET moves = substr(moves, 2) WHERE position > 0',
    );

    const next = await limited(t, '1G', api.server.dataFile);
    for (const game of [first, second]) {
      const reply = await request(next.server, 'GET', `/api/games/${game.id}`);
      assertRefusal(reply, 503, 'storage_failed', /damaged/);
      assert.equal(reply.headers['retry-after'], undefined);
    }
    await refused(next.batch({ ids: [sound.id, first.id], actions: [0, 0] }), 'storage_failed');
    assert.deepEqual(await next.snapshot(sound), sound);
    assert.equal(await metric(next.server, 'read_failures_total'), 3);
    await until('the operator is told', () => /is damaged/.test(next.server.output()));
  });
});
