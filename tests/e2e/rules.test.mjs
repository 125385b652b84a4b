import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import {
  ORIGINAL_ROUTE,
  cellAt,
  openGrid,
  openNeighbours,
  randomSource,
  range,
  sameCell,
  step,
} from '../support/mazes.mjs';

describe('the rules', () => {
  const api = serverForSuite();
  const original = (fields) => api.newGame({ maze: 'original', ...fields });

  it('a new game describes itself fully, at the address in Location', async () => {
    const {
      body: game,
      status,
      headers,
    } = await api.call('POST', '/api/games', { json: { maze: ['S.#', '#.G'] } });
    assert.equal(status, 201);
    assertHas(game, {
      rows: 2,
      cols: 3,
      start: [0, 0],
      target: [1, 2],
      player: [0, 0],
      visited: [],
    });
    assertHas(game, {
      state: { row: 0, col: 0, mode: 'start' },
      status: 'not_over',
      reason: null,
      contest: null,
    });
    assertHas(game, {
      totalReward: 0,
      minReward: -3,
      maxTurns: 96,
      episode: 0,
      turn: 0,
      steps: 0,
      sight: null,
    });
    assertHas(game, {
      validActions: [2],
      solvable: true,
      shortestRoute: 3,
      envState: [0.5, 1, 0, 0, 1, 1],
    });
    assert.deepEqual(game.rewards, { treasure: 1, wall: -0.75, revisit: -0.25, step: -0.04 });
    assert.deepEqual(await api.get(headers.location), game);
  });

  it('the shortest route wins the original maze for exactly 0.08', async () => {
    const game = await original();
    assert.equal(game.shortestRoute, 24);
    const { body, text } = await api.call('POST', `/api/games/${game.id}/act`, {
      body: `actions=${ORIGINAL_ROUTE}`,
    });
    assertHas(body, {
      status: 'win',
      reason: 'treasure',
      terminated: true,
      truncated: false,
      applied: 24,
      reward: 0.08,
    });
    assert.match(text, /"totalReward": ?0\.08[,}]/);
  });

  it('a new cell, a revisit, a wall and the edge each pay their own reward', async () => {
    const game = await original();
    for (const [action, reward, row, mode] of [
      ['down', -0.04, 1, 'valid'],
      ['right', -0.75, 1, 'invalid'],
      ['up', -0.25, 0, 'valid'],
      ['up', -0.75, 0, 'invalid'],
    ]) {
      assertHas(await api.act(game, { action }), {
        reward,
        state: { row, col: 0, mode },
        applied: undefined,
      });
    }
    assertHas(await api.snapshot(game), { totalReward: -1.79, turn: 4, steps: 2 });
  });

  it('custom rewards replace only those named, and add up exactly', async () => {
    const game = await api.newGame({
      maze: ['S..G', '####'],
      rewards: { treasure: 1000, step: 0.1, revisit: 0.0001 },
    });
    assertHas(await api.play(game, 'RR'), { totalReward: 0.2 });
    assertHas(await api.play(game, 'LDRR'), {
      reward: 999.2502,
      totalReward: 999.4502,
      status: 'win',
    });
  });

  it('a walled-in player loses at once, for minReward - 1', async () => {
    const game = await api.newGame({ maze: ['S#', '#G'] });
    assertHas(game, { solvable: false, shortestRoute: null, validActions: [], status: 'not_over' });
    const result = await api.act(game, { action: 'right' });
    assertHas(result, {
      reward: -3,
      status: 'lose',
      reason: 'blocked',
      terminated: true,
      truncated: false,
    });
    assert.equal(result.state.mode, 'blocked');
  });

  it('the game is lost below minReward, not at it', async () => {
    const game = await api.newGame({ maze: openGrid(2, 2), rewards: { wall: -1 }, minReward: -2 });
    assertHas(await api.play(game, 'LL'), { totalReward: -2, status: 'not_over' });
    assertHas(await api.play(game, 'R'), {
      status: 'lose',
      reason: 'out_of_reward',
      terminated: false,
      truncated: true,
    });
  });

  it('the game is lost at maxTurns, unless that move wins', async () => {
    const lost = await api.play(await original({ maxTurns: 23 }), ORIGINAL_ROUTE);
    assertHas(lost, {
      applied: 23,
      status: 'lose',
      reason: 'out_of_turns',
      terminated: false,
      truncated: true,
    });
    assertHas(await api.play(await original({ maxTurns: 24 }), ORIGINAL_ROUTE), {
      status: 'win',
      truncated: false,
    });
  });

  it('play stops at an ending, which is final until a reset', async () => {
    const game = await original();
    assertHas(await api.play(game, `${ORIGINAL_ROUTE}UUU`), { applied: 24, turn: 24 });
    await refused(api.play(game, 'U'), 'game_over');
    await refused(api.agentMove(game), 'game_over');
    assert.deepEqual(await api.reset(game), { ...game, episode: 1 });
    assertHas(await api.play(game, 'D'), { reward: -0.04, episode: 1, turn: 1 });
  });

  it("a reset may name a start, and the next one goes back to the game's own", async () => {
    const game = await original({ start: [2, 0] });
    const moved = await api.reset(game, { start: [7, 6] });
    assertHas(moved, { start: [7, 6], player: [7, 6], shortestRoute: 1, episode: 1 });
    assert.deepEqual(moved.agent.position, [7, 6]);
    assertHas(await api.reset(game), { start: [2, 0], player: [2, 0], episode: 2 });
  });

  it('random starts reach every free cell and follow the seed', async () => {
    const starts = async () => {
      const game = await api.newGame({ maze: ['S.#', '#.G'], seed: 5 });
      const cells = [];
      while (cells.length < 40) {
        cells.push(String((await api.reset(game, { start: 'random' })).player));
      }
      return cells;
    };
    const first = await starts();
    assert.deepEqual([...new Set(first)].sort(), ['0,0', '0,1', '1,1']);
    assert.deepEqual(await starts(), first);
  });

  it('a move that carries a stale turn or episode is refused with the true values', async () => {
    const game = await original();
    await api.act(game, { action: 'down', turn: 0, episode: 0 });
    await refused(api.act(game, { action: 'down', turn: 0 }), 'turn_conflict', {
      turn: 1,
      episode: 0,
    });
    await refused(api.act(game, { action: 'down', turn: 2 }), 'turn_conflict');
    await api.reset(game, { episode: 0 });
    await refused(api.reset(game, { episode: 0 }), 'turn_conflict', { episode: 1 });
    await refused(api.act(game, { action: 'down', turn: 0, episode: 0 }), 'turn_conflict', {
      turn: 0,
      episode: 1,
    });
  });

  it('a repeated winning move is a turn conflict, so the caller learns that it was played', async () => {
    const game = await original();
    await api.act(game, { actions: ORIGINAL_ROUTE, turn: 0 });
    await refused(api.act(game, { actions: ORIGINAL_ROUTE, turn: 0 }), 'turn_conflict', {
      turn: 24,
    });
  });

  it('of many copies of one move sent at once, exactly one is played', async () => {
    const game = await original();
    const copies = await Promise.allSettled(
      range(20).map(() => api.act(game, { action: 'down', turn: 0 })),
    );
    assert.equal(
      copies.filter(({ reason }) => reason?.problem.code === 'turn_conflict').length,
      19,
    );
    assertHas(await api.snapshot(game), { turn: 1, player: [1, 0] });
  });

  it('a deleted game is gone for its player and its watchers', async () => {
    const game = await original();
    assertHas(await api.remove(game), { status: 204, text: '' });
    for (const call of [api.snapshot, api.remove, api.reset, api.watch, api.replay, api.events]) {
      await refused(call(game), 'not_found');
    }
  });

  it('format=text draws the board, with the player over the agent', async () => {
    const game = await api.newGame({ maze: ['S.#', '#.G'] });
    assert.equal(await api.snapshot(game, { format: 'text' }), 'P.#\n#.G\n');
    await api.play(game, 'R');
    assert.equal(await api.watch(game, { format: 'text' }), 'AP#\n#.G\n');
    assert.equal(await api.reset(game, { format: 'text' }), 'P.#\n#.G\n');
  });

  it('observe=false leaves envState out of every reply', async () => {
    const quiet = { observe: false };
    const game = await original(quiet);
    const [entry] = await api.batch({ ids: [game.id], actions: [3], ...quiet });
    const replies = [
      game,
      entry,
      await api.act(game, { action: 3, ...quiet }),
      await api.snapshot(game, quiet),
      await api.watch(game, quiet),
      await api.reset(game, quiet),
    ];
    assert.deepEqual(
      replies.filter((reply) => 'envState' in reply),
      [],
    );
  });

  it('distance=true counts the moves left for each side', async () => {
    const game = await original({ difficulty: 'hard' });
    assertHas(await api.act(game, { actions: 'DD', distance: true }), {
      distance: { player: 22, agent: 24 },
    });
    assertHas(await api.agentMove(game, { distance: true }), {
      distance: { player: 22, agent: 23 },
    });
    const shut = await api.newGame({ maze: ['S#', '#G'] });
    assertHas(await api.snapshot(shut, { distance: true }), {
      distance: { player: null, agent: null },
    });
  });

  it('random play on random mazes scores as the rules say, move for move', async () => {
    for (const seed of range(12)) {
      const random = randomSource(seed);
      const game = await api.newGame({ rows: 3 + random(5), cols: 3 + random(5), seed });
      const visited = new Set();
      let [player, total, status] = [game.start, 0, game.status];
      while (status === 'not_over') {
        const action = random(4);
        const next = step(player, action);
        visited.add(String(player));
        const forMoving = sameCell(next, game.target) ? 100 : visited.has(String(next)) ? -25 : -4;
        const [reward, cell] = cellAt(game.maze, next) ? [forMoving, next] : [-75, player];
        [player, total] = [cell, total + reward];
        status = reward === 100 ? 'win' : total < game.minReward * 100 ? 'lose' : 'not_over';
        const envState = game.maze
          .flat()
          .fill(0.5, player[0] * game.cols + player[1], player[0] * game.cols + player[1] + 1);
        const validActions = openNeighbours(game.maze, player);
        assertHas(await api.act(game, { action }), {
          reward: reward / 100,
          totalReward: total / 100,
          status,
          envState,
          validActions,
        });
      }
      assert.deepEqual((await api.snapshot(game)).visited.map(String), [...visited]);
    }
  });
});
