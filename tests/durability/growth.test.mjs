import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, serverForTest } from '../support/client.mjs';
import { randomSource, range } from '../support/mazes.mjs';
import { callMany, createMany, pipeline } from '../support/bulk.mjs';
import { ENDLESS_GAME, randomLetters } from '../support/crowd.mjs';
import { bytesOnDisk, sizeOf } from '../support/data-files.mjs';
import {
  inMib,
  KIB,
  LONG,
  metric,
  MIB,
  residentBytes,
  sanitized,
  until,
} from '../support/probes.mjs';
import { head } from '../support/wire.mjs';

const UNMETERED = ['--create-rate', '0', '--max-memory', '2G'];
// Free pages are returned only once there are more than 1 MiB of them.
const SMALL_FILE = 1.5 * MIB;

const untilSmall = ({ dataFile }) =>
  until('the file is small', () => bytesOnDisk(dataFile) < SMALL_FILE);

describe('the data file follows the live games', { concurrency: true }, () => {
  it('bots that play and reset leave it small, all along and afterwards', async (t) => {
    const { server } = await serverForTest(t);
    // Either form logs several times what the file is allowed to reach.
    const [moves, perCall] = LONG ? [10_000_000, 10] : [20_000_000, 10_000];
    const ids = await createMany(server, 64, JSON.stringify(ENDLESS_GAME));
    const actions = randomLetters(randomSource(1), perCall);
    const callsPerEpisode = LONG ? 10 : 2;
    const peak = { file: 0, withWal: 0 };
    await callMany(server, ids.length, 200, async (wire, index) => {
      const post = (verb, body) =>
        wire.call('POST', `/api/games/${ids[index]}/${verb}?observe=false`, body);
      let reply;
      for (let played = 0; played < moves / ids.length; played += perCall * callsPerEpisode) {
        for (let call = 0; call < callsPerEpisode; call++) {
          assert.equal((await post('act', `actions=${actions}`)).body.applied, perCall);
        }
        reply = await post('reset');
        peak.file = Math.max(peak.file, sizeOf(server.dataFile));
        peak.withWal = Math.max(peak.withWal, bytesOnDisk(server.dataFile));
      }
      return reply;
    });
    assert.ok(peak.file < 8 * MIB, inMib(peak.file));
    await untilSmall(server);
    await server.stop();
    t.diagnostic(
      `${moves} moves: at most ${inMib(peak.file)}, or ${inMib(peak.withWal)} with the WAL`,
    );
    t.diagnostic(`at rest ${inMib(bytesOnDisk(server.dataFile))}`);
  });

  it('it shrinks after deletions while the server runs, and the games that stay are whole', async (t) => {
    const api = await serverForTest(t, { args: UNMETERED });
    const { server } = api;
    const ids = await createMany(server, 2000, JSON.stringify(ENDLESS_GAME));
    const act = (wire, index) =>
      wire.call('POST', `/api/games/${ids[index]}/act`, `actions=${'RL'.repeat(2000)}`);
    await callMany(server, ids.length, 200, act);
    const kept = await api.snapshot({ id: ids.pop() });
    await until('the file holds the moves', () => sizeOf(server.dataFile) > 4 * SMALL_FILE);
    await callMany(server, ids.length, 204, (wire, index) =>
      wire.call('DELETE', `/api/games/${ids[index]}`),
    );
    await untilSmall(server);
    await server.kill();
    const next = await serverForTest(t, { data: server.dataFile });
    assert.deepEqual(await next.snapshot(kept), kept);
    assert.equal(await metric(next.server, 'games'), 1);
  });
});

async function playInBatches(server, ids, letters) {
  const size = 500;
  for (const letter of letters) {
    await callMany(server, ids.length / size, 200, (wire, index) => {
      const some = ids.slice(index * size, (index + 1) * size);
      return wire.call(
        'POST',
        '/api/batch?observe=false&columns=true',
        `ids=${some}&actions=${letter.repeat(size)}`,
      );
    });
  }
}

describe('memory', () => {
  // Under the sanitizer nothing resident is measured, so fewer games say as much.
  const counts = sanitized ? [10_000] : [100_000, ...(LONG ? [1_000_000] : [])];
  for (const count of counts) {
    it(`${count} games of 8x8 cost under 1.25 KiB each in memory, when played and after a restart`, async (t) => {
      const api = await serverForTest(t, { args: UNMETERED });
      const empty = residentBytes(api.server);
      const measure = async (when, { server }) => {
        assert.equal(await metric(server, 'games'), count);
        const counted = Math.round((await metric(server, 'memory_bytes')) / count);
        const resident = Math.round((residentBytes(server) - empty) / count);
        t.diagnostic(`${when}: ${resident} bytes resident for each game, ${counted} counted`);
        assert.ok(counted < 1.25 * KIB);
        await t.test(`resident ${when}`, { skip: sanitized }, () =>
          assert.ok(resident < 1.25 * KIB),
        );
      };
      const ids = await pipeline(api.server, Array(count).fill(head('POST', '/api/games')), 201);
      const agentMoves = ids.map((id) => head('POST', `/api/games/${id}/agent-move`));
      await pipeline(api.server, agentMoves, 200);
      await playInBatches(api.server, ids, 'DRDR');
      await measure('when played', api);
      await api.server.stop();
      t.diagnostic(
        `on disk: ${Math.round(bytesOnDisk(api.server.dataFile) / count)} bytes for each game`,
      );

      const next = await serverForTest(t, { args: UNMETERED, data: api.server.dataFile });
      for (const index of range(10)) {
        assertHas(await next.snapshot({ id: ids[(index * count) / 10] }), { turn: 4 });
      }
      await measure('after a restart', next);
    });
  }
});
