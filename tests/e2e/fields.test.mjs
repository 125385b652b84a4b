import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { ORIGINAL_ROUTE, openGrid } from '../support/mazes.mjs';

// For each field, pairs that it must refuse.
const BAD_NEW_GAMES = {
  rows: [
    'rows=1',
    'rows=2049',
    'rows=eight',
    'rows=8.5',
    'rows=8x',
    'rows=',
    'rows=4294967304',
    'rows=8&rows=9',
  ],
  cols: ['cols=-8', '{"cols": true}', '{"cols": [8]}'],
  density: ['density=1.1', 'density=-0.1', 'density=nan', 'density=0.6&generator=wilson'],
  loops: ['loops=2'],
  generator: ['generator=eller'],
  difficulty: ['difficulty=brutal', '{"difficulty": 2}'],
  seed: ['seed=-1', 'seed=9007199254740992', 'seed=1.5'],
  sight: ['sight=0', 'sight=2049'],
  maxTurns: ['maxTurns=0', 'maxTurns=1000001'],
  start: [
    'start=8,0',
    'start=-1,0',
    'start=1',
    'start=1,2,3',
    'maze=original&start=0,1',
    '{"start": [0, "a"]}',
  ],
  target: ['target=0,8', 'maze=original&target=0,1'],
  rewards: ['{"rewards": 1}'],
  'rewards.wall': ['rewards.wall=-1001', 'rewards.wall=0.00001', '{"rewards": {"wall": "much"}}'],
  observe: ['observe=perhaps'],
  format: ['format=csv'],
};

const BAD_MOVES = {
  action: ['', 'action=4', 'action=-1', 'action=sideways', '{"action": 1.5}', '{"action": [1]}'],
  actions: ['actions=DDX', '{"actions": [3, 3, 4]}', '{"actions": [3, null]}', '{"actions": []}'],
  turn: ['action=3&turn=-1', 'action=3&turn=soon'],
};

describe('fields and errors', () => {
  const api = serverForSuite();
  const withoutIds = (game) => ({ ...game, id: undefined, watchId: undefined });

  it('JSON, pairs in the body and pairs in the query make the same game', async () => {
    const json = {
      rows: 5,
      cols: 7,
      seed: 9007199254740991,
      start: [4, 0],
      target: [0, 6],
      rewards: { wall: -0.25 },
    };
    const pairs = 'rows=5&cols=7&seed=9007199254740991&start=4,0&target=0%2C6&rewards.wall=-0.25';
    const expected = withoutIds(await api.newGame(json));
    assertHas(expected, {
      rows: 5,
      cols: 7,
      seed: json.seed,
      start: json.start,
      target: json.target,
    });
    assert.deepEqual(withoutIds(await api.send('/api/games', pairs)), expected);
    assert.deepEqual(withoutIds(await api.send(`/api/games?${pairs}`)), expected);
  });

  it('the body is read by what it holds, whatever its content type', async () => {
    for (const type of ['application/json', 'application/x-www-form-urlencoded', 'text/plain']) {
      for (const body of [
        'rows=3',
        '{"rows": 3}',
        ' \n{"rows": 3}\r\n',
        '\uFEFF{"rows": 3}',
        'rows=3\n',
        '{"rows": 3.0}',
      ]) {
        assertHas(
          await api.post('/api/games', undefined, { body, headers: { 'content-type': type } }),
          { rows: 3 },
        );
      }
    }
  });

  it('the query and the body may each give some of the fields, but not the same one', async () => {
    assertHas(await api.send('/api/games?rows=3', '{"cols": 4}'), { rows: 3, cols: 4 });
    await refused(api.send('/api/games?rows=3', '{"rows": 4}'), 'invalid_field', { field: 'rows' });
  });

  it('null counts as absent', async () => {
    assertHas(await api.send('/api/games', '{"rows": null, "sight": null, "maze": null}'), {
      rows: 8,
      sight: null,
    });
  });

  it('choices take any letter case', async () => {
    const game = await api.send('/api/games', 'maze=Original&difficulty=HARD');
    assert.equal(game.agent.difficulty, 'hard');
    assertHas(await api.get(`/api/games/${game.id}/solution?algorithm=AStar`), {
      algorithm: 'astar',
    });
  });

  it('an action is a number, a name or a letter, alone or in a list', async () => {
    const game = await api.newGame({ maze: openGrid(20, 2) });
    const bodies = [
      'action=3',
      'action=down',
      'action=DOWN',
      'action=d',
      '{"action": 3}',
      '{"action": "Down"}',
      'actions=dD',
      'actions=3,down',
      '{"actions": [3, "down", "D"]}',
    ];
    for (const body of bodies) {
      await api.send(`/api/games/${game.id}/act`, body);
    }
    assertHas(await api.snapshot(game), { player: [13, 0], turn: 13 });
  });

  for (const [field, bodies] of Object.entries(BAD_NEW_GAMES)) {
    it(`a bad ${field} is refused by name`, async () => {
      for (const body of bodies) {
        await refused(api.send('/api/games', body), 'invalid_field', { field });
      }
    });
  }

  it('an error says what would be accepted', async () => {
    await refused(api.newGame({ rows: 1 }), 'invalid_field', { detail: /2.*2,?048/ });
    await refused(api.newGame({ generator: 'eller' }), 'invalid_field', {
      detail: /classic.*backtracker.*wilson/,
    });
  });

  it('fields that contradict each other are refused', async () => {
    for (const field of ['rows=8', 'cols=8', 'density=0.6', 'generator=wilson', 'loops=0.5']) {
      await refused(api.send('/api/games', `maze=original&${field}`), 'invalid_field', {
        detail: /maze/,
      });
    }
    await refused(api.newGame({ start: [2, 2], target: [2, 2] }), 'invalid_field', {
      field: /^(start|target)$/,
    });
    await refused(api.act(await api.newGame(), { action: 3, actions: 'D' }), 'invalid_field');
  });

  it('an unknown field is refused by name, wherever it stands', async () => {
    await refused(api.send('/api/games', 'size=8'), 'unknown_field', { field: 'size' });
    await refused(api.newGame({ rewards: { walls: 1 } }), 'unknown_field', {
      field: 'rewards.walls',
    });
    await refused(api.snapshot(await api.newGame(), { action: 1 }), 'unknown_field', {
      field: 'action',
    });
  });

  it('a field name that is not text still gets a well-formed error', async () => {
    for (const path of [
      '/api/games?%ff%fe=1',
      '/api/games?a%00b=1',
      `/api/games?${'%C3%A9'.repeat(400)}=1`,
    ]) {
      await assert.rejects(api.send(path), ({ problem }) => problem?.status === 400);
    }
  });

  it('broken JSON is refused with its place', async () => {
    await refused(api.send('/api/games', '{\n  "rows": 8,\n  "cols" 8\n}'), 'malformed_body', {
      line: 3,
      column: /^\d+$/,
    });
    const deep = `{"maze": ${'['.repeat(5000)}${']'.repeat(5000)}}`;
    for (const body of [
      '{',
      '{"rows": 8} extra',
      '[8, 8]',
      '{"rows": 8, "rows": 9}',
      deep,
      Buffer.from('{"maze": "\xff"}', 'latin1'),
    ]) {
      await refused(api.send('/api/games', body), 'malformed_body');
    }
  });

  it('an unknown path or id is not found', async () => {
    const game = await api.newGame();
    const paths = [
      '/nowhere',
      '/api/games/7',
      `/api/games/${game.id}/more`,
      `/api/games/${game.id}0`,
      `/api/games/${game.watchId}`,
      `/api/watch/${game.id}`,
      `/api/contests/${game.id}`,
      '/static/none.js',
      '/static/../CMakeLists.txt',
      '/%ff',
    ];
    for (const path of paths) {
      await refused(api.get(path), 'not_found');
    }
  });

  it('a wrong method is refused with the right ones in Allow', async () => {
    const game = await api.newGame();
    for (const [method, path, allowed] of [
      ['GET', `/api/games/${game.id}/act`, ['POST']],
      ['PUT', `/api/games/${game.id}`, ['DELETE', 'GET', 'HEAD']],
      ['DELETE', `/api/watch/${game.watchId}`, ['GET', 'HEAD']],
    ]) {
      const { problem, headers } = await api.call(method, path).catch((refusal) => refusal);
      assertHas(problem, { code: 'method_not_allowed' });
      assert.deepEqual(headers.allow.split(', ').sort(), [...allowed, 'OPTIONS'].sort());
      assertHas((await api.call('OPTIONS', path)).headers, { allow: headers.allow });
    }
  });

  it('a call that fails changes nothing', async () => {
    const game = await api.newGame({ maze: 'original' });
    await api.play(game, ORIGINAL_ROUTE.slice(0, 5));
    const state = () => Promise.all([api.snapshot(game), api.replay(game)]);
    const before = await state();
    for (const [field, bodies] of Object.entries(BAD_MOVES)) {
      for (const body of bodies) {
        await refused(api.send(`/api/games/${game.id}/act`, body), 'invalid_field', { field });
      }
    }
    for (const start of [[0, 1], [7, 7], [8, 0], 'anywhere']) {
      await refused(api.reset(game, { start }), 'invalid_field', { field: 'start' });
    }
    await refused(api.act(game, { action: 'up', speed: 2 }), 'unknown_field');
    await refused(api.act(game, { action: 'up', observe: 'never' }), 'invalid_field');
    await refused(api.act(game, { action: 'up', turn: 4 }), 'turn_conflict');
    await refused(api.agentMove(game, { action: 'up' }), 'unknown_field');
    await refused(api.reset(game, { format: 'xml' }), 'invalid_field');
    await refused(api.call('DELETE', `/api/games/${game.id}?force=1`), 'unknown_field');
    assert.deepEqual(await state(), before);
  });
});
