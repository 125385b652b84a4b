import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, serverForSuite } from '../support/client.mjs';
import { playOut } from '../support/mazes.mjs';

describe('replays', () => {
  const api = serverForSuite();
  const untimed = ({ game, moves, result }) => ({
    game,
    result,
    moves: moves.map((move) => ({ ...move, time: 0 })),
  });

  async function playAgain({ game: options, moves }) {
    const game = await api.newGame(options);
    for (const { by, action } of moves) {
      await (by === 'player' ? api.act(game, { action }) : api.agentMove(game));
    }
    return api.replay(game);
  }

  it('list each move with its place, reward and time', async () => {
    const game = await api.newGame({ maze: 'original', difficulty: 'hard', seed: 9 });
    await api.play(game, 'DR');
    await api.agentMove(game);
    const { moves, result, game: options } = await api.replay(game);
    assertHas(options, { maze: game.maze, seed: 9, difficulty: 'hard', rewards: game.rewards });
    assertHas(moves[1], { by: 'player', action: 2, position: [1, 0], reward: -0.75 });
    assertHas(moves[2], { by: 'agent', move: 'exploited down', position: [1, 0] });
    assert.ok(moves[0].time <= moves[1].time && moves[1].time <= moves[2].time);
    assert.deepEqual(result, {
      status: 'not_over',
      reason: null,
      totalReward: -0.79,
      turn: 2,
      steps: 1,
    });
  });

  it('can be imported as a maze file', async () => {
    const { maze, start, target, watchId } = await api.newGame({ start: [3, 4], target: [0, 1] });
    const file = JSON.stringify(await api.replay({ watchId }));
    assertHas(await api.send('/api/games/import', file), { maze, start, target });
  });

  for (const [kind, options] of [
    ['a clear', {}],
    ['a fogged', { sight: 1 }],
  ]) {
    it(`of a later episode of ${kind} race play again to the same result`, async () => {
      const game = await api.newGame({
        rows: 15,
        cols: 15,
        seed: 8,
        difficulty: 'easy',
        rewards: { wall: -0.1 },
        ...options,
      });
      await api.reset(game, { start: 'random' });
      for (const action of 'LURDLURD') {
        await api.act(game, { action });
        await api.agentMove(game);
      }
      await playOut(api, await api.snapshot(game));
      const replay = await api.replay(game);
      assert.deepEqual([replay.episode, replay.result.status], [1, 'win']);
      assert.deepEqual(untimed(await playAgain(replay)), untimed(replay));
    });
  }
});
