import assert from 'node:assert/strict';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { randomSource, range } from '../support/mazes.mjs';
import { tempFolder } from '../support/server.mjs';

const WORLD = ['S~$.K', '#O#D#', 'C..~G'];
const resign = (api, game, fields) => api.post(`/api/games/${game.id}/resign`, fields);

describe('tiles', () => {
  const api = serverForSuite();

  it('show in a snapshot as they stand, while maze keeps to walls and floor', async () => {
    const game = await api.newGame({ tiles: WORLD, chests: [0.7] });
    assertHas(game, {
      tiles: ['.~$.K', '#O#D#', 'C..~G'],
      maze: [
        [1, 1, 1, 1, 1],
        [0, 1, 0, 0, 0],
        [1, 1, 1, 1, 1],
      ],
      chests: [0.7],
      hasKey: false,
      coins: 0,
      shortestRoute: 8,
    });
    assertHas(await api.play(game, 'R'), { reward: -0.2 });
    assertHas(await api.play(game, 'R'), { reward: 0.21, coins: 1 });
    assertHas(await api.play(game, 'RD'), { bumps: 1, validActions: [0, 2] });
    const keyed = await api.act(game, { actions: 'RL', distance: true });
    assertHas(keyed, { hasKey: true, validActions: [0, 2, 3], distance: { player: 3, agent: 8 } });
    assert.equal(keyed.envState[8], 1);
    assertHas(await api.snapshot(game), { tiles: ['.~...', '#O#.#', 'C..~G'] });
    assertHas(await api.play(game, 'DDLLL'), { status: 'win', reason: 'chest' });
    assertHas(await api.reset(game), { tiles: game.tiles, hasKey: false, coins: 0 });
    assertHas(await api.newGame({ maze: 'original' }), { tiles: null });
  });

  it('a pit loses, or puts the player back on the start', async () => {
    assertHas(await api.play(await api.newGame({ tiles: WORLD }), 'RD'), {
      reason: 'pit',
      terminated: true,
      totalReward: -1.2,
    });
    const game = await api.newGame({ tiles: WORLD, onPit: 'restart' });
    await api.play(game, 'RDRRR');
    assertHas(await api.snapshot(game), {
      player: [0, 3],
      visited: [
        [0, 0],
        [0, 1],
        [0, 2],
      ],
    });
  });

  it('a named world brings its rules, and fields overrule them', async () => {
    assertHas(await api.newGame({ maze: 'frozen-lake' }), {
      tiles: ['....', '.O.O', '...O', 'O..G'],
      slip: 2 / 3,
      maxTurns: 100,
      minReward: null,
    });
    const cliff = await api.send('/api/games', 'maze=Cliff&rewards.pit=-50');
    assertHas(await api.play(cliff, `RU${'R'.repeat(11)}D`), { totalReward: -63, status: 'win' });
  });

  it('what cannot be a world is refused by its field', async () => {
    for (const [body, field] of [
      ['tiles=S.,.X', 'tiles'],
      ['tiles=S.,.G&maze=original', 'tiles'],
      ['tiles=SK,KG', 'tiles'],
      ['tiles=S.,.G&mud=0.1', 'mud'],
      ['tiles=SC,.G&chests=1,2', 'chests'],
      ['tiles=S.,.G&agentPolicy=RD', 'agentPolicy'],
      ['levels=3', 'levels'],
      ['minRoute=60', 'minRoute'],
    ]) {
      await assert.rejects(api.send('/api/games', body), ({ problem }) => {
        assertHas(problem, { field, detail: new RegExp(`^${field} `) });
        return true;
      });
    }
    await refused(api.newContest({ game: { levels: 3 } }), 'invalid_field', {
      field: 'game.levels',
    });
  });

  it('the floor follows harsher rewards, so that perfect play does not lose', async () => {
    const game = await api.newGame({ maze: 'original', rewards: { step: -2 } });
    assert.equal(game.minReward, -1600);
    assertHas(await api.play(game, (await api.solution(game)).actions), { status: 'win' });
  });

  it('the agent follows a policy that it is given', async () => {
    const game = await api.newGame({ tiles: ['S.', '.G'], agentPolicy: ['DL', 'RG'] });
    assertHas((await api.agentMove(game)).agent, { position: [1, 0] });
    assertHas(await api.agentMove(game), { reason: 'agent_won' });
  });

  it('the agent cannot be sent to scout a maze that fog hides', async () => {
    const fields = { rows: 2, cols: 4, agentPolicy: ['RRRR', 'RRRR'] };
    await refused(api.newGame({ ...fields, sight: 1 }), 'invalid_field', { field: 'agentPolicy' });
    assertHas(await api.newGame({ ...fields, sight: 1, seed: 1 }), { sight: 1 });
    assertHas(await api.newGame(fields), { sight: null });
  });

  it('a replay makes a game that plays out the same, slips and all', async () => {
    const fields = { tiles: WORLD, chests: [0.7], slip: 0.5, onPit: 'restart', minReward: 'none' };
    const game = await api.newGame({
      ...fields,
      agentPolicy: ['RRRRL', '#O#D#', 'CRRRG'],
      seed: 5,
    });
    await api.reset(game);
    await api.agentMove(game);
    await api.play(game, 'RRRRLDRRDDLL');
    const replay = await api.replay(game);
    assert.ok(replay.moves.some(({ slipped }) => slipped));
    const copy = await api.newGame(replay.game);
    for (const { by, action } of replay.moves) {
      await (by === 'agent' ? api.agentMove(copy) : api.act(copy, { action }));
    }
    const untimed = ({ game: made, moves, result }) => [
      made,
      moves.map((m) => ({ ...m, time: 0 })),
      result,
    ];
    assert.deepEqual(untimed(await api.replay(copy)), untimed(replay));
  });

  it('a game that is restored slips as it would have', async (t) => {
    const fields = {
      rows: 9,
      cols: 9,
      mud: 0.2,
      coins: 0.2,
      slip: 0.4,
      seed: 3,
      minReward: 'none',
    };
    const [first, second] = ['DRDRULDRDD', 'RRDDLURDRD'];
    const data = join(tempFolder(), 'games.db');
    const before = await serverForTest(t, { data });
    const [game, twin] = [await before.newGame(fields), await api.newGame(fields)];
    assert.deepEqual(await before.play(game, first), await api.play(twin, first));
    await before.server.kill();
    const after = await serverForTest(t, { data });
    assert.deepEqual(await after.play(game, second), await api.play(twin, second));
    assert.deepEqual((await after.snapshot(game)).tiles, (await api.snapshot(twin)).tiles);
  });

  it('resigning loses the game and takes no turn', async () => {
    const game = await api.newGame({ maze: 'original' });
    const events = await api.events(game);
    await api.play(game, 'D');
    await refused(resign(api, game, { turn: 0 }), 'turn_conflict');
    assertHas(await resign(api, game), {
      status: 'lose',
      reason: 'resigned',
      terminated: true,
      turn: 1,
      reward: 0,
    });
    await refused(resign(api, game), 'game_over');
    const names = [];
    while (names.at(-1) !== 'end') {
      names.push((await events.next()).event);
    }
    events.close();
    assert.deepEqual(names, ['state', 'move', 'end']);
    const { moves, result } = await api.replay(game);
    assert.deepEqual([moves.length, result.reason], [1, 'resigned']);
  });

  it('a watcher under fog sees each tile as it was at that move', async () => {
    const game = await api.newGame({ tiles: ['S.$K.D.G', '########'], sight: 1 });
    const events = await api.events(game);
    await events.next();
    await api.play(game, 'RRRRR');
    const strips = [];
    for (let round = 0; round < 5; round++) {
      strips.push((await events.next()).data.seen.tiles[0]);
    }
    events.close();
    assert.deepEqual(strips, ['$', 'K', '.', '.', '.']);
  });

  it('a watcher who came after a coin was taken is told what a reset puts back', async () => {
    const game = await api.newGame({ tiles: ['S$.G', '####'] });
    await api.play(game, 'R');
    const events = await api.events(game);
    assert.equal((await events.next()).data.tiles[0], '...G');
    await api.reset(game);
    assert.equal((await events.next()).data.tiles[0], '.$.G');
    events.close();
  });

  it('no reply tells a hidden tile', async () => {
    const random = randomSource(7);
    // The player keeps to the first three columns, and so sees no further than the fourth.
    const world = (hidden) => ['S$~#', '.K.#', '~.$#'].map((row, at) => row + hidden[at]);
    const scattered = () =>
      range(3).map(() =>
        range(4)
          .map(() => '#.~O$DC'[random(7)])
          .join(''),
      );
    const hiddenParts = [
      ['....', '....', '....'],
      ['####', '####', '####'],
      ...range(4).map(scattered),
    ];

    async function allThatIsTold(hidden) {
      const tiles = world(hidden.map((row, at) => row + '..G'[at]));
      const game = await api.newGame({ tiles, sight: 1, slip: 0.3, seed: 1, view: 'grid' });
      const events = await api.events(game);
      const told = [game, await events.next()];
      for (const action of [2, 3, 2, 3, 0, 1]) {
        told.push(await api.act(game, { action, seen: true, distance: true, view: 'window' }));
        told.push((await events.next()).data);
      }
      told.push(
        await api.post('/api/batch', { ids: [game.id], actions: 'U', view: 'grid', columns: true }),
      );
      told.push(
        await api.snapshot(game, { distance: true }),
        await api.watch(game, { view: 'grid' }),
      );
      told.push(await api.reset(game));
      events.close();
      await refused(api.replay(game), 'hidden');
      return JSON.stringify(told, (key, value) => (/^(id|watchId|time)$/.test(key) ? 0 : value));
    }

    const [first, ...others] = await Promise.all(hiddenParts.map(allThatIsTold));
    others.forEach((other) => assert.equal(other, first));
  });

  it('under fog, tiles is null or not by what was asked for, not by what is hidden', async () => {
    const fogged = (fields) => api.newGame({ ...fields, sight: 1 });
    assert.notEqual((await fogged({ tiles: ['S...', '...G'] })).tiles, null);
    assert.notEqual((await fogged({ rows: 4, cols: 4, pits: 0.000001 })).tiles, null);
    assert.equal((await fogged({})).tiles, null);
  });
});
