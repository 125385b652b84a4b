// Usage: TREASURE_MAZE_BIN=build/treasure-maze node tests/durability/samples/make.mjs
//
// Writes the sample for the data file's newest version. Run it after adding a migration. The
// samples of released versions stand for users' files, so they are never made again.
import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { Client } from '../../support/client.mjs';
import { runningContest } from '../../support/contests.mjs';
import { playOut, randomSource, range } from '../../support/mazes.mjs';
import { startServer } from '../../support/server.mjs';
import { ENDLESS_GAME, outcomeOf, randomLetters } from '../../support/crowd.mjs';
import { copyOfData, countRows, sql } from '../../support/data-files.mjs';
import { until } from '../../support/probes.mjs';
import { lastingReply, NEVER_EXPIRE, SAMPLES } from '../../support/samples.mjs';

const get = (path) => ({ method: 'GET', path });
const post = (path, key) => ({ method: 'POST', path, key });

async function race(api, game, letters) {
  for (const action of letters) {
    await outcomeOf(api.act(game, { action }));
    await outcomeOf(api.agentMove(game));
  }
  return game;
}

async function makeContests(api) {
  const game = { rows: 5, cols: 7, generator: 'wilson', sight: 1 };
  const closed = await runningContest(api, {
    name: 'Heat',
    mazes: 2,
    game,
    entrants: ['Zoë', 'Bo'],
  });
  await playOut(api, await api.enter(closed, closed.entrants[0]));
  const running = { ...closed, ...(await api.host(closed, 'rematch')) };
  await api.host(running, 'start');
  const replaced = await api.host(running, 'tokens', { name: 'Bo' });
  const entry = await api.enter(running, replaced);
  await api.play(entry, 'DR');
  const waiting = await api.newContest({ game: { maze: 'original' }, rankBy: 'time' });
  await api.join(waiting, 'Cy');
  return [
    ...[closed, running, waiting].map(({ id }) => get(`/api/contests/${id}`)),
    get(`/api/contests/${closed.id}/runs`),
    post(`/api/contests/${running.id}/games`, replaced.token),
    post(`/api/contests/${running.id}/games`, closed.entrants[1].token),
    post(`/api/contests/${running.id}/start`, closed.hostKey),
  ];
}

// The long episode tips the log into a compaction, so what comes before it ends in the games' own rows
// and what comes after stays in the log.
async function makeGames(api) {
  const start = async (fields) => race(api, await api.newGame({ seed: 7, ...fields }), 'DDRR');
  const compacted = await start({ maze: 'original', rewards: { wall: -0.25 } });
  const fogged = await start({ rows: 9, cols: 7, sight: 1, difficulty: 'easy' });
  const reset = await start({ generator: 'backtracker' });
  const tiled = await start({ mud: 0.2, coins: 0.2, door: true, slip: 0.25, newMaze: true });
  await outcomeOf(api.post(`/api/games/${tiled.id}/resign`));
  await api.reset(tiled);
  const deleted = await start();
  const long = await start(ENDLESS_GAME);
  await api.play(long, randomLetters(randomSource(1), 70_000));
  await until('the log is compacted', () => countRows(api.server.dataFile, 'log') === 0);

  await race(api, fogged, 'DRUL');
  await race(api, long, 'RD');
  await api.reset(reset, { start: 'random' });
  await race(api, reset, 'UL');
  await api.play(deleted, 'L');
  await api.remove(deleted);
  const won = await api.newGame({ rows: 4, cols: 4, seed: 7 });
  await playOut(api, won);
  return { compacted, fogged, reset, tiled, deleted, long, won };
}

const playingOn = ({ id }) => [
  ...range(3).map(() => post(`/api/games/${id}/agent-move`)),
  post(`/api/games/${id}/act?actions=DR`),
  post(`/api/games/${id}/reset?start=random&observe=false`),
];

async function record(server, calls) {
  const recorded = [];
  for (const call of calls) {
    recorded.push({ ...call, reply: await lastingReply(server, call) });
  }
  return recorded;
}

const server = await startServer({ args: NEVER_EXPIRE });
const api = Object.assign(new Client(server.url), { server });
const contestCalls = await makeContests(api);
const games = await makeGames(api);
const unplayed = { id: (await api.newGame()).id, madeAt: new Date().toISOString() };
const looks = [
  ...contestCalls,
  ...Object.values(games).map(({ id }) => get(`/api/games/${id}`)),
  ...[games.compacted, games.reset, games.tiled].map(({ watchId }) =>
    get(`/api/watch/${watchId}/replay`),
  ),
];
const told = await record(server, looks);
await server.stop();
assert.ok(countRows(copyOfData(server.dataFile), 'episodes WHERE position > 0') > 0);
assert.ok(countRows(copyOfData(server.dataFile), 'log') > 0);

const reopened = await startServer({ args: NEVER_EXPIRE, data: copyOfData(server.dataFile) });
assert.deepEqual(await record(reopened, looks), told);
const onward = await record(
  reopened,
  [games.fogged, games.reset, games.tiled, games.long].flatMap(playingOn),
);
await reopened.stop();

const name = `${SAMPLES}v${sql(copyOfData(server.dataFile), 'PRAGMA user_version')}`;
const lines = [...told, ...onward].map((call) => JSON.stringify(call)).join(',\n');
copyFileSync(server.dataFile, `${name}.db`);
writeFileSync(`${name}.json`, `{"unplayed":${JSON.stringify(unplayed)},"calls":[\n${lines}\n]}\n`);
console.log(`wrote ${name}.db and ${name}.json`);
