import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import {
  openCells,
  openNeighbours,
  randomSource,
  range,
  sameCell,
  shortestRoute,
} from '../support/mazes.mjs';

// Seed 1 at 7x11. A release that changes one of these breaks every seed that users have kept.
const PINNED = {
  classic: 'P.......### #.#.###..## ...#..##..# .#...####.. .#####.#..# ..###....#. #.#...##..G',
  backtracker:
    'P#.#....... .#.#.#####. .#.......#. .#.#######. .#.#....... .###.#####. .....#....G',
  wilson: 'P#.#.....#. .#.#.#####. ...#...#... .#.#.###.#. .#...#...#. .#.#####.## .#........G',
  prim: 'P#.#....... .#.###.###. .#.......#. .###.#.#.## ...#.#.#.#. .#####.###. ..........G',
  kruskal: 'P#...#..... .#.#####.#. ...#.#...#. .#.#.#.#.## .#...#.#... .###.#.###. .#.......#G',
  division: 'P..#...#... ##.#.###.## ...#...#... .###.###.## ...#....... .#.#.###.## .#.....#..G',
  rooms: 'P......#... .......#... .......#... .......#.## ........... .......#... .......#..G',
  caves: 'P...####.## .....##..## ####.....## ####...#### ####..####. ##.##...... #......###G',
};

const deadEnds = ({ maze }) =>
  openCells(maze).filter((cell) => openNeighbours(maze, cell).length === 1).length;
const densityOf = ({ maze, rows, cols }) => openCells(maze).length / (rows * cols);

describe('generators', () => {
  const api = serverForSuite();

  it('the default is a classic 8x8 maze from corner to corner, with a fresh seed that makes it again', async () => {
    const [game, other] = [await api.newGame(), await api.newGame()];
    assertHas(game, { rows: 8, cols: 8, start: [0, 0], target: [7, 7], solvable: true });
    assert.notEqual(other.seed, game.seed);
    assert.deepEqual(
      (await api.newGame({ seed: game.seed, generator: 'classic' })).maze,
      game.maze,
    );
  });

  it('seed 0 is a seed like any other', async () => {
    const game = await api.newGame({ seed: 0, rows: 20 });
    assertHas(await api.newGame({ seed: 0, rows: 20 }), { seed: 0, maze: game.maze });
  });

  for (const [generator, picture] of Object.entries(PINNED)) {
    it(`${generator} gives the same maze for a seed in every release`, async () => {
      const text = await api.newGame({ generator, rows: 7, cols: 11, seed: 1, format: 'text' });
      assert.equal(text.trim().replaceAll('\n', ' '), picture);
    });

    it(`the carving of ${generator} ends in its maze`, async () => {
      const { maze, carving } = await api.get('/api/maze', { generator, rows: 12, carving: true });
      const carved = maze.map((row) => row.map(() => Number(carving.startsOpen)));
      for (const [row, col, value] of carving.steps) {
        carved[row][col] = value;
      }
      assert.deepEqual([carved, carving.truncated], [maze, false]);
    });

    it(`${generator} gives the size asked for and a route, between any two cells`, async () => {
      const random = randomSource(1);
      for (const seed of range(60)) {
        const [rows, cols] = [2 + random(20), 2 + random(20)];
        const [start, target] = range(2).map(() => [random(rows), random(cols)]);
        if (!sameCell(start, target)) {
          const game = await api.newGame({ generator, rows, cols, start, target, seed });
          assert.deepEqual([game.maze.length, game.maze[0].length], [rows, cols]);
          assertHas(game, {
            start,
            target,
            solvable: true,
            shortestRoute: shortestRoute(game.maze, start, target).length,
          });
        }
      }
    });
  }

  for (const generator of ['classic', 'backtracker', 'wilson', 'prim', 'kruskal', 'division']) {
    it(`loops opens the dead ends of ${generator}`, async () => {
      const withLoops = async (loops) =>
        deadEnds(await api.newGame({ generator, rows: 41, cols: 41, seed: 2, loops }));
      const [none, half, all] = await Promise.all([0, 0.5, 1].map(withLoops));
      assert.ok(
        half < none * 0.75 && half > none * 0.25 && all < none * 0.1,
        `${none}, ${half}, ${all}`,
      );
    });
  }

  it('classic holds the density asked for', async () => {
    for (const side of [8, 13, 64, 300]) {
      for (const density of [0.5, 0.7, 1]) {
        const found = densityOf(
          await api.newGame({ rows: side, cols: side, density, seed: side, observe: false }),
        );
        assert.ok(Math.abs(found - density) <= 0.03, `${found} for ${density} at ${side}`);
      }
    }
  });

  it('the difficulty sets the default density', async () => {
    for (const [difficulty, density] of [
      ['easy', 0.56],
      ['medium', 0.56],
      ['hard', 0.5],
    ]) {
      const options = { rows: 30, cols: 30, seed: 4 };
      assert.deepEqual(
        (await api.newGame({ ...options, difficulty })).maze,
        (await api.newGame({ ...options, density })).maze,
      );
    }
  });

  it('a least route is met, and one that cannot be, or a door that cannot fit, is refused', async () => {
    for (const ends of ['corners', 'random']) {
      const game = await api.newGame({ rows: 9, cols: 9, minRoute: 24, ends, door: true, seed: 1 });
      assert.ok(game.shortestRoute >= 24);
    }
    await refused(api.newGame({ minRoute: 60 }), 'invalid_field', { field: 'minRoute' });
    await refused(api.newGame({ target: [0, 1], door: true }), 'invalid_field', { field: 'door' });
    await refused(api.get('/api/maze', { maze: 'cliff', carving: true }), 'invalid_field', {
      field: 'carving',
    });
  });

  it('the largest maze can be made, solved and won', async () => {
    const { headers, text } = await api.call('POST', '/api/games', {
      json: { rows: 2048, cols: 2048, seed: 1, format: 'text' },
    });
    assert.equal(text.length, 2048 * 2049);
    const { actions } = await api.get(`${headers.location}/solution`);
    assertHas(await api.post(`${headers.location}/act`, { actions, observe: false }), {
      status: 'win',
    });
  });
});
