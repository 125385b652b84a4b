import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { randomSource, range } from '../support/mazes.mjs';
import { spec } from '../support/spec.mjs';

describe('batches', () => {
  const api = serverForSuite();
  const idsOf = (games) => games.map(({ id }) => id);
  const newGames = (count, options) =>
    Promise.all(range(count).map((seed) => api.newGame({ seed, ...options })));

  async function singleCall(game, action) {
    if ((await api.snapshot(game)).status === 'not_over') {
      return api.act(game, { action });
    }
    const snapshot = { ...(await api.reset(game, { start: 'random' })), reward: 0 };
    const names = ['envState', ...spec.components.schemas.Result.required];
    return Object.fromEntries(names.map((name) => [name, snapshot[name]]));
  }

  it('give the same results as single calls, through endings, resets and fog', async () => {
    const mixture = async () => [
      ...(await newGames(4, { rows: 3, cols: 3 })),
      ...(await newGames(4, { rows: 4, cols: 5, sight: 1 })),
    ];
    const [batched, single, random] = [await mixture(), await mixture(), randomSource(1)];
    let results;
    for (const actions of range(60).map(() => batched.map(() => random(4)))) {
      results = await api.batch({ ids: idsOf(batched), actions, autoReset: true, start: 'random' });
      assert.deepEqual(
        results,
        await Promise.all(single.map((game, index) => singleCall(game, actions[index]))),
      );
    }
    assert.ok(results.every(({ episode }) => episode > 0));
  });

  it('put an error in the place of an entry that fails, and play the others', async () => {
    const [fine, stale, ended] = await newGames(3, { maze: ['SG', '..'] });
    await api.play(ended, 'R');
    const results = await api.batch({
      ids: [stale.id, randomUUID(), ended.id, fine.id],
      actions: 'DDDD',
      turns: [5, 0, 1, 0],
    });
    assert.deepEqual(
      results.map(({ error }) => error?.code),
      ['turn_conflict', 'not_found', 'game_over', undefined],
    );
    assertHas(results[0].error, { status: 409, turn: 0, episode: 0 });
    assertHas(await api.snapshot(stale), { turn: 0 });
    assertHas(await api.snapshot(fine), { turn: 1 });
  });

  it('with autoReset, reset an ended game to its own start instead of moving', async () => {
    const ids = idsOf(await newGames(1, { maze: ['SG', '..'] }));
    const next = async () => (await api.batch({ ids, actions: ['right'], autoReset: true }))[0];
    assertHas(await next(), { status: 'win', reward: 1, episode: 0 });
    assertHas(await next(), {
      status: 'not_over',
      reward: 0,
      episode: 1,
      state: { row: 0, col: 0, mode: 'start' },
    });
  });

  it('give the same results as columns, with null and an error for an entry that fails', async () => {
    const [missing, random] = [randomUUID(), randomSource(2)];
    const mixture = async () => [
      missing,
      ...idsOf(await newGames(4, { rows: 3, cols: 3, sight: 1, maxTurns: 6 })),
    ];
    const [asRows, asColumns] = [await mixture(), await mixture()];
    for (const turn of range(30)) {
      const fields = {
        actions: asRows.map(() => random(4)),
        autoReset: true,
        observe: turn % 2 === 0,
      };
      const results = await api.batch({ ...fields, ids: asRows });
      const names = [
        'row',
        'col',
        'reward',
        'terminated',
        'truncated',
        'turn',
        ...(fields.observe ? ['envState'] : []),
      ];
      const column = (name) =>
        results.map((result) => ({ ...result, ...result.state })[name] ?? null);
      assert.deepEqual(await api.post('/api/batch', { ...fields, ids: asColumns, columns: true }), {
        ...Object.fromEntries(names.map((name) => [name, column(name)])),
        errors: [{ index: 0, error: results[0].error }],
      });
    }
  });

  it('can be sent as pairs', async () => {
    const ids = idsOf(await newGames(2, { maze: 'original' }));
    const { results } = await api.send('/api/batch', `ids=${ids}&actions=3,up&turns=0,0`);
    assert.deepEqual(
      results.map(({ reward }) => reward),
      [-0.04, -0.75],
    );
  });

  it('are refused whole if a field is wrong', async () => {
    const games = await newGames(2);
    const ids = idsOf(games);
    const wrong = [
      ['ids', { ids: [] }],
      ['ids', { ids: [ids[0], ids[0]] }],
      ['ids', { ids: [ids[0], ids[0].toUpperCase()] }],
      ['actions', { actions: [3] }],
      ['actions', { actions: [3, 9] }],
      ['turns', { turns: [0] }],
      ['start', { start: [0, 0], autoReset: true }],
    ];
    for (const [field, fields] of wrong) {
      await refused(api.batch({ ids, actions: [3, 3], ...fields }), 'invalid_field', { field });
    }
    assert.deepEqual(await Promise.all(games.map((game) => api.snapshot(game))), games);
  });

  it('tell ids that only begin alike from one that is repeated', async () => {
    const [{ id }] = await newGames(1);
    const alike = id.slice(0, 8) + randomUUID().slice(8);
    const results = await api.batch({ ids: [alike, id], actions: 'DD' });
    assert.deepEqual([results[0].error.code, results[1].turn], ['not_found', 1]);
    await refused(api.batch({ ids: [alike, id, id], actions: 'DDD' }), 'invalid_field', {
      field: 'ids',
    });
  });

  it('step 4,096 games in one call, and no more', async () => {
    const { ids } = await api.newGame({ maze: ['SG', '..'], count: 4096 });
    await refused(
      api.batch({ ids: [...ids, randomUUID()], actions: 'R'.repeat(4097) }),
      'too_large',
    );
    const results = await api.batch({ ids, actions: 'RD'.repeat(2048) });
    assert.deepEqual(
      results.map(({ reward }) => reward),
      ids.map((_, index) => (index % 2 ? -0.04 : 1)),
    );
  });

  it('refuse to observe more than 16 million cells, and name the way out', async () => {
    const json = { maze: `${'.'.repeat(2048)}\n`.repeat(1024), format: 'text' };
    const replies = await Promise.all(range(9).map(() => api.call('POST', '/api/games', { json })));
    const fields = {
      ids: replies.map(({ headers }) => headers.location.split('/').at(-1)),
      actions: 'D'.repeat(9),
    };
    await refused(api.batch(fields), 'too_large', { detail: /observe=false/ });
    assert.deepEqual(
      (await api.batch({ ...fields, observe: false })).map(({ turn }) => turn),
      Array(9).fill(1),
    );
  });
});
