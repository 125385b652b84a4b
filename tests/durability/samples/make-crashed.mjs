// Usage: TREASURE_MAZE_BIN=build/treasure-maze node tests/durability/samples/make-crashed.mjs
//
// Writes the sample of what kill -9 leaves of this release's data file: changes that are only in its
// WAL, and the replies that this release gives from there on.
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { Client } from '../../support/client.mjs';
import { runningContest } from '../../support/contests.mjs';
import { ORIGINAL_ROUTE } from '../../support/mazes.mjs';
import { copyOfData, sql } from '../../support/probes.mjs';
import { lastingReply, NEVER_EXPIRE, SAMPLES } from '../../support/samples.mjs';
import { startServer } from '../../support/server.mjs';

// The reward floor ends this game on the way to the treasure, unless it deepens with the penalty.
const HARSH = { maze: 'original', rewards: { step: -2 } };

const server = await startServer({ args: NEVER_EXPIRE });
const api = new Client(server.url);
const game = await api.newGame(HARSH);
await api.play(game, ORIGINAL_ROUTE.slice(0, 5));
await api.agentMove(game);
const contest = await runningContest(api, { mazes: 2, game: HARSH });
const [entrant] = contest.entrants;
const entry = await api.enter(contest, entrant);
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
