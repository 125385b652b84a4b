// Checks the server against recorded episodes and collected maze files that lie outside the
// project. Run with TREASURE_MAZE_BIN set: node --test .ci/shared-data.mjs
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../tests/support/client.mjs';
import { toActions } from '../tests/support/mazes.mjs';

const read = (path) => readFileSync(new URL(`../../shared/${path}`, import.meta.url));
const lines = (path) => String(read(path)).trim().split('\n');

describe('episodes recorded from the browser game', () => {
  const api = serverForSuite();

  lines('episodes.jsonl')
    .map((line) => JSON.parse(line))
    .forEach((episode, index) => {
      it(`episode ${index + 1} matches move for move`, async () => {
        const { start, target, route, status, player, totalReward } = episode;
        const maze = episode.maze.map((row) => [...row].map(Number));
        const game = await api.newGame({ maze, start, target, rewards: { wall: -0.25 } });
        assertHas(await api.solution(game), {
          solvable: route !== null,
          actions: toActions(route ?? ''),
        });
        for (const [turn, action] of [...episode.actions].entries()) {
          const { reward, state } = await api.act(game, { action, turn });
          assert.deepEqual(
            [reward, state.mode[0]],
            [episode.rewards[turn], episode.modes[turn]],
            `turn ${turn}`,
          );
        }
        const ended = await api.snapshot(game);
        assertHas(ended, { status, player, totalReward });
        assert.equal(ended.visited.length, episode.visited);
      });
    });
});

describe('class lists as gradebooks export them', () => {
  const api = serverForSuite();

  for (const file of ['canvas.csv', 'spreadsheet.csv']) {
    for (const field of ['roster', 'entrants']) {
      it(`${file}, sent as ${field}, gives its two students and no email address`, async () => {
        const contest = await api.newContest({ [field]: String(read(`rosters/${file}`)) });
        assert.deepEqual(
          contest.standings.map(({ name }) => name.replace(/,? ?Test ?/, '')),
          ['Alpha', 'Bravo'],
        );
        assert.doesNotMatch(JSON.stringify(contest), /@/);
      });
    }
  }
});

describe('maze files as people save them', () => {
  const api = serverForSuite();

  for (const [file, query, expected] of lines('mazes/expected.tsv')
    .slice(1)
    .map((line) => line.split('\t'))) {
    it(`${file} with "${query}" gives ${expected}`, async () => {
      const solving = api.send(`/api/solve?${query}`, read(`mazes/${file}`));
      if (/^\d+$/.test(expected)) {
        assert.equal((await solving).actions.length, Number(expected));
      } else {
        await refused(solving, expected);
      }
    });
  }
});

describe('maze files of kinds that are easy to misread', () => {
  const api = serverForSuite();
  const formatNames = { num: /mms/, npy: /NumPy/, tmx: /Tiled/ };

  for (const [file, moves, start, target, mayAsk] of lines('hard-mazes/expected.tsv')
    .slice(1)
    .map((line) => line.trimEnd().split('\t'))) {
    const solve = (query = '') => api.send(`/api/solve?${query}`, read(`hard-mazes/${file}`));

    it(`${file} gives ${moves}`, async () => {
      if (moves.startsWith('invalid_maze')) {
        await refused(solve(), 'invalid_maze', { detail: formatNames[file.split('.').pop()] });
      } else if (moves.startsWith('ambiguous_maze')) {
        const { readings } = await refused(solve(), 'ambiguous_maze');
        await Promise.all(readings.map(({ query }) => solve(query)));
      } else {
        // Where it asks, its first reading must be the right one.
        const { actions, read: ends } = await solve().catch((error) => {
          assert.deepEqual([error.problem?.code, mayAsk], ['ambiguous_maze', 'yes']);
          return solve(error.problem.readings[0].query);
        });
        assert.equal(actions.length, Number(moves));
        if (start) {
          assert.deepEqual([String(ends.start), String(ends.target)], [start, target]);
        }
      }
    });
  }
});
