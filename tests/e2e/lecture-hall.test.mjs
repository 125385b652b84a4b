import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { serverForTest } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import {
  cellAt,
  knownPartOfRoute,
  learn,
  randomSource,
  range,
  sameCell,
  step,
} from '../support/mazes.mjs';
import { retry } from '../support/retry.mjs';

const BOTS = 200;
const MAZES = 10;
const GAME = { rows: 7, cols: 7, generator: 'wilson', loops: 0.3, sight: 2, maxTurns: 22 };

const isOutage = ({ code }) => ['ECONNRESET', 'ECONNREFUSED', 'EPIPE'].includes(code);

/** Plays one game, with blunders so that the bots differ. Gives the last state that the server confirmed. */
async function playGame(api, game, blunders) {
  let now = game;
  while (now.status === 'not_over') {
    const route = knownPartOfRoute(game.maze, [now.state.row, now.state.col], game.target);
    const fields = {
      actions: [...blunders(), ...route],
      turn: now.turn,
      seen: true,
      observe: false,
    };
    try {
      now = await retry(() => api.act(game, fields), isOutage);
      learn(game.maze, now.seen);
    } catch (error) {
      // The only excusable refusal: the move was saved, and its reply died with the server.
      assert.ok(error.problem?.code === 'turn_conflict' && error.problem.turn > now.turn, error);
      now = game = await api.snapshot(game);
    }
  }
  return now;
}

/** Walks a replay's moves over its maze, trusting none of the positions or results in it. */
function judge({ game, moves }) {
  const move = (cell, { action }) =>
    cellAt(game.maze, step(cell, action)) ? step(cell, action) : cell;
  return { won: sameCell(moves.reduce(move, game.start), game.target), turns: moves.length };
}

function ranked(scores) {
  const beats = (a, b) => a.solved > b.solved || (a.solved === b.solved && a.turns < b.turns);
  return scores.map((score) => ({
    rank: 1 + scores.filter((other) => beats(other, score)).length,
    ...score,
  }));
}

async function judgeRuns(api, runs, name) {
  const own = runs.filter(({ entrant }) => entrant === name).sort((a, b) => a.maze - b.maze);
  assert.deepEqual(
    own.map(({ maze }) => maze),
    range(MAZES),
  );
  return (await Promise.all(own.map(api.replay))).map(judge);
}

describe('a full lecture hall', () => {
  it('200 bots play 10 fogged mazes through a kill -9, and the standings equal those from the replays', async (t) => {
    const api = await serverForTest(t);
    const entrants = range(BOTS).map((index) => `Bot ${index}`);
    const contest = await runningContest(api, {
      mazes: MAZES,
      game: GAME,
      entrants,
      secret: '5'.repeat(32),
    });

    let ended = 0;
    let restarted;
    const crash = async () => {
      await api.server.kill();
      return serverForTest(t, { data: api.server.dataFile, port: api.server.port });
    };
    const bot = async (entrant, index) => {
      const random = randomSource(index);
      const told = [];
      while (told.length < MAZES) {
        const game = await retry(() => api.enter(contest, entrant), isOutage);
        const { status, turn } = await playGame(api, game, () =>
          range(random(1 + (index % 4))).map(() => random(4)),
        );
        told.push({ won: status === 'win', turns: turn });
        if (++ended === (BOTS * MAZES) / 2) {
          restarted = await crash();
        }
      }
      return told;
    };
    const told = await Promise.all(contest.entrants.map(bot));

    const { standings } = await restarted.host(contest, 'close');
    const { runs } = await restarted.runs(contest);
    const scores = [];
    for (const [index, name] of entrants.entries()) {
      const games = await judgeRuns(restarted, runs, name);
      assert.deepEqual(games, told[index], `what ${name} was told is what was kept`);
      const wins = games.filter(({ won }) => won);
      scores.push({
        name,
        solved: wins.length,
        turns: wins.reduce((sum, { turns }) => sum + turns, 0),
      });
    }
    const inOrder = (rows) => rows.sort((a, b) => a.rank - b.rank || a.name.localeCompare(b.name));
    assert.deepEqual(
      inOrder(standings.map(({ rank, name, solved, turns }) => ({ rank, name, solved, turns }))),
      inOrder(ranked(scores)),
    );
    assert.ok(new Set(scores.map(({ solved }) => solved)).size > 2, 'some bots lose some mazes');
    await restarted.server.stop();
  });
});
