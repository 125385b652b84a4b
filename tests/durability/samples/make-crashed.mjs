// Usage: TREASURE_MAZE_BIN=build/treasure-maze node tests/durability/samples/make-crashed.mjs
//
// Writes the sample of what kill -9 leaves of this release's data file: changes that are only in its
// WAL, and the replies that this release gives from there on.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { ORIGINAL_ROUTE } from '../../support/mazes.mjs';
import { copyOfData, sql } from '../../support/data-files.mjs';
import { lastingReply, NEVER_EXPIRE, SAMPLES } from '../../support/samples.mjs';
import { startServer } from '../../support/server.mjs';
import { request } from '../../support/wire.mjs';

// The reward floor ends this game on the way to the treasure, unless it deepens with the penalty.
const HARSH = { maze: 'original', rewards: { step: -2 } };

const server = await startServer({ args: NEVER_EXPIRE });
// Not the tests' usual client, which holds replies to the newest release's OpenAPI file.
const post = async (path, fields = {}, key = '') => {
  const options = { body: JSON.stringify(fields), headers: [`Authorization: Bearer ${key}`] };
  return (await request(server, 'POST', path, options)).body;
};
const game = await post('/api/games', HARSH);
await post(`/api/games/${game.id}/act`, { actions: ORIGINAL_ROUTE.slice(0, 5) });
await post(`/api/games/${game.id}/agent-move`);
const contest = await post('/api/contests', { mazes: 2, game: HARSH, entrants: ['Ada'] });
const [entrant] = contest.entrants;
await post(`/api/contests/${contest.id}/start`, {}, contest.hostKey);
const entry = await post(`/api/contests/${contest.id}/games`, {}, entrant.token);
await server.kill();

const calls = [
  { method: 'GET', path: `/api/watch/${game.watchId}` },
  { method: 'POST', path: `/api/games/${game.id}/agent-move` },
  { method: 'POST', path: `/api/games/${game.id}/act?actions=${ORIGINAL_ROUTE.slice(5)}` },
  { method: 'POST', path: `/api/games/${entry.id}/act?actions=${ORIGINAL_ROUTE}` },
];
const reopened = await startServer({ args: NEVER_EXPIRE, data: copyOfData(server.dataFile) });
for (const call of calls) {
  call.reply = await lastingReply(reopened, call);
}
await reopened.stop();

const folder = `${SAMPLES}crashed/`;
const name = `${folder}v${sql(copyOfData(server.dataFile), 'PRAGMA user_version')}`;
mkdirSync(folder, { recursive: true });
copyFileSync(server.dataFile, `${name}.db`);
copyFileSync(`${server.dataFile}-wal`, `${name}.db-wal`);
writeFileSync(
  `${name}.json`,
  `${JSON.stringify({ contest: { id: contest.id }, entrant, calls })}\n`,
);
