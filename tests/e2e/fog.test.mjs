import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import {
  ORIGINAL_ROUTE,
  cellAt,
  learn,
  openGrid,
  playOut,
  randomSource,
  range,
  underFog,
} from '../support/mazes.mjs';
import { packBatch } from '../support/packed.mjs';
import { operations } from '../support/spec.mjs';

describe('fog', () => {
  const api = serverForSuite();
  const fogged = (fields) => api.newGame({ maze: 'original', sight: 1, ...fields });

  it('a new game shows the window round the player and the treasure, and no more', async () => {
    const game = await api.newGame({
      maze: ['S.#.', '#...', '...G'],
      sight: 1,
      seed: 1,
      distance: true,
    });
    assertHas(game, {
      seed: null,
      solvable: null,
      shortestRoute: null,
      distance: null,
      sight: 1,
      target: [2, 3],
    });
    assert.deepEqual(game.envState.slice(0, 11), [0.5, 1, -1, -1, 0, 1, -1, -1, -1, -1, -1]);
    assert.equal(await api.snapshot(game, { format: 'text' }), 'P.??\n#.??\n???G\n');
  });

  it('every view shows exactly the cells that have been in sight', async () => {
    for (const sight of [1, 2, 3]) {
      const options = { rows: 14, cols: 17, density: 0.8, seed: sight, start: [6, 6] };
      const [{ maze }, game] = [
        await api.newGame(options),
        await api.newGame({ ...options, sight }),
      ];
      const [random, stood, fromSeen] = [
        randomSource(sight),
        [game.start],
        structuredClone(game.maze),
      ];
      while (stood.length < 40) {
        const { state, envState, seen } = await api.act(game, { action: random(4), seen: true });
        stood.push([state.row, state.col]);
        learn(fromSeen, seen);
        const known = underFog(maze, stood, sight);
        assert.deepEqual(
          [fromSeen, (await api.snapshot(game)).maze, (await api.watch(game)).maze],
          [known, known, known],
        );
        assert.deepEqual(envState.map(Math.ceil), known.flat());
      }
    }
  });

  it('two mazes that differ only in unseen cells give the same reply to every call', async () => {
    const shut = openGrid(9, 9).map((cells, row) => (row === 5 ? cells.fill(0) : cells));
    const transcript = async (maze, seed) => {
      const game = await api.newGame({ maze, seed, sight: 1, difficulty: 'hard', distance: true });
      const stream = await api.events(game);
      const calls = [
        () => api.act(game, { actions: 'RDU', seen: true, distance: true }),
        () => api.batch({ ids: [game.id], actions: 'R' }),
        () => api.agentMove(game, { distance: true }),
        ...[api.snapshot, api.watch].flatMap((view) =>
          [{ distance: true }, { format: 'text' }].map((query) => () => view(game, query)),
        ),
        ...[
          [5, 5],
          [6, 6],
        ].flatMap((cell) => [
          () => api.solution(game, { from: cell }),
          () => api.reset(game, { start: cell }),
        ]),
        () => api.replay(game),
        () => api.get(`/api/games/${game.id}/model`),
        () => api.get(`/api/games/${game.id}/policy`),
        () => api.post(`/api/games/${game.id}/evaluate`, { policy: Array(9).fill('RRRRRRRRR') }),
        async () => {
          const request = {
            body: packBatch([game.id], [3]),
            query: { view: 'grid', details: true },
          };
          return (await api.call('POST', '/api/batch/packed', request)).bytes;
        },
        () => stream.until('agent'),
        () => api.reset(game),
        () => stream.until('reset'),
      ];
      const replies = [game];
      for (const call of calls) {
        replies.push(await call().catch((refusal) => refusal.problem ?? Promise.reject(refusal)));
      }
      return JSON.stringify(replies, (name, value) =>
        ['id', 'watchId', 'time'].includes(name) ? undefined : value,
      );
    };
    assert.equal(await transcript(shut, 2), await transcript(openGrid(9, 9), 1));
  });

  it('the test above knows of every route that reaches a game', () => {
    const reaching = operations.filter(({ path }) => /^\/api\/(games\/\{|watch|batch)/.test(path));
    assert.deepEqual(reaching.map(({ operationId }) => operationId).sort(), [
      'act',
      'actInBatch',
      'actInPackedBatch',
      'deleteGame',
      'evaluatePolicy',
      'followGame',
      'getGame',
      'getModel',
      'getPolicy',
      'getReplay',
      'moveAgent',
      'resetGame',
      'resign', // an ending, which lifts the fog
      'solveGame',
      'watchGame',
    ]);
  });

  it('the solution, the replay and a chosen start are refused until the game ends', async () => {
    const game = await fogged({ seed: 7 });
    await refused(api.solution(game), 'hidden');
    await refused(api.replay(game), 'hidden');
    await refused(api.reset(game, { start: [1, 0] }), 'hidden');
    await api.play(game, ORIGINAL_ROUTE);
    const ended = await api.snapshot(game);
    assertHas(ended, {
      seed: 7,
      solvable: true,
      shortestRoute: 24,
      maze: (await api.newGame({ maze: 'original' })).maze,
    });
    assert.ok(ended.envState.includes(-1), 'envState stays fogged');
    assert.equal((await api.solution(game, { from: [0, 0] })).actions.length, 24);
    assert.equal((await api.replay(game)).game.sight, 1);
  });

  it('a reset brings the fog back', async () => {
    const game = await fogged();
    await api.play(game, ORIGINAL_ROUTE);
    assert.deepEqual(await api.reset(game), { ...game, episode: 1 });
    const { maze, player } = await api.reset(game, { start: 'random' });
    assert.deepEqual(maze, underFog((await api.newGame({ maze: 'original' })).maze, [player], 1));
  });

  it('the agent shows only on cells that the player knows', async () => {
    const game = await fogged({ difficulty: 'hard' });
    const stream = await api.events(game);
    assertHas((await api.agentMove(game)).agent, { position: [1, 0], lastMove: 'exploited down' });
    for (const turn of [2, 3, 4]) {
      assertHas((await api.agentMove(game)).agent, { position: null, lastMove: null, turn });
      assertHas((await stream.until(({ data }) => data.agent.turn === turn)).at(-1).data.agent, {
        position: null,
        lastMove: null,
      });
    }
    for (const view of [api.snapshot, api.watch]) {
      const { agent, maze } = await view(game);
      assert.deepEqual(
        agent.trail.map((cell) => cellAt(maze, cell)),
        [1, 1],
      );
      assert.ok(!(await view(game, { format: 'text' })).includes('A'));
    }
  });

  it('the agent is under the same fog, so it walks into a dead end that it could not see', async () => {
    const maze = ['.......', '.#####.', 'S....#G'];
    const firstMove = async (fields) =>
      (await api.agentMove(await api.newGame({ maze, difficulty: 'hard', ...fields }))).agent
        .lastMove;
    assert.deepEqual(
      [await firstMove(), await firstMove({ sight: 1 })],
      ['exploited up', 'exploited right'],
    );
  });

  it("a watcher can piece together the player's map from events alone", async () => {
    const game = await api.newGame({ rows: 15, cols: 15, generator: 'wilson', seed: 3, sight: 2 });
    const stream = await api.events(game);
    const { maze } = (await stream.next()).data;
    await playOut(api, game);
    (await stream.until('end')).forEach(({ data }) => learn(maze, data.seen));
    assert.deepEqual(maze.flat(), (await api.snapshot(game)).envState.map(Math.ceil));
    const fresh = range(15).map(() => Array(15).fill(-1));
    const next = await api.reset(game, { start: 'random' });
    learn(fresh, (await stream.next()).data.seen);
    assert.deepEqual(fresh, next.maze);
  });
});
