import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import {
  ORIGINAL_ROUTE,
  openGrid,
  range,
  shortestRoute,
  toActions,
  walk,
} from '../support/mazes.mjs';

const ALGORITHMS = ['bfs', 'dfs', 'astar'];
const FORKED = ['S#####', '.....#', '#.#.##', '#.####', '...#.G', '##...#'];

describe('solvers', () => {
  const api = serverForSuite();

  it("the default is bfs from the player's cell, or from the one named", async () => {
    const game = await api.newGame({ maze: 'original' });
    assertHas(await api.solution(game), {
      algorithm: 'bfs',
      actions: toActions(ORIGINAL_ROUTE),
      trace: undefined,
    });
    await api.play(game, 'DD');
    assertHas(await api.solution(game), { actions: toActions(ORIGINAL_ROUTE.slice(2)) });
    assertHas(await api.solution(game, { from: [7, 5] }), { actions: [2, 2] });
    assertHas(await api.solution(game, { from: [7, 7] }), {
      solvable: true,
      path: [[7, 7]],
      actions: [],
    });
    await refused(api.solution(game, { from: [0, 1] }), 'invalid_field', { field: 'from' });
    await refused(api.solution(game, { from: [9, 9] }), 'invalid_field', { field: 'from' });
  });

  it('every route can be walked, bfs gives the first shortest one, and astar one as short', async () => {
    for (const seed of range(20)) {
      const game = await api.newGame({ rows: 15, cols: 18, density: 0.75, seed });
      const solutions = await Promise.all(
        ALGORITHMS.map((algorithm) => api.solution(game, { algorithm })),
      );
      for (const { path, actions } of solutions) {
        assert.deepEqual(path, walk(game.maze, game.start, actions));
        assert.deepEqual(path.at(-1), game.target);
      }
      const [bfs, , astar] = solutions;
      assert.deepEqual(bfs.actions, shortestRoute(game.maze, game.start, game.target));
      assert.equal(astar.actions.length, bfs.actions.length);
      assert.ok(astar.explored < bfs.explored);
    }
  });

  it('dfs draws its route and the cells that it abandoned', async () => {
    const picture = await api.solution(await api.newGame({ maze: FORKED }), {
      algorithm: 'dfs',
      format: 'text',
    });
    assert.equal(picture, '+#####\n++xxx#\n#+#x##\n#+####\n.++#+G\n##+++#\n');
  });

  it("following dfs's trace, with each retreat undoing a visit, leaves its path", async () => {
    const game = await api.newGame({ maze: FORKED });
    const { trace, path, traceTruncated } = await api.solution(game, {
      algorithm: 'dfs',
      trace: true,
    });
    const stack = [];
    for (const [row, col, kind] of trace) {
      if (kind === 'visit') {
        stack.push([row, col]);
      } else {
        assert.deepEqual(stack.pop(), [row, col]);
      }
    }
    assert.deepEqual([stack, trace.length, traceTruncated], [path, path.length + 2 * 4, false]);
  });

  for (const algorithm of ALGORITHMS) {
    it(`${algorithm} traces each cell that it explored, once`, async () => {
      const { trace, explored } = await api.solution(await api.newGame({ maze: 'original' }), {
        algorithm,
        trace: true,
      });
      const visits = trace.filter(([, , kind]) => kind === 'visit').map(String);
      assert.deepEqual(
        [visits[0], visits.length, new Set(visits).size],
        ['0,0,visit', explored, explored],
      );
    });

    it(`${algorithm} finds no route where there is none, and does not wrap round an edge`, async () => {
      const solution = await api.send('/api/solve', '.#G\nS#.\n', { algorithm });
      assertHas(solution, { algorithm, solvable: false, path: [], actions: [], explored: 2 });
    });
  }

  it('each solver fetches the key, and gives the cost of its route', async () => {
    const game = await api.newGame({ tiles: ['KS~.DG', 'O...#C'] });
    const costs = { bfs: 10, bidirectional: 10, 'dead-end-fill': 10, dijkstra: 8, astar: 8 };
    for (const algorithm of [...Object.keys(costs), 'greedy', 'dfs', 'wall-follower']) {
      const { actions, cost, trace } = await api.solution(game, { algorithm, trace: true });
      assert.equal(cost, costs[algorithm] ?? cost, algorithm);
      assert.ok(trace.some((step) => step[3] === 'key'));
      assertHas(await api.play(game, actions), { reason: 'treasure' });
      await api.reset(game);
    }
  });

  it('a player who holds the key is not sent back for it, and one in a pit begins again', async () => {
    const game = await api.newGame({ tiles: ['KS.DG', 'O####'] });
    await refused(api.solution(game, { from: [0, 3] }), 'invalid_field', { field: 'from' });
    assertHas(await api.solution(game, { hasKey: true }), { cost: 3 });
    await api.play(game, 'LRR');
    assertHas(await api.solution(game), { actions: [2, 2] });
    await api.play(game, 'LLD');
    assertHas(await api.solution(game), { actions: toActions('LRRRR') });
  });

  it('the wall follower says when it goes in circles', async () => {
    const game = await api.newGame({ maze: ['S....', '.....', '..G..', '.....', '.....'] });
    assertHas(await api.solution(game, { algorithm: 'wall-follower' }), {
      solvable: true,
      circled: true,
      path: [],
      cost: null,
    });
  });

  it('a long trace is cut at 200,000 steps and says so', async () => {
    const file = JSON.stringify(openGrid(500, 500));
    const { trace, traceTruncated, actions } = await api.send('/api/solve', file, {
      trace: true,
      wall: 0,
    });
    assert.deepEqual([trace.length, traceTruncated, actions.length], [200000, true, 998]);
  });
});
