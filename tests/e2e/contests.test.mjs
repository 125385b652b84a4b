import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { fromNow, runningContest } from '../support/contests.mjs';
import { ORIGINAL_ROUTE, playOut, range } from '../support/mazes.mjs';
import { eventually } from '../support/retry.mjs';

const DAY = 24 * 60 * 60 * 1000;
const table = ({ standings }, ...columns) =>
  standings.map((row) => columns.map((column) => row[column]).join(' '));

describe('contests', () => {
  const api = serverForSuite();
  const onOriginal = (fields) =>
    runningContest(api, { game: { maze: 'original', maxTurns: 30 }, ...fields });
  const run = async (contest, entrant, actions) =>
    api.play(await api.enter(contest, entrant), actions);

  it('a new contest waits, with a different key for the host and each entrant', async () => {
    const json = {
      name: 'Week 3',
      mazes: 4,
      game: { rows: 9, generator: 'wilson', sight: 2 },
      entrants: ['Ada', 'Bo'],
    };
    const { body: contest, headers } = await api.call('POST', '/api/contests', { json });
    assertHas(contest, {
      name: 'Week 3',
      state: 'waiting',
      entry: 'roster',
      mazes: 4,
      rankBy: 'turns',
      startsAt: null,
      next: null,
    });
    assertHas(contest.game, {
      rows: 9,
      cols: 8,
      generator: 'wilson',
      sight: 2,
      maxTurns: 1152,
    });
    assert.equal(new Set([contest.hostKey, ...contest.entrants.map(({ token }) => token)]).size, 3);
    assert.deepEqual(table(await api.get(headers.location), 'rank', 'name', 'solved'), [
      '1 Ada 0',
      '1 Bo 0',
    ]);
  });

  it('a roster may be pasted as lines or given as pairs', async () => {
    for (const body of [
      JSON.stringify({ entrants: ' Ada \r\n\r\nBo\r\n' }),
      'entrants=Ada,Bo&game.rows=5',
    ]) {
      assert.deepEqual(table(await api.send('/api/contests', body), 'name'), ['Ada', 'Bo']);
    }
  });

  it('bad options are refused by name', async () => {
    const wrong = [
      ['mazes', 0],
      ['mazes', 101],
      ['rankBy', 'luck'],
      ['secret', 'abc'],
      ['closesAt', 'Friday'],
      ['closesAt', '2001-01-01T00:00:00Z'],
      ['closesAt', '2099-02-30T00:00:00Z'],
      ['closesAt', '9999-01-01T00:00:00Z'],
      ['entrants', ['Ada', 'ada']],
      ['entrants', range(5001).map(String)],
    ];
    for (const [field, value] of wrong) {
      await refused(api.newContest({ [field]: value }), 'invalid_field', { field });
    }
    await refused(api.newContest({ game: { rows: 1 } }), 'invalid_field', { field: 'game.rows' });
    await refused(api.newContest({ game: { size: 9 } }), 'unknown_field', { field: 'game.size' });
    await refused(api.newContest({ game: { maze: ['SG'] } }), 'invalid_maze');
  });

  it('with open entry, people join by name until the close', async () => {
    const contest = await api.newContest();
    await api.join(contest, 'Ada');
    await api.host(contest, 'start');
    assertHas(await api.enter(contest, await api.join(contest, 'Bo')), {
      contest: { id: contest.id, maze: 0, attempt: 0 },
      agent: null,
    });
    assertHas(await api.host(contest, 'close'), { entry: 'open', state: 'closed' });
    await refused(api.join(contest, 'Cy'), 'contest_closed');
  });

  it('everyone gets the same mazes in the same order, once each', async () => {
    const contest = await runningContest(api, { mazes: 3, game: { rows: 12, cols: 12 } });
    const mazesOf = async (entrant) => {
      const mazes = [];
      for (const index of range(3)) {
        const { status, body: game } = await api.call('POST', `/api/contests/${contest.id}/games`, {
          key: entrant.token,
        });
        assert.deepEqual([status, game.contest.maze], [201, index]);
        mazes.push(String(game.maze));
        await playOut(api, game);
      }
      await refused(api.enter(contest, entrant), 'no_games_left');
      return mazes;
    };
    const [adas, bos] = await Promise.all(contest.entrants.map(mazesOf));
    assert.deepEqual(adas, bos);
    assert.equal(new Set(adas).size, 3);
    assertHas(await api.contest(contest), { state: 'running' });
  });

  it('the ranking is by mazes solved, then by turns on those, and ties share a rank', async () => {
    const [best, slow, lost] = [ORIGINAL_ROUTE, `L${ORIGINAL_ROUTE}`, 'L'.repeat(30)];
    const plans = {
      Ada: [lost, best],
      Bo: [best, slow],
      Cy: [slow, best],
      Di: [best, best],
      Ed: [],
      Flo: [slow, 'DD'],
    };
    const contest = await onOriginal({ mazes: 2, entrants: Object.keys(plans) });
    for (const entrant of contest.entrants) {
      for (const actions of plans[entrant.name]) {
        await run(contest, entrant, actions);
      }
    }
    assert.deepEqual(
      table(
        await api.contest(contest),
        'rank',
        'name',
        'solved',
        'turns',
        'played',
        'playing',
        'finished',
      ),
      [
        '1 Di 2 48 2 false true',
        '2 Bo 2 49 2 false true',
        '2 Cy 2 49 2 false true',
        '4 Ada 1 24 2 false true',
        '5 Flo 1 25 1 true false',
        '6 Ed 0 0 0 false false',
      ],
    );
  });

  it('a race is ranked by the time from the start to the win', async () => {
    const contest = await onOriginal({ rankBy: 'time' });
    const [ada, bo] = contest.entrants;
    const elapsed = async () => {
      const { serverTime, startsAt } = await api.contest(contest);
      return Date.parse(serverTime) - Date.parse(startsAt);
    };
    await run(contest, bo, `LLL${ORIGINAL_ROUTE}`);
    const afterBo = await elapsed();
    await eventually(async () => assert.ok((await elapsed()) > afterBo));
    await run(contest, ada, ORIGINAL_ROUTE);
    const board = await api.contest(contest);
    assert.deepEqual(table(board, 'rank', 'name'), ['1 Bo', '2 Ada']);
    assert.ok(board.standings[0].time <= afterBo && afterBo < board.standings[1].time);
  });

  it('the live board follows joins, the start, moves, the close and the rematch', async () => {
    const contest = await api.newContest({ game: { maze: 'original' } });
    const stream = await api.contestEvents(contest);
    const shows = (accepts) => stream.until(({ data }) => accepts(data, data.standings[0] ?? {}));
    assertHas((await stream.next()).data, { state: 'waiting', standings: [] });
    const ada = await api.join(contest, 'Ada');
    await shows((_, row) => row.name === 'Ada');
    await api.host(contest, 'start');
    await shows(({ state }) => state === 'running');
    await run(contest, ada, 'DD');
    await shows((_, row) => row.playing && row.turn === 2 && String(row.position) === '2,0');
    const { id } = await api.host(contest, 'rematch');
    await shows(({ state, next }) => state === 'closed' && next === id);
  });

  it('starting or closing twice changes nothing, and a closed contest cannot start', async () => {
    const contest = await api.newContest();
    const { startsAt } = await api.host(contest, 'start', { countdown: 60 });
    assertHas(await api.host(contest, 'start'), { startsAt, state: 'running' });
    const { closesAt } = await api.host(contest, 'close');
    assertHas(await api.host(contest, 'close'), { closesAt, state: 'closed' });
    await refused(api.host(contest, 'start'), 'contest_closed');
  });

  it('a closing time may be given in any time zone', async () => {
    const day = fromNow(30 * DAY).slice(0, 10);
    assertHas(await api.newContest({ closesAt: `${day}T12:30:00+02:00` }), {
      closesAt: `${day}T10:30:00.000Z`,
    });
  });

  it('after the close, the seeds make the mazes again and every run has a replay', async () => {
    const options = { rows: 11, cols: 11, generator: 'backtracker' };
    const contest = await runningContest(api, { mazes: 2, game: { ...options, sight: 1 } });
    const [ada, bo] = contest.entrants;
    const won = await playOut(api, await api.enter(contest, ada));
    await run(contest, bo, 'L');
    await api.host(contest, 'close');
    const { seeds, runs } = await api.runs(contest);
    assert.deepEqual(runs.map(({ entrant, maze, turns }) => [entrant, maze, turns]).sort(), [
      ['Ada', 0, won.turn],
      ['Bo', 0, 1],
    ]);
    const { maze } = await api.newGame({ ...options, seed: seeds[0] });
    for (const each of runs) {
      const { game, moves } = await api.replay(each);
      assert.deepEqual([game.maze, moves.length], [maze, each.turns]);
    }
  });

  it("an earlier contest's secret repeats its mazes", async () => {
    const first = await runningContest(api);
    const { maze } = await api.enter(first, first.entrants[0]);
    await api.host(first, 'close');
    const again = await runningContest(api, { secret: (await api.runs(first)).secret });
    assertHas(await api.enter(again, again.entrants[1]), { maze });
  });

  it('a rematch keeps the options, entrants and keys, and is made only once', async () => {
    const contest = await runningContest(api, { game: { rows: 15, cols: 15 }, rankBy: 'time' });
    const game = await api.enter(contest, contest.entrants[0]);
    await playOut(api, game);
    const rematch = () =>
      api.call('POST', `/api/contests/${contest.id}/rematch`, { key: contest.hostKey });
    const [made, repeated] = [await rematch(), await rematch()];
    assert.deepEqual([made.status, repeated.status, repeated.body.id], [201, 200, made.body.id]);
    assertHas(made.body, {
      state: 'waiting',
      game: contest.game,
      rankBy: 'time',
      standings: contest.standings,
    });
    const next = { ...contest, id: made.body.id };
    await api.host(next, 'start');
    assert.notDeepEqual((await api.enter(next, contest.entrants[0])).maze, game.maze);
  });

  it('the live board sends at most ten events a second', async () => {
    const contest = await api.newContest();
    const stream = await api.contestEvents(contest);
    const events = stream.until(({ data }) => data.standings.length === 200);
    for (const index of range(200)) {
      await api.join(contest, `Bot ${index}`);
    }
    const times = (await events).map(({ data }) => Date.parse(data.serverTime));
    assert.ok(times.length <= 3 + (times.at(-1) - times[0]) / 100, String(times));
  });

  it('a token tells its own name, and a replaced one does not', async () => {
    const contest = await api.newContest({ entrants: ['Ada', 'Zoë'] });
    const whose = ({ token }) => api.get(`/api/contests/${contest.id}/entrant`, {}, { key: token });
    assertHas(await whose(contest.entrants[1]), { name: 'Zoë' });
    assertHas(await whose(await api.host(contest, 'tokens', { name: 'zoë' })), {
      name: 'Zoë',
    });
    await refused(whose(contest.entrants[1]), 'unauthorized');
    await refused(whose({ token: contest.hostKey }), 'forbidden');
  });

  it('a crash loses no entrant, key, result, time or rematch', async (t) => {
    const own = await serverForTest(t);
    const first = await own.newContest({
      name: 'Final',
      game: { rows: 9, sight: 2 },
      closesAt: fromNow(DAY),
    });
    const lost = await own.join(first, 'Zoë');
    const entrant = await own.host(first, 'tokens', { name: 'Zoë' });
    await own.host(first, 'start');
    await playOut(own, await own.enter(first, entrant));
    const second = { ...first, id: (await own.host(first, 'rematch')).id };
    await own.host(second, 'start');
    await own.play(await own.enter(second, entrant), 'L');
    const everything = async (client) => [
      { ...(await client.contest(first)), serverTime: 0 },
      { ...(await client.contest(second)), serverTime: 0 },
      await client.runs(first),
      await client.enter(second, entrant),
    ];
    const before = await everything(own);
    await own.server.kill();
    const next = await serverForTest(t, { data: own.server.dataFile });
    assert.deepEqual(await everything(next), before);
    await refused(next.enter(second, lost), 'unauthorized');
    await refused(next.join(second, 'ZOË'), 'invalid_field');
    assertHas(await next.host(second, 'close'), { state: 'closed' });
    await next.server.stop();
  });

  it('only the host can delete a contest, which frees its games for good', async (t) => {
    const own = await serverForTest(t);
    const contest = await runningContest(own);
    const [entrant] = contest.entrants;
    const game = await own.enter(contest, entrant);
    const remove = (key) => own.call('DELETE', `/api/contests/${contest.id}`, { key });
    await refused(remove(), 'unauthorized');
    await refused(remove(entrant.token), 'forbidden');
    assert.equal((await remove(contest.hostKey)).status, 204);
    await refused(own.snapshot(game), 'not_found');
    await own.server.kill();
    const next = await serverForTest(t, { data: own.server.dataFile });
    await refused(next.contest(contest), 'not_found');
    await refused(next.watch(game), 'not_found');
    await eventually(async () => assert.equal(await next.metric('memory_bytes'), 0));
    await next.server.stop();
  });
});
