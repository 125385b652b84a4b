// What a graded course needs of a contest.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertHas, refused, serverForSuite, serverForTest } from '../support/client.mjs';
import { asHost, fromNow, runningContest } from '../support/contests.mjs';
import { playOut, range } from '../support/mazes.mjs';

const HOUR = 3600000;
// Two moves win, and four turns are allowed.
const SHORT = { tiles: ['S.G', '...'], maxTurns: 4 };
const [BEST, SLOW, LOST] = ['RR', 'DRRU', 'LLLL'];

const table = (rows, ...columns) => rows.map((row) => columns.map((key) => row[key]).join(' '));

describe('a course', () => {
  const api = serverForSuite();
  const enter = (contest, { token }, query) =>
    api.post(`/api/contests/${contest.id}/games`, undefined, { key: token, query });
  const run = async (contest, entrant, actions, query) =>
    api.play(await enter(contest, entrant, query), actions);
  const resign = (game) => api.post(`/api/games/${game.id}/resign`);
  const standings = async (contest, ...columns) =>
    table((await api.contest(contest)).standings, ...columns);

  it('takes a late student, and lets one go with their games', async () => {
    const contest = await runningContest(api, { game: SHORT });
    const host = asHost(api, contest);
    const cy = await host.add({ name: 'Cy', ref: 1003 });
    assertHas(cy, { name: 'Cy', ref: '1003' });
    await refused(host.add({ name: 'CY' }), 'invalid_field', { field: 'name' });
    const game = await enter(contest, cy);
    await api.play(game, BEST);
    assert.deepEqual(await standings(contest, 'rank', 'name'), ['1 Cy', '2 Ada', '2 Bo']);
    await host.remove('cy');
    assert.deepEqual(await standings(contest, 'rank', 'name'), ['1 Ada', '1 Bo']);
    await refused(api.snapshot(game), 'not_found');
    await refused(enter(contest, cy), 'unauthorized');
    await refused(host.remove('Cy'), 'invalid_field');
    assertHas(await enter(contest, await host.add({ name: 'Cy' })), { turn: 0 });
  });

  it('can be renamed and have its closing time moved or taken away, until the close', async () => {
    const contest = await runningContest(api, { closesAt: fromNow(HOUR) });
    const { change } = asHost(api, contest);
    const closesAt = fromNow(2 * HOUR);
    assertHas(await change({ closesAt }), { closesAt, name: contest.name });
    assertHas(await change({ name: 'Lab 2' }), { closesAt, name: 'Lab 2' });
    assertHas(await change({ closesAt: 'none' }), { closesAt: null });
    for (const fields of [{}, { closesAt: fromNow(-HOUR) }, { closesAt: '9999-01-01T00:00:00Z' }]) {
      await refused(change(fields), 'invalid_field', { field: 'closesAt' });
    }
    await api.host(contest, 'close');
    await refused(change({ closesAt }), 'contest_closed');
  });

  it('lets a student with an extension play past the close, and reveals nothing until it ends', async () => {
    const contest = await runningContest(api, { game: SHORT, closesAt: fromNow(HOUR) });
    const [ada, bo] = contest.entrants;
    const host = asHost(api, contest);
    const closesAt = fromNow(2 * HOUR);
    await refused(host.extend('Bo', fromNow(HOUR / 2)), 'invalid_field', { field: 'closesAt' });
    assertHas(await host.extend('Bo', closesAt), { extension: closesAt, closesAt });
    const game = await enter(contest, ada);
    assertHas(await api.host(contest, 'close'), { state: 'closed', revealed: false });
    await refused(api.play(game, BEST), 'contest_closed');
    assertHas(await run(contest, bo, BEST), { status: 'win' });
    await refused(api.runs(contest), 'hidden');
    await refused(api.replay(game), 'hidden');

    const stream = await api.contestEvents(contest);
    await host.extend('Bo', fromNow(1500));
    await stream.until(({ data }) => data.revealed);
    assert.deepEqual(table((await api.runs(contest)).runs, 'entrant'), ['Ada', 'Bo']);
    await refused(host.extend('Ada', closesAt), 'contest_closed');
    await refused(host.add({ name: 'Cy' }), 'contest_closed');
  });

  it('can give an extension after the close, if it keeps its mazes private', async () => {
    const contest = await runningContest(api, { game: SHORT, reveal: false });
    await api.host(contest, 'close');
    const cy = await asHost(api, contest).add({ name: 'Cy' });
    await refused(enter(contest, cy), 'contest_closed');
    await asHost(api, contest).extend('Cy', fromNow(HOUR));
    assertHas(await run(contest, cy, BEST), { status: 'win' });
  });

  it('spends one attempt on a bot that loses everything, and counts the best', async () => {
    const contest = await runningContest(api, { game: SHORT, mazes: 2, attempts: 3 });
    const [ada, bo] = contest.entrants;
    await run(contest, ada, LOST);
    await refused(enter(contest, ada, { attempt: 1 }), 'invalid_field', { field: 'attempt' });
    await run(contest, ada, LOST);
    await refused(enter(contest, ada), 'no_games_left', { detail: /attempt/ });
    await refused(enter(contest, ada, { attempt: 2 }), 'invalid_field');
    const game = await enter(contest, ada, { attempt: 1 });
    assert.deepEqual(game.contest, { id: contest.id, maze: 0, attempt: 1 });
    assertHas(await enter(contest, ada, { attempt: 1 }), { id: game.id });
    await api.play(game, BEST);
    await run(contest, ada, SLOW);
    await refused(enter(contest, ada, { attempt: 1 }), 'no_games_left');
    await run(contest, ada, BEST, { attempt: 2 });
    await run(contest, ada, LOST);
    await refused(enter(contest, ada, { attempt: 3 }), 'no_games_left');
    await run(contest, bo, SLOW);
    assertHas(await api.contest(contest), { rankBy: 'score' });
    assert.deepEqual(await standings(contest, 'name', 'score', 'solved', 'attempts'), [
      'Ada 0.75 2 3',
      'Bo 0.25 1 1',
    ]);
  });

  it('gives each attempt new mazes, the same for everyone', async () => {
    const contest = await runningContest(api, { game: { rows: 15, cols: 15 }, attempts: 3 });
    const mazesOf = async (entrant) => {
      const mazes = [];
      for (const attempt of range(3)) {
        const game = await enter(contest, entrant, { attempt });
        mazes.push(String(game.maze));
        await resign(game);
      }
      return mazes;
    };
    const [adas, bos] = await Promise.all(contest.entrants.map(mazesOf));
    assert.deepEqual([adas, new Set(adas).size], [bos, 3]);
  });

  it("plays the host's own set of mazes, of any kind", async () => {
    const games = [
      { maze: 'cliff' },
      { tiles: ['SKDG', '~$O.'], slip: 0.1 },
      { rows: 9, cols: 11, generator: 'prim', mud: 0.2, door: true, minRoute: 18, sight: 1 },
    ];
    const contest = await runningContest(api, { games });
    assert.deepEqual(table(contest.games, 'rows', 'cols', 'generator', 'hasTiles'), [
      '4 12  true',
      '2 4  true',
      '9 11 prim true',
    ]);
    for (const { rows, cols } of contest.games) {
      const game = await enter(contest, contest.entrants[0]);
      assert.deepEqual([game.tiles.length, game.tiles[0].length], [rows, cols]);
      await resign(game);
    }
    await refused(enter(contest, contest.entrants[0]), 'no_games_left');
  });

  it('refuses, by name, what makes no sense in a contest', async () => {
    const wrong = [
      [{ game: { newMaze: true } }, 'game.newMaze'],
      [{ game: { agentPolicy: ['RR', 'RR'], rows: 2, cols: 2 } }, 'game.agentPolicy'],
      [{ games: [{}, { seed: 1 }] }, 'games[1].seed'],
      [{ games: [{}, { rows: 1 }] }, 'games[1].rows'],
      [{ games: [{}, { rows: 4, cols: 4, minRoute: 15 }] }, 'games[1].minRoute'],
      [{ games: [{}], mazes: 2 }, 'mazes'],
      [{ games: [{}], game: { sight: 1 } }, 'game.sight'],
      [{ games: [] }, 'games'],
      [{ attempts: 21 }, 'attempts'],
      [{ attempts: 2, game: { maze: 'original', sight: 1 } }, 'attempts'],
    ];
    for (const [fields, field] of wrong) {
      await refused(api.newContest(fields), 'invalid_field', { field });
    }
  });

  it("shows the host any run's result and replay while play goes on", async () => {
    const contest = await runningContest(api, { game: { ...SHORT, sight: 1 }, mazes: 2 });
    const [ada] = contest.entrants;
    await run(contest, ada, SLOW);
    await run(contest, ada, 'L');
    const { runs } = await asHost(api, contest).get('runs', { name: 'ada' });
    const columns = ['maze', 'reason', 'turns', 'reward', 'shortestRoute', 'score'];
    assert.deepEqual(table(runs, ...columns), ['0 treasure 4 0.88 2 0.5', '1  1 -0.75 2 0']);
    for (const { watchId, turns } of runs) {
      const replay = await api.get(`/api/watch/${watchId}/replay`, {}, { key: contest.hostKey });
      assert.equal(replay.moves.length, turns);
      assert.doesNotMatch(String(replay.game.maze), /-1/);
    }
  });

  it('streams a long list of runs, whole and in order', async () => {
    const entrants = range(400).map((index) => `Student ${index}`);
    const contest = await runningContest(api, { game: SHORT, entrants, standings: 'anonymous' });
    const players = contest.entrants.slice(0, 390);
    await Promise.all(players.map((entrant) => enter(contest, entrant)));
    await api.host(contest, 'close');
    const namesSeenBy = async (key) => {
      const { body, headers } = await api.call('GET', `/api/contests/${contest.id}/runs`, { key });
      assert.deepEqual([headers['transfer-encoding'], body.runs.length], ['chunked', 390]);
      return body.runs.map(({ entrant }) => entrant).filter(Boolean);
    };
    assert.deepEqual(await namesSeenBy(contest.hostKey), entrants.slice(0, 390));
    assert.deepEqual(await namesSeenBy(players[7].token), ['Student 7']);
  });

  it('tells in its grades who lost from who never came, in a file that is safe to open', async () => {
    const roster = 'Name,ID\nAda,=7\nBo,8\n+Cy,9\nDi,10\n';
    const fields = { entrants: undefined, roster, refColumn: 'ID', game: SHORT, mazes: 2 };
    const contest = await runningContest(api, fields);
    const [ada, bo, cy] = contest.entrants;
    await run(contest, ada, BEST);
    await run(contest, ada, 'LRR');
    await run(contest, bo, LOST);
    await resign(await enter(contest, bo));
    await run(contest, cy, 'R');
    const { get } = asHost(api, contest);
    assert.deepEqual((await get('grades', { format: 'csv' })).split('\r\n'), [
      '\uFEFFname,ref,status,attempts,solved,score,maze1_score,maze1_turns,maze1_reason,maze2_score,maze2_turns,maze2_reason',
      `Ada,"'=7",finished,1,2,0.833333,1,2,treasure,0.666667,3,treasure`,
      'Bo,8,finished,1,0,0,0,4,out_of_turns,0,0,resigned',
      `"'+Cy",9,unfinished,1,0,0,0,1,unfinished,,,`,
      'Di,10,absent,0,0,0,,,,,,',
      '',
    ]);
    assertHas((await get('grades')).grades[2], { ref: '9', rank: 2, scores: [0, null] });
  });

  it('gives the host the tokens that they issued, as they now are', async () => {
    const contest = await api.newContest();
    await api.join(contest, 'Ada');
    await asHost(api, contest).add({ name: 'Bo' });
    const { token } = await api.host(contest, 'tokens', { name: 'Bo' });
    const { entrants } = await asHost(api, contest).get('entrants', { tokens: true });
    assert.deepEqual(table(entrants, 'name', 'status', 'token'), [
      'Ada absent ',
      `Bo absent ${token}`,
    ]);
  });

  it("offers practice, which is an ordinary game with the contest's options", async () => {
    const game = { rows: 9, cols: 13, generator: 'wilson', sight: 2, maxTurns: 999 };
    const contest = await api.newContest({ entrants: ['Ada'], games: [{}, game] });
    const practise = (maze) =>
      api.post(`/api/contests/${contest.id}/practice`, undefined, {
        key: contest.entrants[0].token,
        query: { maze },
      });
    const practice = await practise(1);
    assertHas(practice, { contest: null, sight: 2, maxTurns: 999, target: [8, 12] });
    await playOut(api, practice);
    await api.reset(practice);
    await refused(practise(2), 'invalid_field', { field: 'maze' });
    assertHas((await api.contest(contest)).standings[0], { attempts: 0 });
  });

  it('refuses a window on a maze without fog, and begins no game', async () => {
    const contest = await runningContest(api);
    const options = { key: contest.entrants[0].token, query: { view: 'window' } };
    const ask = (path) =>
      refused(
        api.post(`/api/contests/${contest.id}/${path}`, undefined, options),
        'invalid_field',
        { field: 'view' },
      );
    await Promise.all(['games', 'practice'].map(ask));
    assertHas((await api.contest(contest)).standings[0], { attempts: 0 });
    await api.enter(contest, contest.entrants[0]);
    await ask('games');
  });

  it('lets a join that lost its reply be sent again', async () => {
    const contest = await api.newContest();
    const json = { name: 'Ada', token: 'ab'.repeat(16) };
    const join = (fields) =>
      api.call('POST', `/api/contests/${contest.id}/join`, { json: { ...json, ...fields } });
    assertHas(await join(), { status: 201, body: json });
    await refused(join({ name: 'Bo' }), 'invalid_field', { field: 'token' });
    await refused(join({ token: 'cd'.repeat(16) }), 'invalid_field', { field: 'name' });
    await api.host(contest, 'close');
    assertHas(await join({ name: 'ADA' }), { status: 200, body: json });
  });

  it('keeps anonymous ties in one order through new tokens and a crash', async (t) => {
    const own = await serverForTest(t);
    const entrants = [...'ABCDEFGHIJ'];
    const contest = await own.newContest({ entrants, standings: 'anonymous' });
    const order = async (client) =>
      (
        await client.get(`/api/contests/${contest.id}`, undefined, { key: contest.hostKey })
      ).standings.map(({ name }) => name);
    const before = await order(own);
    assert.deepEqual([...before].sort(), entrants);
    await Promise.all(entrants.map((name) => own.host(contest, 'tokens', { name })));
    await own.server.kill();
    const next = await serverForTest(t, { data: own.server.dataFile });
    assert.deepEqual(await order(next), before);
    await next.server.stop();
  });

  it('loses none of this in a crash', async (t) => {
    const own = await serverForTest(t);
    const fields = { games: [SHORT, { rows: 5 }], attempts: 2, standings: 'anonymous' };
    const contest = await runningContest(own, { ...fields, rankBy: 'reward', reveal: false });
    const host = asHost(own, contest);
    const cy = await host.add({ name: 'Cy', ref: 'c3' });
    await own.play(await own.enter(contest, contest.entrants[0]), BEST);
    await own.play(await own.enter(contest, cy), SLOW);
    const old = await own.enter(contest, cy);
    await own.play(old, 'L');
    const replaced = await own.host(contest, 'tokens', { name: 'Cy' });
    await host.remove('Ada');
    await host.extend('Cy', fromNow(HOUR));
    await host.change({ name: 'Lab 3' });
    await own.host(contest, 'close');
    const everything = async (client) => [
      { ...(await client.contest(contest)), serverTime: 0 },
      await asHost(client, contest).get('entrants', { tokens: true }),
      await asHost(client, contest).get('runs'),
      await client.enter(contest, replaced),
      await refused(client.snapshot(old), 'not_found'),
    ];
    const before = await everything(own);
    await own.server.kill();
    const next = await serverForTest(t, { data: own.server.dataFile });
    assert.deepEqual(await everything(next), before);
    await next.server.stop();
  });
});
