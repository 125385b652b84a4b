import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { ORIGINAL_ROUTE, range, toActions, walk } from '../support/mazes.mjs';

describe('the agent', () => {
  const api = serverForSuite();

  async function runAgent(game) {
    const moves = [];
    while (moves.at(-1)?.status !== 'lose') {
      moves.push(await api.agentMove(game, { turn: moves.length }));
    }
    return moves;
  }

  it('waits beside the player, with the delays of its difficulty', async () => {
    for (const [difficulty, startDelay, moveDelay] of [
      ['easy', 1600, 1150],
      ['medium', 900, 780],
      ['hard', 350, 470],
    ]) {
      const { agent } = await api.newGame({ difficulty, start: [1, 2] });
      assertHas(agent, {
        difficulty,
        startDelay,
        moveDelay,
        position: [1, 2],
        trail: [[1, 2]],
        lastMove: 'waiting',
      });
    }
    assert.equal((await api.newGame()).agent.difficulty, 'medium');
  });

  it('on hard takes the shortest route, and its arrival ends the game', async () => {
    const game = await api.newGame({ maze: 'original', difficulty: 'hard' });
    const moves = await runAgent(game);
    assertHas(moves[0].agent, { lastMove: 'exploited down', turn: 1, steps: 1 });
    assert.equal(moves.length, 24);
    const ended = await api.snapshot(game);
    assertHas(ended, {
      status: 'lose',
      reason: 'agent_won',
      terminated: true,
      turn: 0,
      totalReward: 0,
    });
    assert.deepEqual(ended.agent.trail, walk(game.maze, game.start, toActions(ORIGINAL_ROUTE)));
    await refused(api.play(game, 'D'), 'game_over');
  });

  it('on easy hesitates and explores, in a way that the seed decides', async () => {
    const story = async (seed) => {
      const moves = await runAgent(
        await api.newGame({ maze: 'original', difficulty: 'easy', seed }),
      );
      return moves.map(({ agent }) => agent.lastMove).join();
    };
    const [first, again, other] = await Promise.all([1, 1, 2].map(story));
    assert.equal(again, first);
    assert.notEqual(other, first);
    ['hesitated', 'explored', 'exploited'].forEach((word) =>
      assert.ok((first + other).includes(word), word),
    );
  });

  it('has its own turn count for safe retries', async () => {
    const game = await api.newGame({ maze: 'original' });
    await api.play(game, 'DDR');
    await api.agentMove(game, { turn: 0 });
    await refused(api.agentMove(game, { turn: 0 }), 'turn_conflict', { turn: 1, episode: 0 });
    await refused(api.agentMove(game, { episode: 1 }), 'turn_conflict');
  });

  it('gives up after maxTurns moves, and the player plays on', async () => {
    const game = await api.newGame({ maze: 'original', difficulty: 'hard', maxTurns: 3 });
    await Promise.all(range(3).map(() => api.agentMove(game)));
    assertHas((await api.agentMove(game)).agent, {
      lastMove: 'blocked',
      turn: 3,
      position: [2, 1],
    });
    assert.equal((await api.replay(game)).moves.length, 3);
    assertHas(await api.play(game, 'D'), { status: 'not_over' });
  });
});
