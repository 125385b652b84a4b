// Each test tries one way to win a contest unfairly.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite } from '../support/client.mjs';
import { runningContest } from '../support/contests.mjs';
import { ORIGINAL_ROUTE, openGrid, playOut, range } from '../support/mazes.mjs';
import { retry } from '../support/retry.mjs';

const FOGGED = { rows: 13, cols: 13, generator: 'wilson', sight: 1 };
const HOST_CALLS = [['start'], ['close'], ['rematch'], ['tokens', { name: 'Bo' }]];

describe('a contest entrant cannot', () => {
  const api = serverForSuite();

  /** A running contest, and Ada with her first game in it. */
  async function entered(fields) {
    const contest = await runningContest(api, { mazes: 2, game: FOGGED, ...fields });
    const [ada, bo] = contest.entrants;
    return { contest, ada, bo, game: await api.enter(contest, ada) };
  }

  async function seedsOf(contest) {
    await api.host(contest, 'close');
    return api.runs(contest);
  }

  it('regenerate a maze, since no reply holds a seed or the secret before the close', async () => {
    for (const options of [FOGGED, { rows: 9 }]) {
      const { contest, ada, game } = await entered({ game: options });
      const replies = [
        contest,
        game,
        await playOut(api, game),
        await api.snapshot(game),
        await api.enter(contest, ada),
      ];
      replies.push(await api.contest(contest), await (await api.contestEvents(contest)).next());
      replies.push(await refused(api.runs(contest), 'hidden'), await api.get('/metrics'));
      const { secret, seeds } = await seedsOf(contest);
      assert.deepEqual(
        [secret, ...seeds].filter((hidden) => JSON.stringify(replies).includes(hidden)),
        [],
      );
    }
  });

  it('be handed a guessable seed by the host', async () => {
    await refused(api.newContest({ game: { seed: 1 } }), 'invalid_field', { field: 'game.seed' });
  });

  it('guess a seed from an earlier maze, an earlier contest or a secret that is nearly the same', async () => {
    const first = await api.newContest({ mazes: 100 });
    const contests = [first, { ...first, id: (await api.host(first, 'rematch')).id }];
    for (const secret of [undefined, '0'.repeat(32), `${'0'.repeat(31)}1`]) {
      contests.push(await api.newContest({ mazes: 100, secret }));
    }
    const seeds = (await Promise.all(contests.map(seedsOf)))
      .flatMap((runs) => runs.seeds)
      .map(BigInt);
    const gaps = seeds.slice(1).map((seed, index) => BigInt.asUintN(53, seed - seeds[index]));
    assert.deepEqual([new Set(seeds).size, new Set(gaps).size], [500, 499]);
    for (const bit of range(53)) {
      const ones = seeds.filter((seed) => (seed >> BigInt(bit)) & 1n).length;
      assert.ok(ones > 150 && ones < 350, `bit ${bit} is set in ${ones} of 500 seeds`);
    }
  });

  for (const [kind, options] of [
    ['fogged', FOGGED],
    ['clear', {}],
  ]) {
    it(`get a ${kind} maze's solution, watch view, events or replay, even from a finished game`, async () => {
      const { game } = await entered({ game: options });
      const tryViews = () =>
        Promise.all(
          [api.solution, api.watch, api.events, api.replay].map((view) =>
            refused(view(game), 'hidden'),
          ),
        );
      await tryViews();
      await playOut(api, game);
      await tryViews();
    });
  }

  it('read the map from a game thrown away for the purpose', async () => {
    const { game } = await entered({ game: { ...FOGGED, maxTurns: 1 } });
    assertHas(await api.act(game, { action: 'left', distance: true }), {
      status: 'lose',
      distance: null,
    });
    const ended = await api.snapshot(game, { distance: true });
    assertHas(ended, {
      maze: game.maze,
      seed: null,
      solvable: null,
      shortestRoute: null,
      distance: null,
    });
    assert.equal((await api.snapshot(game, { format: 'text' })).match(/[.#]/g).length, 3);
  });

  it('tell a wall from an open cell by an error', async () => {
    const maze = openGrid(6, 6);
    maze[4][4] = 0;
    const { game } = await entered({ game: { maze, sight: 1 } });
    const probe = async (cell) => [
      await refused(api.solution(game, { from: cell }), 'hidden'),
      await refused(api.reset(game, { start: cell }), 'forbidden'),
    ];
    assert.deepEqual(await probe([4, 4]), await probe([4, 3]));
  });

  it('trace a rival through the fog on the board, or find their game there', async () => {
    const { contest, game } = await entered({ mazes: 1 });
    const { turn } = await playOut(api, game);
    for (const board of [
      await api.contest(contest),
      (await (await api.contestEvents(contest)).next()).data,
    ]) {
      assertHas(board.standings[0], { name: 'Ada', turn, finished: true, position: null });
      assert.doesNotMatch(JSON.stringify(board), new RegExp(`${game.id}|${game.watchId}`));
    }
  });

  it('send the agent ahead as a scout', async () => {
    await refused(api.agentMove((await entered()).game), 'forbidden');
  });

  it('scout under a second name on a roster, or with a replaced token', async () => {
    const { contest, ada, game } = await entered();
    await refused(api.join(contest, 'Ada again'), 'forbidden');
    await refused(api.host(contest, 'tokens', { name: 'Ada again' }), 'invalid_field', {
      field: 'name',
    });
    const replaced = await api.host(contest, 'tokens', { name: 'Ada' });
    await refused(api.enter(contest, ada), 'unauthorized');
    assertHas(await api.enter(contest, replaced), { watchId: game.watchId });
  });

  it('get two games on one maze by asking twice at once', async () => {
    const { contest, bo } = await entered({ game: { rows: 400, cols: 400 } });
    const games = await Promise.all(
      range(8).map(() =>
        api.post(`/api/contests/${contest.id}/games`, undefined, {
          key: bo.token,
          query: { observe: false },
        }),
      ),
    );
    assert.equal(new Set(games.map(({ id }) => id)).size, 1);
  });

  it('abandon, reset or delete a bad run', async () => {
    const { contest, ada, game } = await entered({ game: { ...FOGGED, maxTurns: 3 } });
    await api.play(game, 'LL');
    await refused(api.reset(game), 'forbidden');
    await refused(api.remove(game), 'forbidden');
    assertHas(await api.enter(contest, ada), { id: game.id, turn: 2 });
    await api.play(game, 'L');
    await refused(api.reset(game), 'forbidden');
    await refused(api.remove(game), 'forbidden');
    const [entry] = await api.batch({ ids: [game.id], actions: 'R', autoReset: true });
    assertHas(entry.error, { code: 'forbidden' });
    assertHas((await api.enter(contest, ada)).contest, { maze: 1 });
  });

  it('play before the start, or during the countdown', async () => {
    const contest = await api.newContest({ entrants: ['Ada'] });
    await refused(api.enter(contest, contest.entrants[0]), 'contest_not_started');
    await api.host(contest, 'start', { countdown: 3600 });
    await refused(api.enter(contest, contest.entrants[0]), 'contest_not_started');
  });

  it('get a game any sooner than startsAt by asking again and again', async () => {
    const contest = await api.newContest({ entrants: ['Ada'] });
    const { startsAt } = await api.host(contest, 'start', { countdown: 1 });
    const game = await retry(
      () => api.enter(contest, contest.entrants[0]),
      ({ problem }) => problem?.code === 'contest_not_started',
    );
    await api.host(contest, 'close');
    assert.ok((await api.replay(game)).startedAt >= startsAt);
  });

  it('move after the close, alone or in a batch', async () => {
    const { contest, bo, game } = await entered({ game: { maze: 'original' } });
    const { standings } = await api.host(contest, 'close');
    await refused(api.play(game, ORIGINAL_ROUTE), 'contest_closed');
    assertHas((await api.batch({ ids: [game.id], actions: 'D' }))[0].error, {
      code: 'contest_closed',
    });
    await refused(api.enter(contest, bo), 'contest_closed');
    await refused(api.reset(game), 'forbidden');
    assertHas(await api.contest(contest), { standings });
  });

  it('play as someone else', async () => {
    const { contest, bo, game } = await entered();
    const nearMiss = bo.token.slice(0, -1) + (bo.token.endsWith('0') ? '1' : '0');
    const elsewhere = (await runningContest(api)).entrants[1].token;
    for (const token of [
      undefined,
      'Bo',
      nearMiss,
      bo.token.slice(0, -1),
      `${bo.token}0`,
      elsewhere,
      game.id,
    ]) {
      await refused(api.enter(contest, { token }), 'unauthorized');
    }
    await refused(api.enter(contest, { token: contest.hostKey }), 'forbidden');
    await api.host(contest, 'close');
    assert.ok(!JSON.stringify(await api.runs(contest)).includes(game.id));
  });

  it('act as the host', async () => {
    const contest = await api.newContest({ entrants: ['Ada', 'Bo'] });
    const keys = [
      [undefined, 'unauthorized'],
      [contest.id, 'unauthorized'],
      [(await api.newContest()).hostKey, 'unauthorized'],
      [contest.entrants[0].token, 'forbidden'],
    ];
    for (const [verb, fields] of HOST_CALLS) {
      for (const [hostKey, code] of keys) {
        await refused(api.host({ ...contest, hostKey }, verb, fields), code);
      }
    }
    assertHas(await api.contest(contest), { state: 'waiting', next: null });
    await refused(api.enter(contest, contest.entrants[1]), 'contest_not_started');
  });

  it('lift a key or token from the data file', async () => {
    const { contest } = await entered({ entrants: ['Findable Name', 'Bo'] });
    const files = [api.server.dataFile, `${api.server.dataFile}-wal`].filter(existsSync);
    const stored = Buffer.concat(files.map((file) => readFileSync(file)));
    assert.ok(stored.includes('Findable Name'));
    for (const key of [contest.hostKey, ...contest.entrants.map(({ token }) => token)]) {
      assert.match(key, /^([0-9a-f]{2})+$/);
      assert.ok(!stored.includes(key) && !stored.includes(key, 'hex'));
    }
  });
});
