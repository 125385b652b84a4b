import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { refused, serverForTest } from '../support/client.mjs';
import { ORIGINAL_ROUTE, randomSource, range } from '../support/mazes.mjs';
import { launchBinary, tempFolder } from '../support/server.mjs';
import { Crowd, ENDLESS_GAME, outcomeOf, randomForTest, randomLetters } from '../support/crowd.mjs';
import { copyOfData, countRows, sql } from '../support/data-files.mjs';
import { KIB, LONG, until } from '../support/probes.mjs';

const KILLS = LONG ? 200 : 8;
// Moves are compacted from the log into rows of this many bytes, about one for each move.
const PART = 64 * KIB;

async function killAndRestart(t, { server }) {
  await server.kill();
  return serverForTest(t, { data: server.dataFile });
}

async function killWhileStarting(data, afterMs) {
  const { child, exited, output } = launchBinary(['--port', '0', '--data', data]);
  await pause(afterMs);
  child.kill('SIGKILL');
  assert.equal((await exited).signal, 'SIGKILL', output());
}

const holdsLaterParts = (data) => countRows(copyOfData(data), 'episodes WHERE position > 0') > 0;

describe('kill -9', () => {
  it('at random moments under concurrent play loses nothing that a client was told', async (t) => {
    const random = randomForTest(t);
    const crowd = new Crowd(await serverForTest(t, { args: ['--data', 'none'] }), random);
    let api = await serverForTest(t);
    const data = api.server.dataFile;
    let kills = 0;
    let withParts = 0;
    while (kills < KILLS || withParts === 0 || !crowd.hasMadeEveryKind) {
      assert.ok(
        ++kills < KILLS + 100,
        'the play never came to every kind of change and a compaction',
      );
      await Promise.all([crowd.play(api), pause(random(400)).then(api.server.kill)]);
      withParts += holdsLaterParts(data) ? 1 : 0;
      if (random(4) === 0) {
        await killWhileStarting(data, random(40));
      }
      api = await serverForTest(t, { data });
      await crowd.compare(api);
    }
    await api.server.stop();
    assert.equal(crowd.notStored, 0);
    assert.equal(sql(data, 'PRAGMA integrity_check'), 'ok');
    t.diagnostic(`${kills} kills, ${withParts} with a long episode compacted into parts`);
    t.diagnostic(`${crowd.changesMade} changes acknowledged: ${JSON.stringify(crowd.made)}`);
  });

  it('while the data file is first being made leaves one that the next start takes', async (t) => {
    for (const afterMs of range(LONG ? 40 : 12)) {
      const data = join(tempFolder(), 'games.db');
      await killWhileStarting(data, afterMs);
      const api = await serverForTest(t, { data });
      await api.newGame();
      await api.server.stop();
    }
  });

  it('leaves a game to go on exactly as a twin that was never stopped, agent and fog included', async (t) => {
    const twin = await serverForTest(t, { args: ['--data', 'none'] });
    let api = await serverForTest(t);
    const options = [undefined, 1, 3].flatMap((sight) =>
      ['easy', 'medium', 'hard'].map((difficulty, seed) => ({
        rows: 15,
        cols: 21,
        seed,
        sight,
        difficulty,
      })),
    );
    const [games, twins] = await Promise.all(
      [api, twin].map((client) => Promise.all(options.map(client.newGame))),
    );
    const playOn = async (client, game, round) => {
      const replies = round === 4 ? [(await client.reset(game, { start: 'random' })).start] : [];
      for (const action of range(8).map((turn) => (turn * round + (turn >> 1)) % 4)) {
        replies.push(await outcomeOf(client.agentMove(game, { distance: true })));
        replies.push(await outcomeOf(client.act(game, { action, seen: true })));
      }
      return [...replies, { ...(await client.watch(game)), watchId: null }];
    };
    for (const round of range(8)) {
      assert.deepEqual(
        await Promise.all(games.map((game) => playOn(api, game, round))),
        await Promise.all(twins.map((game) => playOn(twin, game, round))),
      );
      api = await killAndRestart(t, api);
    }
  });

  it('keeps long episodes that were compacted again and again, across parts and resets', async (t) => {
    const random = randomSource(1);
    const api = await serverForTest(t);
    const [reset, extended] = [await api.newGame(ENDLESS_GAME), await api.newGame(ENDLESS_GAME)];
    // Each round's last call logs enough for a compaction to come as soon as the server is quiet.
    for (const moves of [PART + 100, 2 * PART + 100]) {
      await api.play(extended, randomLetters(random, PART - 100));
      await api.reset(reset);
      await api.play(reset, randomLetters(random, moves));
      await until('the log is compacted', () => countRows(api.server.dataFile, 'log') === 0);
    }
    await api.play(extended, randomLetters(random, PART));
    const look = (client) => Promise.all([reset, extended].map((game) => client.snapshot(game)));
    const before = await look(api);
    assert.deepEqual(await look(await killAndRestart(t, api)), before);
  });

  it("keeps the times in a game's replay", async (t) => {
    const api = await serverForTest(t);
    const game = await api.newGame({ maze: 'original' });
    for (const gap of [0, 3, 140]) {
      await pause(gap);
      await api.play(game, 'D');
      await api.agentMove(game);
    }
    const replay = await api.replay(game);
    assert.ok(replay.moves.at(-1).time >= 128, 'one pause must need a second byte');
    assert.deepEqual(await (await killAndRestart(t, api)).replay(game), replay);
  });

  it('straight after each kind of change to a contest keeps that change', async (t) => {
    let api = await serverForTest(t);
    const contest = await api.newContest({ game: { maze: 'original' }, rankBy: 'time' });
    const board = async () => ({ ...(await api.contest(contest)), serverTime: null });
    const survives = async (change) => {
      const reply = await change;
      const before = await board();
      api = await killAndRestart(t, api);
      assert.deepEqual(await board(), before);
      return reply;
    };
    const lost = await survives(api.join(contest, 'Ada'));
    const ada = await survives(api.host(contest, 'tokens', { name: 'Ada' }));
    await survives(api.host(contest, 'start'));
    await refused(api.enter(contest, lost), 'unauthorized');
    const game = await survives(api.enter(contest, ada));
    assert.deepEqual(await api.enter(contest, ada), game);
    await survives(api.play(game, ORIGINAL_ROUTE));
    await survives(api.host(contest, 'close'));
    const next = await survives(api.host(contest, 'rematch'));
    await refused(api.enter(next, ada), 'contest_not_started');
    assert.equal((await api.runs(contest)).runs[0].status, 'win');
  });
});

describe('SIGTERM', () => {
  it('at random moments under concurrent play ends cleanly and loses nothing either', async (t) => {
    const random = randomForTest(t);
    const crowd = new Crowd(await serverForTest(t, { args: ['--data', 'none'] }), random);
    let api = await serverForTest(t);
    for (let stops = 0; stops < (LONG ? 30 : 3); stops++) {
      const { server } = api;
      await Promise.all([crowd.play(api), pause(random(200)).then(() => server.stop())]);
      api = await serverForTest(t, { data: server.dataFile });
      await crowd.compare(api);
    }
  });
});
