import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { launch, succeeds } from '../support/server.mjs';

const GYMNASIUM_PYTHON = process.env.GYMNASIUM_PYTHON || 'python3';
// Gymnasium numbers its actions left, down, right, up.
const PRINT_GYMNASIUM_MODELS = `
import gymnasium, json
tables = [gymnasium.make(name).unwrapped.P for name in ("FrozenLake-v1", "FrozenLake8x8-v1")]
print(json.dumps([[[P[state][action] for action in (0, 3, 2, 1)] for state in P] for P in tables]))`;

const assertNear = (found, wanted, margin) =>
  assert.ok(Math.abs(found - wanted) <= margin, `${found} is not ${wanted}`);

describe('learning', () => {
  const api = serverForSuite();
  const model = (game, query) => api.get(`/api/games/${game.id}/model`, query);
  const policy = (game, query) => api.get(`/api/games/${game.id}/policy`, query);
  const evaluate = (game, fields) => api.post(`/api/games/${game.id}/evaluate`, fields);

  it("the frozen lakes' models are Gymnasium's, chance for chance", async (t) => {
    const python = launch(GYMNASIUM_PYTHON, ['-c', PRINT_GYMNASIUM_MODELS]);
    if (!process.env.GYMNASIUM_PYTHON && /No module named/.test((await python.exited).stderr)) {
      t.skip('python3 has no gymnasium; set GYMNASIUM_PYTHON to a Python that has');
      return;
    }
    const theirs = JSON.parse(await succeeds(python));
    const texts = (outcomes) =>
      outcomes.map(([chance, ...rest]) => `${chance.toFixed(12)} ${rest}`).sort();
    for (const [index, maze] of ['frozen-lake', 'frozen-lake-8x8'].entries()) {
      const { transitions, exact } = await model(await api.newGame({ maze }));
      // Gymnasium gives a state that ends the game one outcome, which stays there.
      const ours = transitions.map((actions, state) =>
        actions.map((outcomes) => texts(outcomes.length ? outcomes : [[1, state, 0, true]])),
      );
      assert.deepEqual(
        ours,
        theirs[index].map((actions) => actions.map(texts)),
      );
      assert.ok(exact);
    }
  });

  it('a model has each cell without the key and with it, and says when it is not exact', async () => {
    const found = await model(await api.newGame({ tiles: ['KSDG', '#O##'] }));
    assertHas(found, { exact: false, start: 0 });
    assert.equal(
      found.states.join(' '),
      '0,1,false 0,3,false 1,1,false 0,0,true 0,1,true 0,2,true 0,3,true 1,1,true',
    );
    assert.deepEqual(found.transitions[0], [
      [[1, 3, -0.04, false]],
      [[1, 0, -0.75, false]],
      [[1, 0, -0.75, false]],
      [[1, 2, -1, true]],
    ]);
    assert.deepEqual(found.transitions[2], [[], [], [], []]);
  });

  it("four-by-three has the textbook's values, by either iteration", async () => {
    const game = await api.newGame({ maze: 'four-by-three' });
    for (const algorithm of ['value-iteration', 'policy-iteration']) {
      const found = await policy(game, { algorithm, discount: 1 });
      assertHas(found, {
        algorithm,
        complete: true,
        warning: null,
        policy: ['RRRG', 'U#UO', 'ULLL'],
        withKey: null,
      });
      assertNear(found.values[2][0], 0.745, 0.0005);
      assertNear(found.values[0][2], 0.958, 0.0005);
      assert.deepEqual([found.values[0][3], found.values[1][1]], [null, null]);
      assert.ok(found.curve.at(-1) < 1e-9);
    }
    assert.equal(await policy(game, { discount: 1, format: 'text' }), 'RRRG\nU#UO\nULLL\n');
    assert.match(await policy(game, { format: 'svg' }), /<svg/);
  });

  it("a call's slip and rewards act as a game's own would, and leave the game alone", async () => {
    const game = await api.newGame({ maze: 'four-by-three' });
    const other = await api.newGame({ maze: 'four-by-three', slip: 0.5, rewards: { step: -2 } });
    const [before, rules] = [await policy(game), { slip: 0.5, 'rewards.step': -2 }];
    assert.deepEqual(await policy(game, rules), await policy(other));
    assert.deepEqual(await model(game, rules), await model(other));
    assert.deepEqual(await policy(game), before);
    assertHas(await evaluate(game, { policy: before.policy, slip: 0 }), { wins: 9 });
  });

  it('Q-learning repeats itself for a seed, and wins the original maze from all 50 cells', async () => {
    const game = await api.newGame({ maze: 'original' });
    const lesson = { algorithm: 'q-learning', start: 'random' };
    const found = await policy(game, lesson);
    assert.deepEqual(await policy(game, lesson), found);
    assert.notDeepEqual((await policy(game, { ...lesson, seed: 1 })).curve, found.curve);
    assert.equal(found.curve.length, 3000);
    assertHas(await evaluate(game, { policy: found.policy }), { wins: 50, freeCells: 50 });
  });

  it('frames lead up to the result, and do not change it', async () => {
    const game = await api.newGame({ maze: 'cliff' });
    for (const algorithm of ['value-iteration', 'policy-iteration', 'sarsa']) {
      const query = { algorithm, actionValues: true };
      const { frames, ...result } = await policy(game, { ...query, frames: true });
      assert.deepEqual(result, await policy(game, query));
      assert.ok(frames.every(({ round }, i) => round > (frames[i - 1]?.round ?? 0)));
      assertHas(frames.at(-1), { round: result.curve.length, policy: result.policy });
      assert.notDeepEqual(frames[0].values, frames.at(-1).values);
      assert.equal(Math.max(...result.actionValues[3][0]), result.values[3][0]);
    }
    assert.equal((await policy(game, { frames: 3 })).frames.length, 3);
  });

  it('a policy fetches the key, and its second half goes back as it came', async () => {
    const game = await api.newGame({ tiles: ['KSDG', '#O##'] });
    const found = await policy(game);
    assert.deepEqual([found.policy[0], found.withKey.policy[0]], ['KLDG', 'RRRG']);
    assert.equal(await policy(game, { format: 'text', hasKey: true }), 'RRRG\n#O##\n');
    const drawn = await policy(await api.newGame({ tiles: ['SD', '.G'] }), { format: 'report' });
    assert.match(drawn, /^DD\nRG\n\nG treasure {3}D door .* {3}R right {3}D down\n$/);
    for (const withKey of [found.withKey, found.withKey.policy]) {
      assertHas(await evaluate(game, { policy: found.policy, withKey }), { wins: 1 });
    }
    assertHas(await evaluate(game, { policy: found.policy, withKey: null }), { wins: 0 });
  });

  it('evaluation shows where a policy fails, however it is sent', async () => {
    const game = await api.newGame({ tiles: ['S.G', '..O'] });
    const found = await evaluate(game, { policy: ['RRG', 'LRO'] });
    assertHas(found, { wins: 2, freeCells: 4, complete: true });
    assert.deepEqual(found.winChance, [
      [1, 1, null],
      [0, 0, null],
    ]);
    assert.deepEqual(await evaluate(game, { policy: 'RRG\r\nLRO\r\n' }), found);
    assert.deepEqual(await api.send(`/api/games/${game.id}/evaluate`, 'policy=RRG,LRO'), found);
  });

  it('says so when values cannot converge, or the work runs out', async () => {
    const game = await api.newGame({ tiles: ['S#.', '.#G'] });
    const endless = await policy(game, { discount: 1 });
    const slow = await policy(game, { discount: 0.9999999 });
    assert.deepEqual([endless.complete, slow.complete], [false, false]);
    assert.match(endless.warning, /cannot converge/);
    assert.match(slow.warning, /bound on work/);
    assert.match(await policy(game, { discount: 1, format: 'text' }), /cannot converge/);
  });

  it('refuses bad fields by name, and a maze that is too large', async () => {
    const game = await api.newGame({ maze: 'four-by-three' });
    const queries = { algorithm: 'dqn', discount: 1.01, episodes: 10, frames: 201, slip: 2 };
    for (const [field, value] of Object.entries(queries)) {
      await refused(policy(game, { [field]: value }), 'invalid_field', { field });
    }
    for (const rows of [undefined, ['RRRG'], ['RRRG', 'U#UO', 'ULLX']]) {
      await refused(evaluate(game, { policy: rows }), 'invalid_field', { field: 'policy' });
    }
    const large = await api.newGame({ rows: 513, cols: 512, observe: false });
    await refused(model(large), 'too_large');
    await refused(policy(large), 'too_large');
  });

  it('tells nothing of a maze that fog or a contest hides', async () => {
    const contest = await api.newContest({ game: { rows: 3, cols: 3 }, entrants: ['Ada'] });
    await api.host(contest, 'start');
    const fogged = await api.newGame({ rows: 3, cols: 3, sight: 1, maxTurns: 1 });
    for (const game of [fogged, await api.enter(contest, contest.entrants[0])]) {
      await refused(model(game), 'hidden');
      await refused(policy(game, { format: 'png' }), 'hidden');
      await refused(evaluate(game, { policy: ['RRD', 'RRD', 'RRG'] }), 'hidden');
    }
    await api.play(fogged, 'U');
    assertHas(await policy(fogged), { complete: true });
  });
});
